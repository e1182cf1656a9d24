// An atomic value of 16 bytes takes two registers, and what is left in the others is no part of the state.
// check: => verdict=violated kind=assertion
#include <assert.h>
#include <pthread.h>

static _Atomic __int128 shared;

static void *set(void *unused) {
    shared = 1;
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, set, 0);
    assert(shared == 0);
    pthread_join(thread, 0);
}
