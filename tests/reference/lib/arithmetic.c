/* arithmetic.c: random functions on integers of every size, for lifted.c.
 *
 *     arithmetic FIRST_SEED COUNT
 *
 * prints what follows arithmetic.cbc. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "grammar.h"

enum { MAX_DEPTH = 4, MAX_NESTING = 3 };

/* $v is a variable, $i an index that is mostly in bounds, and $e an expression: a leaf ($l) or a compound ($E). */
const char *const *const grammar_rules[128] = {
    ['t'] = ONE_OF("int8_t", "uint8_t", "int16_t", "uint16_t", "int", "unsigned", "int64_t", "uint64_t", "bool"),
    ['n'] = ONE_OF("0", "1", "2", "3", "7", "10", "200", "-3", "1000", "65537u", "0x7fffffff", "5000000000"),
    ['v'] = ONE_OF("i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "small", "local", "argument", "$m"),
    ['m'] = ONE_OF("flag", "bytes[$i]", "bytes[$i]", "row[$i % 3][small % 2]", "records[$i % 2].b", "record.c[$i % 2]",
                   "odds[$i % 3].b", "fields.low", "fields.middle", "fields.high", "overlay.whole",
                   "overlay.halves[$i % 2]", "overlay.parts[$i % 4]", "*pointer", "own[$i]"),
    ['i'] = ONE_OF("small", "(small % 5)", "(u8 % 5)", "(u16 & 3)", "((uint8_t)$e % 5)", "1"),
    ['l'] = ONE_OF("$v", "$v", "$v", "$v", "$n"),
    ['+'] = ONE_OF("+", "-", "*", "&", "|", "^"),
    ['/'] = ONE_OF("/", "%"),
    ['<'] = ONE_OF("<<", ">>"),
    ['='] = ONE_OF("<", "<=", ">", ">=", "==", "!="),
    ['E'] = ONE_OF("($e $+ $e)", "($e $+ $e)", "(($t)$e $+ ($t)$e)", "($e $/ $e)", "($e $/ $n)", "(($t)$e $/ ($t)$l)",
                   "(($t)$e $< small)", "($e $< ($e & 63))", "($e $< 3)", "($t)$e", "(- $e)", "(~$e)", "$C",
                   "($C ? $e : $e)", "($e < 9 ? $l : 9)", "$F"),
    ['F'] =
        ONE_OF("sum(records[$i % 2])", "sum(make($e))", "many($e, $l, $l, $l, $l, $l, $e, $l)", "smalls[$i]",
               "\"text\"[$i]", "callees[$i % 2]($i)", "__builtin_popcount($e)", "cbc_self()", "(pointer == bytes + 1)"),
    ['c'] = ONE_OF("($e $= $e)", "($l $= $l)", "(($t)$e $= ($t)$e)", "(!$e)"),
    ['C'] = ONE_OF("$c", "$c", "($c && $c)", "($c || $c)"),
    ['s'] = ONE_OF("result ^= $e;", "result = $e;", "$v = $e;", "$v = $e;", "$v $+= $e;", "$v $/= $l;", "$v++;",
                   "$v--;", "$r", "$r"),
    ['r'] = ONE_OF("records[$i % 2] = record;", "record = make($e);", "odds[$i % 3] = (Odd){$e, $l, 3};",
                   "odds[0] = odds[$i % 3];", "records[1] = (Record){0};", "pointer = &bytes[$i];", "bump(pointer);",
                   "bump(own + $i);", "result = pointer[small];", "memset(bytes, $e, $i);",
                   "memcpy(bytes + small % 3, bytes + 2, 2);", "memmove(bytes + 1, own, small);", "assert($C || $C);",
                   "cbc_await($C || $C);", "cbc_cover($C);", "local = cbc_choose(small + 1);",
                   "cbc_lock(&mutex); $s if ($C) cbc_unlock(&mutex);"),
    ['S'] = ONE_OF("if ($C) { $; }", "if ($C) { $; } else { $; }", "if ($C) return;",
                   "for (int i = 0; i < 3; i++) { $; if ($c) continue; local += i; if ($c) break; $s }",
                   "for (int i = 0, end = small % 6; i < end && i < 5; i++) { bytes[i] += $l; }",
                   "for (uint8_t rest = u8; rest; rest &= rest - 1) result++;",
                   "switch ($i) { case 0: $; case 1: $; break; case 2: case 4: $s break; default: $s }"),
};

static unsigned depth, nesting;

/* $; is a few statements. */
void grammar_emit_name(char letter) {
    if (letter == 'e') {
        depth++;
        emit(draw(1, MAX_DEPTH) > depth ? "$E" : "$l");
        depth--;
    } else if (letter == ';') {
        nesting++;
        for (unsigned count = draw(1, 2); count--;)
            emit(nesting < MAX_NESTING && one_in(3) ? "$S" : "$s");
        nesting--;
    } else {
        errx(2, "there is no rule $%c", letter);
    }
}

int main(int argc, char **argv) {
    if (argc != 3)
        errx(2, "usage: arithmetic FIRST_SEED COUNT");
    unsigned first = (unsigned)strtoul(argv[1], nullptr, 10), end = first + (unsigned)strtoul(argv[2], nullptr, 10);
    for (unsigned seed = first; seed < end; seed++) {
        grammar_seed = hash_word(seed);
        printf("\nstatic void compute_%u(int16_t argument) {\n", seed);
        emit("    $t local = $n; uint8_t own[5] = {1, u8, small}, *pointer = bytes; Record record = {small, i32};\n"
             "    $;\n    $;\n    result += local;\n}\n");
    }
    puts("\nconst Function functions[] = {");
    for (unsigned seed = first; seed < end; seed++)
        printf("    {%u, compute_%u},\n", seed, seed);
    puts("};");
    return 0;
}
