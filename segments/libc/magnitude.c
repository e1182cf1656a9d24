/* The abs family, which overflows on the least value of its type. */
#include <stdckdint.h>

#include "libc/model.h"

#define MAGNITUDE_MODEL(Integer, name)                                                       \
    MODEL(Integer, name, Integer value) {                                                    \
        if (value < 0 && ckd_sub(&value, 0, value))                                          \
            fault_raise(FAULT_UNDEFINED, "signed overflow: " #name " of the least integer"); \
        return value;                                                                        \
    }

MAGNITUDE_MODEL(int, abs)
MAGNITUDE_MODEL(long, labs)
MAGNITUDE_MODEL(long long, llabs)
MAGNITUDE_MODEL(intmax_t, imaxabs)
