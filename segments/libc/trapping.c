/* What GCC calls under -ftrapv, which keeps it from folding an overflow away. The program's arithmetic is checked
 * before it comes here. The rest is GCC's own, as in a remainder by a constant, and must wrap. */
#include "libc/model.h"

#define TRAPPING(Type, mode)                                       \
    MODEL(Type, __addv##mode##3, Type a, Type b) { return a + b; } \
    MODEL(Type, __subv##mode##3, Type a, Type b) { return a - b; } \
    MODEL(Type, __mulv##mode##3, Type a, Type b) { return a * b; } \
    MODEL(Type, __negv##mode##2, Type a) { return -a; }            \
    MODEL(Type, __absv##mode##2, Type a) { return a >> (8 * sizeof a - 1) ? -a : a; }

TRAPPING(uint32_t, si)
TRAPPING(uint64_t, di)
TRAPPING(__uint128_t, ti)
