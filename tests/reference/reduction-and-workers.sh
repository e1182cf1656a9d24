# Neither the reduction nor the number of workers changes what is found, under any fairness.
# At least half of the programs must be reduced. To see a program:
#     build/cbc check tests/reference/lib/private.cbc -- show SEED
set -eu
lib=tests/reference/lib
"$CBC" build --tableau $lib/private.cbc -o "$SCRATCH/tableau"

# report KIND WORKERS OPTION...
report() {
    printf '%s %s ' "$1" "$2"
    shift
    "$SCRATCH/tableau" --json --fair "$fairness" -j "$@" -- "$seed" || [ $? -le 3 ] || echo crashed
}

first=${SEED:-1}
for seed in $(seq "$first" $((first + 400 * ${ROUNDS:-1} / ${THIN:-1} - 1))); do
    echo "seed $seed"
    export CBC_SCOUT_AT=$((1 << seed % 5))
    set -- none weak strong
    shift $((seed % 3))
    fairness=$1
    report full 1 --keep-going --no-reduce
    report reduced 1 --keep-going
    report first 1
    if [ $((seed % 4)) = 0 ]; then # workers that wait for a busy core are slow
        report full 2 --keep-going --no-reduce
        report full 3 --keep-going --no-reduce
        report reduced $((2 + seed / 4 % 2)) --keep-going
    fi
done | awk -v wanted='valid assertion deadlock property cover exit leak' -f $lib/common.awk -f $lib/agree.awk
