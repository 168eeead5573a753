/* Gathering with ordinary loads, which beats the gather instructions on AMD's processors, and on
 * those of Intel's whose microcode slows them. The including file defines INLINE. */
#pragma once

#include <immintrin.h>
#include <stdint.h>
#include <string.h>

INLINE int word_at(const char *address)
{
    int word = 0;
    memcpy(&word, address, sizeof word);
    return word;
}

INLINE __m128i four_words(const char *base, const uint32_t *at)
{
    __m128i words = _mm_cvtsi32_si128(word_at(base + (gsize)8 * at[0]));
    words = _mm_insert_epi32(words, word_at(base + (gsize)8 * at[1]), 1);
    words = _mm_insert_epi32(words, word_at(base + (gsize)8 * at[2]), 2);
    return _mm_insert_epi32(words, word_at(base + (gsize)8 * at[3]), 3);
}

INLINE __m256i eight_words(const char *base, const uint32_t *at)
{
    return _mm256_set_m128i(four_words(base, at + 4), four_words(base, at));
}

INLINE __m128 two_cells(const char *base, const uint32_t *at)
{
    return _mm_loadh_pi(
        _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(base + (gsize)8 * at[0]))),
        (const __m64 *)(base + (gsize)8 * at[1]));
}

/* Lanes 0, 1, 4 and 5: the order in which one shuffle with lanes 2, 3, 6 and 7 sorts them. */
INLINE __m256 four_cells(const char *base, const uint32_t *at)
{
    return _mm256_set_m128(two_cells(base, at + 4), two_cells(base, at));
}
