/* Coordinate ascent on how well the quickscan lines up with the cells. Its shape comes first, from
 * the opcodes, and then its large numbers, each of which stands in some field. */
#include "evolver/recipe/fit.h"

#include "evolver/analysis/likeness.h"
#include "evolver/recipe/link.h"

enum {
    OPCODE_POINTS = 4,
    FIELD_POINTS = 3,
    CELL_POINTS = OPCODE_POINTS + 3 + 2 * FIELD_POINTS, /* with the modifier and the two modes */
    LARGEST_SMALL_NUMBER = 32,
    LARGEST_MEDIUM_NUMBER = 100,
    MOST_PASSES = 10,
    /* Short code lines up by chance more often, and is also quicker to try. */
    CELLS_TO_START_FROM = 200,
    MOST_ORDERS = 5040,
};

/* The shares of its points that a quickscan must reach: by its shape, and in the end. A better
 * one is looked for until only its jumps out can be wrong. */
static const double LEAST_SHAPE = 0.45;
static const double LEAST_FIT = 0.88;
static const double FULL_FIT = 0.97;

typedef struct {
    EvoPartCache *cache;
    const MarsInstruction *cells;
    uint32_t count;
    uint32_t room;           /* the cells before the first JMP or DAT */
    const GArray *numbers;   /* that a large gene may have, as uint32_t */
    const MarsWarrior *code; /* that is being lined up */
    EvoFit best;
    int points;      /* of the best */
    uint32_t length; /* likewise */
} Fitting;

static guint pair_value(guint i, guint j, gconstpointer data)
{
    const Fitting *fitting = data;
    const MarsInstruction *own = &fitting->code->code[i];
    const MarsInstruction *cell = &fitting->cells[j];
    if (own->opcode != cell->opcode) {
        return 0;
    }
    return OPCODE_POINTS + (own->modifier == cell->modifier) + (own->a_mode == cell->a_mode) +
           (own->b_mode == cell->b_mode) +
           FIELD_POINTS * ((own->a == cell->a) + (own->b == cell->b));
}

/* Keeps the genes if they are the best so far, and returns whether they are. */
static gboolean try_genes(Fitting *fitting, EvoGenes *genes)
{
    const gboolean settled = evo_genes_settle(genes, NULL);
    evo_link_give(genes, "room", fitting->room);
    g_autoptr(MarsWarrior) code = settled ? evo_part_assemble(fitting->cache, genes, NULL) : NULL;
    if (code == NULL) {
        return FALSE;
    }
    fitting->code = code;
    guint total = 0;
    g_autofree int *partners = evo_align(code->length, fitting->count, pair_value, fitting, &total);
    fitting->code = NULL;
    uint32_t to = 0;
    uint32_t paired = 0;
    for (uint32_t i = 0; i < code->length; i++) {
        paired += partners[i] >= 0;
        to = MAX(to, (uint32_t)(partners[i] + 1));
    }
    /* Each cell of either side that has no partner costs as much as a perfect pair gives. */
    const int points = (int)total - CELL_POINTS * (int)(code->length + to - 2 * paired);
    if (points <= fitting->points) {
        return FALSE;
    }
    fitting->best = (EvoFit){*genes, to};
    fitting->points = points;
    fitting->length = code->length;
    return TRUE;
}

static gboolean try_value(Fitting *fitting, guint index, int64_t value)
{
    EvoGenes genes = fitting->best.genes;
    if (genes.values[index] == value ||
        (evo_gene_is_number(evo_blueprint_gene(genes.blueprint, index)) &&
         !evo_genes_allow(&genes, index, value))) {
        return FALSE;
    }
    genes.values[index] = value;
    return try_genes(fitting, &genes);
}

/* Tries the orders that swap two blocks of the best one. */
static gboolean try_swaps(Fitting *fitting, guint index, guint blocks)
{
    int64_t orders = 1;
    for (guint i = 2; i <= blocks; i++) {
        orders = MIN(orders * i, MOST_ORDERS);
    }
    gboolean gained = FALSE;
    for (int64_t value = 0; value < orders; value++) {
        guint best[EVO_MAX_BLOCKS];
        guint order[EVO_MAX_BLOCKS];
        evo_order_decode(fitting->best.genes.values[index], blocks, best);
        evo_order_decode(value, blocks, order);
        guint moved = 0;
        for (guint i = 0; i < blocks; i++) {
            moved += order[i] != best[i];
        }
        gained |= moved == 2 && try_value(fitting, index, value);
    }
    return gained;
}

/* A number may be a field, a place counted from the first cell, or the step between two fields. */
static GArray *list_numbers(const MarsRules *rules, const MarsInstruction *cells, uint32_t count)
{
    g_autofree gboolean *listed = g_new0(gboolean, rules->core_size);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        const int64_t a = cells[i].a;
        const int64_t b = cells[i].b;
        const int64_t guesses[] = {a, b, a + i, b - a, b - cells[i - (i > 0)].b};
        for (guint k = 0; k < G_N_ELEMENTS(guesses); k++) {
            const uint32_t number = mars_field_wrap(guesses[k], rules->core_size);
            if (!listed[number]) {
                listed[number] = TRUE;
                g_array_append_val(numbers, number);
            }
        }
    }
    return numbers;
}

static gboolean improve_gene(Fitting *fitting, guint index, gboolean only_shape)
{
    const EvoGene *gene = evo_blueprint_gene(fitting->best.genes.blueprint, index);
    if (gene->leader != index || !evo_genes_is_active(&fitting->best.genes, index)) {
        return FALSE;
    }
    if (gene->kind == EVO_GENE_ORDER) {
        return try_swaps(fitting, index, evo_gene_parts(gene));
    }
    gboolean gained = FALSE;
    for (guint part = 0; gene->kind == EVO_GENE_CHOICE && part < evo_gene_parts(gene); part++) {
        gained |= try_value(fitting, index, part);
    }
    if (!evo_gene_is_number(gene)) {
        return gained;
    }
    const gboolean is_small = ABS(fitting->best.genes.values[index]) <= LARGEST_SMALL_NUMBER;
    const int64_t largest = only_shape ? LARGEST_SMALL_NUMBER : LARGEST_MEDIUM_NUMBER;
    for (int64_t value = -LARGEST_SMALL_NUMBER; (is_small || !only_shape) && value <= largest;
         value++) {
        gained |= try_value(fitting, index, value);
    }
    for (guint i = 0; !only_shape && i < fitting->numbers->len; i++) {
        gained |= try_value(fitting, index, g_array_index(fitting->numbers, uint32_t, i));
    }
    return gained;
}

/* One scan more or fewer may only pay together with another order of the scans. */
static gboolean try_recount(Fitting *fitting, guint index, int64_t change)
{
    const EvoBlueprint *blueprint = fitting->best.genes.blueprint;
    const int64_t value = fitting->best.genes.values[index];
    Fitting other = *fitting;
    other.points = G_MININT;
    if (!evo_gene_is_number(evo_blueprint_gene(blueprint, index)) || value == EVO_UNSET ||
        !try_value(&other, index, value + change) || other.length == fitting->length) {
        return FALSE;
    }
    for (guint i = 0; i < blueprint->genes->len; i++) {
        while (evo_blueprint_gene(blueprint, i)->kind == EVO_GENE_ORDER &&
               improve_gene(&other, i, FALSE)) {
        }
    }
    return try_genes(fitting, &other.best.genes);
}

static double share_of(const Fitting *fitting)
{
    return (double)fitting->points / MAX(CELL_POINTS * fitting->length, 1);
}

/* Returns the share of its points that the best has. */
static double ascend(Fitting *fitting, gboolean only_shape)
{
    const guint count = fitting->best.genes.blueprint->genes->len;
    gboolean gained = TRUE;
    for (guint pass = 0; gained && pass < MOST_PASSES; pass++) {
        gained = FALSE;
        for (guint i = 0; i < count; i++) {
            gained |= improve_gene(fitting, i, only_shape);
        }
        for (guint i = 0; !gained && !only_shape && i < count && share_of(fitting) < FULL_FIT;
             i++) {
            gained = try_recount(fitting, i, -1) || try_recount(fitting, i, 1);
        }
    }
    return share_of(fitting);
}

/* The conditions of marks tie genes together, so that none could change alone. Free its `genes`. */
static EvoBlueprint without_conditions(const EvoBlueprint *blueprint)
{
    EvoBlueprint loose = *blueprint;
    loose.genes = g_array_new(FALSE, FALSE, sizeof(EvoGene));
    g_array_append_vals(loose.genes, blueprint->genes->data, blueprint->genes->len);
    for (guint i = 0; i < loose.genes->len; i++) {
        evo_blueprint_gene(&loose, i)->condition = NULL;
    }
    return loose;
}

/* Ascends from the written genes, and then from random ones. Returns the best's share. */
static double fit_blueprint(const Fitting *task, const EvoLibrary *library,
                            const EvoBlueprint *blueprint, Fitting *best)
{
    EvoBlueprint loose = without_conditions(blueprint);
    g_autoptr(GArray) owned G_GNUC_UNUSED = loose.genes;
    g_autoptr(EvoPartCache) cache = evo_part_cache_new(FALSE);
    EvoRng rng = evo_rng_new(0, 0);
    double share = 0;
    for (uint32_t cells = 0; cells < CELLS_TO_START_FROM && share < FULL_FIT;) {
        Fitting fitting = *task;
        fitting.cache = cache;
        EvoGenes genes;
        evo_genes_init(&genes, &loose, &library->rules);
        evo_genes_draw(&genes, cells > 0, library->untuned, &rng);
        const gboolean shaped =
            try_genes(&fitting, &genes) && ascend(&fitting, TRUE) >= LEAST_SHAPE;
        if (!shaped && cells == 0) {
            break;
        }
        const double reached = shaped ? ascend(&fitting, FALSE) : 0;
        if (reached > share) {
            share = reached;
            *best = fitting;
            best->best.genes.blueprint = blueprint;
        }
        cells += MAX(fitting.length, 1);
    }
    return share;
}

gboolean evo_fit_quickscan(const EvoLibrary *library, const MarsInstruction *cells, uint32_t count,
                           EvoFit *fit)
{
    g_autoptr(GArray) numbers = list_numbers(&library->rules, cells, count);
    uint32_t room = 0;
    while (room < count && evo_opcode_runs_on(cells[room].opcode)) {
        room++;
    }
    const Fitting task = {
        .cells = cells, .count = count, .room = room, .numbers = numbers, .points = G_MININT};
    int most = 0;
    const GPtrArray *quickscans = library->usable[EVO_ROLE_QUICKSCAN];
    for (guint i = 0; i < quickscans->len; i++) {
        Fitting best = task;
        if (fit_blueprint(&task, library, quickscans->pdata[i], &best) >= LEAST_FIT &&
            best.points > most) {
            most = best.points;
            *fit = best.best;
        }
    }
    return most > 0;
}
