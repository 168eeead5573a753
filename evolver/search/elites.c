#include "evolver/search/elites.h"

#include "evolver/base/record.h"

typedef struct {
    uint32_t least;
    const char *label;
} Band;

static const Band columns[EVO_ELITE_COLUMNS] = {{0, "1"},      {2, "2-7"},     {8, "8-31"},
                                                {32, "32-63"}, {64, "64-511"}, {512, "512+"}};
static const Band rows[EVO_ELITE_ROWS] = {
    {0, "under 20%"}, {20, "20-49%"}, {50, "50-74%"}, {75, "75-89%"}, {90, "90%+"}};

const char *evo_elite_column_label(guint column)
{
    return columns[column].label;
}

const char *evo_elite_row_label(guint row)
{
    return rows[row].label;
}

static guint band_of(const Band *bands, guint count, uint64_t value)
{
    guint band = 0;
    while (band + 1 < count && value >= bands[band + 1].least) {
        band++;
    }
    return band;
}

uint32_t evo_niche_of(const MarsRules *rules, const EvoProfile *profile)
{
    const uint64_t percent = UINT64_C(100) * profile->written / rules->core_size;
    return band_of(rows, EVO_ELITE_ROWS, percent) * EVO_ELITE_COLUMNS +
           band_of(columns, EVO_ELITE_COLUMNS, profile->processes);
}

static void free_elite(gpointer data)
{
    EvoElite *elite = data;
    g_ptr_array_unref(elite->ancestry);
    g_free(elite);
}

GPtrArray *evo_elites_new(void)
{
    return g_ptr_array_new_with_free_func(free_elite);
}

static const EvoIndividual *heir_at(const GPtrArray *elites, guint index)
{
    return evo_ancestry_heir(((const EvoElite *)elites->pdata[index])->ancestry);
}

static EvoElite *new_elite(guint column, guint row, GPtrArray *ancestry)
{
    const EvoElite elite = {column % EVO_ELITE_COLUMNS, row % EVO_ELITE_ROWS, ancestry};
    return g_memdup2(&elite, sizeof elite);
}

void evo_elites_offer(GPtrArray *elites, uint32_t niche, const GPtrArray *ancestry, double score)
{
    const guint column = niche % EVO_ELITE_COLUMNS;
    const guint row = niche / EVO_ELITE_COLUMNS;
    for (guint i = 0; i < elites->len; i++) {
        const EvoElite *holder = elites->pdata[i];
        if (holder->column != column || holder->row != row) {
            continue;
        }
        const EvoIndividual *heir = heir_at(elites, i);
        if (score == heir->estimate ||
            (score < heir->estimate &&
             !mars_warrior_same_code(heir->warrior, evo_ancestry_heir(ancestry)->warrior))) {
            return;
        }
        g_ptr_array_remove_index(elites, i);
        break;
    }
    guint rank = 0;
    while (rank < elites->len && heir_at(elites, rank)->estimate >= score) {
        rank++;
    }
    g_ptr_array_insert(elites, (gint)rank,
                       new_elite(column, row, evo_ancestry_rate(ancestry, score)));
}

static const EvoField fields[] = {EVO_FIELD(EvoElite, column), EVO_FIELD(EvoElite, row), {0}};

static GVariant *encode_elite(gconstpointer item)
{
    const EvoElite *elite = item;
    GVariantBuilder record;
    evo_record_begin(&record, fields, elite);
    evo_record_add(&record, "ancestry", evo_ancestry_encode(elite->ancestry));
    return g_variant_builder_end(&record);
}

GVariant *evo_elites_encode(const GPtrArray *elites)
{
    return evo_records_new(elites, encode_elite);
}

void evo_elites_decode(GPtrArray *elites, const GPtrArray *records, const MarsRules *rules)
{
    for (guint i = 0; i < records->len; i++) {
        EvoElite elite = {.ancestry = evo_ancestry_read(records->pdata[i], rules)};
        evo_record_read(records->pdata[i], fields, &elite);
        if (elite.ancestry != NULL) {
            g_ptr_array_add(elites, new_elite(elite.column, elite.row, elite.ancestry));
        }
    }
}
