/* undefined.c: what the compiler calls when it catches undefined behaviour, in place of UBSan's own library. */
#include "machine/fault.h"

#define HANDLER(name, kind, message)                                           \
    [[noreturn]] void undefined_##name(void) __asm__("__ubsan_handle_" #name); \
    [[noreturn]] void undefined_##name(void) { fault_raise(kind, message); }

HANDLER(add_overflow, FAULT_UNDEFINED, "signed overflow in an addition")
HANDLER(sub_overflow, FAULT_UNDEFINED, "signed overflow in a subtraction")
HANDLER(mul_overflow, FAULT_UNDEFINED, "signed overflow in a multiplication")
HANDLER(negate_overflow, FAULT_UNDEFINED, "signed overflow in a negation")
HANDLER(divrem_overflow, FAULT_UNDEFINED, "division by zero, or of the least integer by -1")
HANDLER(shift_out_of_bounds, FAULT_UNDEFINED, "a shift by too much, or whose result does not fit")
HANDLER(float_cast_overflow, FAULT_UNDEFINED, "a floating-point value does not fit the integer type it is converted to")
HANDLER(vla_bound_not_positive, FAULT_UNDEFINED, "an array's variable length is not positive")
HANDLER(invalid_builtin, FAULT_UNDEFINED, "a builtin gets a value that it cannot take, such as 0 for clz or ctz")
HANDLER(builtin_unreachable, FAULT_UNDEFINED, "the step reaches __builtin_unreachable()")
HANDLER(out_of_bounds, FAULT_MEMORY, "an array index is out of bounds")
