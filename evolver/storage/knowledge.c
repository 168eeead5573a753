#include "evolver/storage/knowledge.h"

#include "evolver/base/record.h"
#include "evolver/search/standing.h"
#include "evolver/storage/schema.h"

enum { FIRST_FORMAT = 4, MOST_DESIGNS = 64 };

void evo_prior_write(EvoDatabase *database, const EvoProblem *problem)
{
    g_autoptr(EvoStatement) insert = evo_statement_new(database, "INSERT INTO prior VALUES (?)");
    evo_bind_variant(insert, g_variant_new_strv((const char *const *)problem->prior->pdata,
                                                problem->prior->len));
    evo_statement_step(insert);
}

void evo_experience_write(EvoDatabase *database, const EvoProblem *problem)
{
    g_autoptr(EvoStatement) insert =
        evo_statement_new(database, "INSERT OR IGNORE INTO experience VALUES (?, ?)");
    for (guint i = 0; i < problem->experience->len; i++) {
        evo_bind_int(insert, i);
        evo_bind_variant(insert, problem->experience->pdata[i]);
        evo_statement_step(insert);
    }
}

void evo_designs_write(EvoDatabase *database, const GArray *designs)
{
    g_autoptr(EvoStatement) clear = evo_statement_new(database, "DELETE FROM designs");
    g_autoptr(EvoStatement) insert =
        evo_statement_new(database, "INSERT INTO designs VALUES (?, ?, ?, ?, ?)");
    evo_statement_step(clear);
    for (guint i = 0; i < MIN(designs->len, MOST_DESIGNS); i++) {
        const EvoDesignStanding *design = &g_array_index(designs, EvoDesignStanding, i);
        evo_bind_variant(insert, evo_individual_encode(design->best));
        evo_bind_real(insert, design->score);
        evo_bind_real(insert, design->standard_error);
        evo_bind_real(insert, design->share);
        evo_bind_int(insert, (int64_t)design->gained);
        evo_statement_step(insert);
    }
}

void evo_knowledge_read(EvoDatabase *database, EvoProblem *problem, GArray *designs)
{
    if (evo_run_format_of(database) < FIRST_FORMAT) {
        return;
    }
    g_autoptr(EvoStatement) prior = evo_statement_new(database, "SELECT recipes FROM prior");
    while (evo_statement_step(prior)) {
        g_autoptr(GVariant) recipes = evo_column_variant(prior, "as");
        for (gsize i = 0; i < g_variant_n_children(recipes); i++) {
            char *recipe = NULL;
            g_variant_get_child(recipes, i, "s", &recipe);
            g_ptr_array_add(problem->prior, recipe);
        }
    }
    g_autoptr(EvoStatement) experience =
        evo_statement_new(database, "SELECT record FROM experience ORDER BY number");
    while (evo_statement_step(experience)) {
        g_ptr_array_add(problem->experience, evo_column_variant(experience, EVO_RECORD_TYPE));
    }
    g_autoptr(EvoStatement) query = evo_statement_new(
        database, "SELECT best, score, standard_error, share, gained FROM designs ORDER BY rowid");
    while (evo_statement_step(query)) {
        g_autoptr(GVariant) best = evo_column_variant(query, EVO_INDIVIDUAL_TYPE);
        EvoDesignStanding design = {.best = evo_individual_decode(best, &problem->rules)};
        design.score = evo_column_real(query);
        design.standard_error = evo_column_real(query);
        design.share = evo_column_real(query);
        design.gained = (uint64_t)evo_column_int(query);
        g_array_append_val(designs, design);
    }
}
