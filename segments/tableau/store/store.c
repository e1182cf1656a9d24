#include "tableau/store/store.h"

#include "base/basics.h"

enum { SPARSE_BYTES = 16 }; /* for each key: about what both forms take together, while one changes to the other */

void store_open(Store *store) {
    *store = (Store){};
    buckets_open(&store->buckets);
}

void store_close(Store *store) {
    bitmap_close(&store->bitmap);
    buckets_close(&store->buckets);
    *store = (Store){};
}

size_t store_bytes(const Store *store) { return store->bitmap.bytes + buckets_bytes(&store->buckets); }

static size_t add_all(Store *store, const Word *keys, size_t count, Word *fresh) {
    return store->is_dense ? bitmap_add_all(&store->bitmap, keys, count, fresh)
                           : buckets_add_all(&store->buckets, keys, count, fresh);
}

static void take_over(void *store, const Word *keys, size_t count) {
    Word fresh[KEYS_AT_ONCE + 1];
    add_all(store, keys, count, fresh);
}

static void change_form(Store *store) {
    store->is_dense = !store->is_dense;
    if (store->is_dense) {
        bitmap_reserve(&store->bitmap, store->key_bits);
        buckets_drain(&store->buckets, take_over, store);
    } else {
        buckets_open(&store->buckets);
        buckets_reserve(&store->buckets, store->count, store->key_bits);
        bitmap_drain(&store->bitmap, take_over, store);
    }
}

/* The form changes only instead of growing, as every key must then be moved anyway. For a moment both forms are
 * there, so the peak may be half as much again as the table that a bitmap saves. */
void store_reserve(Store *store, size_t count) {
    size_t bytes = bitmap_bytes_for(store->key_bits);
    if (store->is_dense ? bytes > store->bitmap.bytes && bytes > SPARSE_BYTES * count
                        : bytes <= buckets_growth(&store->buckets, count, store->key_bits))
        change_form(store);
    if (store->is_dense)
        bitmap_reserve(&store->bitmap, store->key_bits);
    else
        buckets_reserve(&store->buckets, count, store->key_bits);
}

static Word bits_of(const Word *keys, size_t count) {
    Word bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= keys[i];
    return bits;
}

size_t store_add_all(Store *store, const Word *keys, size_t count, Word *fresh) {
    store->key_bits |= bits_of(keys, count);
    size_t before = store->count;
    for (size_t done = 0; done < count; done += KEYS_AT_ONCE) {
        size_t some = least(count - done, KEYS_AT_ONCE);
        store_reserve(store, store->count + some);
        store->count += add_all(store, keys + done, some, fresh + (store->count - before));
    }
    return store->count - before;
}

void store_share(Store *store, const Word *keys, size_t count, Haul *haul) {
    size_t before = haul->fresh.count;
    for (size_t some; (some = least(count, KEYS_AT_ONCE)); keys += some, count -= some) {
        if (bits_of(keys, some) & ~store->key_bits)
            for (size_t i = 0; i < some; i++)
                ARRAY_PUSH(haul->left, keys[i]);
        else if (store->is_dense)
            bitmap_share(&store->bitmap, keys, some, haul);
        else
            buckets_share(&store->buckets, keys, some, haul);
    }
    haul->added += haul->fresh.count - before;
}

static void add_list(Store *store, Keys *keys, Keys *fresh) {
    ARRAY_RESERVE(*fresh, fresh->count + keys->count + 1);
    fresh->count += store_add_all(store, keys->items, keys->count, fresh->items + fresh->count);
    keys->count = 0;
}

void store_finish_haul(Store *store, Haul *haul) {
    store->count += haul->added;
    haul->added = 0;
    add_list(store, &haul->waiting, &haul->fresh);
    add_list(store, &haul->left, &haul->fresh);
}
