#include "evolver/genetics/merge.h"

#include "evolver/genetics/operators.h"

/* The three-way merge of one value. Returns FALSE if both sides have changed it. */
static gboolean merge_value(uint32_t base, uint32_t *merged, uint32_t other)
{
    if (other == base) {
        return TRUE;
    }
    const gboolean is_free = *merged == base;
    *merged = other;
    return is_free;
}

static gboolean merge_instruction(const MarsInstruction *base, MarsInstruction *merged,
                                  const MarsInstruction *other)
{
    if (!evo_same_form(base, other)) {
        const gboolean is_free = memcmp(base, merged, sizeof *base) == 0;
        *merged = *other;
        return is_free;
    }
    return merge_value(base->a, &merged->a, other->a) && merge_value(base->b, &merged->b, other->b);
}

static gboolean merge_code(const MarsWarrior *base, MarsWarrior *merged, const MarsWarrior *other)
{
    if (merged->length != base->length || other->length != base->length) {
        return FALSE;
    }
    for (uint32_t i = 0; i < base->length; i++) {
        if (!merge_instruction(&base->code[i], &merged->code[i], &other->code[i])) {
            return FALSE;
        }
    }
    return merge_value(base->start, &merged->start, other->start);
}

EvoIndividual *evo_merge_siblings(const EvoLibrary *library, const EvoIndividual *parent,
                                  const EvoIndividual *one, const EvoIndividual *other)
{
    if (parent->recipe != NULL && (one->recipe == NULL || other->recipe == NULL)) {
        return NULL;
    }
    g_autoptr(EvoIndividual) child = evo_individual_clone(one);
    evo_names_merge(&child->credits, other->credits);
    /* Two genes can meet in one operand, so genes are merged in the recipe and not in the code. */
    EvoDraft draft = {.library = library, .child = child};
    const gboolean is_merged =
        g_strcmp0(other->recipe, parent->recipe) != 0
            ? evo_draft_adopt_recipe(
                  &draft, evo_recipe_merge(library, parent->recipe, one->recipe, other->recipe))
            : merge_code(parent->warrior, child->warrior, other->warrior);
    return is_merged && !mars_warrior_same_code(child->warrior, one->warrior)
               ? g_steal_pointer(&child)
               : NULL;
}
