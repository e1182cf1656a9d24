# A circuit gives just the edges that running the step does, for random functions on integers. It must answer for most
# of the states in which no step fails. To see a program:
#     cat tests/reference/lib/arithmetic.cbc; build/reference/arithmetic SEED 1
set -eu
[ "$(uname -m)" = x86_64 ] || exit 77
count=$((60 / ${THIN:-1}))
seed=${SEED:-1}
for _ in $(seq "${ROUNDS:-1}"); do
    { cat tests/reference/lib/arithmetic.cbc && "$BUILD/reference/arithmetic" "$seed" $count; } >"$SCRATCH/functions.cbc"
    "$CBC" build --tableau -w "$SCRATCH/functions.cbc" "$BUILD/reference/lifted.o" -o "$SCRATCH/lifted"
    for _ in $(seq $count); do
        echo "$seed $("$SCRATCH/lifted" "$seed" || echo differs)"
        seed=$((seed + 1))
    done
done | awk '
    $2 == "differs" { print "the circuit of seed " $1 " differs"; failed = 1 }
    { sound += $2; answered += $3 }
    END { print NR " functions: " answered " of " sound " states answered"; exit failed || answered <= 0.9 * sound }'
