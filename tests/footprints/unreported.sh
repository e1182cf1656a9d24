# Accesses that some compiler does not report. A check must find the violation or refuse the program.
. tests/lib/common

# unseen DECLARATIONS WRITE READ FLAG...: one task asserts that READ stays 0, and another does WRITE.
unseen() {
    cat >access.cbc <<END
#include <cbc.h>
$1
__code write(void) { $2; }
__code read(void) { assert(!($3)); goto read(); }
int main(void) { cbc_spawn(read()); cbc_spawn(write()); return cbc_run(); }
END
    shift 3
    "$CBC" build -w "$@" access.cbc -latomic -o native 2>/dev/null || return 0 # this compiler lacks the feature
    "$CBC" check -w "$@" access.cbc >"$out" 2>"$err" && fail "valid: $(cat access.cbc)"
    grep -q 'verdict: violated' "$out" || says 'cannot check'
    tried=$((tried + 1))
}

tried=0
record='struct big { long a[5]; } g; static long third(struct big b) { return b.a[3]; }'
unseen "$record" 'g.a[3] = 1' '_Generic(struct big, struct big: third)(g)'
unseen "$record typedef int y; static long get(void) { auto y = &g; return third(*y); }" 'g.a[3] = 1' 'get()' -std=gnu2x
unseen '_Atomic float g;' 'g++' 'g'
unseen 'struct { char c; unsigned _BitInt(200) x : 130; } g;' 'g.x = 1' 'g.x'
unseen 'typedef bool Bits __attribute__((ext_vector_type(24))); Bits g;' 'g[20] = 1' 'g[20]'
unseen 'typedef int Matrix __attribute__((matrix_type(3, 3))); Matrix g;' 'g[1][1] = 1' 'g[1][1]' -fenable-matrix
unseen 'unsigned g;' '__atomic_fetch_uinc(&g, 9, 5)' 'g'
unseen 'unsigned g;' '__scoped_atomic_fetch_max(&g, 9, 5, 0)' 'g'
[ $tried -gt 0 ]
