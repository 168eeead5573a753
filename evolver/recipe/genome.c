#include "evolver/recipe/genome.h"

#include "evolver/recipe/link.h"

enum { TRIES = 4 };

/* Choices of one name share the value of the first, which is live if any of them is. */
static gboolean is_live(const EvoGenes *genes, guint index)
{
    const EvoGene *gene = evo_blueprint_gene(genes->blueprint, index);
    if (!evo_gene_is_group(gene)) {
        return evo_gene_varies(gene) && evo_genes_is_active(genes, index);
    }
    for (guint i = index; i < genes->blueprint->genes->len; i++) {
        if (evo_blueprint_gene(genes->blueprint, i)->leader == index &&
            evo_genes_is_active(genes, i)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* A line inside a FOR may stand no times, and its genes then change nothing. */
static gboolean has_effect(const EvoLibrary *library, const EvoGenes *genes, guint index)
{
    if (evo_blueprint_gene(genes->blueprint, index)->kind != EVO_GENE_FREE ||
        genes->values[index] == EVO_UNSET) {
        return TRUE;
    }
    EvoGenes changed = *genes;
    changed.values[index] ^= 1;
    g_autoptr(MarsWarrior) before = evo_part_assemble(library->cache, genes, NULL);
    g_autoptr(MarsWarrior) after = evo_part_assemble(library->cache, &changed, NULL);
    return before == NULL || after == NULL || !mars_warrior_same_code(before, after);
}

/* The order of the components decides what an enemy's quickscan hits, and what a scanner of our own
 * finds first. It can be worth over ten points. */
static double weight_of(const EvoGene *gene, EvoRole role)
{
    if (role == EVO_ROLE_LAYOUT) {
        return gene->kind == EVO_GENE_ORDER ? 2 : 0.1;
    }
    return gene->weight * (role == EVO_ROLE_BODY || role == EVO_ROLE_BOOT ? 1 : 0.35);
}

EvoGenome *evo_genome_new(const EvoLibrary *library, const char *recipe)
{
    g_autoptr(EvoGenome) genome = g_new0(EvoGenome, 1);
    genome->genes = g_array_new(FALSE, FALSE, sizeof(EvoLiveGene));
    if (!evo_recipe_parse(&genome->recipe, library, recipe, NULL)) {
        return NULL;
    }
    for (EvoSlot slot = 0; slot < EVO_SLOT_COUNT; slot++) {
        const EvoGenes *genes = &genome->recipe.slots[slot];
        for (guint i = 0; genes->blueprint != NULL && i < genes->blueprint->genes->len; i++) {
            const EvoGene *gene = evo_blueprint_gene(genes->blueprint, i);
            if (is_live(genes, i) && has_effect(library, genes, i)) {
                const EvoLiveGene live = {slot, i, evo_gene_is_ordinal(gene),
                                          evo_genes_is_far(genes, i),
                                          weight_of(gene, evo_slot_role(slot))};
                g_array_append_val(genome->genes, live);
            }
        }
    }
    genome->warrior = evo_link(&genome->recipe, NULL);
    return genome->warrior != NULL ? g_steal_pointer(&genome) : NULL;
}

void evo_genome_free(EvoGenome *genome)
{
    g_clear_pointer(&genome->warrior, mars_warrior_unref);
    g_array_unref(genome->genes);
    g_free(genome);
}

uint64_t evo_genome_design(const EvoGenome *genome)
{
    const EvoRecipe *recipe = &genome->recipe;
    uint64_t design = evo_recipe_has(recipe, EVO_SLOT_SWITCH);
    for (EvoSlot slot = EVO_SLOT_BODY; slot <= EVO_SLOT_BODY3 && evo_recipe_has(recipe, slot);
         slot++) {
        g_autoptr(MarsWarrior) body =
            evo_part_assemble(recipe->library->cache, &recipe->slots[slot], NULL);
        design = evo_seed_derive(design, g_str_hash(recipe->slots[slot].blueprint->name));
        for (uint32_t i = 0; i < body->length; i++) {
            if (body->code[i].opcode != MARS_DAT) {
                design = evo_seed_derive(design, body->code[i].opcode);
            }
        }
    }
    for (guint i = 0; i < genome->genes->len; i++) {
        const EvoLiveGene *gene = evo_genome_gene(genome, i);
        if (gene->is_number && evo_slot_role(gene->slot) == EVO_ROLE_BODY) {
            design = evo_seed_derive(design, g_str_hash(evo_genome_mark(genome, i)->name));
        }
    }
    return design;
}

gboolean *evo_genome_body_cells(const EvoGenome *genome)
{
    gboolean *cells = g_new0(gboolean, genome->warrior->length);
    EvoLinkPlan plan = {.recipe = genome->recipe};
    const gboolean is_linked = evo_link_plan(&plan);
    for (EvoSlot slot = 0; is_linked && slot < EVO_SLOT_BOOT; slot++) {
        for (uint32_t i = 0; i < plan.pieces[slot].length; i++) {
            cells[plan.pieces[slot].position + i] = TRUE;
        }
    }
    return cells;
}

void evo_variant_clear(EvoVariant *variant)
{
    g_clear_pointer(&variant->recipe, g_free);
    g_clear_pointer(&variant->warrior, mars_warrior_unref);
}

EvoVariant evo_genome_vary(const EvoGenome *genome, const EvoRecipe *changed)
{
    g_autoptr(MarsWarrior) built = evo_link(changed, NULL);
    return built != NULL && !mars_warrior_same_code(built, genome->warrior)
               ? (EvoVariant){evo_recipe_format(changed), g_steal_pointer(&built)}
               : (EvoVariant){0};
}

EvoVariant evo_genome_mutate(const EvoGenome *genome, guint gene, gboolean nearby, EvoRng *rng)
{
    const EvoLiveGene *live = evo_genome_gene(genome, gene);
    EvoVariant variant = {0};
    for (guint i = 0; variant.recipe == NULL && i < TRIES; i++) {
        EvoRecipe changed = genome->recipe;
        if (evo_genes_change(&changed.slots[live->slot], live->index, nearby,
                             changed.library->untuned, rng)) {
            variant = evo_genome_vary(genome, &changed);
        }
    }
    return variant;
}

static gboolean merge_genes(const EvoGenes *base, EvoGenes *merged, const EvoGenes *other)
{
    if (other->blueprint != base->blueprint) {
        return FALSE;
    }
    gboolean has_changed = FALSE;
    for (guint i = 0; base->blueprint != NULL && i < base->blueprint->genes->len; i++) {
        if (!is_live(other, i) || other->values[i] == base->values[i]) {
            continue;
        }
        if (merged->blueprint != base->blueprint || merged->values[i] != base->values[i]) {
            return FALSE;
        }
        merged->values[i] = other->values[i];
        has_changed = TRUE;
    }
    return !has_changed || evo_genes_settle(merged, NULL);
}

char *evo_recipe_merge(const EvoLibrary *library, const char *base, const char *one,
                       const char *other)
{
    EvoRecipe common;
    EvoRecipe merged;
    EvoRecipe donor;
    if (!evo_recipe_parse(&common, library, base, NULL) ||
        !evo_recipe_parse(&merged, library, one, NULL) ||
        !evo_recipe_parse(&donor, library, other, NULL)) {
        return NULL;
    }
    for (EvoSlot slot = 0; slot < EVO_SLOT_COUNT; slot++) {
        if (!merge_genes(&common.slots[slot], &merged.slots[slot], &donor.slots[slot])) {
            return NULL;
        }
    }
    return evo_recipe_format(&merged);
}
