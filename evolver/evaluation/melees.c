#include "evolver/evaluation/melees.h"

#include "evolver/base/rng.h"

/* Appends to `company` an opponent that is not among its entries from `since` to `count`. */
static void draw_newcomer(guint *company, guint since, guint count, guint size, EvoRng *rng)
{
    gboolean is_seated = TRUE;
    while (is_seated) {
        company[count] = evo_rng_below(rng, size);
        is_seated = FALSE;
        for (guint i = since; i < count; i++) {
            is_seated |= company[i] == company[count];
        }
    }
}

guint evo_melee_seat(const EvoObjective *objective, const EvoBout *bout, uint32_t round,
                     MarsBattleRound *seating)
{
    const guint seats = objective->rules.warriors;
    const uint32_t length = evo_objective_match_rounds(objective, bout->fighter, bout->opponent);
    const uint64_t series = evo_seed_derive(bout->seed, bout->opponent);
    EvoRng rng = evo_rng_new(evo_seed_derive(series, 2 * (uint64_t)(round / length)), 0);
    guint company[MARS_MAX_WARRIORS] = {bout->opponent};
    for (guint i = 1; i + 1 < seats; i++) {
        draw_newcomer(company, i - i % objective->size, i, objective->size, &rng);
    }
    const guint seat = evo_rng_below(&rng, seats);
    seating->programs[seat] = bout->fighter->program;
    for (guint left = seats - 1; left > 0; left--) {
        const guint drawn = evo_rng_below(&rng, left);
        seating->programs[(seat + left) % seats] = objective->opponents[company[drawn]]->program;
        company[drawn] = company[left - 1];
    }
    seating->starter = round % seats;
    seating->seed = 1 + evo_seed_derive(series, 2 * (uint64_t)round + 1) % MARS_MAX_SEED;
    return seat;
}
