# What C23 and its successor add, in segments. Each program is skipped if the compiler lacks what it uses.
. tests/lib/common

# holds FILE-SCOPE STATEMENTS FLAG...: a segment with these statements runs and checks without a fault.
holds() {
    printf '#include <assert.h>\n%s\nvoid plain(void) {\n%s\n}\n' "$1" "$2" >plain.c
    printf '#include <cbc.h>\n%s\n__code last(void) {}\n__code first(void) {\n%s\ngoto last(); }\n' "$1" "$2" >new.cbc
    echo 'int main(void) { cbc_spawn(first()); return cbc_run(); }' >>new.cbc
    shift 2
    ${CBC_CC:-cc} -std=gnu2y "$@" -c plain.c 2>/dev/null || return 0
    expect 0 run -std=gnu2y "$@" new.cbc
    expect 0 check -std=gnu2y "$@" new.cbc
}

echo 'int main(void) { return 0; }' >empty.c
${CBC_CC:-cc} -std=gnu2y -c empty.c 2>/dev/null || exit 77

seq 100 199 >data
holds 'static const char text[] = {
#embed "data"
};' 'char copy[] = {
#embed "data" limit(300)
}; assert(sizeof text == 400 && text[202] == 48 && sizeof copy == 300 && copy[298] == 52);'
holds 'int a[7];' 'int n = 3, v[n]; assert(_Countof(a) == 7 && _Countof(v) == 3);'
holds 'thread_local int outer;' 'outer: for (;;) for (;;) break outer;'
holds 'int thread_local *own;' 'static int n; own = &n; assert(own == &n);'
holds 'struct s { int a[2]; } g; struct s *get(void) { return &g; }' \
    'if (auto p = get()) {} (*get()).a[1] = 1; assert(g.a[1] == 1);'
holds 'constexpr struct { int n; } limit = {3}; enum small : unsigned char { ONE = 1 } e;' \
    "_BitInt(9) n = limit.n + 1'0; e = ONE; assert(n == 13 && __builtin_popcount(e) == 1);"
cat >wide.cbc <<'END'
#include <cbc.h>
unsigned _BitInt(200) wide;
__code set(void) { wide = 0x1200000000000000000000000000000000abuwb; }
__code test(void) { assert(!wide); }
int main(void) { cbc_spawn(set()); cbc_spawn(test()); return cbc_run(); }
END
expect 1 check -std=gnu23 wide.cbc
says 'wide: 0x0 -> 0x1200000000000000000000000000000000ab'

holds 'int n;' '{ _Defer { n++; } } assert(n == 1); _Defer { n++; }' -fdefer-ts
