#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/alloc.h"

static void *checked(void *start) {
    if (start == MAP_FAILED)
        alloc_failed();
    return start;
}

static void *map(void *address, size_t size, int flags) {
    return checked(
        mmap(address, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0));
}

/* A large reservation is aligned, so that all of it can be in huge pages. */
void *pages_reserve(size_t size) {
    if (size % PAGES_HUGE != 0)
        return map(nullptr, size, 0);
    char *start = map(nullptr, size + PAGES_HUGE, 0);
    size_t slack = -(uintptr_t)start % PAGES_HUGE;
    munmap(start, slack);
    munmap(start + slack + size, PAGES_HUGE - slack);
    return start + slack;
}

void pages_reserve_at(void *address, size_t size) { map(address, size, MAP_FIXED_NOREPLACE); }

void *pages_share(size_t size) {
    return checked(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
}

void pages_prefer_huge(void *start, size_t size) {
    size_t slack = (uintptr_t)start % (size_t)getpagesize();
    madvise((char *)start - slack, size + slack, MADV_HUGEPAGE);
}

static void *as_table(void *start, size_t size) {
    if (size >= PAGES_HUGE)
        pages_prefer_huge(start, size);
    return start;
}

void *pages_reserve_table(size_t size) { return as_table(pages_reserve(size), size); }

/* It must stay one mapping, as Linux before 6.17 moves no more than that. */
void *pages_grow_table(void *start, size_t size, size_t new_size) {
    void *place = pages_reserve(new_size);
    return as_table(size ? checked(mremap(start, size, new_size, MREMAP_MAYMOVE | MREMAP_FIXED, place)) : place,
                    new_size);
}

void pages_discard(void *start, size_t size) { madvise(start, size, MADV_DONTNEED); }
void pages_release(void *start, size_t size) { munmap(start, size); }
