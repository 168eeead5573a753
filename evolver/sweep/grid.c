#include "evolver/sweep/grid.h"

#include <inttypes.h>

#include "evolver/base/error.h"
#include "evolver/blueprint/expression.h"
#include "evolver/blueprint/parser.h"
#include "evolver/blueprint/part.h"
#include "evolver/tuning/guess.h"
#include "mars/assembler.h"

enum { MOST_SOURCE_BYTES = 1 << 20, LARGEST_VALUE = 999999999 };

/* The making of a grid. */
typedef struct {
    EvoGrid *grid;
    EvoBlueprint *source;
    EvoGenes written;
    guint genes[EVO_MAX_AXES];
    MarsWarrior **warriors; /* for each point */
} Making;

guint evo_grid_index(const EvoGrid *grid, guint point, guint axis)
{
    const guint last = grid->axes[grid->axis_count - 1].values->len;
    return axis + 1 == grid->axis_count ? point % last : point / last;
}

int64_t evo_grid_value(const EvoGrid *grid, guint point, guint axis)
{
    return point == EVO_GRID_WRITTEN
               ? grid->axes[axis].written
               : g_array_index(grid->axes[axis].values, int64_t, evo_grid_index(grid, point, axis));
}

char *evo_grid_describe(const EvoGrid *grid, guint point)
{
    GString *text = g_string_new(NULL);
    for (guint axis = 0; axis < grid->axis_count; axis++) {
        g_string_append_printf(text, "%s%s = %" PRId64, axis > 0 ? ", " : "", grid->axes[axis].name,
                               evo_grid_value(grid, point, axis));
    }
    return g_string_free(text, FALSE);
}

static MarsWarrior *assemble(EvoGenes *genes, GError **error)
{
    return evo_genes_settle(genes, error) ? evo_genes_assemble(genes, error) : NULL;
}

static MarsWarrior *assemble_point(const Making *making, guint point, GError **error)
{
    EvoGenes genes;
    evo_genes_init(&genes, making->source, making->written.rules);
    for (guint axis = 0; axis < making->grid->axis_count; axis++) {
        genes.values[making->genes[axis]] = evo_grid_value(making->grid, point, axis);
    }
    return assemble(&genes, error);
}

/* Assembles one thread's share of the points, and asks for no bouts. */
typedef struct {
    EvoPlanner planner;
    const Making *making;
    guint first;
    guint stride;
} Share;

static void assemble_share(EvoPlanner *planner, G_GNUC_UNUSED EvoBatch *batch)
{
    const Share *share = (const Share *)planner;
    for (guint point = share->first; point < share->making->grid->size; point += share->stride) {
        share->making->warriors[point] = assemble_point(share->making, point, NULL);
    }
}

static void assemble_all(const Making *making, EvoExecutor *executor)
{
    g_autofree Share *shares = g_new(Share, executor->threads);
    g_autofree EvoPlanner **planners = g_new(EvoPlanner *, executor->threads);
    for (guint i = 0; i < executor->threads; i++) {
        shares[i] = (Share){{.plan = assemble_share}, making, i, executor->threads};
        planners[i] = &shares[i].planner;
    }
    evo_executor_run(executor, planners, executor->threads, NULL);
}

/* Reads a number or an expression such as CORESIZE/2, and moves past it. */
static gboolean read_bound(const char **text, const MarsRules *rules, int64_t *value)
{
    return evo_expression_evaluate(*text, evo_rules_constant, rules, value, text) ==
               EVO_EXPRESSION_OK &&
           *value >= -LARGEST_VALUE && *value <= LARGEST_VALUE;
}

static gboolean take(const char **text, const char *sign)
{
    const gboolean found = g_str_has_prefix(*text, sign);
    *text += found ? strlen(sign) : 0;
    return found;
}

static gboolean fail_on_size(double points, GError **error)
{
    return evo_fail(error, EVO_ERROR_USAGE,
                    "that is %.0f sets of values, and a sweep takes %d; narrow a range, or give it "
                    "a step, as in --vary step=1..7999:8",
                    points, EVO_MAX_GRID_POINTS);
}

static gboolean read_range(EvoAxis *axis, const char *text, const MarsRules *rules, GError **error)
{
    int64_t low = 0;
    int64_t high = 0;
    int64_t step = 1;
    if (!read_bound(&text, rules, &low) || !take(&text, "..") || !read_bound(&text, rules, &high) ||
        (take(&text, ":") && !read_bound(&text, rules, &step)) || *text != '\0' || low > high ||
        step < 1) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--vary %s needs a range from low to high, and any step above 0; write "
                        "%s=100..200 or %s=100..200:4",
                        axis->name, axis->name, axis->name);
    }
    const int64_t count = (high - low) / step + 1;
    if (count > EVO_MAX_GRID_POINTS) {
        return fail_on_size((double)count, error);
    }
    for (int64_t value = low; value <= high; value += step) {
        g_array_append_val(axis->values, value);
    }
    return TRUE;
}

/* Those that the EQU's mark allows, or else the whole core. */
static gboolean list_usual_values(EvoAxis *axis, const EvoGenes *written, guint index,
                                  GError **error)
{
    const gboolean is_marked = evo_gene_is_number(evo_blueprint_gene(written->blueprint, index));
    const int64_t size = written->rules->core_size;
    for (int64_t value = -size; value <= size; value++) {
        if (is_marked ? evo_genes_allow(written, index, value) : value > 0 && value < size) {
            g_array_append_val(axis->values, value);
        }
    }
    return axis->values->len > 0 ||
           evo_fail(error, EVO_ERROR_USAGE,
                    "the mark on %s allows no value within the core; give --vary %s=LOW..HIGH",
                    axis->name, axis->name);
}

static gboolean fail_on_name(const Making *making, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < making->source->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(making->source, i);
        if (gene->kind != EVO_GENE_FREE && evo_genes_find(&making->written, gene->name) == (int)i) {
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "; it has ", gene->name);
        }
    }
    g_autofree char *shown = mars_printable(name);
    return evo_fail(error, EVO_ERROR_USAGE,
                    "%s has no EQU named '%s' whose value is a number%s. To vary another number, "
                    "give it a line such as \"step equ 3044\"",
                    making->source->path, shown, names->str);
}

static gboolean add_axis(Making *making, const char *text, GError **error)
{
    EvoGrid *grid = making->grid;
    if (grid->axis_count == EVO_MAX_AXES) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "a sweep varies one or two EQUs; for more, use 'redbreed tune --vary'");
    }
    EvoAxis *axis = &grid->axes[grid->axis_count++];
    axis->name = g_strstrip(g_strndup(text, strcspn(text, "=")));
    axis->values = g_array_new(FALSE, FALSE, sizeof(int64_t));
    const int found = evo_genes_find(&making->written, axis->name);
    if (found < 0 || evo_blueprint_gene(making->source, (guint)found)->kind == EVO_GENE_FREE) {
        return fail_on_name(making, axis->name, error);
    }
    if (grid->axis_count > 1 && making->genes[0] == (guint)found) {
        return evo_fail(error, EVO_ERROR_USAGE, "--vary names %s twice; leave one out", axis->name);
    }
    making->genes[grid->axis_count - 1] = (guint)found;
    axis->written = making->written.values[found];
    const char *range = strchr(text, '=');
    return range != NULL ? read_range(axis, range + 1, making->written.rules, error)
                         : list_usual_values(axis, &making->written, (guint)found, error);
}

static gboolean add_axes(Making *making, char *const *texts, GError **error)
{
    EvoGrid *grid = making->grid;
    for (; *texts != NULL; texts++) {
        /* As in tune's --vary, commas may join them. */
        g_auto(GStrv) parts = g_strsplit(**texts != '\0' ? *texts : ",", ",", -1);
        for (char **part = parts; *part != NULL; part++) {
            if (!add_axis(making, *part, error)) {
                return FALSE;
            }
        }
    }
    double points = 1;
    for (guint axis = 0; axis < grid->axis_count; axis++) {
        points *= grid->axes[axis].values->len;
        /* The gene now takes any value, and with no written one it is always rewritten. */
        EvoGene *gene = evo_blueprint_gene(making->source, making->genes[axis]);
        gene->kind = EVO_GENE_RANGE;
        gene->guessed = TRUE;
        *gene->written = '\0';
    }
    grid->size = (guint)MIN(points, EVO_MAX_GRID_POINTS);
    return points <= EVO_MAX_GRID_POINTS || fail_on_size(points, error);
}

/* Takes over the point's warrior. `known` maps code to a pointer into `variant_at`. */
static void add_point(const Making *making, guint point, GHashTable *known)
{
    EvoGrid *grid = making->grid;
    g_autoptr(MarsWarrior) warrior = making->warriors[point];
    if (warrior == NULL) {
        grid->variant_at[point] = -1;
        if (grid->refused++ == 0) {
            g_autoptr(GError) cause = NULL;
            g_autofree char *values = evo_grid_describe(grid, point);
            warrior = assemble_point(making, point, &cause);
            grid->first_refusal = g_strdup_printf("With %s:\n%s", values, cause->message);
        }
        return;
    }
    const int *earlier = g_hash_table_lookup(known, warrior);
    grid->variant_at[point] = earlier != NULL ? *earlier : (int)grid->variants->len;
    if (earlier == NULL) {
        g_hash_table_insert(known, warrior, &grid->variant_at[point]);
        g_ptr_array_add(grid->variants, g_steal_pointer(&warrior));
        g_array_append_val(grid->first_points, point);
    }
}

static gboolean fill(Making *making, EvoExecutor *executor, GError **error)
{
    EvoGrid *grid = making->grid;
    g_autofree MarsWarrior **warriors = g_new0(MarsWarrior *, grid->size);
    making->warriors = warriors;
    assemble_all(making, executor);
    g_autoptr(GHashTable) known = evo_code_table_new(NULL, NULL);
    grid->variant_at = g_new(int, grid->size);
    for (guint point = 0; point < grid->size; point++) {
        add_point(making, point, known);
    }
    if (grid->variants->len == 0) {
        return evo_fail(error, EVO_ERROR_INPUT, "none of the values assembles; choose others. %s",
                        grid->first_refusal);
    }
    return grid->variants->len > 1 || grid->size - grid->refused == 1 ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "%s: every value gives the same code; vary an EQU that the code uses",
                    making->source->path);
}

static EvoBlueprint *read_source(const char *path, const MarsRules *rules, GError **error)
{
    g_autoptr(GBytes) bytes = mars_read_file(path, MOST_SOURCE_BYTES, error);
    if (bytes == NULL) {
        return NULL;
    }
    g_autofree char *shown = mars_printable(path);
    EvoBlueprint *source = evo_blueprint_parse(shown, bytes, error);
    if (source != NULL) {
        evo_guess_placeholders(source, rules);
        /* What is not swept stays as it is written, whatever its mark says. */
        for (guint i = 0; i < source->genes->len; i++) {
            evo_blueprint_gene(source, i)->excused = TRUE;
        }
    }
    return source;
}

EvoGrid *evo_grid_new(const char *path, char *const *axes, const MarsRules *rules,
                      EvoExecutor *executor, GError **error)
{
    g_autoptr(EvoBlueprint) source = read_source(path, rules, error);
    if (source == NULL) {
        return NULL;
    }
    g_autoptr(EvoGrid) grid = g_new0(EvoGrid, 1);
    grid->variants = mars_warrior_array_new();
    grid->first_points = g_array_new(FALSE, FALSE, sizeof(guint));
    Making making = {.grid = grid, .source = source};
    evo_genes_init(&making.written, source, rules);
    grid->written = assemble(&making.written, error);
    if (grid->written == NULL || !add_axes(&making, axes, error) ||
        !fill(&making, executor, error)) {
        return NULL;
    }
    grid->written->source = g_strdup(path);
    return g_steal_pointer(&grid);
}

void evo_grid_free(EvoGrid *grid)
{
    for (guint axis = 0; axis < grid->axis_count; axis++) {
        g_free(grid->axes[axis].name);
        g_array_unref(grid->axes[axis].values);
    }
    g_clear_pointer(&grid->written, mars_warrior_unref);
    g_ptr_array_unref(grid->variants);
    g_array_unref(grid->first_points);
    g_free(grid->variant_at);
    g_free(grid->first_refusal);
    g_free(grid);
}
