/* How hard the compiler works on the two inner loops. */
#pragma once

/* Under sanitizers and analysers, hundreds of inlined copies would take minutes to compile and
 * would check nothing more. */
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) &&    \
    !defined(__clang_analyzer__)
#define MARS_TUNED 1
#endif
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#undef MARS_TUNED
#endif
#endif

#ifdef MARS_TUNED
#define MARS_INLINE static inline __attribute__((always_inline))
#define MARS_UNROLLED _Pragma("GCC unroll 16")
#else
#define MARS_INLINE static inline
#define MARS_UNROLLED
#endif
