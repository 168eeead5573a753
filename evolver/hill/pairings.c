#include "evolver/hill/pairings.h"

#include <gio/gio.h>

#include "evolver/base/meter.h"
#include "evolver/base/rng.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"

/* The cache is saved after about this much work a thread, so a crash loses only some seconds. */
static const double CYCLES_PER_SAVE = 1e9;

typedef struct {
    int64_t codes[2]; /* the leader first */
    MarsWarrior *warriors[2];
    EvoTally tally; /* the leader's; no rounds until it is played */
} Pairing;

uint32_t evo_pairing_rounds(const EvoHillSettings *settings)
{
    return settings->rounds > 0 ? settings->rounds : 2 * mars_rules_positions(&settings->rules);
}

static void pairing_clear(gpointer data)
{
    const Pairing *pairing = data;
    mars_warrior_unref(pairing->warriors[0]);
    mars_warrior_unref(pairing->warriors[1]);
}

GArray *evo_pairings_missing(const EvoHill *hill, const EvoContender *challenger,
                             const MarsWarrior *warrior, const GPtrArray *members)
{
    GArray *pairings = g_array_new(FALSE, FALSE, sizeof(Pairing));
    g_array_set_clear_func(pairings, pairing_clear);
    for (guint i = 0; i <= members->len; i++) {
        const EvoContender *other = i < members->len ? members->pdata[i] : challenger;
        Pairing pairing = {0};
        if (evo_ledger_pair(hill, challenger, other, &pairing.tally)) {
            continue;
        }
        const guint own = evo_ledger_leads(challenger, other) ? 0 : 1;
        pairing.codes[own] = challenger->code;
        pairing.codes[1 - own] = other->code;
        pairing.warriors[own] = mars_warrior_copy(warrior);
        pairing.warriors[1 - own] =
            other == challenger ? mars_warrior_copy(warrior) : evo_ledger_warrior(hill, other);
        g_array_append_val(pairings, pairing);
    }
    return pairings;
}

gboolean evo_pairings_go_on(const EvoHill *hill, const atomic_bool *stop, GError **error)
{
    if (stop == NULL || !atomic_load(stop)) {
        return TRUE;
    }
    if (evo_database_is_copy(hill->database)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "the trial was interrupted");
        return FALSE;
    }
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                "the challenge was interrupted, and %s is as it was before it; send it again to "
                "go on from the battles already fought",
                hill->directory);
    return FALSE;
}

/* A pairing is one match. It has an objective of its own and a seed from its two codes, so that
 * its result does not depend on who else is on the hill. */
static EvoEvaluation *evaluation_of(const Pairing *pairing, const EvoHillSettings *settings)
{
    const uint32_t rounds = evo_pairing_rounds(settings);
    g_autoptr(GPtrArray) follower = g_ptr_array_new();
    g_ptr_array_add(follower, pairing->warriors[1]);
    g_autoptr(EvoObjective) objective = evo_objective_new(&settings->rules, follower, NULL, rounds);
    EvoEvaluation *evaluation = evo_evaluation_new(
        objective, pairing->warriors[0],
        evo_seed_derive((uint64_t)pairing->codes[0], (uint64_t)pairing->codes[1]));
    evo_evaluation_request_laps(evaluation, rounds);
    return evaluation;
}

/* After a stop, the unfinished ones are left without rounds. */
static void play(const EvoHillSettings *settings, Pairing *pairings, guint count,
                 EvoExecutor *executor, const atomic_bool *stop)
{
    g_autoptr(GPtrArray) evaluations =
        g_ptr_array_new_with_free_func((GDestroyNotify)evo_evaluation_free);
    g_autofree EvoPlanner **planners = g_new(EvoPlanner *, count);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(evaluations, evaluation_of(&pairings[i], settings));
        planners[i] = evo_evaluation_planner(evaluations->pdata[i]);
    }
    evo_executor_run(executor, planners, count, stop);
    for (guint i = 0; i < count; i++) {
        if (evo_evaluation_laps(evaluations->pdata[i]) == evo_pairing_rounds(settings)) {
            g_autoptr(GArray) tallies = evo_evaluation_tallies(evaluations->pdata[i]);
            pairings[i].tally = g_array_index(tallies, EvoTally, 0);
        }
    }
}

static gboolean save(EvoDatabase *database, const Pairing *pairings, guint count, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(database);
    for (const Pairing *pairing = pairings; pairing < pairings + count; pairing++) {
        if (evo_tally_rounds(&pairing->tally) > 0) {
            evo_ledger_add_pair(database, pairing->codes[0], pairing->codes[1], &pairing->tally);
        }
    }
    return evo_transaction_commit(transaction, error);
}

gboolean evo_pairings_play(const EvoHill *hill, GArray *pairings, guint threads,
                           const atomic_bool *stop, GError **error)
{
    const EvoHillSettings *settings = &hill->settings;
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&settings->rules, threads);
    const double cycles = (double)evo_pairing_rounds(settings) * settings->rules.max_cycles;
    const guint batch = executor->threads * (guint)CLAMP(CYCLES_PER_SAVE / cycles, 2, 10000);
    evo_meter_expect((double)pairings->len * evo_pairing_rounds(settings));
    for (guint first = 0; first < pairings->len; first += batch) {
        const guint count = MIN(batch, pairings->len - first);
        Pairing *next = &g_array_index(pairings, Pairing, first);
        play(settings, next, count, executor, stop);
        if (!save(hill->database, next, count, error) || !evo_pairings_go_on(hill, stop, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
