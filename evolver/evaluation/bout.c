#include "evolver/evaluation/bout.h"

/* Starting a round takes about as long as this many turns, and one more for every few cells that
 * have to be cleared. */
enum { LOADING_TURNS = 30, CELLS_CLEARED_PER_TURN = 8 };

EvoFighter *evo_fighter_new(const MarsRules *rules, const MarsWarrior *warrior)
{
    EvoFighter *fighter = g_atomic_rc_box_new(EvoFighter);
    *fighter = (EvoFighter){mars_warrior_ref(warrior), mars_program_new(rules, warrior),
                            mars_warrior_reads_pspace(warrior) ||
                                mars_rules_empty_cell(rules).opcode == MARS_LDP};
    return fighter;
}

EvoFighter *evo_fighter_ref(const EvoFighter *fighter)
{
    return g_atomic_rc_box_acquire((EvoFighter *)fighter);
}

static void clear_fighter(gpointer data)
{
    EvoFighter *fighter = data;
    mars_warrior_unref(fighter->warrior);
    mars_program_free(fighter->program);
}

void evo_fighter_unref(EvoFighter *fighter)
{
    g_atomic_rc_box_release_full(fighter, clear_fighter);
}

GPtrArray *evo_fighter_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)evo_fighter_unref);
}

static uint64_t round_turns(const MarsRules *rules, uint32_t cycles)
{
    return (uint64_t)cycles * rules->warriors + LOADING_TURNS +
           rules->core_size / CELLS_CLEARED_PER_TURN;
}

void evo_bout_count_round(EvoBout *bout, const MarsRules *rules, const EvoPoints *points,
                          guint survivors, uint32_t cycles)
{
    evo_tally_count(&bout->tally, points, survivors, 1);
    bout->turns += round_turns(rules, cycles);
}

uint64_t evo_longest_round_turns(const MarsRules *rules)
{
    return round_turns(rules, rules->max_cycles);
}
