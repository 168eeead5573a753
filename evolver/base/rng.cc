#include "evolver/base/rng.h"

#include <new>
#include <type_traits>

#include <pcg_random.hpp>

static_assert(sizeof(pcg32) == sizeof(EvoRng) && std::is_trivially_copyable_v<pcg32>,
              "C code copies generators as plain values");

static pcg32 &engine(EvoRng *rng)
{
    return *std::launder(reinterpret_cast<pcg32 *>(rng));
}

EvoRng evo_rng_new(uint64_t seed, uint64_t stream)
{
    const pcg32 seeded(seed, stream);
    EvoRng rng;
    std::memcpy(&rng, &seeded, sizeof rng);
    return rng;
}

uint32_t evo_rng_next(EvoRng *rng)
{
    return engine(rng)();
}

uint64_t evo_rng_next64(EvoRng *rng)
{
    const uint64_t high = evo_rng_next(rng);
    return high << 32 | evo_rng_next(rng);
}

uint32_t evo_rng_below(EvoRng *rng, uint32_t bound)
{
    return engine(rng)(bound);
}

int32_t evo_rng_between(EvoRng *rng, int32_t low, int32_t high)
{
    const auto span = static_cast<uint32_t>(int64_t{high} - low + 1);
    const uint32_t offset = span == 0 ? evo_rng_next(rng) : evo_rng_below(rng, span);
    return static_cast<int32_t>(int64_t{low} + offset);
}

double evo_rng_unit(EvoRng *rng)
{
    return (evo_rng_next(rng) + 0.5) / 4294967296.0;
}

gboolean evo_rng_chance(EvoRng *rng, double probability)
{
    return evo_rng_unit(rng) < probability ? TRUE : FALSE;
}

guint evo_rng_weighted(EvoRng *rng, const double *weights, guint count)
{
    double total = 0;
    for (guint i = 0; i < count; i++) {
        total += weights[i];
    }
    double left = evo_rng_unit(rng) * total;
    guint chosen = 0;
    for (guint i = 0; i < count && left > 0; i++) {
        if (weights[i] > 0) {
            chosen = i;
            left -= weights[i];
        }
    }
    return chosen;
}
