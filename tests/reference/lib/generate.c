/* generate.c: random programs, each a function of its seed alone.
 *
 *     generate small|wide|temporal FIRST_SEED COUNT
 *
 * prints what follows prelude.cbc or temporal.cbc in a source whose argv[1] is the seed of the program to run. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/hash.h"
#include "grammar.h"

const char *const *const grammar_rules[128] = {
    ['b'] = ONE_OF("0", "1"),
    ['n'] = ONE_OF("0", "1", "2"),
    /* Scalars, and places of any kind. A program works on a few, so that its tasks meet. */
    ['X'] = ONE_OF("flag", "u8", "i16", "i32", "u64", "fields.middle", "overlay.whole", "bytes[0]"),
    ['V'] = ONE_OF("$X", "bytes[$i]", "grid[$i][$b]", "longs[$i]", "records[$i].value", "records[0].tag",
                   "records[1].pair[$i]", "fields.low", "fields.high", "overlay.halves[$i]", "overlay.parts[$n]",
                   "packed.astride", "*cursor"),
    ['i'] = ONE_OF("$b", "(unsigned)$x % 2"),
    /* Values and conditions of the state alone, as properties and main need them. */
    ['r'] = ONE_OF("(unsigned)$v", "(unsigned)$v", "(unsigned)$x"),
    ['q'] = ONE_OF("$r % 3 != $n", "$r % 3 != $n", "$r <= $r", "!cbc_at($n, $s)", "$r + $r != 2"),
    ['Q'] = ONE_OF("$q || $q", "$q || $q || $q", "$r % 3 != 2 || $q"),
    /* The same within a segment, whose parameters are `a` and `p`. */
    ['e'] = ONE_OF("$r", "$r + 1", "$r + 1", "$r + $r", "$n", "a", "a + $r", "*p", "cbc_self()", "cbc_choose(2)",
                   "cbc_choose($r % 3 + 1)", "($c ? $r : $n)", "$E"),
    ['E'] = ONE_OF("sum(records[$i])", "!memcmp(bytes, &overlay, 2)", "strnlen((char *)bytes, 3)", "cbc_at($n, $s)",
                   "cbc_choose($r % 3)"),
    ['c'] = ONE_OF("$q", "$q", "$r % 3 == $n", "a == $b", "*p != $n", "cbc_self() != $n", "cbc_choose(2)"),
    ['p'] = ONE_OF("&u8", "&bytes[$b]", "&overlay.parts[$b]"),
    /* Statements. */
    ['A'] = ONE_OF("cbc_await($c);", "cbc_await($c || $c);", "wait_for($c || $c);"),
    ['S'] = ONE_OF("$v = spread($e);", "$v = spread($e);", "$v = ($e) % 3;", "$v = ($e) % 2;", "$x = ($r + 1) % 3;",
                   "if ($c) { $S }", "if ($c) { $S } else { $S }", "$R", "$R"),
    ['R'] = ONE_OF("*p = ($e) % 3;", "cursor = p;", "records[$i] = make($e);", "records[$b] = records[$i];",
                   "memcpy(bytes, &overlay, $i + 1);", "memset(&overlay, $i, $n + 1);", "memmove(bytes + 1, bytes, 2);",
                   "fields.low ^= 1;", "{ static int own; own ^= 1; $v = own; }", "cover($c && $c);",
                   "if (!spawned) { spawned++; $T }"),
    ['F'] = ONE_OF("assert($Q);", "assert($c || $c);", "if (!($Q)) abort();", "cbc_await($Q);"),
    ['T'] = ONE_OF("cbc_spawn($s($b, $p));", "cbc_spawn($s($b, $p));", "cbc_spawn_daemon($s($b, $p));"),
    ['a'] = ONE_OF("a, p", "a, p", "!a, p", "($e) % 2, p", "0, $p"),
    ['G'] = ONE_OF("goto $s($a);", "goto $s($a);", "goto $s($a);", "if ($c) goto $s($a);", "return;",
                   "if ($c) goto $s($a); else goto $s($a);", "goto ($c ? $s : $s)($a);"),
    ['M'] = ONE_OF("$v = spread($n);", "$v = cbc_choose(2);", "$x = cbc_choose(3);", "if (cbc_choose(2)) $T"),

    /* Temporal programs have few states and no faults. Their conditions, atoms, choices and statements: */
    ['k'] = ONE_OF("x == $n", "x != $n", "y == $b", "flag", "!flag", "x != y"),
    ['K'] = ONE_OF("$k", "$k", "$k", "cbc_at($n, $s)", "!cbc_at($b, $s)", "!cbc_at(1, segment_$#_1)", "$k || $k",
                   "$k && $k"),
    ['h'] = ONE_OF("cbc_choose", "cbc_choose_fair", "cbc_choose_fair"),
    ['w'] = ONE_OF("cbc_await($k);", "cbc_await(x == $n);", "cbc_await(x != $n);", "cbc_await($k || $k);",
                   "cbc_await($h(2) || $k);", "cbc_await($h(3) != x);", "if ($h(2)) cbc_await($h(2) == y && $k);"),
    ['u'] = ONE_OF("x = $n;", "x = (x + 1) % 3;", "y = $b;", "y = !y;", "flag = !flag;", "flag = $k;", "x = $h(3);",
                   "x = $h(y + 2);", "if ($h(2)) { $u }", "if ($k) { $u }", "if ($k) { $u } else { $u }",
                   "for (int i = 0; i < 2; i++) y ^= $h(2);", "if (!spawned) { spawned = true; $t }", ";"),
    ['z'] = ONE_OF("x = (x + 1) % 3;", "x = $h(3);", "if ($h(2)) x = (x + 1) % 3;", "x = (x + 1) % 3; $u", "$u"),
    ['t'] = ONE_OF("cbc_spawn($s());", "cbc_spawn_daemon($s());"),
    ['g'] = ONE_OF("goto $s();", "goto $s();", "goto $o();", "goto $o();", "goto $o();", "if ($k) goto $o();",
                   "if ($h(2)) goto $s();", "if ($k) goto $s(); else goto $o();", "return;",
                   "if (cbc_self() < 2) goto $o(); spawned = cbc_self() > 2;"),
    ['m'] = ONE_OF("x = cbc_choose(3);", "flag = cbc_choose_fair(2);", "y = 1;"),
    ['W'] = ONE_OF("settles()", "recurs(false)", "answers()", "arrives(0)", "follows(false)", "lasts()",
                   "excludes(false)", "waits()"),
    /* Formulas. Each of these rules has at most 0, 1, 2 and 5 temporal operators. */
    ['l'] = ONE_OF("a", "b", "c", "d(i)", "a", "b", "~ a", "~ b", "~ c", "~ d(i)", "($l $B $l)", "$L"),
    ['L'] = ONE_OF("a", "c", "true", "false"),
    ['B'] = ONE_OF("&&", "||", "||", "->", "->", "<->"),
    ['O'] = ONE_OF("[]", "<>", "<>", "X"),
    ['U'] = ONE_OF("U", "U", "W", "R"),
    ['1'] = ONE_OF("$l", "$O $l", "$O $l", "($l $U $l)", "~ $1", "($l $B $1)"),
    ['2'] = ONE_OF("[] <> $l", "<> [] $l", "$O $1", "($1 $B $1)", "($l $U $1)", "($1 $U $l)", "~ $2"),
    ['5'] = ONE_OF("<> $l", "[] <> $l", "[] ($l -> <> $l)", "$2", "$O $2", "($2 $B $2)", "($2 $U $2)", "$O ($2 $B $2)",
                   "$O ($1 $U $2)", "[] ($l -> X ($l W $1))", "([] <> $l -> [] <> $l)", "~ $5"),
};

static unsigned program, segment_count, own_segment;
static const char *scalar, *places[3];

void grammar_emit_name(char letter) {
    switch (letter) {
    case '#': printf("%u", program); break;
    case 's': printf("segment_%u_%u", program, draw(0, segment_count - 1)); break;
    case 'o': printf("segment_%u_%u", program, own_segment); break;
    case 'x': emit(scalar); break;
    case 'v': emit(places[draw(0, COUNT_OF(places) - 1)]); break;
    default: errx(2, "there is no rule $%c", letter);
    }
}

static void segment(unsigned number) {
    printf("__code segment_%u_%u(unsigned a, uint8_t *p) {\n", program, number);
    sometimes(3, "    $A\n");
    for (unsigned count = draw(1, 3); count--;)
        emit("    $S\n");
    sometimes(8, "    $F\n");
    if (number + 1 < segment_count && one_in(5)) { /* only onwards, so that every step ends */
        emit("    if ($c) goto cbc_continue(");
        printf("segment_%u_%u(a, p));\n", program, draw(number + 1, segment_count - 1));
    }
    emit("    $G\n}\n");
}

static void small_program(void) {
    scalar = alternative('X');
    places[0] = scalar;
    for (size_t i = 1; i < COUNT_OF(places); i++)
        places[i] = alternative('V');
    segment_count = draw(2, 4);
    for (unsigned number = 0; number < segment_count; number++)
        segment(number);
    emit("static bool first_$#(void) { return $Q; }\nstatic bool second_$#(void) { return $Q; }\n");

    emit("static int main_$#(void) {\n");
    sometimes(3, "    invariants[0] = first_$#;\n");
    sometimes(4, "    invariants[1] = second_$#;\n");
    if (!one_in(6))
        emit("    cover(true);\n");
    sometimes(2, "    $M\n");
    emit("    $T\n    $T\n");
    sometimes(3, "    $T\n");
    sometimes(4, "    $M\n");
    emit("    cbc_run();\n");
    sometimes(3, "    assert($Q);\n");
    emit("    return 0;\n}\n");
}

/* Three dials of at least 35 positions make over 40,000 states. Odd seeds have violations, deep in the graph. */
static void wide_program(void) {
    unsigned period = draw(35, 37), width = draw(3, 14), far = draw(28, 33), late_width = draw(0, 24);
    printf("__code dial_%u(int task) {\n    turn(task, %u, %u);\n", program, period, width);
    printf("    echo(%u, %u);\n", far, late_width);
    sometimes(2, "    if (dials[task] == $n && cbc_choose(2)) goto dial_$#(task);\n");
    if (program % 2)
        printf("    assert(dials[0] != %u || dials[1] != %u || dials[2] != %u);\n", far, far + 1, draw(20, 34));
    emit("    goto dial_$#(task);\n}\n");
    printf("static bool first_%u(void) { return rows[0][0] + dials[1] + dials[2] < %u; }\n", program,
           program % 2 ? draw(70, 100) : 3 * period);
    emit("static int main_$#(void) {\n    invariants[0] = first_$#;\n    cover(true);\n"
         "    for (int task = 0; task < 3; task++)\n        cbc_spawn(dial_$#(task));\n    return cbc_run();\n}\n");
}

/* Fairness matters most beside a task that never stops, and that enables the others now and then. */
static void temporal_segment(void) {
    emit("__code $o(void) {\n");
    if (own_segment == 0 && !one_in(4)) {
        emit("    $z\n    goto $o();\n}\n");
        return;
    }
    if (!one_in(4))
        emit("    $w\n");
    emit("    $u\n");
    sometimes(3, "    $u\n");
    emit("    $g\n}\n");
}

static void temporal_program(void) {
    segment_count = draw(2, 4);
    for (own_segment = 0; own_segment < segment_count; own_segment++)
        temporal_segment();
    for (unsigned atom = 0; atom < 5; atom++) {
        printf("static bool atom_%u_%u", program, atom);
        emit("(void) { return $K; }\n");
    }
    for (unsigned count = draw(1, 4); count--;) {
        printf("cbc_ltl(claim_%u_%u, forall (i < instances(%u, %u)) ", program, count, program, draw(1, 2));
        emit("$5);\n");
    }

    emit("static int main_$#(void) {\n");
    for (unsigned atom = 0; atom < 5; atom++)
        printf("    atoms[%u] = atom_%u_%u;\n", atom, program, atom);
    emit("    begin($#);\n");
    sometimes(3, "    $m\n");
    sometimes(2, one_in(4) ? "    if (x != 1) cbc_watch($W);\n" : "    cbc_watch($W);\n");
    for (own_segment = 0; own_segment < 2 || (own_segment == 2 && segment_count > 2 && one_in(2)); own_segment++)
        emit(one_in(3) ? "    cbc_spawn($o());\n" : "    cbc_spawn_daemon($o());\n");
    sometimes(4, "    $t\n");
    emit("    return cbc_run();\n}\n");
}

int main(int argc, char **argv) {
    if (argc != 4)
        errx(2, "usage: generate small|wide|temporal FIRST_SEED COUNT");
    unsigned first = (unsigned)strtoul(argv[2], nullptr, 10), end = first + (unsigned)strtoul(argv[3], nullptr, 10);
    for (program = first; program < end; program++) {
        grammar_seed = hash_word(program);
        putchar('\n');
        if (strcmp(argv[1], "temporal") == 0)
            temporal_program();
        else if (strcmp(argv[1], "wide") == 0)
            wide_program();
        else
            small_program();
    }
    emit("\nint main(int argc, char **argv) {\n    switch (atoi(argv[argc - 1])) {\n");
    for (program = first; program < end; program++)
        emit("    case $#: return main_$#();\n");
    emit("    }\n    abort();\n}\n");
    return 0;
}
