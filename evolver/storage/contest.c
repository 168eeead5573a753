#include "evolver/storage/contest.h"

#include "evolver/base/codec.h"
#include "evolver/storage/schema.h"

enum { FIRST_FORMAT = 3 };

void evo_contest_write(EvoDatabase *database, const EvoProblem *problem)
{
    if (!mars_rules_are_for_tournament(&problem->rules) && problem->task == NULL) {
        return;
    }
    g_autoptr(EvoStatement) insert =
        evo_statement_new(database, "INSERT INTO contest VALUES (?, ?)");
    evo_bind_variant(insert, evo_tournament_encode(&problem->rules));
    evo_bind_variant(insert,
                     g_variant_new_bytestring(problem->task != NULL ? problem->task->text : ""));
    evo_statement_step(insert);
}

char *evo_contest_read(EvoDatabase *database, MarsRules *rules)
{
    if (evo_run_format_of(database) < FIRST_FORMAT) {
        return NULL;
    }
    g_autoptr(EvoStatement) query =
        evo_statement_new(database, "SELECT tournament, task FROM contest");
    if (!evo_statement_step(query)) {
        return NULL;
    }
    g_autoptr(GVariant) tournament = evo_column_variant(query, EVO_TOURNAMENT_TYPE);
    g_autoptr(GVariant) task = evo_column_variant(query, "ay");
    evo_tournament_decode(tournament, rules);
    return *g_variant_get_bytestring(task) != '\0' ? g_variant_dup_bytestring(task, NULL) : NULL;
}

void evo_weights_write(EvoDatabase *database, const GArray *weights)
{
    if (weights->len > 0) {
        g_autoptr(EvoStatement) insert = evo_statement_new(
            database, "INSERT INTO weights VALUES ((SELECT max(stage) FROM stages), ?)");
        evo_bind_variant(insert, evo_doubles_encode(weights));
        evo_statement_step(insert);
    }
}

void evo_weights_restore(EvoDatabase *database, int64_t stage, guint opponents, GArray *weights)
{
    if (evo_run_format_of(database) < FIRST_FORMAT) {
        return;
    }
    g_autoptr(EvoStatement) query =
        evo_statement_new(database, "SELECT weights FROM weights WHERE stage = ?");
    evo_bind_int(query, stage);
    if (evo_statement_step(query)) {
        g_autoptr(GVariant) stored = evo_column_variant(query, "ad");
        evo_doubles_decode(stored, weights);
        if (weights->len != opponents) {
            evo_database_damaged(database, "its weights are not those of its hill");
        }
    }
}
