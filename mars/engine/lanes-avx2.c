/* The lanes' loop, eight wide. */
#include "mars/engine/lanes.h"
#include "mars/engine/tuning.h"

#ifdef MARS_HAVE_LANES

#define TARGET __attribute__((target("avx2")))
#define INLINE MARS_INLINE TARGET

#include "mars/engine/lanes-x86.h"

enum { WIDTH = 8 };
typedef uint32_t Words __attribute__((vector_size(WIDTH * 4), may_alias));
typedef Words Mask; /* only each lane's top bit counts */
typedef struct {
    Words fields;
    Words control;
} Cells;

#define MODE_TABLE(...)                                                                            \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

INLINE Words look_up(Words table, Words modes)
{
    return (Words)_mm256_permutevar8x32_epi32((__m256i)table, (__m256i)modes);
}

INLINE Mask equal(Words a, Words b)
{
    return (Mask)(a == b);
}

INLINE Mask greater(Words a, Words b)
{
    return (Mask)_mm256_cmpgt_epi32((__m256i)a, (__m256i)b);
}

INLINE Mask flagged(Words control, MarsLaneBit bit)
{
    return control << (31 - bit);
}

INLINE Words choose(Mask mask, Words yes, Words no)
{
    return (Words)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
}

INLINE Words only(Mask mask, Words yes)
{
    return choose(mask, yes, (Words){0});
}

/* Keeps the fields whose half of `control` has any of the bits. */
INLINE Words where_fields_have(Words control, short bits, Words fields)
{
    return (Words)_mm256_sign_epi16((__m256i)fields, (__m256i)control & _mm256_set1_epi16(bits));
}

INLINE guint lanes_of(Mask mask)
{
    return _mm256_movemask_ps((__m256)mask);
}

INLINE Words lesser_fields(Words a, Words b)
{
    return (Words)_mm256_min_epu16((__m256i)a, (__m256i)b);
}

INLINE Words weigh_fields(Words fields, Words weights)
{
    return (Words)_mm256_madd_epi16((__m256i)fields, (__m256i)weights);
}

INLINE Words gather_words(const char *base, const Words *at)
{
    return (Words)eight_words(base, (const uint32_t *)at);
}

INLINE Cells gather_cells(const char *base, const Words *at)
{
    const __m256 low = four_cells(base, (const uint32_t *)at);
    const __m256 high = four_cells(base, (const uint32_t *)at + 2);
    return (Cells){(Words)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)),
                   (Words)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1))};
}

INLINE void pack_cells(Cells cells, Words *packed)
{
    packed[0] = (Words)_mm256_unpacklo_epi32((__m256i)cells.fields, (__m256i)cells.control);
    packed[1] = (Words)_mm256_unpackhi_epi32((__m256i)cells.fields, (__m256i)cells.control);
}

#include "mars/engine/lanes-loop.h"

const MarsLaneLoop mars_lane_loop_avx2 = {WIDTH, run};

#endif
