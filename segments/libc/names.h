/* names.h: what becomes of each name that a checked program takes from the C library.
 * Each list calls X(name). A name that is in none may be called by main during set-up, and is an error in a step. */
#ifndef LIBC_NAMES_H
#define LIBC_NAMES_H

// clang-format off

/* A function of doubles, with its float and long double forms. */
#define LIBC_REAL(X, name) X(name) X(name##f) X(name##l)

/* What GCC's -ftrapv calls for integers of one size. */
#define LIBC_TRAPPING(X, mode) \
    X(__addv##mode##3) X(__subv##mode##3) X(__mulv##mode##3) X(__negv##mode##2) X(__absv##mode##2)

/* The link step renames these to libc_NAME, a model that declares the bytes it touches. */
#define LIBC_MODELLED(X) \
    X(memcpy) X(memmove) X(mempcpy) X(memccpy) X(memset) X(memcmp) X(memchr) X(memrchr) X(rawmemchr) \
    X(memmem) X(bcmp) X(bcopy) X(bzero) X(explicit_bzero) \
    X(strlen) X(strnlen) X(strcpy) X(stpcpy) X(strncpy) X(stpncpy) X(strcat) X(strncat) X(strlcpy) X(strlcat) \
    X(strcmp) X(strncmp) X(strcasecmp) X(strncasecmp) X(strchr) X(strchrnul) X(strrchr) X(index) X(rindex) \
    X(strspn) X(strcspn) X(strpbrk) X(strstr) X(strcasestr) X(strtok_r) X(strsep) \
    X(atoi) X(atol) X(atoll) X(atof) X(strtol) X(strtoll) X(strtoul) X(strtoull) X(strtoimax) X(strtoumax) \
    X(strtof) X(strtod) X(strtold) X(__isoc23_strtol) X(__isoc23_strtoll) X(__isoc23_strtoul) \
    X(__isoc23_strtoull) X(__isoc23_strtoimax) X(__isoc23_strtoumax) \
    X(sscanf) X(vsscanf) X(__isoc99_sscanf) X(__isoc99_vsscanf) X(__isoc23_sscanf) X(__isoc23_vsscanf) \
    LIBC_REAL(X, frexp) LIBC_REAL(X, modf) LIBC_REAL(X, sincos) LIBC_REAL(X, remquo) LIBC_REAL(X, nan) X(rand_r) \
    X(abs) X(labs) X(llabs) X(imaxabs) X(qsort) X(qsort_r) X(bsearch) \
    X(sprintf) X(snprintf) X(vsprintf) X(vsnprintf) \
    X(printf) X(vprintf) X(fprintf) X(vfprintf) X(dprintf) X(vdprintf) X(puts) X(fputs) X(putchar) X(putc) \
    X(fputc) X(fwrite) X(fflush) X(perror) X(write) X(setvbuf) X(setbuf) X(setlinebuf) X(fputs_unlocked) \
    X(putchar_unlocked) X(putc_unlocked) X(fputc_unlocked) X(fwrite_unlocked) X(fflush_unlocked) \
    X(malloc) X(calloc) X(realloc) X(reallocarray) X(free) X(aligned_alloc) X(posix_memalign) X(memalign) \
    X(valloc) X(malloc_usable_size) X(strdup) X(strndup) X(asprintf) X(vasprintf) X(getline) X(getdelim) \
    X(__getdelim) \
    X(wcslen) X(wcsnlen) X(wcscpy) X(wcpcpy) X(wcsncpy) X(wcscat) X(wcsncat) X(wmemcpy) X(wmemmove) X(wmemset) \
    X(wcstol) X(wcstoll) X(wcstoul) X(wcstoull) X(wcstof) X(wcstod) X(wcstold) X(mbstowcs) X(wcstombs) \
    X(strxfrm) X(strerror_r) X(__xpg_basename) X(dirname) X(swab) X(lgamma_r) X(lgammaf_r) X(lgammal_r) \
    X(erand48) X(nrand48) X(jrand48) X(inet_pton) X(inet_ntop) X(inet_aton) \
    X(exit) X(_exit) X(_Exit) X(quick_exit) X(abort) X(__assert_fail) X(__errno_location) \
    LIBC_TRAPPING(X, si) LIBC_TRAPPING(X, di) LIBC_TRAPPING(X, ti) \
    LIBC_THREADS(X)

/* Their models are in segments/threads. */
#define LIBC_THREADS(X) \
    X(pthread_create) X(pthread_join) X(pthread_exit) X(pthread_detach) X(pthread_self) X(pthread_equal) \
    X(pthread_once) X(pthread_attr_init) X(pthread_attr_destroy) X(pthread_attr_setdetachstate) \
    X(pthread_mutex_init) X(pthread_mutex_destroy) X(pthread_mutex_lock) X(pthread_mutex_trylock) \
    X(pthread_mutex_unlock) X(pthread_mutexattr_init) X(pthread_mutexattr_destroy) X(pthread_mutexattr_settype) \
    X(pthread_spin_init) X(pthread_spin_destroy) X(pthread_spin_lock) X(pthread_spin_trylock) X(pthread_spin_unlock) \
    X(pthread_cond_init) X(pthread_cond_destroy) X(pthread_cond_wait) X(pthread_cond_signal) \
    X(pthread_cond_broadcast) X(pthread_condattr_init) X(pthread_condattr_destroy) \
    X(pthread_rwlock_init) X(pthread_rwlock_destroy) X(pthread_rwlock_rdlock) X(pthread_rwlock_tryrdlock) \
    X(pthread_rwlock_wrlock) X(pthread_rwlock_trywrlock) X(pthread_rwlock_unlock) \
    X(pthread_barrier_init) X(pthread_barrier_destroy) X(pthread_barrier_wait) \
    X(sem_init) X(sem_destroy) X(sem_post) X(sem_wait) X(sem_trywait) X(sem_getvalue) \
    X(sched_yield) X(pthread_yield) X(sleep) X(usleep) X(nanosleep) X(clock_nanosleep) \
    X(__atomic_load) X(__atomic_store) X(__atomic_exchange) X(__atomic_compare_exchange) \
    X(__atomic_is_lock_free) X(__atomic_feraiseexcept)

/* Left alone: functions that take no pointer and keep no state, the compiler's own helpers, and data. */
#define LIBC_PURE(X) \
    LIBC_REAL(X, acos) LIBC_REAL(X, acosh) LIBC_REAL(X, asin) LIBC_REAL(X, asinh) LIBC_REAL(X, atan) \
    LIBC_REAL(X, atan2) LIBC_REAL(X, atanh) LIBC_REAL(X, cbrt) LIBC_REAL(X, ceil) LIBC_REAL(X, copysign) \
    LIBC_REAL(X, cos) LIBC_REAL(X, cosh) LIBC_REAL(X, erf) LIBC_REAL(X, erfc) LIBC_REAL(X, exp) LIBC_REAL(X, exp10) \
    LIBC_REAL(X, exp2) LIBC_REAL(X, expm1) LIBC_REAL(X, fabs) LIBC_REAL(X, fdim) LIBC_REAL(X, floor) \
    LIBC_REAL(X, fma) LIBC_REAL(X, fmax) LIBC_REAL(X, fmin) LIBC_REAL(X, fmod) LIBC_REAL(X, hypot) \
    LIBC_REAL(X, ilogb) LIBC_REAL(X, j0) LIBC_REAL(X, j1) LIBC_REAL(X, jn) LIBC_REAL(X, ldexp) LIBC_REAL(X, llrint) \
    LIBC_REAL(X, llround) LIBC_REAL(X, log) LIBC_REAL(X, log10) LIBC_REAL(X, log1p) LIBC_REAL(X, log2) \
    LIBC_REAL(X, logb) LIBC_REAL(X, lrint) LIBC_REAL(X, lround) LIBC_REAL(X, nearbyint) LIBC_REAL(X, nextafter) \
    LIBC_REAL(X, nexttoward) LIBC_REAL(X, pow) LIBC_REAL(X, remainder) LIBC_REAL(X, rint) LIBC_REAL(X, round) \
    LIBC_REAL(X, roundeven) LIBC_REAL(X, scalbln) LIBC_REAL(X, scalbn) LIBC_REAL(X, sin) LIBC_REAL(X, sinh) \
    LIBC_REAL(X, sqrt) LIBC_REAL(X, tan) LIBC_REAL(X, tanh) LIBC_REAL(X, tgamma) LIBC_REAL(X, trunc) \
    LIBC_REAL(X, y0) LIBC_REAL(X, y1) LIBC_REAL(X, yn) LIBC_REAL(X, finite) LIBC_REAL(X, isinf) LIBC_REAL(X, isnan) \
    LIBC_REAL(X, __finite) LIBC_REAL(X, __fpclassify) LIBC_REAL(X, __isinf) LIBC_REAL(X, __isnan) \
    LIBC_REAL(X, __issignaling) LIBC_REAL(X, __signbit) \
    LIBC_REAL(X, cabs) LIBC_REAL(X, cacos) LIBC_REAL(X, cacosh) LIBC_REAL(X, carg) LIBC_REAL(X, casin) \
    LIBC_REAL(X, casinh) LIBC_REAL(X, catan) LIBC_REAL(X, catanh) LIBC_REAL(X, ccos) LIBC_REAL(X, ccosh) \
    LIBC_REAL(X, cexp) LIBC_REAL(X, cimag) LIBC_REAL(X, clog) LIBC_REAL(X, conj) LIBC_REAL(X, cpow) \
    LIBC_REAL(X, cproj) LIBC_REAL(X, creal) LIBC_REAL(X, csin) LIBC_REAL(X, csinh) LIBC_REAL(X, csqrt) \
    LIBC_REAL(X, ctan) LIBC_REAL(X, ctanh) \
    X(ffs) X(ffsl) X(ffsll) X(htonl) \
    X(htons) X(ntohl) X(ntohs) \
    X(isalnum) X(isalpha) X(isascii) X(isblank) X(iscntrl) X(isdigit) X(isgraph) X(islower) X(isprint) \
    X(ispunct) X(isspace) X(isupper) X(isxdigit) X(toascii) X(tolower) X(toupper) X(__ctype_b_loc) \
    X(__ctype_tolower_loc) X(__ctype_toupper_loc) \
    X(iswalnum) X(iswalpha) X(iswblank) X(iswcntrl) X(iswdigit) X(iswgraph) X(iswlower) X(iswprint) \
    X(iswpunct) X(iswspace) X(iswupper) X(iswxdigit) X(towlower) X(towupper) X(difftime) \
    X(__divti3) X(__modti3) X(__udivti3) X(__umodti3) X(__multi3) X(__ashlti3) X(__ashrti3) X(__lshrti3) \
    X(__popcountdi2) X(__popcountti2) X(__paritydi2) X(__parityti2) X(__clzdi2) X(__clzti2) X(__ctzdi2) \
    X(__ctzti2) X(__ffsdi2) X(__ffsti2) X(__clrsbdi2) X(__clrsbti2) X(__bswapsi2) X(__bswapdi2) \
    X(__mulhc3) X(__mulsc3) X(__muldc3) X(__mulxc3) X(__multc3) X(__divhc3) X(__divsc3) X(__divdc3) \
    X(__divxc3) X(__divtc3) X(__powisf2) X(__powidf2) X(__powixf2) X(__powitf2) \
    X(__addtf3) X(__subtf3) X(__multf3) X(__divtf3) X(__negtf2) X(__eqtf2) X(__netf2) X(__lttf2) X(__letf2) \
    X(__gttf2) X(__getf2) X(__unordtf2) X(__extendhfsf2) X(__extendhfdf2) X(__extendhfxf2) X(__extendhftf2) \
    X(__extendsftf2) X(__extenddftf2) X(__extendxftf2) X(__truncsfhf2) X(__truncdfhf2) X(__truncxfhf2) \
    X(__trunctfhf2) X(__trunctfsf2) X(__trunctfdf2) X(__trunctfxf2) X(__gnu_h2f_ieee) X(__gnu_f2h_ieee) \
    X(__fixtfsi) X(__fixunstfsi) X(__fixtfdi) X(__fixunstfdi) X(__fixtfti) X(__fixunstfti) X(__fixhfti) \
    X(__fixunshfti) X(__fixsfti) X(__fixunssfti) X(__fixdfti) X(__fixunsdfti) X(__fixxfti) X(__fixunsxfti) \
    X(__floatsitf) X(__floatunsitf) X(__floatditf) X(__floatunditf) X(__floattitf) X(__floatuntitf) \
    X(__floattihf) X(__floatuntihf) X(__floattisf) X(__floatuntisf) X(__floattidf) X(__floatuntidf) \
    X(__floattixf) X(__floatuntixf) \
    X(_GLOBAL_OFFSET_TABLE_) X(stdin) X(stdout) X(stderr) X(environ) X(__environ) X(optarg) X(optind) \
    X(opterr) X(optopt) X(program_invocation_name) X(program_invocation_short_name)

/* Without state, and not modelled: a step that calls one counts as touching everything. Nothing would check the bounds
 * of what they write, so but for setjmp they write nothing of the program's. */
#define LIBC_OPAQUE(X) \
    X(setjmp) X(_setjmp) X(__sigsetjmp) X(longjmp) X(_longjmp) X(siglongjmp) \
    X(wcscmp) X(wcsncmp) X(wcscasecmp) X(wcsncasecmp) X(wcschr) X(wcsrchr) X(wcsspn) X(wcscspn) X(wcspbrk) \
    X(wcsstr) X(wmemchr) X(wmemcmp) X(strcoll) X(strverscmp) X(strerror) X(basename) X(lfind) X(inet_addr) \
    X(div) X(ldiv) X(lldiv) X(imaxdiv) X(__divmodti4) X(__udivmodti4) X(__muloti4)

/* Refused when the program is linked. */
#define LIBC_UNSUPPORTED(X) \
    X(dlopen) X(dlmopen) X(dlsym) X(dlvsym) X(fork) X(vfork) X(clone) X(atexit) X(at_quick_exit) X(on_exit) \
    X(__cxa_atexit) \
    X(signal) X(__sysv_signal) X(sysv_signal) X(bsd_signal) X(sigset) X(sigaction) X(call_once) X(cbc_test_timing)

#define LIBC_UNSUPPORTED_PREFIXES(X) \
    X("pthread_") X("__pthread_") X("_pthread_") X("tss_") X("__aarch64_") X("sem_") X("thrd_") X("mtx_") \
    X("cnd_") X("__atomic_") X("__sync_") X("GOMP_") X("GOACC_") X("__kmpc_")

// clang-format on

#endif
