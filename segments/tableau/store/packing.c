#include "tableau/store/packing.h"

#include <stdlib.h>
#include <string.h>

#include "tableau/attempt.h"

Packing packing;

static Word *loaded;
static Word *used;     /* by word: its bits that have been given out, which are the lowest */
static Field **owners; /* by bit */

static void load_number(Field *field, Word number) {
    field->loaded = number;
    machine_set(field->cell, packing_value(field, number));
}

void packing_open(void) { packing_arrange(1); }

static void place_bit(Field *field, size_t word) {
    Word bit = used[word] + 1;
    used[word] |= bit;
    owners[word * WORD_BITS + bits_count(bit - 1)] = field;
    if (!field->parts.count || field->parts.items[field->parts.count - 1].word != word)
        ARRAY_PUSH(field->parts, (Part){(uint32_t)word, 0});
    field->parts.items[field->parts.count - 1].mask |= bit;
    field->only = field->parts.count == 1 ? field->parts.items[0] : (Part){};
}

/* Places a field's next bit. False if there is no room. */
static bool place_near_home(Field *field) {
    for (size_t distance = 0; distance < packing.width; distance++) {
        size_t word = (field->home + distance) % packing.width;
        if (used[word] != UINT64_MAX) {
            place_bit(field, word);
            return true;
        }
    }
    return false;
}

void packing_arrange(size_t width) {
    packing.width = width;
    packing.widened.count = 0;
    free(loaded);
    free(used);
    free(owners);
    loaded = alloc_zeroed(width, sizeof *loaded);
    used = alloc_zeroed(width, sizeof *used);
    owners = alloc_zeroed(width * WORD_BITS, sizeof(Field *));
    ARRAY_EACH(field, packing.fields) {
        load_number(*field, 0);
        (*field)->parts.count = 0;
        for (unsigned bit = 0; bit < (*field)->bits; bit++)
            place_near_home(*field);
    }
}

Word packing_number(const Field *field, const Word *state) {
    Word number = 0;
    unsigned shift = 0;
    ARRAY_EACH(part, field->parts) {
        number |= bits_gather(state[part->word], part->mask) << shift;
        shift += bits_count(part->mask);
    }
    return number;
}

bool packing_drop_dictionaries(void) {
    enum { MANY_VALUES = 4096, SPARE_BITS = 20 };
    bool any = false;
    ARRAY_EACH(entry, packing.fields) {
        Field *field = *entry;
        Word all = 1;
        for (uint32_t number = 0; number < field->values.count; number++)
            all |= field->values.words[number];
        unsigned bits = WORD_BITS - (unsigned)__builtin_clzll(all);
        if (field->values.count < MANY_VALUES || bits > field->bits + SPARE_BITS)
            continue;
        load_number(field, 0);
        numbering_close(&field->values);
        memset(field->small, 0, sizeof field->small);
        packing.bits += bits - field->bits;
        field->bits = bits;
        field->is_raw = any = true;
        packing.novelties++;
    }
    return any;
}

void packing_load(const Word *state) {
    for (size_t word = 0; word < packing.width; word++) {
        Word difference = state[word] ^ loaded[word];
        loaded[word] = state[word];
        while (difference) {
            Field *field = owners[word * WORD_BITS + (size_t)__builtin_ctzll(difference)];
            Word mask = field->only.mask;
            load_number(field, mask ? bits_gather(state[word], mask) : packing_number(field, state));
            difference &= (difference - 1) & ~mask;
        }
    }
}

static Field *new_field(CellId cell, size_t home) {
    Field *field = alloc_zeroed(1, sizeof *field);
    *field = (Field){.cell = cell, .home = home, .origin = machine_get(cell)};
    numbering_open(&field->values);
    ARRAY_PUSH(packing.fields, field);
    packing.novelties++;
    while (packing.by_cell.count <= cell)
        ARRAY_PUSH(packing.by_cell, nullptr);
    return packing.by_cell.items[cell] = field;
}

/* Numbers a value by the field's dictionary, which may need another bit for it. Clears `fits` if none is free. */
static Word number_of(Field *field, Word value, bool *fits) {
    uint32_t known = field->values.count;
    Word number = field->is_raw ? value : numbering_add(&field->values, value);
    packing.novelties += field->is_polled && field->values.count != known;
    if (value <= UINT8_MAX && number <= UINT8_MAX)
        field->small[value] = (uint8_t)number;
    while (field->bits < WORD_BITS && number >> field->bits) {
        field->bits++;
        packing.bits++;
        ARRAY_PUSH(packing.widened, field->cell);
        *fits = *fits && place_near_home(field);
    }
    return number;
}

void packing_delta(const Changes *changes, Word *delta) {
    for (size_t word = 0; word < packing.width; word++)
        delta[word] = 0;
    size_t near = 0;
    bool fits = true;
    ARRAY_EACH(change, *changes) {
        Field *field = packing_field(change->cell);
        if (!field)
            field = new_field(change->cell, near);
        near = field->home;
        Word value = change->value ^ field->origin, number = field->small[value & UINT8_MAX];
        if ((value > UINT8_MAX) | (!number & (value != 0)))
            number = number_of(field, value, &fits);
        number ^= field->loaded;
        if (field->only.mask) {
            delta[field->only.word] ^= bits_scatter(number, field->only.mask);
            continue;
        }
        ARRAY_EACH(part, field->parts) {
            delta[part->word] ^= bits_scatter(number, part->mask);
            number = number >> 1 >> (bits_count(part->mask) - 1);
        }
    }
    if (!fits)
        attempt_end(ATTEMPT_OVERFLOWED);
}
