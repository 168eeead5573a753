/* What the operators share. */
#include "evolver/genetics/operators.h"

/* Chance of changing a cell that is unused when the warrior runs alone, once drawn. */
static const double UNUSED_CELL_CHANCE = 0.15;

void evo_draft_note_move(EvoDraft *draft)
{
    draft->use = NULL;
    g_clear_pointer(&draft->child->recipe, g_free);
}

void evo_draft_splice(EvoDraft *draft, const MarsWarrior *guest, const EvoPick *picks,
                      uint32_t count)
{
    evo_splice(draft->child->warrior, guest, picks, count, draft->rules->core_size);
    evo_draft_note_move(draft);
}

/* An unused cell can still matter: as a decoy, or once an enemy is found. */
uint32_t evo_draft_pick_cell(EvoDraft *draft)
{
    if (draft->locus != NULL && draft->locus->kind == EVO_LOCUS_CELL) {
        return g_steal_pointer(&draft->locus)->index;
    }
    for (;;) {
        const uint32_t cell = evo_rng_below(draft->rng, draft->child->warrior->length);
        if (draft->use == NULL || draft->use[cell] != 0 ||
            evo_rng_chance(draft->rng, UNUSED_CELL_CHANCE)) {
            return cell;
        }
    }
}

const EvoIndividual *evo_draft_pick_donor(const EvoDraft *draft)
{
    const guint count = draft->donors->len;
    return count > 0 ? draft->donors->pdata[evo_rng_below(draft->rng, count)] : NULL;
}
