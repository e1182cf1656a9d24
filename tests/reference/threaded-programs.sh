# Random threaded programs have the races, deadlocks and outcomes that a search with vector clocks finds.
# To see a program:
#     build/reference/interleave show SEED
set -eu
lib=tests/reference/lib
"$CBC" build --tableau -std=gnu23 -Isegments $lib/scripts.cbc $lib/scripts.c -o "$SCRATCH/tableau"

first=${SEED:-1}
for seed in $(seq "$first" $((first + 120 * ${ROUNDS:-1} / ${THIN:-1} - 1))); do
    echo "seed $seed"
    "$BUILD/reference/interleave" "$seed" || echo "a crash of interleave"
    "$SCRATCH/tableau" --json --keep-going -j 1 -- "$seed" || :
done | awk -f $lib/common.awk -f $lib/threaded.awk
