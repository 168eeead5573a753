#include "evolver/hill/melees.h"

#include "evolver/base/meter.h"
#include "evolver/base/rng.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/hill/pairings.h"

struct EvoMeleeField {
    const EvoHill *hill;
    uint64_t hash;
    GPtrArray *warriors; /* in the order of their hashes, so that nothing depends on their ranks */
    EvoTally *tallies;   /* for each; no rounds where it has yet to play */
};

static int by_hash(gconstpointer left, gconstpointer right)
{
    const uint64_t a = mars_warrior_hash(*(MarsWarrior *const *)left);
    const uint64_t b = mars_warrior_hash(*(MarsWarrior *const *)right);
    return (a > b) - (a < b);
}

static int64_t code_at(const EvoMeleeField *field, guint index)
{
    return (int64_t)mars_warrior_hash(field->warriors->pdata[index]);
}

static EvoTally read_tally(const EvoMeleeField *field, guint index)
{
    g_autoptr(EvoStatement) row = evo_statement_new(
        field->hill->database,
        "SELECT wins, ties, losses, points FROM melees WHERE field = %ju AND code = %jd",
        field->hash, code_at(field, index));
    EvoTally tally = {0};
    if (evo_statement_step(row)) {
        tally.wins = (uint64_t)evo_column_int(row);
        tally.ties = (uint64_t)evo_column_int(row);
        tally.losses = (uint64_t)evo_column_int(row);
        tally.points = (uint64_t)evo_column_int(row);
    }
    return tally;
}

EvoMeleeField *evo_melee_field_new(const EvoHill *hill, const GPtrArray *members,
                                   const MarsWarrior *challenger)
{
    EvoMeleeField *field = g_new(EvoMeleeField, 1);
    *field = (EvoMeleeField){hill, 0, mars_warrior_array_new(), g_new(EvoTally, members->len + 1)};
    g_ptr_array_add(field->warriors, mars_warrior_copy(challenger));
    for (guint i = 0; i < members->len; i++) {
        g_ptr_array_add(field->warriors, evo_ledger_warrior(hill, members->pdata[i]));
    }
    g_ptr_array_sort(field->warriors, by_hash);
    for (guint i = 0; i < field->warriors->len; i++) {
        field->hash = evo_seed_derive(field->hash, (uint64_t)code_at(field, i));
    }
    for (guint i = 0; i < field->warriors->len; i++) {
        field->tallies[i] = read_tally(field, i);
    }
    return field;
}

void evo_melee_field_free(EvoMeleeField *field)
{
    g_ptr_array_unref(field->warriors);
    g_free(field->tallies);
    g_free(field);
}

guint evo_melee_field_missing(const EvoMeleeField *field)
{
    guint missing = 0;
    for (guint i = 0; i < field->warriors->len; i++) {
        missing += evo_tally_rounds(&field->tallies[i]) == 0;
    }
    return missing;
}

void evo_melee_field_score(const EvoMeleeField *field, GPtrArray *contenders)
{
    for (guint i = 0; i < field->warriors->len; i++) {
        const int64_t code = code_at(field, i);
        for (guint k = 0; k < contenders->len; k++) {
            EvoContender *contender = contenders->pdata[k];
            contender->tally = contender->code == code ? field->tallies[i] : contender->tally;
        }
    }
}

static gboolean save(const EvoMeleeField *field, guint index, const EvoEvaluation *evaluation,
                     GError **error)
{
    g_autoptr(GArray) tallies = evo_evaluation_tallies(evaluation);
    EvoTally total = {0};
    for (guint i = 0; i < tallies->len; i++) {
        evo_tally_add(&total, &g_array_index(tallies, EvoTally, i));
    }
    EvoDatabase *database = field->hill->database;
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(database);
    evo_database_run(database, "INSERT OR IGNORE INTO melees VALUES (%ju, %jd, %ju, %ju, %ju, %ju)",
                     field->hash, code_at(field, index), total.wins, total.ties, total.losses,
                     total.points);
    return evo_transaction_commit(transaction, error);
}

gboolean evo_melee_field_play(const EvoMeleeField *field, guint threads, const atomic_bool *stop,
                              GError **error)
{
    const EvoHillSettings *settings = &field->hill->settings;
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&settings->rules, threads);
    g_autoptr(EvoObjective) objective =
        evo_objective_new(&settings->rules, field->warriors, NULL, settings->rounds);
    evo_meter_expect((double)evo_melee_field_missing(field) * objective->size * settings->rounds);
    for (guint i = 0; i < field->warriors->len; i++) {
        if (evo_tally_rounds(&field->tallies[i]) > 0) {
            continue;
        }
        g_autoptr(EvoEvaluation) evaluation =
            evo_evaluation_new(objective, field->warriors->pdata[i], field->hash);
        evo_evaluation_request_laps(evaluation, settings->rounds);
        if (!evo_evaluation_run(evaluation, executor, stop)) {
            return evo_pairings_go_on(field->hill, stop, error);
        }
        if (!save(field, i, evaluation, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
