/* The graph of garbage-collector.cbc, for N up to 7. The pointers are the octal digits of a word, and sets of nodes are
 * masks. The reachable set follows from the pointers, so keeping it splits no state and spares each guard a walk. */

#include "each.pml"

#define BLACKEN_ROOT 0
#define PROPAGATE 1
#define BLACKEN_NEXT 2
#define COUNT_BLACK 3
#define SWEEP 4

unsigned pointers : 21, phase : 3, node : 3, target : 3;
bit redirected;
unsigned black : N, reachable : N = 1, count : 3, last_count : 3;

#ifdef BFS
byte at;
#define FORGET(temporary) temporary = 0
#else
hidden byte at;
#define FORGET(temporary) skip
#endif

#define HAS(set, n) (set >> n & 1)
#define NEXT(n) (pointers >> 3 * n & 7)
#define POINT(n, to) pointers = pointers & ~(7 << 3 * n) | to << 3 * n

inline walk() {
    reachable = 1;
    at = NEXT(0);
    do
    :: !HAS(reachable, at) -> reachable = reachable | 1 << at; at = NEXT(at)
    :: else -> break
    od;
    FORGET(at)
}

#define REDIRECT(to) \
    :: d_step { \
        !redirected && HAS(reachable, from) && HAS(reachable, to) -> \
        POINT(from, to); walk(); redirected = 1; target = to \
    }

inline redirect(from) {
    if
    EACH(REDIRECT)
    fi
}

#define MUTATE(i) :: redirect(i)

active proctype heap() {
    do
    EACH(MUTATE)
    :: d_step { redirected -> black = black | 1 << target; redirected = 0; target = 0 }
    :: d_step {
        if
        :: phase == BLACKEN_ROOT -> black = black | 1; phase = PROPAGATE
        :: phase == PROPAGATE ->
            if
            :: node == N -> node = 0; phase = COUNT_BLACK
            :: HAS(black, node) -> phase = BLACKEN_NEXT
            :: else -> node++
            fi
        :: phase == BLACKEN_NEXT -> black = black | 1 << NEXT(node); node++; phase = PROPAGATE
        :: phase == COUNT_BLACK ->
            if
            :: node < N -> count = count + HAS(black, node); node++
            :: node == N && count > last_count -> last_count = count; count = 0; node = 0; phase = PROPAGATE
            :: else -> last_count = 0; count = 0; node = 0; phase = SWEEP
            fi
        :: phase == SWEEP ->
            if
            :: HAS(black, node) -> black = black & ~(1 << node)
            :: else ->
                assert(!HAS(reachable, node));
                POINT(node, NEXT(0)); POINT(0, node); reachable = reachable | 1 << node
            fi;
            if
            :: node + 1 < N -> node++
            :: else -> node = 0; phase = BLACKEN_ROOT
            fi
        fi
    }
    od
}
