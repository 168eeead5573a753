/* Operators that take instructions from a second warrior. */
#include "evolver/genetics/blocks.h"
#include "evolver/genetics/operators.h"

/* Chance that a crossover takes its instructions from the same place in the donor. */
static const double ALIGNED_CROSSOVER_CHANCE = 0.7;
/* The most instructions that one crossover copies. */
static const uint32_t CROSSOVER_LENGTH = 6;
/* Chance that a donor's block runs beside the warrior, and replaces no block. */
static const double ADDED_BLOCK_CHANCE = 0.5;

/* Overwrites a run of cells, mostly with the donor's cells from the same place. */
gboolean evo_cross_run(EvoDraft *draft)
{
    const EvoIndividual *donor = evo_draft_pick_donor(draft);
    if (donor == NULL) {
        return FALSE;
    }
    MarsWarrior *host = draft->child->warrior;
    const MarsWarrior *guest = donor->warrior;
    const uint32_t to = evo_draft_pick_cell(draft);
    const uint32_t from = to < guest->length && evo_rng_chance(draft->rng, ALIGNED_CROSSOVER_CHANCE)
                              ? to
                              : evo_rng_below(draft->rng, guest->length);
    const uint32_t room = MIN(host->length - to, guest->length - from);
    const gsize size =
        (1 + evo_rng_below(draft->rng, MIN(room, CROSSOVER_LENGTH))) * sizeof *host->code;
    if (memcmp(&host->code[to], &guest->code[from], size) == 0) {
        return FALSE;
    }
    memcpy(&host->code[to], &guest->code[from], size);
    evo_names_merge(&draft->child->credits, donor->credits);
    return TRUE;
}

/* Adds one of the donor's blocks with all that it needs. It either runs beside the host, started
 * by an SPL, or takes the place of one of the host's blocks. */
gboolean evo_cross_blocks(EvoDraft *draft)
{
    const EvoIndividual *donor = evo_draft_pick_donor(draft);
    if (donor == NULL) {
        return FALSE;
    }
    const MarsRules *rules = draft->rules;
    MarsWarrior *host = draft->child->warrior;
    const MarsWarrior *guest = donor->warrior;
    const gboolean beside = evo_rng_chance(draft->rng, ADDED_BLOCK_CHANCE);
    const uint32_t entry =
        beside ? MIN(guest->start, guest->length - 1) : evo_rng_below(draft->rng, guest->length);
    g_autofree uint32_t *guest_blocks = evo_blocks_new(rules, guest);
    g_autofree uint32_t *host_blocks = evo_blocks_new(rules, host);
    g_autofree gboolean *needed = evo_blocks_needed(rules, guest, guest_blocks, entry);
    const uint32_t replaced = beside ? G_MAXUINT32 : host_blocks[evo_draft_pick_cell(draft)];

    g_autofree EvoPick *picks = g_new(EvoPick, host->length + guest->length);
    uint32_t count = 0;
    uint32_t new_entry = 0;
    uint32_t kept = 0;
    gboolean placed = FALSE;
    for (uint32_t i = 0; i <= host->length; i++) {
        if (i < host->length && host_blocks[i] != replaced) {
            picks[count++] = (EvoPick){FALSE, i};
            kept++;
            continue;
        }
        for (uint32_t k = 0; !placed && k < guest->length; k++) {
            new_entry = k == entry ? count : new_entry;
            if (needed[k]) {
                picks[count++] = (EvoPick){TRUE, k};
            }
        }
        placed = TRUE;
    }
    if (kept == 0 || count + (beside ? 2 : 0) > rules->max_length) {
        return FALSE;
    }
    evo_draft_splice(draft, guest, picks, count);
    if (beside) {
        host->code = g_renew(MarsInstruction, host->code, count + 2);
        const uint32_t targets[] = {new_entry, host->start};
        for (uint32_t k = 0; k < 2; k++) {
            host->code[count + k] = (MarsInstruction){
                k == 0 ? MARS_SPL : MARS_JMP,
                MARS_MOD_B,
                MARS_DIRECT,
                MARS_DIRECT,
                mars_field_wrap((int64_t)targets[k] - count - k, rules->core_size),
                0};
        }
        host->start = count;
        host->length = count + 2;
    }
    evo_names_merge(&draft->child->credits, donor->credits);
    return TRUE;
}
