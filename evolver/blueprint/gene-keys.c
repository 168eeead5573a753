#include "evolver/blueprint/gene-keys.h"

#include "evolver/blueprint/link.h"

enum { TRIES = 12 };

/* Where a gene is in a parsed recipe. */
typedef struct {
    EvoSlot slot;
    guint index;
} Locus;

static const EvoGene *gene_at(const EvoRecipe *recipe, Locus locus)
{
    return evo_blueprint_gene(recipe->slots[locus.slot].blueprint, locus.index);
}

static char *key_of(const EvoRecipe *recipe, Locus locus)
{
    return g_strconcat(evo_slot_name(locus.slot), "=", recipe->slots[locus.slot].blueprint->name,
                       ":", gene_at(recipe, locus)->key, NULL);
}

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

/* Parses `text` into `recipe`, and returns a Locus for each live gene: none if it does not parse.
 */
static GArray *find_loci(EvoRecipe *recipe, const EvoLibrary *library, const char *text)
{
    GArray *loci = g_array_new(FALSE, FALSE, sizeof(Locus));
    if (!evo_recipe_parse(recipe, library, text, NULL)) {
        return loci;
    }
    for (EvoSlot slot = 0; slot < EVO_SLOT_COUNT; slot++) {
        const EvoGenes *genes = &recipe->slots[slot];
        for (guint i = 0; genes->blueprint != NULL && i < genes->blueprint->genes->len; i++) {
            if (is_live(genes, i)) {
                const Locus locus = {slot, i};
                g_array_append_val(loci, locus);
            }
        }
    }
    return loci;
}

static void clear_live_gene(gpointer gene)
{
    g_free(((EvoLiveGene *)gene)->key);
}

GArray *evo_recipe_genes(const EvoLibrary *library, const char *recipe)
{
    EvoRecipe parsed;
    g_autoptr(GArray) loci = find_loci(&parsed, library, recipe);
    GArray *genes = g_array_new(FALSE, FALSE, sizeof(EvoLiveGene));
    g_array_set_clear_func(genes, clear_live_gene);
    for (guint i = 0; i < loci->len; i++) {
        const Locus locus = g_array_index(loci, Locus, i);
        const EvoGene *gene = gene_at(&parsed, locus);
        const EvoLiveGene live = {key_of(&parsed, locus), evo_gene_is_ordinal(gene), gene->weight};
        g_array_append_val(genes, live);
    }
    return genes;
}

static char *mutate_at(const EvoRecipe *parent, Locus locus, gboolean nearby, EvoRng *rng)
{
    g_autoptr(MarsWarrior) old = evo_link(parent, NULL);
    for (guint i = 0; i < TRIES; i++) {
        EvoRecipe child = *parent;
        g_autoptr(MarsWarrior) built = evo_genes_change(&child.slots[locus.slot], locus.index,
                                                        nearby, &parent->library->parameters, rng)
                                           ? evo_link(&child, NULL)
                                           : NULL;
        if (built != NULL && (old == NULL || !mars_warrior_same_code(built, old))) {
            return evo_recipe_format(&child);
        }
    }
    return NULL;
}

char *evo_recipe_mutate_gene(const EvoLibrary *library, const char *recipe, const char *key,
                             gboolean nearby, EvoRng *rng)
{
    EvoRecipe parent;
    g_autoptr(GArray) loci = find_loci(&parent, library, recipe);
    for (guint i = 0; i < loci->len; i++) {
        const Locus locus = g_array_index(loci, Locus, i);
        g_autofree char *own = key_of(&parent, locus);
        if (g_str_equal(own, key)) {
            return mutate_at(&parent, locus, nearby, rng);
        }
    }
    return NULL;
}

GPtrArray *evo_recipe_changed_genes(const EvoLibrary *library, const char *before,
                                    const char *after)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    EvoRecipe old;
    EvoRecipe changed;
    if (!evo_recipe_parse(&old, library, before, NULL)) {
        return keys;
    }
    g_autoptr(GArray) loci = find_loci(&changed, library, after);
    for (guint i = 0; i < loci->len; i++) {
        const Locus locus = g_array_index(loci, Locus, i);
        const EvoGenes *was = &old.slots[locus.slot];
        const EvoGenes *is = &changed.slots[locus.slot];
        if (was->blueprint == is->blueprint && is_live(was, locus.index) &&
            was->values[locus.index] != is->values[locus.index]) {
            g_ptr_array_add(keys, key_of(&changed, locus));
        }
    }
    return keys;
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
