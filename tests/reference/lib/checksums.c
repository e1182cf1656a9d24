/* checksums.c: random functions that compute a checksum, with operations in the middle of their expressions.
 *
 *     checksums FIRST_SEED COUNT
 *
 * prints what follows checksums.cbc. Expressions have no effects, and no behaviour is undefined. Few variables are read
 * at the end, so most of them die and come to life again on the way. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "grammar.h"

enum { MAX_DEPTH = 4, MAX_NESTING = 3 };

/* Words, doubles, long doubles and 128-bit words have variables ($w $d $l $q), leaves ($1 $2 $3 $4) and compound
 * expressions ($W $D $L $Q). $i, $f, $e and $u give a leaf or a compound of those types, by how deep they lie. */
const char *const *const grammar_rules[128] = {
    ['w'] = ONE_OF("w0", "w1", "w2"),
    ['n'] = ONE_OF("n0", "n1", "c0", "h0"),
    ['d'] = ONE_OF("d0", "d1", "f0"),
    ['l'] = ONE_OF("l0", "l1"),
    ['q'] = ONE_OF("q0", "q1"),
    ['1'] = ONE_OF("$w", "$w", "(Word)$n", "($w * one)", "($w + zero)", "one", "m.b", "(Word)bits.b", "overlay.whole",
                   "row[$n % 3]", "*pointer"),
    ['2'] = ONE_OF("(double)$d", "($d * half)", "($d + zero)", "half", "m.a"),
    ['3'] = ONE_OF("$l", "($l * half)", "($l - zero)"),
    ['4'] = ONE_OF("$q", "($q * one)", "($q + zero)"),
    ['+'] = ONE_OF("+", "-", "*"),
    ['^'] = ONE_OF("$+", "$+", "^"),
    ['='] = ONE_OF("<", ">=", "!="),
    ['W'] = ONE_OF("($i $^ $i)", "($i $^ $i)", "($i << $i % 8)", "($i / ($i % 9 + 1))", "($C ? $i : $i)", "($i ?: $i)",
                   "($i + $C)", "(Word)((uint32_t)$i $^ (uint32_t)$i)", "(Word)((int16_t)$i + (int8_t)$i)", "whole($f)",
                   "whole($e)", "fold($u)", "$A", "$A", "$X"),
    ['A'] =
        ONE_OF("of_odd($O)", "of_triple($T)", "of_mixed($M)", "of_floats(floats($f, $f))", "of_big($B)", "($T.c + $i)",
               "($B.a[$i % 5] + $i)", "(of_mixed($M) ^ $M.b)", "many($i, $1, $1, $i, $1, $1, $i, $u, $e, $1)",
               "variadic(\"wdlm\", $i, $f, $e, $M)",
               "variadic(\"ddwdddddddl\", $2, $f, $1, $2, $2, $2, $2, $2, $2, $f, $3)", "callees[$i % 2]($i % 3, $i)"),
    ['X'] = ONE_OF("({ Word t$( = $i; t$) * $i; })", "(Word[]){$i, $i}[$i % 2]", "of_complex((z + $f) $+ (z * $f))",
                   "of_vector((v + (float)$f) $+ (Vector){$f, 1, $2, 3})",
                   "({ Word t$(; __builtin_mul_overflow($i, $i, &t$@) + $i ? t$) : 9; })",
                   "(Word)(__builtin_popcountll($i) + __builtin_clzll($i | 1))", "(__builtin_bswap64($i) + $i)",
                   "({ _Atomic Word t$( = $i; atomic_fetch_add(&t$@, $i); t$) + $i; })"),
    ['D'] = ONE_OF("($f $+ $f)", "($f $+ $f)", "(double)((float)$f $+ (float)$f)", "($C ? $f : $f)", "(- $f)",
                   "(double)($i % 99)", "((double)$i / 1e18)", "(double)$e", "($M.a + $f)"),
    ['L'] = ONE_OF("($e $+ $e)", "($e $+ $e)", "($e $+ $f)", "($C ? $e : $e)", "((long double)$i / 1e18)",
                   "((int16_t)$i + $e)", "($B.b + $e)"),
    ['Q'] =
        ONE_OF("($u $^ $u)", "($u $^ $u)", "($u $^ $i)", "($u >> $i % 70)", "($u / ($u % 99 + 1))", "($C ? $u : $u)"),
    ['c'] = ONE_OF("($i % 2 == 0)", "($i $= $i)", "($f $= $f)", "($e $= $e)", "($u $= $u)"),
    ['C'] = ONE_OF("$c", "$c", "($c && $c)", "($c || $c)", "(!$c == $c)"),
    ['O'] = ONE_OF("o", "odd($i, $i)", "(Odd){$i, $i, $1}"),
    ['T'] = ONE_OF("t", "triple($i, $i)", "(Triple){$i, $1, $i}", "($c ? t : triple($1, $1))"),
    ['M'] = ONE_OF("m", "mixed($f, $i)", "(Mixed){$f, $i}", "({ Mixed t$( = {$2, $i}; t$); })"),
    ['B'] = ONE_OF("big($i, $e)", "($c ? big($1, $3) : big($1, $3))", "({ Big t$( = big($1, $3); t$); })"),

    /* Simple statements, those that nest, and those that make dead_slots.c give up on a function. */
    ['s'] = ONE_OF("mix($i);", "mix($i);", "mix($i);", "mix($1);", "$w = $i;", "$w $^= $i;", "$n = $i;", "$d = $f;",
                   "$d += $f;", "$l = $e;", "$q = $u;", "$q $^= $u;", "$r", "$r"),
    ['r'] = ONE_OF("m = $M;", "t = $T;", "o = $O;", "m.b = $i;", "bits.b = $i;", "bits.c ^= $i; mix(bits.c);",
                   "overlay.halves[1] = $i;", "overlay.bytes[$1 % 8] = $i;", "row[$i % 3] = $i;", "*pointer = $i;",
                   "pointer = $c ? &w2 : row + 1;", "bump(pointer);", "__real__ z = $f;", "z = z * $f;", "v[1] = $f;",
                   "v = v + (float)$f;", "pointer = row + 3; pointer[-1] ^= one; pointer--;"),
    ['S'] = ONE_OF("if ($C) { $; }", "if ($C) { $; } else { $; }", "if ($c && $c && $c) goto end;",
                   "for (int i = 0; i < 3; i++) { $; if ($c) continue; $; if ($c && $c) break; mix(i); }",
                   "{ unsigned left = 2; do { $; } while (left-- + zero); }",
                   "{ int t$( = 0; again$@: $; if (++t$@ < 2) goto again$); }",
                   "switch ($i % 7) { case 0: $; case 1: $; break; case 2: case 4: $; break; case 5: $s default: $s }",
                   "{ Word t$( = $i; $; mix(t$)); }", "{ long double t$( = $e; $; $l = t$); }",
                   "{ Word t$( __attribute__((cleanup(mix_at))) = $i; mix(t$)); for (int i = 0; i < 2; i++) $s }",
                   "{ Word *t$( = &(Word){$i}; $; bump(t$@); mix(*t$)); }",
                   ("{ Word *p$(; int turn$@ = 0; back$@: if (turn$@++) mix(*p$@ * one); Word t$@ = $i; p$@ = &t$@; $; "
                    "if (turn$@ < 2) goto back$); }")),
    ['U'] = ONE_OF("{ Word t$([$1 % 3 + 1]; t$@[0] = $i; $; mix(t$)[0]); }",
                   "{ Word *t$( = alloca(8 + $1 % 32); *t$@ = $i; $; mix(*t$)); }",
                   "{ _Alignas(64) Word t$( = $i; $; mix(t$)); }",
                   "{ jmp_buf t$(; Word kept = $i; if (setjmp(t$@)) mix(kept); else { mix($i); leap(t$)); } }",
                   "{ void *t$( = $c ? &&here$@ : &&there$@; mix(one); goto *t$@; here$@: $s there$): $s }"),
};

static unsigned depth, nesting, names, open_names[64], open_count;

static void statement(void) {
    nesting++;
    emit(nesting < MAX_NESTING && one_in(3) ? "$S" : "$s");
    nesting--;
}

static void expression(const char *leaf, const char *other) {
    depth++;
    emit(draw(1, MAX_DEPTH) > depth ? other : leaf);
    depth--;
}

/* $( makes up a number for a name, $@ repeats it, and $) does so for the last time. $; is a few statements. */
void grammar_emit_name(char letter) {
    switch (letter) {
    case '(': printf("%u", open_names[open_count++] = names++); break;
    case '@': printf("%u", open_names[open_count - 1]); break;
    case ')': printf("%u", open_names[--open_count]); break;
    case ';':
        for (unsigned count = draw(1, 2); count--;)
            statement();
        break;
    case 'i': expression("$1", "$W"); break;
    case 'f': expression("$2", "$D"); break;
    case 'e': expression("$3", "$L"); break;
    case 'u': expression("$4", "$Q"); break;
    default: errx(2, "there is no rule $%c", letter);
    }
}

static void function(unsigned seed) {
    grammar_seed = hash_word(seed);
    names = 0;
    printf("\nstatic void compute_%u", seed);
    emit("(Word w0, uint32_t n0, double d0, Mixed m, long double l0, Wide q0, uint8_t c0, float f0) {\n"
         "    Word w1 = ~w0, w2 = w0 * 5, row[3] = {w0, w1, w2}, *pointer = &w2;\n"
         "    uint32_t n1 = w0; uint16_t h0 = w1; double d1 = -d0; long double l1 = l0 / 7; Wide q1 = q0 * w0;\n"
         "    Odd o = {1, 2, 3}; Triple t = {4, 5, 6}; Bits bits = {7, 8, 9}; Overlay overlay = {w1};\n"
         "    _Complex double z = 1.1 + 2.3i; Vector v = {1.1, 2.2, 3.3, 4.4};\n");
    for (unsigned count = draw(2, 5); count--;)
        emit(one_in(20) ? "    $U\n" : "    $;\n");
    emit("end:\n    mix($i + whole($2) + whole($3) + fold($4));\n}\n");
}

int main(int argc, char **argv) {
    if (argc != 3)
        errx(2, "usage: checksums FIRST_SEED COUNT");
    unsigned first = (unsigned)strtoul(argv[1], nullptr, 10), end = first + (unsigned)strtoul(argv[2], nullptr, 10);
    for (unsigned seed = first; seed < end; seed++)
        function(seed);
    puts("\nconst Function functions[] = {");
    for (unsigned seed = first; seed < end; seed++)
        printf("    {%u, compute_%u},\n", seed, seed);
    puts("    {0},\n};");
    return 0;
}
