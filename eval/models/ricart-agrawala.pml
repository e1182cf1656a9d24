/* The graph of ricart-agrawala.cbc, for N up to 3. A request on its way bears its sender's present stamp, so the
 * requests and replies that a node has sent are masks of their receivers. */

#define NODES 4

#define NODE(i) unsigned clock##i : 2, stamp##i : 2, requests##i : NODES, replies##i : NODES, deferred##i : NODES;
NODE(0) NODE(1) NODE(2) NODE(3)
unsigned awaited0 : 2, awaited1 : 2, awaited2 : 2, awaited3 : 2, inside : NODES;

#define HAS(set, i) (set >> i & 1)

#define RECEIVE(i, from) \
    :: d_step { \
        HAS(requests##from, i) -> \
        requests##from = requests##from & ~(1 << i); \
        clock##i = (stamp##from > clock##i -> stamp##from : clock##i); \
        if \
        :: stamp##i != 0 && (stamp##i < stamp##from || (stamp##i == stamp##from && i < from)) -> \
            deferred##i = deferred##i | 1 << from \
        :: else -> replies##i = replies##i | 1 << from \
        fi \
    } \
    :: d_step { HAS(replies##from, i) -> replies##from = replies##from & ~(1 << i); awaited##i-- }

#define STEPS(i, j, k, l) \
    :: d_step { \
        stamp##i == 0 && clock##i < N -> \
        clock##i++; stamp##i = clock##i; awaited##i = NODES - 1; requests##i = 1 << j | 1 << k | 1 << l \
    } \
    :: d_step { stamp##i != 0 && awaited##i == 0 && !HAS(inside, i) -> assert(inside == 0); inside = 1 << i } \
    :: d_step { HAS(inside, i) -> inside = 0; stamp##i = 0; replies##i = replies##i | deferred##i; deferred##i = 0 } \
    RECEIVE(i, j) RECEIVE(i, k) RECEIVE(i, l)

active proctype protocol() {
end:
    do
    STEPS(0, 1, 2, 3)
    STEPS(1, 0, 2, 3)
    STEPS(2, 0, 1, 3)
    STEPS(3, 0, 1, 2)
    od
}
