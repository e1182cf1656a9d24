/* Atomic operations, all sequentially consistent. The compilers call these by ThreadSanitizer's names, or for a size
 * that it lacks, by libatomic's. */
#include <string.h>

#include "libc/model.h"
#include "machine/choices.h"
#include "machine/races/weakness.h"
#include "machine/stacks/operations.h"

static void load(size_t size, const void *object, void *value, int order) {
    weakness_note_order(order);
    access_atomic(object, size, false);
    memmove(value, object, size);
}

/* `old` may be null, or the same as `value`. */
static void exchange(size_t size, void *object, const void *value, void *old, int order) {
    weakness_note_order(order);
    access_atomic(object, size, true);
    for (size_t i = 0; i < size; i++) {
        char byte = ((char *)object)[i];
        ((char *)object)[i] = ((const char *)value)[i];
        if (old)
            ((char *)old)[i] = byte;
    }
}

typedef struct {
    int success, failure;
    bool is_weak;
} Attempt;

static bool swap_if_equal(size_t size, void *object, void *expected, const void *value, Attempt attempt) {
    access_atomic(object, size, false);
    bool succeeds = memcmp(object, expected, size) == 0 && !(attempt.is_weak && choices_fail_weakly());
    if (succeeds)
        exchange(size, object, value, nullptr, attempt.success);
    else
        load(size, object, expected, attempt.failure);
    return succeeds;
}

/* The same, where `expected` is the program's. */
static bool compare_exchange(size_t size, void *object, void *expected, const void *value, Attempt attempt) {
    access_operand(expected, size, false);
    access_atomic(object, size, false);
    if (memcmp(object, expected, size) != 0)
        access_write(expected, size);
    return swap_if_equal(size, object, expected, value, attempt);
}

/* A value of 128 bits takes two registers. AArch64 passes over one more, so that the pair starts at an even number. */
#define WIDE_REGISTERS(arguments, values) ((arguments) + (values) + (OPERATION_REGISTERS == 8 && (values)))

/* Begins the model of an operation on `bits` bits that has so many arguments, of which so many are values. */
#define ATOMIC(Result, bits, name, text, arguments, values, ...)                                     \
    static Result name##_##bits(__VA_ARGS__);                                                        \
    OPERATION_ENTRY(__tsan_atomic##bits##_##name, text, name##_##bits,                               \
                    (bits) == 128 ? WIDE_REGISTERS(arguments, values) : (arguments), OPERATION_ANY); \
    static Result name##_##bits(__VA_ARGS__)

#define FETCH(Type, bits, name, result)                                                              \
    ATOMIC(Type, bits, fetch_##name, "atomic_fetch_" #name, 3, 1, void *object, Type b, int order) { \
        Type a;                                                                                      \
        load(sizeof a, object, &a, order);                                                           \
        exchange(sizeof a, object, &(Type){(Type)(result)}, nullptr, order);                         \
        return a;                                                                                    \
    }

#define COMPARE_EXCHANGE(Type, bits, strength, is_weak)                                                        \
    ATOMIC(int, bits, compare_exchange_##strength, "atomic_compare_exchange_" #strength, 5, 1, void *object,   \
           void *expected, Type value, int success, int failure) {                                             \
        return compare_exchange(sizeof value, object, expected, &value, (Attempt){success, failure, is_weak}); \
    }

/* At 128 bits, the last argument of compare_exchange_val is on the stack, where a model cannot reach it. */
#define ATOMICS(Type, bits)                                                                                       \
    ATOMIC(Type, bits, load, "atomic_load", 2, 0, const void *object, int order) {                                \
        Type value;                                                                                               \
        load(sizeof value, object, &value, order);                                                                \
        return value;                                                                                             \
    }                                                                                                             \
    ATOMIC(void, bits, store, "atomic_store", 3, 1, void *object, Type value, int order) {                        \
        exchange(sizeof value, object, &value, nullptr, order);                                                   \
    }                                                                                                             \
    ATOMIC(Type, bits, exchange, "atomic_exchange", 3, 1, void *object, Type value, int order) {                  \
        exchange(sizeof value, object, &value, &value, order);                                                    \
        return value;                                                                                             \
    }                                                                                                             \
    ATOMIC(Type, bits, compare_exchange_val, "atomic_compare_exchange_strong", 5, 2, void *object, Type expected, \
           Type value, int success, int failure) {                                                                \
        swap_if_equal(sizeof value, object, &expected, &value,                                                    \
                      (Attempt){success, (bits) == 128 ? success : failure, false});                              \
        return expected;                                                                                          \
    }                                                                                                             \
    COMPARE_EXCHANGE(Type, bits, strong, false)                                                                   \
    COMPARE_EXCHANGE(Type, bits, weak, true)                                                                      \
    FETCH(Type, bits, add, a + b)                                                                                 \
    FETCH(Type, bits, sub, a - b)                                                                                 \
    FETCH(Type, bits, and, (a & b))                                                                               \
    FETCH(Type, bits, or, a | b)                                                                                  \
    FETCH(Type, bits, xor, a ^ b)                                                                                 \
    FETCH(Type, bits, nand, ~(a & b))

ATOMICS(uint8_t, 8)
ATOMICS(uint16_t, 16)
ATOMICS(uint32_t, 32)
ATOMICS(uint64_t, 64)
ATOMICS(__uint128_t, 128)

OPERATION(void, __atomic_load, 4, size_t size, const void *object, void *value, int order) {
    access_write(value, size);
    load(size, object, value, order);
}

OPERATION(void, __atomic_store, 4, size_t size, void *object, const void *value, int order) {
    access_operand(value, size, false);
    exchange(size, object, value, nullptr, order);
}

OPERATION(void, __atomic_exchange, 5, size_t size, void *object, const void *value, void *old, int order) {
    access_operand(value, size, false);
    access_write(old, size);
    exchange(size, object, value, old, order);
}

/* The compilers ask only about the sizes for which libatomic takes a lock. */
MODEL(bool, __atomic_is_lock_free, void) { return false; }

/* GCC calls this after arithmetic on an atomic real. Floating-point exceptions are no part of the state. */
MODEL(void, __atomic_feraiseexcept, void) {}

#define ANY_SIZE(function, symbol, text, is_weak)                                                                  \
    static bool function(size_t size, void *object, void *expected, const void *value, int success, int failure) { \
        access_operand(value, size, false);                                                                        \
        return compare_exchange(size, object, expected, value, (Attempt){success, failure, is_weak});              \
    }                                                                                                              \
    OPERATION_ENTRY(symbol, text, function, 6, OPERATION_ANY)

ANY_SIZE(compare_exchange_strong, libc___atomic_compare_exchange, "atomic_compare_exchange_strong", false);
ANY_SIZE(compare_exchange_weak, cbc__compare_exchange_weak, "atomic_compare_exchange_weak", true);
