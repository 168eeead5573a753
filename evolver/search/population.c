#include "evolver/search/population.h"

#include <math.h>

#include "evolver/base/record.h"

enum { MOST_IDLE_FAMILIES = 16 };

static const EvoField fields[] = {EVO_FIELD(EvoPopulation, work),
                                  EVO_FIELD(EvoPopulation, grants),
                                  EVO_FIELD(EvoPopulation, challenger),
                                  EVO_FIELD(EvoPopulation, challenger_work),
                                  {0}};
static const EvoField family_fields[] = {
    EVO_FIELD(EvoFamily, key), EVO_FIELD(EvoFamily, work), {0}};
static const EvoField design_fields[] = {EVO_FIELD(EvoDesign, key),
                                         EVO_FIELD(EvoDesign, work),
                                         EVO_FIELD(EvoDesign, spent),
                                         EVO_FIELD(EvoDesign, gained),
                                         {0}};

static void clear_family(gpointer data)
{
    g_atomic_rc_box_release(((EvoFamily *)data)->surrogate);
}

static EvoSearchLine *line_at(const EvoPopulation *population, guint index)
{
    return population->lines->pdata[index];
}

EvoPopulation *evo_population_new(void)
{
    EvoPopulation *population = g_new0(EvoPopulation, 1);
    population->lines = g_ptr_array_new_with_free_func((GDestroyNotify)evo_line_free);
    population->designs = g_array_new(FALSE, FALSE, sizeof(EvoDesign));
    population->families = g_array_new(FALSE, FALSE, sizeof(EvoFamily));
    g_array_set_clear_func(population->families, clear_family);
    return population;
}

EvoPopulation *evo_population_copy(const EvoPopulation *population)
{
    EvoPopulation *copy = evo_population_new();
    copy->work = population->work;
    copy->grants = population->grants;
    copy->challenger = population->challenger;
    copy->challenger_work = population->challenger_work;
    g_array_append_vals(copy->designs, population->designs->data, population->designs->len);
    g_array_append_vals(copy->families, population->families->data, population->families->len);
    for (guint i = 0; i < copy->families->len; i++) {
        g_atomic_rc_box_acquire(g_array_index(copy->families, EvoFamily, i).surrogate);
    }
    for (guint i = 0; i < population->lines->len; i++) {
        g_ptr_array_add(copy->lines, evo_line_copy(line_at(population, i)));
    }
    return copy;
}

void evo_population_free(EvoPopulation *population)
{
    g_ptr_array_unref(population->lines);
    g_array_unref(population->designs);
    g_array_unref(population->families);
    g_free(population);
}

EvoDesign *evo_population_design(const EvoPopulation *population, uint64_t key)
{
    for (guint i = 0; i < population->designs->len; i++) {
        if (g_array_index(population->designs, EvoDesign, i).key == key) {
            return &g_array_index(population->designs, EvoDesign, i);
        }
    }
    return NULL;
}

EvoFamily *evo_population_family(EvoPopulation *population, uint64_t key)
{
    guint i = 0;
    while (i < population->families->len &&
           g_array_index(population->families, EvoFamily, i).key != key) {
        i++;
    }
    if (i == population->families->len) {
        const EvoFamily family = {key, 0, g_atomic_rc_box_new0(EvoSurrogate)};
        g_array_append_val(population->families, family);
    }
    return &g_array_index(population->families, EvoFamily, i);
}

double *evo_population_work(EvoPopulation *population, EvoSearchLine *line, EvoLevel level)
{
    if (level == EVO_LEVEL_FAMILY) {
        return &evo_population_family(population, line->family)->work;
    }
    return level == EVO_LEVEL_DESIGN ? &evo_population_design(population, line->design)->work
                                     : &line->work;
}

gboolean evo_lines_compete(const EvoSearchLine *one, const EvoSearchLine *other, EvoLevel level)
{
    return (level != EVO_LEVEL_DESIGN || one->family == other->family) &&
           (level != EVO_LEVEL_LINE || one->design == other->design);
}

EvoSearchLine *evo_population_best_of(const EvoPopulation *population, uint64_t design)
{
    for (guint i = 0; i < population->lines->len; i++) {
        if (line_at(population, i)->design == design &&
            evo_line_is_measured(line_at(population, i))) {
            return line_at(population, i);
        }
    }
    return NULL;
}

EvoSearchLine *evo_population_best_challenger(const EvoPopulation *population)
{
    for (guint i = 0; population->challenger != 0 && i < population->lines->len; i++) {
        if (line_at(population, i)->lineage == population->challenger) {
            return line_at(population, i);
        }
    }
    return NULL;
}

EvoSearchLine *evo_population_best_seeded(const EvoPopulation *population)
{
    for (guint i = 0; i < population->lines->len; i++) {
        EvoSearchLine *line = line_at(population, i);
        if (evo_line_is_measured(line) && evo_ancestry_is_seeded(line->ancestry)) {
            return line;
        }
    }
    return NULL;
}

void evo_population_add(EvoPopulation *population, EvoSearchLine *line)
{
    for (guint i = 0; i < population->lines->len; i++) {
        if (mars_warrior_same_code(evo_line_heir(line_at(population, i))->warrior,
                                   evo_line_heir(line)->warrior)) {
            evo_line_free(line);
            return;
        }
    }
    g_ptr_array_add(population->lines, line);
}

static void teach(EvoPopulation *population, uint64_t family, const EvoSurrogate *lessons,
                  double memory)
{
    EvoFamily *kin = evo_population_family(population, family);
    EvoSurrogate *taught = g_atomic_rc_box_dup(sizeof *taught, kin->surrogate);
    evo_surrogate_absorb(taught, lessons, memory);
    clear_family(kin);
    kin->surrogate = taught;
}

/* Numbers that are borrowed have had work already. Without that head start, each neighbour of a
 * good design would look like a young one that is already as good. */
static double borrowed_share(const EvoParameters *parameters, EvoMove move)
{
    if (move == EVO_MOVE_NEIGHBOUR) {
        return parameters->borrowed_work;
    }
    return move == EVO_MOVE_CLIMB || move == EVO_MOVE_MEASURE ? 1 : 0;
}

void evo_population_file(EvoPopulation *population, const EvoSearchContext *context,
                         EvoSearchJob *job)
{
    const EvoParameters *parameters = &context->problem->parameters;
    const EvoJobOrder *order = evo_search_job_order(job);
    EvoJobResult *result = evo_search_job_result(job);
    population->work += result->turns;
    if (result->lessons.observations > 0) {
        teach(population, evo_order_family(order), &result->lessons,
              (double)parameters->model_memory);
    }
    g_autoptr(EvoSearchLine) line = g_steal_pointer(&result->line);
    if (line == NULL) {
        return;
    }
    const EvoDesign *origin =
        order->line != NULL ? evo_population_design(population, order->line->design) : NULL;
    const double borrowed = borrowed_share(parameters, order->move);
    const gboolean is_founded = order->move != EVO_MOVE_CLIMB && order->move != EVO_MOVE_MEASURE;
    if (order->move == EVO_MOVE_FOUND) {
        evo_population_family(population, line->family)->work += result->turns;
    }
    if (is_founded) {
        line->work = result->turns + (order->line != NULL ? borrowed * order->line->work : 0);
    } else if (order->move == EVO_MOVE_CLIMB) {
        line->credit -= result->turns;
    }
    if (evo_population_design(population, line->design) == NULL) {
        const EvoDesign design = {line->design,
                                  fmax(origin != NULL ? borrowed * origin->work : 0, line->work), 0,
                                  context->generation};
        g_array_append_val(population->designs, design);
    }
    EvoDesign *design = evo_population_design(population, line->design);
    const EvoSearchLine *best = evo_population_best_of(population, line->design);
    design->spent += result->turns;
    if (best != NULL &&
        (best == order->line && !is_founded ? result->has_gained
                                            : evo_line_bound(line, 2) > best->score)) {
        design->gained = context->generation;
    }
    if (!is_founded) {
        /* Other jobs may still borrow the old line, so it is only replaced in place. */
        EvoSearchLine *old = (EvoSearchLine *)order->line;
        g_assert(old != NULL);
        const EvoSearchLine replaced = *old;
        *old = *line;
        *line = replaced;
        return;
    }
    evo_population_add(population, g_steal_pointer(&line));
}

static int by_bound(gconstpointer a, gconstpointer b)
{
    const EvoSearchLine *one = *(const EvoSearchLine *const *)a;
    const EvoSearchLine *other = *(const EvoSearchLine *const *)b;
    if (!evo_line_is_measured(one) && !evo_line_is_measured(other)) {
        return (one->score < other->score) - (one->score > other->score);
    }
    return (evo_line_bound(one, 1) < evo_line_bound(other, 1)) -
           (evo_line_bound(one, 1) > evo_line_bound(other, 1));
}

typedef struct {
    EvoSearchLine *line;
    /* At each level: its work, and the place of the best line that shares that record. */
    const double *work[EVO_LEVEL_COUNT];
    guint firsts[EVO_LEVEL_COUNT];
    /* Better families, designs and lines that have had no more work, so that the scheduler always
     * prefers them. */
    guint rivals;
} Standing;

static int by_rivals(gconstpointer a, gconstpointer b)
{
    const guint one = ((const Standing *)a)->rivals;
    const guint other = ((const Standing *)b)->rivals;
    return (one > other) - (one < other);
}

static void count_rivals(Standing *standings, guint place)
{
    Standing *own = &standings[place];
    for (EvoLevel level = 0; level < EVO_LEVEL_COUNT; level++) {
        guint k = 0;
        for (; standings[k].work[level] != own->work[level]; k++) {
            own->rivals += standings[k].firsts[level] == k &&
                           *standings[k].work[level] <= *own->work[level] &&
                           evo_lines_compete(standings[k].line, own->line, level);
        }
        own->firsts[level] = k;
    }
    /* Every design's best line comes before the spare lines of its equals. */
    own->rivals = 2 * own->rivals + (own->firsts[EVO_LEVEL_DESIGN] != place);
}

/* The Standing of each measured line, those first that the scheduler is likeliest to pick. */
static GArray *rank_lines(EvoPopulation *population)
{
    GArray *standings = g_array_new(FALSE, FALSE, sizeof(Standing));
    /* Adding a family moves the others. */
    for (guint i = 0; i < population->lines->len; i++) {
        evo_population_family(population, line_at(population, i)->family);
    }
    for (guint i = 0; i < population->lines->len && evo_line_is_measured(line_at(population, i));
         i++) {
        Standing standing = {.line = line_at(population, i)};
        for (EvoLevel level = 0; level < EVO_LEVEL_COUNT; level++) {
            standing.work[level] = evo_population_work(population, standing.line, level);
        }
        g_array_append_val(standings, standing);
        count_rivals((Standing *)standings->data, i);
    }
    g_array_sort(standings, by_rivals);
    return standings;
}

static gboolean has_family(const EvoPopulation *population, uint64_t family)
{
    for (guint i = 0; i < population->lines->len; i++) {
        if (line_at(population, i)->family == family) {
            return TRUE;
        }
    }
    return FALSE;
}

static void drop_idle_records(EvoPopulation *population)
{
    for (guint i = population->designs->len; i-- > 0;) {
        if (evo_population_best_of(population,
                                   g_array_index(population->designs, EvoDesign, i).key) == NULL &&
            evo_line_is_measured(line_at(population, population->lines->len - 1))) {
            g_array_remove_index(population->designs, i);
        }
    }
    for (guint i = 0, idle = 0; i < population->families->len; i++) {
        if (!has_family(population, g_array_index(population->families, EvoFamily, i).key) &&
            ++idle > MOST_IDLE_FAMILIES) {
            g_array_remove_index(population->families, i--);
        }
    }
}

void evo_population_cull(EvoPopulation *population, const EvoParameters *parameters)
{
    g_ptr_array_sort(population->lines, by_bound);
    g_autoptr(GArray) standings = rank_lines(population);
    const EvoSearchLine *seeded = evo_population_best_seeded(population);
    const EvoSearchLine *challenger = evo_population_best_challenger(population);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (guint i = 0; i < standings->len; i++) {
        EvoSearchLine *line = g_array_index(standings, Standing, i).line;
        guint fellows = 0;
        gboolean is_twin = FALSE;
        for (guint k = 0; k < kept->len; k++) {
            const EvoSearchLine *other = kept->pdata[k];
            fellows += other->design == line->design;
            is_twin |=
                other->design == line->design &&
                mars_warrior_same_code(evo_line_heir(other)->warrior, evo_line_heir(line)->warrior);
        }
        if (line == seeded || line == challenger ||
            (kept->len < parameters->population && fellows < parameters->design_lines &&
             !is_twin)) {
            g_ptr_array_add(kept, line);
        } else {
            g_ptr_array_remove(population->lines, line);
        }
    }
    if (population->lines->len > 0) {
        drop_idle_records(population);
    }
}

GVariant *evo_population_encode(const EvoPopulation *population)
{
    GVariantBuilder designs;
    g_variant_builder_init(&designs, G_VARIANT_TYPE(EVO_RECORDS_TYPE));
    for (guint i = 0; i < population->designs->len; i++) {
        g_variant_builder_add_value(
            &designs,
            evo_record_new(design_fields, &g_array_index(population->designs, EvoDesign, i)));
    }
    GVariantBuilder families;
    g_variant_builder_init(&families, G_VARIANT_TYPE(EVO_RECORDS_TYPE));
    for (guint i = 0; i < population->families->len; i++) {
        const EvoFamily *kin = &g_array_index(population->families, EvoFamily, i);
        GVariantBuilder record;
        evo_record_begin(&record, family_fields, kin);
        if (kin->surrogate->observations > 0) {
            evo_record_add_floats(&record, "surrogate", kin->surrogate, sizeof *kin->surrogate);
        }
        g_variant_builder_add_value(&families, g_variant_builder_end(&record));
    }
    GVariantBuilder record;
    evo_record_begin(&record, fields, population);
    evo_record_add(&record, "lines", evo_records_new(population->lines, evo_line_encode));
    evo_record_add(&record, "designs", g_variant_builder_end(&designs));
    evo_record_add(&record, "families", g_variant_builder_end(&families));
    return g_variant_builder_end(&record);
}

static void read_families(EvoPopulation *population, GVariant *record,
                          const EvoParameters *parameters)
{
    g_autoptr(GPtrArray) families = evo_records_get(record, "families");
    for (guint i = 0; i < families->len; i++) {
        EvoFamily kin = {0};
        EvoSurrogate surrogate = {0};
        evo_record_read(families->pdata[i], family_fields, &kin);
        evo_record_read_floats(families->pdata[i], "surrogate", &surrogate, sizeof surrogate);
        teach(population, kin.key, &surrogate, (double)parameters->model_memory);
        evo_population_family(population, kin.key)->work += kin.work;
    }
}

EvoPopulation *evo_population_decode(GVariant *record, const EvoSearchContext *context)
{
    EvoPopulation *population = evo_population_new();
    g_autoptr(GPtrArray) lines = evo_records_get(record, "lines");
    g_autoptr(GPtrArray) designs = evo_records_get(record, "designs");
    evo_record_read(record, fields, population);
    for (guint i = 0; i < lines->len; i++) {
        EvoSearchLine *line = evo_line_decode(lines->pdata[i], context);
        if (line != NULL) {
            evo_population_add(population, line);
        }
    }
    for (guint i = 0; i < designs->len; i++) {
        EvoDesign design = {0};
        evo_record_read(designs->pdata[i], design_fields, &design);
        g_array_append_val(population->designs, design);
    }
    read_families(population, record, &context->problem->parameters);
    return population;
}

void evo_population_learn(EvoPopulation *population, GVariant *record,
                          const EvoSearchContext *context)
{
    g_autoptr(GPtrArray) lines = evo_records_get(record, "lines");
    for (guint i = 0; i < lines->len; i++) {
        g_autoptr(EvoSearchLine) line = evo_line_decode(lines->pdata[i], context);
        if (line != NULL && mars_rules_check_warrior(&context->problem->rules,
                                                     evo_line_heir(line)->warrior, NULL)) {
            line->variance = INFINITY;
            line->credit = 0;
            evo_population_add(population, g_steal_pointer(&line));
        }
    }
    read_families(population, record, &context->problem->parameters);
}
