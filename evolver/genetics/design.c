/* Operators that change a warrior's recipe and build it again. */
#include "evolver/genetics/operators.h"
#include "evolver/recipe/relation.h"

static gboolean same_layout(const MarsWarrior *a, const MarsWarrior *b)
{
    for (uint32_t i = 0; a->length == b->length && i < a->length; i++) {
        if (!evo_same_form(&a->code[i], &b->code[i])) {
            return FALSE;
        }
    }
    return a->length == b->length;
}

/* A three-way merge: what polish changed in the old build is changed in the new one too, unless a
 * gene has changed the same number. */
static void carry_polish(const MarsWarrior *built, const MarsWarrior *polished,
                         MarsWarrior *rebuilt)
{
    if (built->length != polished->length || built->length != rebuilt->length) {
        return;
    }
    for (uint32_t i = 0; i < built->length; i++) {
        const MarsInstruction *old = &built->code[i];
        MarsInstruction merged = polished->code[i];
        if (evo_same_form(old, &rebuilt->code[i])) {
            merged.a = rebuilt->code[i].a != old->a ? rebuilt->code[i].a : merged.a;
            merged.b = rebuilt->code[i].b != old->b ? rebuilt->code[i].b : merged.b;
            rebuilt->code[i] = merged;
        }
    }
    if (built->start == rebuilt->start) {
        rebuilt->start = polished->start;
    }
}

/* `built` is what the child's present genes build, or NULL. */
static void adopt(EvoDraft *draft, const MarsWarrior *built, EvoVariant *variant)
{
    EvoIndividual *child = draft->child;
    MarsWarrior *rebuilt = mars_warrior_copy(variant->warrior);
    if (built != NULL) {
        carry_polish(built, child->warrior, rebuilt);
    }
    if (!same_layout(child->warrior, rebuilt)) {
        draft->use = NULL;
    }
    mars_warrior_unref(child->warrior);
    child->warrior = rebuilt;
    if (child->recipe != NULL) {
        g_free(child->recipe);
        child->recipe = g_steal_pointer(&variant->recipe);
    }
}

gboolean evo_draft_adopt_variant(EvoDraft *draft, EvoVariant variant)
{
    g_auto(EvoVariant) owned = variant;
    if (owned.warrior != NULL) {
        adopt(draft, draft->genome->warrior, &owned);
    }
    return owned.warrior != NULL;
}

gboolean evo_draft_adopt_recipe(EvoDraft *draft, char *changed)
{
    g_auto(EvoVariant) variant = {
        changed, changed != NULL ? evo_recipe_build(draft->library, changed, NULL) : NULL};
    if (variant.warrior != NULL) {
        g_autoptr(MarsWarrior) built = evo_recipe_build(draft->library, draft->child->recipe, NULL);
        adopt(draft, built, &variant);
    }
    return variant.warrior != NULL;
}

gboolean evo_redraw_gene(EvoDraft *draft)
{
    return evo_draft_adopt_variant(
        draft, evo_genome_mutate(draft->genome, draft->locus->index, FALSE, draft->rng));
}

gboolean evo_nudge_gene(EvoDraft *draft)
{
    return evo_draft_adopt_variant(
        draft, evo_genome_mutate(draft->genome, draft->locus->index, TRUE, draft->rng));
}

gboolean evo_move_related_genes(EvoDraft *draft)
{
    return evo_draft_adopt_variant(
        draft, evo_genome_move_along(draft->genome, draft->locus->index, draft->rng));
}

gboolean evo_relate_gene(EvoDraft *draft)
{
    return evo_draft_adopt_variant(
        draft, evo_genome_relate(draft->genome, draft->locus->index, draft->rng));
}

gboolean evo_change_choice(EvoDraft *draft)
{
    return evo_redraw_gene(draft);
}

gboolean evo_change_component(EvoDraft *draft)
{
    return evo_draft_adopt_recipe(
        draft, evo_recipe_recompose(draft->library, draft->child->recipe, draft->rng));
}

gboolean evo_join_bodies(EvoDraft *draft)
{
    const EvoIndividual *donor = evo_draft_pick_donor(draft);
    if (donor == NULL || donor->recipe == NULL || draft->library->tuning) {
        return FALSE;
    }
    const gboolean switched = evo_rng_chance(draft->rng, 0.5);
    return evo_draft_adopt_recipe(draft, evo_recipe_join(draft->library, draft->child->recipe,
                                                         donor->recipe, switched, draft->rng));
}

gboolean evo_cross_components(EvoDraft *draft)
{
    const EvoIndividual *donor = evo_draft_pick_donor(draft);
    return donor != NULL && donor->recipe != NULL &&
           evo_draft_adopt_recipe(draft, evo_recipe_cross(draft->library, draft->child->recipe,
                                                          donor->recipe, draft->rng));
}
