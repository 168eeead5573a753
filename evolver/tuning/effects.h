/* What each literal of a source does to its code, found by changing it and assembling again. */
#pragma once

#include "evolver/analysis/tracer.h"
#include "evolver/blueprint/blueprint.h"

enum { EVO_MOST_EFFECTS = 512 };

typedef struct {
    EvoLiteral *literal;
    uint32_t *factors; /* for each field: how far it moves when the literal grows by 1 */
    guint moved;       /* how many of those are not 0 */
    uint32_t field;    /* the first such */
    gboolean curved;   /* the fields do not move in proportion, so factors are only 0 or 1 */
    gboolean reshapes; /* it changes the length or the opcodes, as a FOR count does */
} EvoEffect;

/* An EvoEffect for each literal that may be a constant of the design. That leaves out those without
 * effect, and the small change of expressions, such as the 2 and the 6 of "2*step+6". `code` is
 * what the source assembles to. The array borrows the blueprint's literals. */
GArray *evo_effects_measure(const EvoBlueprint *source, const MarsRules *rules,
                            const MarsWarrior *code);

/* Whether the literal is simply added to one field, or subtracted from it. */
gboolean evo_effect_is_plain(const EvoEffect *effect, uint32_t core_size);
