/* The lanes' loop, sixteen wide. */
#include "mars/engine/lanes.h"
#include "mars/engine/tuning.h"

#ifdef MARS_HAVE_LANES

#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl")))
#define INLINE MARS_INLINE TARGET

#include "mars/engine/lanes-x86.h"

enum { WIDTH = 16 };
typedef uint32_t Words __attribute__((vector_size(WIDTH * 4), may_alias));
typedef __mmask16 Mask;
typedef struct {
    Words fields;
    Words control;
} Cells;

/* Twice over, since the look-up reads one bit more than a mode has. */
#define MODE_TABLE(...)                                                                            \
    {                                                                                              \
        __VA_ARGS__, __VA_ARGS__                                                                   \
    }

INLINE Words look_up(Words table, Words modes)
{
    return (Words)_mm512_permutexvar_epi32((__m512i)modes, (__m512i)table);
}

INLINE Mask equal(Words a, Words b)
{
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

INLINE Mask greater(Words a, Words b)
{
    return _mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b);
}

/* Compilers would build a vector for each bit, which takes two more instructions. */
INLINE Mask flagged(Words control, MarsLaneBit bit)
{
#define FOUR_BITS(i) 1U << (i), 2U << (i), 4U << (i), 8U << (i)
    static const uint32_t bits[] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};
    Mask mask = 0;
    __asm__("vptestmd %2%{1to16%}, %1, %0" : "=k"(mask) : "v"(control), "m"(bits[bit]));
    return mask;
}

INLINE Words choose(Mask mask, Words yes, Words no)
{
    return (Words)_mm512_mask_blend_epi32(mask, (__m512i)no, (__m512i)yes);
}

INLINE Words only(Mask mask, Words yes)
{
    return (Words)_mm512_maskz_mov_epi32(mask, (__m512i)yes);
}

/* Keeps the fields whose half of `control` has any of the bits. */
INLINE Words where_fields_have(Words control, short bits, Words fields)
{
    const __mmask32 kept = _mm512_test_epi16_mask((__m512i)control, _mm512_set1_epi16(bits));
    return (Words)_mm512_maskz_mov_epi16(kept, (__m512i)fields);
}

INLINE guint lanes_of(Mask mask)
{
    return mask;
}

INLINE Words lesser_fields(Words a, Words b)
{
    return (Words)_mm512_min_epu16((__m512i)a, (__m512i)b);
}

INLINE Words weigh_fields(Words fields, Words weights)
{
    return (Words)_mm512_madd_epi16((__m512i)fields, (__m512i)weights);
}

INLINE __m512 join(__m256 low, __m256 high)
{
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
}

INLINE Words gather_words(const char *base, const Words *at)
{
    const uint32_t *lanes = (const uint32_t *)at;
    return (Words)join((__m256)eight_words(base, lanes), (__m256)eight_words(base, lanes + 8));
}

INLINE Cells gather_cells(const char *base, const Words *at)
{
    const uint32_t *lanes = (const uint32_t *)at;
    const __m512 low = join(four_cells(base, lanes), four_cells(base, lanes + 8));
    const __m512 high = join(four_cells(base, lanes + 2), four_cells(base, lanes + 10));
    return (Cells){(Words)_mm512_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)),
                   (Words)_mm512_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1))};
}

INLINE void pack_cells(Cells cells, Words *packed)
{
    packed[0] = (Words)_mm512_unpacklo_epi32((__m512i)cells.fields, (__m512i)cells.control);
    packed[1] = (Words)_mm512_unpackhi_epi32((__m512i)cells.fields, (__m512i)cells.control);
}

#include "mars/engine/lanes-loop.h"

const MarsLaneLoop mars_lane_loop_avx512 = {WIDTH, run};

#endif
