#include "evolver/recipe/relation.h"

#include <string.h>

enum {
    MOST_FACTOR = 4,
    MOST_OFFSET = 3,
    MOST_DENOMINATOR = 4,
    MOST_COUNT = 3,      /* a number that is no larger probably counts lines */
    FRACTION_REACH = 10, /* cells, which is about a warrior's length */
};

/* When all numbers are drawn anew, the chances for each of them: that it keeps to an inherited
 * relation, and that it is put in a new one. The steps of one paper have like names. */
static const double INHERITED_CHANCE = 0.7;
static const double NAMESAKE_CHANCE = 1;
static const double STRANGER_CHANCE = 0.1;
static const double FRACTION_CHANCE = 0.08;

/* The same for a gene that is not far: that it is drawn too. */
static const double OTHER_GENE_CHANCE = 0.1;

static uint32_t core_size_of(const EvoGenome *genome)
{
    return genome->recipe.library->rules.core_size;
}

static gboolean is_far(const EvoGenome *genome, guint index)
{
    const EvoLiveGene *gene = evo_genome_gene(genome, index);
    return gene->is_far && evo_slot_role(gene->slot) == EVO_ROLE_BODY;
}

static gboolean may_relate(const EvoGenome *genome, guint one, guint other)
{
    return one != other && is_far(genome, one) && is_far(genome, other) &&
           evo_genome_gene(genome, one)->slot == evo_genome_gene(genome, other)->slot;
}

static int64_t distance(const EvoGenome *genome, int64_t from, int64_t to)
{
    return mars_field_signed(mars_field_wrap(to - from, core_size_of(genome)),
                             core_size_of(genome));
}

/* A recipe that a person wrote may leave a gene unset. */
static gboolean is_set(const EvoGenome *genome, guint index)
{
    return evo_genome_value(genome, index) != EVO_UNSET;
}

/* Finds the relation with the least factor. */
static gboolean find_relation(const EvoGenome *genome, guint follower, guint leader,
                              EvoRelation *relation)
{
    if (!may_relate(genome, follower, leader) || !is_set(genome, follower) ||
        !is_set(genome, leader)) {
        return FALSE;
    }
    for (int64_t i = 2; i <= 2 * MOST_FACTOR + 1; i++) {
        const int64_t factor = i % 2 == 0 ? i / 2 : -(i / 2);
        const int64_t offset = distance(genome, factor * evo_genome_value(genome, leader),
                                        evo_genome_value(genome, follower));
        if (ABS(offset) <= MOST_OFFSET) {
            *relation = (EvoRelation){evo_genome_mark(genome, follower),
                                      evo_genome_mark(genome, leader), factor, offset};
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean find_fraction(const EvoGenome *genome, guint gene, EvoRelation *relation)
{
    if (!is_far(genome, gene) || !is_set(genome, gene)) {
        return FALSE;
    }
    for (int64_t parts = 2; parts <= MOST_DENOMINATOR; parts++) {
        for (int64_t i = 1; i < parts; i++) {
            const int64_t fraction = i * core_size_of(genome) / parts;
            if (ABS(distance(genome, fraction, evo_genome_value(genome, gene))) <= FRACTION_REACH) {
                *relation = (EvoRelation){evo_genome_mark(genome, gene), NULL, 0, fraction};
                return TRUE;
            }
        }
    }
    return FALSE;
}

GArray *evo_relations_of(const EvoGenome *genome)
{
    GArray *relations = g_array_new(FALSE, FALSE, sizeof(EvoRelation));
    for (guint follower = 0; follower < genome->genes->len; follower++) {
        EvoRelation relation;
        if (find_fraction(genome, follower, &relation)) {
            g_array_append_val(relations, relation);
        }
        for (guint leader = 0; leader < genome->genes->len; leader++) {
            if (find_relation(genome, follower, leader, &relation)) {
                g_array_append_val(relations, relation);
            }
        }
    }
    return relations;
}

static gboolean are_namesakes(const EvoGene *one, const EvoGene *other)
{
    const gsize stem = strcspn(one->name, "0123456789");
    return one->name[stem] != '\0' && stem == strcspn(other->name, "0123456789") &&
           strncmp(one->name, other->name, stem) == 0;
}

static EvoRelation draw_relation(const EvoGene *follower, const EvoGene *leader, EvoRng *rng)
{
    const int64_t factor = evo_rng_between(rng, 1, MOST_FACTOR);
    const int32_t reach = evo_rng_chance(rng, 0.5) ? 1 : MOST_OFFSET;
    const int64_t offset = evo_rng_between(rng, -reach, reach);
    return (EvoRelation){follower, leader, evo_rng_chance(rng, 0.5) ? factor : -factor, offset};
}

static EvoRelation draw_fraction(const EvoGenome *genome, guint gene, EvoRng *rng)
{
    const int32_t parts = evo_rng_between(rng, 2, MOST_DENOMINATOR);
    return (EvoRelation){evo_genome_mark(genome, gene), NULL, 0,
                         (int64_t)evo_rng_between(rng, 1, parts - 1) * core_size_of(genome) /
                             parts};
}

/* The gene's index in the slot, or -1 if the slot has no such far gene. */
static int index_of(const EvoGenes *genes, const EvoGene *gene)
{
    for (guint i = 0; genes->blueprint != NULL && i < genes->blueprint->genes->len; i++) {
        if (evo_blueprint_gene(genes->blueprint, i) == gene && genes->values[i] != EVO_UNSET) {
            return (int)i;
        }
    }
    return -1;
}

/* Does nothing if the relation is about other genes. */
static void impose(EvoGenes *genes, const EvoRelation *relation, EvoRng *rng)
{
    const int follower = index_of(genes, relation->follower);
    const int leader = index_of(genes, relation->leader);
    if (follower >= 0 && relation->leader == NULL) {
        evo_genes_aim(genes, follower,
                      relation->offset + evo_rng_between(rng, -FRACTION_REACH, FRACTION_REACH));
    } else if (follower >= 0 && leader >= 0) {
        evo_genes_aim(genes, follower, relation->factor * genes->values[leader] + relation->offset);
    }
}

/* Draws the relation's leader anew if `moves`. */
static EvoVariant vary_by(const EvoGenome *genome, EvoSlot slot, const EvoRelation *relation,
                          gboolean moves, EvoRng *rng)
{
    EvoRecipe changed = genome->recipe;
    EvoGenes *genes = &changed.slots[slot];
    if (moves && !evo_genes_change(genes, index_of(genes, relation->leader), FALSE,
                                   changed.library->untuned, rng)) {
        return (EvoVariant){0};
    }
    impose(genes, relation, rng);
    return evo_genes_settle(genes, NULL) ? evo_genome_vary(genome, &changed) : (EvoVariant){0};
}

EvoVariant evo_genome_move_along(const EvoGenome *genome, guint gene, EvoRng *rng)
{
    EvoRelation chosen = {0};
    guint found = 0;
    for (guint i = 0; i < genome->genes->len; i++) {
        EvoRelation relation;
        if ((find_relation(genome, i, gene, &relation) ||
             find_relation(genome, gene, i, &relation)) &&
            evo_rng_below(rng, ++found) == 0) {
            chosen = relation;
        }
    }
    return found > 0 ? vary_by(genome, evo_genome_gene(genome, gene)->slot, &chosen, TRUE, rng)
                     : (EvoVariant){0};
}

/* A namesake if it has any, or else any other far gene of its body; NULL if there is none. */
static const EvoGene *draw_partner(const EvoGenome *genome, guint gene, EvoRng *rng)
{
    const EvoGene *chosen[2] = {NULL};
    guint found[2] = {0};
    for (guint i = 0; i < genome->genes->len; i++) {
        const gboolean is_namesake =
            are_namesakes(evo_genome_mark(genome, gene), evo_genome_mark(genome, i));
        if (may_relate(genome, gene, i) && evo_rng_below(rng, ++found[is_namesake]) == 0) {
            chosen[is_namesake] = evo_genome_mark(genome, i);
        }
    }
    return chosen[found[TRUE] > 0];
}

EvoVariant evo_genome_relate(const EvoGenome *genome, guint gene, EvoRng *rng)
{
    if (!is_far(genome, gene)) {
        return (EvoVariant){0};
    }
    const EvoGene *partner = evo_rng_chance(rng, 0.5) ? draw_partner(genome, gene, rng) : NULL;
    const EvoRelation relation = partner != NULL
                                     ? draw_relation(evo_genome_mark(genome, gene), partner, rng)
                                     : draw_fraction(genome, gene, rng);
    return vary_by(genome, evo_genome_gene(genome, gene)->slot, &relation, FALSE, rng);
}

/* A copy of a genome's recipe, with the genes of its bodies that are to be drawn anew. */
typedef struct {
    EvoRecipe recipe;
    gboolean is_drawn[EVO_MOST_BODIES][EVO_MAX_GENES];
} Numbering;

static void choose(Numbering *numbering, const EvoLiveGene *gene)
{
    numbering->is_drawn[gene->slot][gene->index] = TRUE;
}

/* Whether it is a gene of a body that leaves the design alone. Counts and choices make the design,
 * and so does a free line's opcode. */
static gboolean is_detail(const EvoGenome *genome, guint index)
{
    const EvoGene *mark = evo_genome_mark(genome, index);
    if (evo_slot_role(evo_genome_gene(genome, index)->slot) != EVO_ROLE_BODY) {
        return FALSE;
    }
    return mark->kind == EVO_GENE_FREE
               ? mark->part != EVO_FREE_OPCODE
               : is_far(genome, index) || (mark->kind == EVO_GENE_RANGE &&
                                           ABS(evo_genome_value(genome, index)) > MOST_COUNT);
}

static gboolean is_step(const EvoGenome *genome, guint index)
{
    return is_far(genome, index) &&
           strcasestr(evo_genome_mark(genome, index)->name, "step") != NULL;
}

static void impose_relations(const EvoGenome *genome, guint index, const GArray *inherited,
                             EvoGenes *genes, EvoRng *rng)
{
    const EvoGene *gene = evo_genome_mark(genome, index);
    const EvoGene *partner = draw_partner(genome, index, rng);
    for (guint i = 0; inherited != NULL && i < inherited->len; i++) {
        const EvoRelation *relation = &g_array_index(inherited, EvoRelation, i);
        if (relation->follower == gene && evo_rng_chance(rng, INHERITED_CHANCE)) {
            impose(genes, relation, rng);
            return;
        }
    }
    /* Each pair has two turns. */
    if (inherited == NULL && partner != NULL &&
        evo_rng_chance(rng,
                       (are_namesakes(gene, partner) ? NAMESAKE_CHANCE : STRANGER_CHANCE) / 2)) {
        const EvoRelation relation = draw_relation(gene, partner, rng);
        impose(genes, &relation, rng);
    } else if (!is_step(genome, index) && evo_rng_chance(rng, FRACTION_CHANCE)) {
        const EvoRelation relation = draw_fraction(genome, index, rng);
        impose(genes, &relation, rng);
    }
}

/* Draws the chosen genes, and keeps some of the far ones to `relations` or to new ones. */
static EvoVariant redraw(const EvoGenome *genome, Numbering *numbering, const GArray *relations,
                         EvoRng *rng)
{
    EvoRecipe *recipe = &numbering->recipe;
    gboolean is_sound = TRUE;
    for (EvoSlot slot = 0; slot < EVO_SLOT_BOOT && evo_recipe_has(recipe, slot); slot++) {
        is_sound &= evo_genes_redraw(&recipe->slots[slot], numbering->is_drawn[slot],
                                     recipe->library->untuned, rng);
    }
    for (guint i = 0; is_sound && i < genome->genes->len; i++) {
        const EvoLiveGene *gene = evo_genome_gene(genome, i);
        if (is_far(genome, i) && numbering->is_drawn[gene->slot][gene->index]) {
            impose_relations(genome, i, relations, &recipe->slots[gene->slot], rng);
        }
    }
    for (EvoSlot slot = 0; is_sound && slot < EVO_SLOT_BOOT && evo_recipe_has(recipe, slot);
         slot++) {
        is_sound = evo_genes_settle(&recipe->slots[slot], NULL);
    }
    return is_sound ? evo_genome_vary(genome, recipe) : (EvoVariant){0};
}

EvoVariant evo_genome_renumber(const EvoGenome *genome, double kept_share, const GArray *relations,
                               EvoRng *rng)
{
    Numbering numbering = {.recipe = genome->recipe};
    gboolean has_steps = FALSE;
    for (guint i = 0; i < genome->genes->len; i++) {
        has_steps |= is_step(genome, i);
    }
    const double drawn_share = has_steps ? 1 - kept_share : 1;
    for (guint i = 0; i < genome->genes->len; i++) {
        if (is_step(genome, i) ||
            (is_detail(genome, i) &&
             evo_rng_chance(rng, drawn_share * (is_far(genome, i) ? 1 : OTHER_GENE_CHANCE)))) {
            choose(&numbering, evo_genome_gene(genome, i));
        }
    }
    return redraw(genome, &numbering, relations, rng);
}

EvoVariant evo_genome_complete(const EvoGenome *genome, const EvoGenome *origin, EvoRng *rng)
{
    Numbering numbering = {.recipe = genome->recipe};
    for (guint i = 0; i < genome->genes->len; i++) {
        const EvoLiveGene *gene = evo_genome_gene(genome, i);
        if (is_detail(genome, i) &&
            (index_of(&origin->recipe.slots[gene->slot], evo_genome_mark(genome, i)) < 0 ||
             evo_rng_chance(rng, OTHER_GENE_CHANCE))) {
            choose(&numbering, gene);
        }
    }
    return redraw(genome, &numbering, NULL, rng);
}
