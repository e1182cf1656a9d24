/* Under sequential consistency, a fence orders nothing that was not ordered already. */
void __tsan_atomic_thread_fence(int order);
void __tsan_atomic_signal_fence(int order);

void __tsan_atomic_thread_fence(int) {}
void __tsan_atomic_signal_fence(int) {}
