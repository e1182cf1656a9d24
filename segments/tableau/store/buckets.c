#include "tableau/store/buckets.h"

#include "base/basics.h"
#include "base/pages.h"
#include "tableau/crew.h"
#include "tableau/limits.h"
#include "tableau/store/subset.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { BUCKET_BYTES = 64, MAX_LANES = 16, FIRST_INDEX_BITS = 8, AHEAD = 128 };

/* Odd multipliers, each with its inverse modulo 2^32. */
constexpr uint32_t MIX_A = 0x85ebca6b;
constexpr uint32_t UNMIX_A = 0xa5cb9243;
constexpr uint32_t MIX_B = 0xc2b2ae35;
constexpr uint32_t UNMIX_B = 0x7ed1b41d;
static_assert(1 == MIX_A * UNMIX_A && 1 == MIX_B * UNMIX_B, "inverses");

enum { MAX_SPLIT = 3 }; /* bits that the index may gain in one rebuild */

INLINE uint32_t salt(uint32_t high) { return (uint32_t)(high * HASH_GOLDEN >> 32); }

INLINE uint32_t hash_of(Word key) {
    uint32_t hash = ((uint32_t)key ^ salt((uint32_t)(key >> 32))) * MIX_A;
    return (hash ^ hash >> 16) * MIX_B;
}

static Word key_of(uint32_t high, uint32_t hash) {
    hash *= UNMIX_B;
    return (Word)high << 32 | ((hash ^ hash >> 16) * UNMIX_A ^ salt(high));
}

INLINE unsigned lanes_of(bool wide) { return wide ? MAX_LANES / 2 : MAX_LANES; }
static size_t size_for(unsigned index_bits) { return (size_t)BUCKET_BYTES << index_bits; }

static Lines open_lines(unsigned index_bits, bool wide) {
    return (Lines){pages_reserve_table(size_for(index_bits)), index_bits, wide};
}

static void close_lines(Lines *lines) {
    if (lines->bytes)
        pages_release(lines->bytes, size_for(lines->index_bits));
    *lines = (Lines){};
}

INLINE char *bucket_at(const Lines *lines, size_t index) { return lines->bytes + index * BUCKET_BYTES; }
INLINE char *bucket_of(const Lines *lines, uint32_t hash) { return bucket_at(lines, hash >> (32 - lines->index_bits)); }

INLINE Word entry_of(const Lines *lines, uint32_t high, uint32_t hash) {
    return 1 + ((Word)high << (32 - lines->index_bits) | (hash & UINT32_MAX >> lines->index_bits));
}

INLINE Word get_lane(const char *bucket, unsigned lane, bool wide) {
    return wide ? __atomic_load_n((const Word *)bucket + lane, __ATOMIC_RELAXED)
                : __atomic_load_n((const uint32_t *)bucket + lane, __ATOMIC_RELAXED);
}

INLINE void set_lane(char *bucket, unsigned lane, Word entry, bool wide) {
    if (wide)
        ((Word *)bucket)[lane] = entry;
    else
        ((uint32_t *)bucket)[lane] = (uint32_t)entry;
}

/* A bit for each lane that holds the entry. An aligned vector load does not tear a lane that another thread fills. */
INLINE unsigned lanes_with(const char *bucket, Word entry, bool wide) {
#if defined __AVX512F__
    __m512i lanes = _mm512_load_si512(bucket);
    return wide ? _mm512_cmpeq_epi64_mask(lanes, _mm512_set1_epi64((long long)entry))
                : _mm512_cmpeq_epi32_mask(lanes, _mm512_set1_epi32((int)entry));
#elif defined __AVX2__
    __m256i low = _mm256_load_si256((const __m256i *)bucket), high = _mm256_load_si256((const __m256i *)bucket + 1);
    if (wide) {
        __m256i wanted = _mm256_set1_epi64x((long long)entry);
        return (unsigned)(_mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64(low, wanted)) |
                          _mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64(high, wanted)) << 4);
    }
    __m256i wanted = _mm256_set1_epi32((int)entry);
    return (unsigned)(_mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(low, wanted)) |
                      _mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(high, wanted)) << 8);
#else
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < lanes_of(wide); lane++)
        lanes |= (unsigned)(get_lane(bucket, lane, wide) == entry) << lane;
    return lanes;
#endif
}

INLINE unsigned filled_lanes(const char *bucket, bool wide) {
    return lanes_of(wide) - bits_count(lanes_with(bucket, 0, wide));
}

/* Returns whether the key is new to the stash. */
static bool add_to_stash(Buckets *table, Word key) {
    uint32_t before = table->stash.count;
    if (key)
        numbering_add(&table->stash, key);
    bool fresh = key ? table->stash.count != before : !table->stashed_zero;
    table->stashed_zero |= !key;
    return fresh;
}

/* A rebuild. */
static const Buckets *rebuilt;
static _Atomic size_t next_page;   /* the first huge page of the old table that nobody has taken */
static Keys displaced[CREW_LIMIT]; /* by worker: the keys whose new buckets were full */

/* What an entry and its bucket's index stand for: the inverse of entry_of. */
typedef struct {
    uint32_t high, hash;
} Hashed;

INLINE Hashed read_entry(const Lines *lines, size_t index, unsigned lane) {
    unsigned kept_bits = 32 - lines->index_bits;
    Word entry = get_lane(bucket_at(lines, index), lane, lines->wide) - 1;
    return (Hashed){(uint32_t)(entry >> kept_bits),
                    (uint32_t)(index << kept_bits) | ((uint32_t)entry & UINT32_MAX >> lines->index_bits)};
}

/* Moves one bucket's entries to the buckets that take its place. There may be at most eight. */
INLINE void move_bucket(const Lines *from, size_t index, const Lines *to, Keys *overflow) {
    unsigned split = to->index_bits - from->index_bits, count = filled_lanes(bucket_at(from, index), from->wide);
    Word filled = 0; /* a byte for each new bucket */
    for (unsigned lane = 0; lane < count; lane++) {
        Hashed key = read_entry(from, index, lane);
        unsigned shift = 8 * (key.hash >> (32 - to->index_bits) & ((1U << split) - 1));
        unsigned place = (uint8_t)(filled >> shift);
        if (place < lanes_of(to->wide))
            set_lane(bucket_of(to, key.hash), place, entry_of(to, key.high, key.hash), to->wide);
        else
            ARRAY_PUSH(*overflow, key_of(key.high, key.hash));
        filled += (Word)1 << shift;
    }
}

static void move_pages(int worker) {
    Lines from = rebuilt->outgrown, to = rebuilt->lines;
    size_t buckets = (size_t)1 << from.index_bits, stride = PAGES_HUGE / BUCKET_BYTES;
    for (size_t first; (first = next_page++ * stride) < buckets;) {
        for (size_t index = first; index < first + stride && index < buckets; index++)
            move_bucket(&from, index, &to, &displaced[worker]);
        if (buckets >= stride)
            pages_discard(bucket_at(&from, first), PAGES_HUGE);
    }
}

static void add_again(void *table, const Word *keys, size_t count) {
    Word fresh[KEYS_AT_ONCE + 1];
    buckets_add_all(table, keys, count, fresh);
}

static void hand_over(const Word *keys, size_t count, KeyTaker *take, void *taker) {
    for (size_t done = 0; done < count; done += KEYS_AT_ONCE)
        take(taker, keys + done, least(count - done, KEYS_AT_ONCE));
}

static void drain_stash(const Buckets *table, KeyTaker *take, void *taker) {
    hand_over(table->stash.words + !table->stashed_zero, table->stash.count - !table->stashed_zero, take, taker);
}

/* The stash keeps its memory, which it will need again, and is refilled in place. No more keys return to it than have
 * been read from it, so it neither grows nor overwrites one that is unread. */
static void empty_stash(Buckets *table) {
    Buckets before = *table;
    numbering_clear(&table->stash);
    table->stashed_zero = false;
    drain_stash(&before, add_again, table);
}

static void rebuild(Buckets *table, unsigned index_bits, bool wide) {
    if (index_bits > 31)
        alloc_failed();
    size_t old_size = size_for(table->lines.index_bits);
    if (size_for(index_bits) >= PAGES_HUGE)
        limits_demand(size_for(index_bits) - old_size + PAGES_HUGE);
    Lines lines = open_lines(index_bits, wide);
    table->outgrown = table->lines;
    table->lines = lines;
    rebuilt = table;
    next_page = 0;
    for (size_t worker = 0; worker < CREW_LIMIT; worker++)
        displaced[worker].count = 0;
    if (old_size > PAGES_HUGE)
        crew_run(move_pages);
    else
        move_pages(0);
    close_lines(&table->outgrown);
    empty_stash(table);
    for (size_t worker = 0; worker < CREW_LIMIT; worker++)
        hand_over(displaced[worker].items, displaced[worker].count, add_again, table);
}

/* The loads at which a few keys in a hundred are in the stash. */
static size_t capacity(unsigned index_bits, bool wide) { return ((size_t)(wide ? 11 : 25) << index_bits) / 2; }

static bool is_wide(unsigned index_bits, Word key_bits) { return key_bits >> (31 + index_bits) != 0; }

static bool will_do(const Lines *lines, size_t count, Word key_bits) {
    return lines->wide == is_wide(lines->index_bits, key_bits) && count <= capacity(lines->index_bits, lines->wide);
}

static unsigned index_bits_for(const Lines *lines, size_t count, Word key_bits) {
    unsigned bits = lines->index_bits;
    while (count > capacity(bits, is_wide(bits, key_bits)))
        bits++;
    return bits;
}

size_t buckets_growth(const Buckets *table, size_t count, Word key_bits) {
    return will_do(&table->lines, count, key_bits) ? 0 : size_for(index_bits_for(&table->lines, count, key_bits));
}

void buckets_reserve(Buckets *table, size_t count, Word key_bits) {
    const Lines *lines = &table->lines;
    while (!will_do(lines, count, key_bits)) {
        unsigned bits = (unsigned)least(index_bits_for(lines, count, key_bits), lines->index_bits + MAX_SPLIT);
        rebuild(table, bits, is_wide(bits, key_bits));
    }
}

void buckets_drain(Buckets *table, KeyTaker *take, void *taker) {
    Word keys[KEYS_AT_ONCE];
    size_t count = 0;
    const Lines *lines = &table->lines;
    for (size_t index = 0; index >> lines->index_bits == 0; index++) {
        for (unsigned lane = 0, filled = filled_lanes(bucket_at(lines, index), lines->wide); lane < filled; lane++) {
            Hashed key = read_entry(lines, index, lane);
            keys[count++] = key_of(key.high, key.hash);
        }
        if (count > KEYS_AT_ONCE - MAX_LANES) {
            take(taker, keys, count);
            count = 0;
        }
    }
    take(taker, keys, count);
    drain_stash(table, take, taker);
    buckets_close(table);
}

void buckets_open(Buckets *table) {
    *table = (Buckets){.lines = open_lines(FIRST_INDEX_BITS, false)};
    numbering_open(&table->stash);
}

void buckets_close(Buckets *table) {
    close_lines(&table->lines);
    close_lines(&table->outgrown);
    numbering_close(&table->stash);
    *table = (Buckets){};
}

size_t buckets_bytes(const Buckets *table) {
    return table->lines.bytes ? size_for(table->lines.index_bits) + numbering_bytes(&table->stash) : 0;
}

/* False if another thread took the lane first. */
INLINE bool claim_lane(char *bucket, unsigned lane, Word entry, bool wide) {
    return wide ? __sync_bool_compare_and_swap((Word *)bucket + lane, 0, entry)
                : __sync_bool_compare_and_swap((uint32_t *)bucket + lane, 0, (uint32_t)entry);
}

/* A claim would otherwise have to wait until other cores had given up their copies. */
INLINE void ask_for(const char *bucket, bool shared) {
    if (shared)
        __builtin_prefetch(bucket, 1);
    else
        __builtin_prefetch(bucket);
}

/* Keys on their way into the buckets. */
typedef struct {
    size_t added, overflows;
    Word overflowed[KEYS_AT_ONCE];
} Intake;

/* Most keys have been seen. They are sifted out first, in a loop with no branch. Lanes fill in order and never change,
 * so two threads that bring one key must meet at one lane. */
INLINE void take_in(const Buckets *table, const Word *keys, size_t count, Word *fresh, Intake *intake, bool shared,
                    bool wide) {
    const Lines lines = {table->lines.bytes, table->lines.index_bits, wide}; /* a copy, which no store can alias */
    uint32_t hashes[KEYS_AT_ONCE + AHEAD];
    for (size_t i = 0; i < count; i++)
        hashes[i] = hash_of(keys[i]);
    for (size_t i = 0; i < AHEAD; i++)
        hashes[count + i] = 0;
    for (size_t i = 0; i < AHEAD && i < count; i++)
        ask_for(bucket_of(&lines, hashes[i]), shared);

    size_t added = 0, overflows = 0;
    for (size_t block = 0; block < subset_blocks(count); block++) {
        Word absent = 0;
        for (size_t i = block * SUBSET_BLOCK, end = least(count, i + SUBSET_BLOCK); i < end; i++) {
            ask_for(bucket_of(&lines, hashes[i + AHEAD]), shared);
            Word entry = entry_of(&lines, (uint32_t)(keys[i] >> 32), hashes[i]);
            absent |= (Word)!lanes_with(bucket_of(&lines, hashes[i]), entry, wide) << i % SUBSET_BLOCK;
        }
        SUBSET_EACH(i, absent, block) {
            char *bucket = bucket_of(&lines, hashes[i]);
            Word entry = entry_of(&lines, (uint32_t)(keys[i] >> 32), hashes[i]);
            unsigned twin, room;
            do {
                room = lanes_with(bucket, 0, wide);
                __atomic_thread_fence(__ATOMIC_ACQUIRE); /* every lane before the first free one is then seen filled */
                twin = lanes_with(bucket, entry, wide);
            } while (shared && room && !twin && !claim_lane(bucket, (unsigned)__builtin_ctz(room), entry, wide));
            if (!(twin | room)) {
                intake->overflowed[overflows++] = keys[i];
                continue;
            }
            if (!shared)
                set_lane(bucket, (unsigned)__builtin_ctz(twin | room), entry, wide);
            fresh[added] = keys[i];
            added += !twin;
        }
    }
    for (size_t i = 0; i < overflows; i++)
        __builtin_prefetch(&table->stash.slots[numbering_home(&table->stash, intake->overflowed[i])]);
    intake->added = added;
    intake->overflows = overflows;
}

size_t buckets_add_all(Buckets *table, const Word *keys, size_t count, Word *fresh) {
    Intake intake;
    if (table->lines.wide)
        take_in(table, keys, count, fresh, &intake, false, true);
    else
        take_in(table, keys, count, fresh, &intake, false, false);
    size_t added = intake.added;
    for (size_t i = 0; i < intake.overflows; i++) {
        fresh[added] = intake.overflowed[i];
        added += add_to_stash(table, intake.overflowed[i]);
    }
    return added;
}

/* Takes the keys of full buckets, while other threads do too. A stash that does not grow cannot end the attempt. */
static void share_stash(Buckets *table, Intake *intake, Keys *fresh, Keys *left) {
    static Turn stashing;
    size_t absent = 0;
    for (size_t i = 0; i < intake->overflows; i++)
        if (!numbering_find(&table->stash, intake->overflowed[i]))
            intake->overflowed[absent++] = intake->overflowed[i];
    if (!absent)
        return;
    size_t done = 0;
    crew_await_turn(&stashing);
    for (; done < absent && !numbering_is_full(&table->stash); done++)
        if (add_to_stash(table, intake->overflowed[done]))
            fresh->items[fresh->count++] = intake->overflowed[done];
    crew_end_turn(&stashing);
    for (; done < absent; done++)
        ARRAY_PUSH(*left, intake->overflowed[done]);
}

void buckets_share(Buckets *table, const Word *keys, size_t count, Haul *haul) {
    Keys *fresh = &haul->fresh;
    ARRAY_RESERVE(*fresh, fresh->count + count + 1);
    Intake intake;
    if (table->lines.wide)
        take_in(table, keys, count, fresh->items + fresh->count, &intake, true, true);
    else
        take_in(table, keys, count, fresh->items + fresh->count, &intake, true, false);
    fresh->count += intake.added;
    share_stash(table, &intake, fresh, &haul->left);
}
