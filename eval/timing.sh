# timing.sh CBC: runs each example of the test of timing RUNS times, with each compiler and at each level.
# Prints a table of the verdicts and of |t|, and fails unless every verdict is the right one.
set -eu
cbc=$1
runs=${RUNS:-20}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
status=0

# rows EXAMPLE VERDICT
rows() {
    for compiler in ${COMPILERS:-gcc clang-22}; do
        for level in -O0 -O2; do
            CBC_CC=$compiler "$cbc" build $level "examples/timing/$1" -o "$folder/example"
            for _ in $(seq "$runs"); do "$folder/example" || true; done >"$folder/lines"
            right=$(grep -c ": $2\$" "$folder/lines") || true
            range=$(sed 's/.* t = -\{0,1\}\([^ ]*\) .*/\1/' "$folder/lines" | LC_ALL=C sort -g | sed -n '1p;$p')
            printf '| %s | %s %s | %s | %s of %s | %s | %s |\n' "$1" "$compiler" $level "$2" "$right" "$runs" $range
            [ "$right" = "$runs" ] || status=1
        done
    done
}

echo '| Example | Compiler | Verdict | Runs | Least \|t\| | Greatest \|t\| |'
echo '| --- | --- | --- | --- | --- | --- |'
rows early-exit.c 'not constant time'
rows constant-time.cbc 'no leak found'
exit $status
