#include "evolver/blueprint/genes.h"

#include <string.h>

#include "evolver/blueprint/expression.h"
#include "evolver/blueprint/free-line.h"

enum {
    DRAW_TRIES = 48,
    MAX_SEARCH = MARS_MAX_CORE_SIZE, /* candidates tried in looking for an allowed value */
    NUDGE_FRACTION = 16,             /* of a range: the longest nudge */
    LEAST_NUDGE_REACH = 4,
};

/* The names that the mark of one gene may use. */
typedef struct {
    const EvoGenes *genes;
    guint index;
    int64_t own; /* the value on trial, or EVO_UNSET */
} Scope;

/* The candidates for a number: low, low + stride, ... high. For a list they are its indices. */
typedef struct {
    const EvoGenes *genes;
    guint index;
    const EvoGene *gene;
    int64_t low;
    int64_t high;
    int64_t stride;
} Domain;

gboolean evo_rules_constant(const char *name, gsize length, int64_t *value, gconstpointer rules)
{
    const MarsRules *of = rules;
    const struct {
        const char *name;
        uint32_t value;
    } constants[] = {
        {"CORESIZE", of->core_size},         {"MAXLENGTH", of->max_length},
        {"MAXPROCESSES", of->max_processes}, {"MAXCYCLES", of->max_cycles},
        {"MINDISTANCE", of->min_distance},   {"PSPACESIZE", of->pspace_size},
    };
    for (guint i = 0; i < G_N_ELEMENTS(constants); i++) {
        if (evo_name_is(name, length, constants[i].name)) {
            *value = constants[i].value;
            return TRUE;
        }
    }
    return FALSE;
}

static int find_before(const EvoGenes *genes, guint limit, const char *name, gsize length)
{
    for (guint i = 0; i < limit; i++) {
        const EvoGene *gene = evo_blueprint_gene(genes->blueprint, i);
        if (evo_name_is(name, length, gene->name) && !evo_gene_is_group(gene) &&
            genes->values[i] != EVO_UNSET) {
            return (int)i;
        }
    }
    return -1;
}

int evo_genes_find(const EvoGenes *genes, const char *name)
{
    return find_before(genes, genes->blueprint->genes->len, name, strlen(name));
}

static gboolean look_up(const char *name, gsize length, int64_t *value, gconstpointer data)
{
    const Scope *scope = data;
    if (evo_rules_constant(name, length, value, scope->genes->rules)) {
        return TRUE;
    }
    const EvoGene *gene = evo_blueprint_gene(scope->genes->blueprint, scope->index);
    const int found = find_before(scope->genes, scope->index, name, length);
    *value = found >= 0 ? scope->genes->values[found] : EVO_UNSET;
    if (evo_name_is(name, length, gene->name)) {
        *value = scope->own;
    }
    return *value != EVO_UNSET;
}

static int64_t evaluate(const EvoGenes *genes, guint index, const char *text, int64_t own)
{
    const Scope scope = {genes, index, own};
    int64_t value = 0;
    const char *end = NULL;
    const EvoExpressionStatus status = evo_expression_evaluate(text, look_up, &scope, &value, &end);
    return status == EVO_EXPRESSION_OK && *end == '\0' ? value : EVO_UNSET;
}

int64_t evo_genes_written(const EvoGenes *genes, guint index)
{
    return evaluate(genes, index, evo_blueprint_gene(genes->blueprint, index)->written, EVO_UNSET);
}

static int64_t round_down(int64_t value, int64_t stride)
{
    return value - (value % stride + stride) % stride;
}

/* FALSE if it is empty. */
static gboolean find_domain(const EvoGenes *genes, guint index, Domain *domain)
{
    const EvoGene *gene = evo_blueprint_gene(genes->blueprint, index);
    *domain = (Domain){.genes = genes, .index = index, .gene = gene, .stride = 1};
    if (gene->kind == EVO_GENE_ONEOF) {
        domain->high = gene->options->len - 1;
        return TRUE;
    }
    const int64_t low = evaluate(genes, index, gene->low, EVO_UNSET);
    const int64_t high = evaluate(genes, index, gene->high, EVO_UNSET);
    const int64_t gcd = gene->gcd != NULL ? evaluate(genes, index, gene->gcd, EVO_UNSET) : 1;
    if (low == EVO_UNSET || high == EVO_UNSET || gcd < 1 || genes->rules->core_size % gcd != 0) {
        return FALSE;
    }
    domain->stride = gcd;
    domain->low = round_down(low + gcd - 1, gcd);
    domain->high = round_down(high, gcd);
    return domain->low <= domain->high;
}

/* A candidate's value, or EVO_UNSET if the mark does not allow it. */
static int64_t value_of(const Domain *domain, int64_t candidate)
{
    if (candidate < domain->low || candidate > domain->high) {
        return EVO_UNSET;
    }
    const EvoGene *gene = domain->gene;
    const uint32_t core_size = domain->genes->rules->core_size;
    const int64_t value =
        gene->kind == EVO_GENE_ONEOF
            ? evaluate(domain->genes, domain->index, gene->options->pdata[candidate], EVO_UNSET)
            : candidate;
    if (value == EVO_UNSET || (gene->gcd != NULL && evo_gcd(value, core_size) != domain->stride) ||
        (gene->invertible && evo_gcd(value, core_size) != 1)) {
        return EVO_UNSET;
    }
    if (gene->condition == NULL) {
        return value;
    }
    const int64_t verdict = evaluate(domain->genes, domain->index, gene->condition, value);
    return verdict != 0 && verdict != EVO_UNSET ? value : EVO_UNSET;
}

/* The allowed value nearest to `wanted`, other than `shunned`; EVO_UNSET if there is none. */
static int64_t nearest(const Domain *domain, int64_t wanted, int64_t shunned)
{
    int64_t best = EVO_UNSET;
    if (domain->gene->kind == EVO_GENE_ONEOF) {
        for (int64_t i = 0; i <= domain->high; i++) {
            const int64_t value = value_of(domain, i);
            if (value != EVO_UNSET && value != shunned &&
                (best == EVO_UNSET || ABS(value - wanted) < ABS(best - wanted))) {
                best = value;
            }
        }
        return best;
    }
    wanted = CLAMP(wanted, domain->low, domain->high);
    int64_t below = round_down(wanted, domain->stride);
    int64_t above = below + domain->stride;
    /* Gaps are slow to measure, and they repeat with each length of the core. */
    const char *condition = domain->gene->condition;
    const guint most = condition != NULL && strstr(condition, "gap") != NULL
                           ? 2 * domain->genes->rules->core_size
                           : MAX_SEARCH;
    for (guint i = 0; i < most && (below >= domain->low || above <= domain->high); i++) {
        if (wanted - below <= above - wanted) {
            best = value_of(domain, below);
            below -= domain->stride;
        } else {
            best = value_of(domain, above);
            above += domain->stride;
        }
        if (best != EVO_UNSET && best != shunned) {
            return best;
        }
    }
    return EVO_UNSET;
}

gboolean evo_genes_allow(const EvoGenes *genes, guint index, int64_t value)
{
    Domain domain;
    if (value == EVO_UNSET || !find_domain(genes, index, &domain)) {
        return FALSE;
    }
    return domain.gene->kind == EVO_GENE_RANGE ? value_of(&domain, value) == value
                                               : nearest(&domain, value, EVO_UNSET) == value;
}

gboolean evo_genes_is_far(const EvoGenes *genes, guint index)
{
    enum { LEAST_SPAN_FRACTION = 4 }; /* of the core */
    const EvoGene *gene = evo_blueprint_gene(genes->blueprint, index);
    if (gene->kind == EVO_GENE_FREE) {
        return evo_free_part_is_number(gene->part) &&
               (gene->reach == EVO_REACH_FAR || genes->values[index] == EVO_UNSET ||
                ABS(genes->values[index]) > INT64_C(4) * EVO_NEAR_FIELD_REACH);
    }
    Domain domain;
    return gene->kind == EVO_GENE_RANGE && find_domain(genes, index, &domain) &&
           domain.high - domain.low >= genes->rules->core_size / LEAST_SPAN_FRACTION;
}

void evo_genes_aim(EvoGenes *genes, guint index, int64_t value)
{
    const uint32_t core_size = genes->rules->core_size;
    Domain domain = {.low = -(int64_t)(core_size - 1) / 2};
    if (evo_blueprint_gene(genes->blueprint, index)->kind == EVO_GENE_RANGE) {
        find_domain(genes, index, &domain);
    }
    genes->values[index] = domain.low + mars_field_wrap(value - domain.low, core_size);
}

static int64_t draw_below(EvoRng *rng, int64_t bound)
{
    return (int64_t)(evo_rng_next64(rng) % (uint64_t)bound);
}

static int64_t draw_number(const Domain *domain, int64_t shunned, EvoRng *rng)
{
    const int64_t count = (domain->high - domain->low) / domain->stride + 1;
    int64_t candidate = 0;
    for (guint i = 0; i < DRAW_TRIES; i++) {
        candidate = domain->low + draw_below(rng, count) * domain->stride;
        const int64_t value = value_of(domain, candidate);
        if (value != EVO_UNSET && value != shunned) {
            return value;
        }
    }
    return nearest(domain, candidate, shunned);
}

/* Short nudges are as likely as long ones, scale for scale. */
static int64_t nudge_number(const Domain *domain, int64_t value, EvoRng *rng)
{
    int64_t span = (domain->high - domain->low) / domain->stride / NUDGE_FRACTION;
    if (domain->gene->kind == EVO_GENE_ONEOF) {
        span = ABS(value) / 2;
    }
    const guint bits = g_bit_storage((gulong)MAX(span, LEAST_NUDGE_REACH));
    const int64_t reach = INT64_C(1) << evo_rng_below(rng, bits);
    const int64_t distance = (1 + draw_below(rng, reach)) * domain->stride;
    return nearest(domain, evo_rng_chance(rng, 0.5) ? value + distance : value - distance, value);
}

static int64_t group_values(const EvoGene *gene)
{
    int64_t values = evo_gene_parts(gene);
    for (guint i = 2; gene->kind == EVO_GENE_ORDER && i < evo_gene_parts(gene); i++) {
        values *= i;
    }
    return values;
}

/* Moves the block at `from` to `to`, shifting those between. */
static void move_block(guint *order, guint from, guint to)
{
    const guint block = order[from];
    for (; from < to; from++) {
        order[from] = order[from + 1];
    }
    for (; from > to; from--) {
        order[from] = order[from - 1];
    }
    order[to] = block;
}

void evo_order_decode(int64_t value, guint count, guint *order)
{
    for (guint i = 0; i < count; i++) {
        order[i] = i;
    }
    for (guint i = 0; i < count; i++) {
        move_block(order, i + (guint)(value % (count - i)), i);
        value /= count - i;
    }
}

static int64_t order_encode(const guint *order, guint count)
{
    int64_t value = 0;
    for (guint i = count; i-- > 0;) {
        value *= count - i;
        for (guint later = i + 1; later < count; later++) {
            value += order[later] < order[i];
        }
    }
    return value;
}

static int64_t change_group(const EvoGene *gene, int64_t value, EvoRng *rng)
{
    const guint count = evo_gene_parts(gene);
    g_assert(count > 1);
    const guint shift = 1 + evo_rng_below(rng, count - 1);
    if (gene->kind == EVO_GENE_CHOICE) {
        return (value + shift) % count;
    }
    guint order[EVO_MAX_BLOCKS] = {0};
    evo_order_decode(value, count, order);
    const guint from = evo_rng_below(rng, count);
    move_block(order, from, (from + shift) % count);
    return order_encode(order, count);
}

void evo_genes_init(EvoGenes *genes, const EvoBlueprint *blueprint, const MarsRules *rules)
{
    genes->blueprint = blueprint;
    genes->rules = rules;
    for (guint i = 0; i < EVO_MAX_GENES; i++) {
        genes->values[i] = EVO_UNSET;
    }
}

gboolean evo_genes_is_active(const EvoGenes *genes, guint index)
{
    const EvoGene *gene = evo_blueprint_gene(genes->blueprint, index);
    if (gene->kind == EVO_GENE_FREE) {
        const int counter = genes->blueprint->lines[gene->line].free_line->counter;
        if (counter >= 0 && genes->values[counter] <= gene->copy) {
            return FALSE;
        }
    }
    while (gene->parent >= 0) {
        const EvoGene *choice = evo_blueprint_gene(genes->blueprint, (guint)gene->parent);
        if (genes->values[choice->leader] != gene->alternative) {
            return FALSE;
        }
        gene = choice;
    }
    return TRUE;
}

/* `rng` is NULL unless the number is to be drawn. */
static int64_t settle_number(const EvoGenes *genes, guint index, EvoRng *rng)
{
    int64_t value = genes->values[index];
    if (value == EVO_UNSET) {
        value = evo_genes_written(genes, index);
    }
    const EvoGene *gene = evo_blueprint_gene(genes->blueprint, index);
    if (rng == NULL &&
        (gene->guessed || (gene->excused && value == evo_genes_written(genes, index)))) {
        return value;
    }
    Domain domain;
    if (!find_domain(genes, index, &domain)) {
        return EVO_UNSET;
    }
    return rng != NULL ? draw_number(&domain, EVO_UNSET, rng)
                       : nearest(&domain, value == EVO_UNSET ? 0 : value, EVO_UNSET);
}

static int64_t settle_inverse(const EvoGenes *genes, guint index)
{
    const uint32_t core_size = genes->rules->core_size;
    const char *text = evo_blueprint_gene(genes->blueprint, index)->points;
    const int64_t points = evaluate(genes, index, text, EVO_UNSET);
    const int64_t step = points != EVO_UNSET ? evo_inverse(points, core_size) : 0;
    const int64_t written = evo_genes_written(genes, index);
    if (step == 0) {
        return EVO_UNSET;
    }
    return written != EVO_UNSET && mars_field_wrap(written, core_size) == step ? written : step;
}

static int64_t settle_group(const EvoGene *gene, int64_t value, EvoRng *rng)
{
    if (rng != NULL) {
        return draw_below(rng, group_values(gene));
    }
    if (value >= 0 && value < group_values(gene)) {
        return value;
    }
    return gene->kind == EVO_GENE_CHOICE ? g_bit_nth_lsf(gene->live, -1) : 0;
}

/* Which genes are drawn at random while settling. */
typedef struct {
    double share;           /* of all */
    const gboolean *chosen; /* and these; may be NULL */
    gboolean untuned;
    EvoRng *rng; /* NULL for none */
} Drawing;

static gboolean is_drawn(const EvoGenes *genes, guint index, const Drawing *drawing)
{
    if (drawing->rng == NULL) {
        return FALSE;
    }
    /* Further copies of a line as it is written would only repeat the first. */
    const gboolean lacks_value = genes->values[index] == EVO_UNSET &&
                                 (!evo_blueprint_is_tuned(genes->blueprint, drawing->untuned) ||
                                  evo_blueprint_gene(genes->blueprint, index)->copy > 0);
    return lacks_value || (drawing->chosen != NULL && drawing->chosen[index]) ||
           (drawing->share > 0 && evo_rng_chance(drawing->rng, drawing->share));
}

/* The value of an active gene that the search may change; `rng` is NULL unless it is to be drawn.
 */
static int64_t settle_varying(const EvoGenes *genes, guint index, EvoRng *rng)
{
    const EvoGene *gene = evo_blueprint_gene(genes->blueprint, index);
    const int64_t value = genes->values[index];
    if (evo_gene_is_group(gene)) {
        return settle_group(gene, value, rng);
    }
    if (gene->kind != EVO_GENE_FREE) {
        return settle_number(genes, index, rng);
    }
    return rng != NULL ? evo_free_gene_draw(gene, value, FALSE, genes->rules, rng)
                       : evo_free_gene_check(gene->part, value);
}

static gboolean settle(EvoGenes *genes, const Drawing *drawing, GError **error)
{
    for (guint i = 0; i < genes->blueprint->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(genes->blueprint, i);
        const gboolean drawn = is_drawn(genes, i, drawing);
        int64_t *value = &genes->values[i];
        if (evo_gene_is_group(gene)
                ? gene->leader != i
                : gene->kind == EVO_GENE_GIVEN || !evo_genes_is_active(genes, i)) {
            *value = EVO_UNSET;
            continue;
        }
        if (gene->held) {
            *value = EVO_UNSET;
            *value = settle_varying(genes, i, NULL);
        } else if (evo_gene_varies(gene)) {
            *value = settle_varying(genes, i, drawn ? drawing->rng : NULL);
        } else if (gene->kind != EVO_GENE_FIXED) {
            *value = gene->kind == EVO_GENE_PLAIN ? evo_genes_written(genes, i)
                                                  : settle_inverse(genes, i);
        }
        if (*value == EVO_UNSET && (evo_gene_is_number(gene) || gene->kind == EVO_GENE_INVERSE)) {
            return evo_blueprint_fail(genes->blueprint, gene->line, error,
                                      "the mark allows no value for \"%s\" in a core of %u; "
                                      "loosen it, or use other rules",
                                      gene->name, genes->rules->core_size);
        }
    }
    return TRUE;
}

gboolean evo_genes_settle(EvoGenes *genes, GError **error)
{
    return settle(genes, &(Drawing){0}, error);
}

gboolean evo_genes_draw(EvoGenes *genes, double share, gboolean untuned, EvoRng *rng)
{
    return settle(genes, &(Drawing){share, NULL, untuned, rng}, NULL);
}

gboolean evo_genes_redraw(EvoGenes *genes, const gboolean *chosen, gboolean untuned, EvoRng *rng)
{
    return settle(genes, &(Drawing){0, chosen, untuned, rng}, NULL);
}

gboolean evo_genes_change(EvoGenes *genes, guint index, gboolean nearby, gboolean untuned,
                          EvoRng *rng)
{
    const EvoGene *gene = evo_blueprint_gene(genes->blueprint, index);
    int64_t *value = &genes->values[gene->leader];
    Domain domain;
    if (evo_gene_is_group(gene)) {
        *value = change_group(gene, *value, rng);
    } else if (gene->kind == EVO_GENE_FREE) {
        *value = evo_free_gene_draw(gene, *value, nearby, genes->rules, rng);
    } else if (!find_domain(genes, index, &domain)) {
        return FALSE;
    } else if (nearby) {
        *value = nudge_number(&domain, *value, rng);
    } else {
        *value = draw_number(&domain, *value, rng);
    }
    return *value != EVO_UNSET && evo_genes_draw(genes, 0, untuned, rng);
}
