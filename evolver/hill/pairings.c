#include "evolver/hill/pairings.h"

#include <gio/gio.h>

#include "evolver/base/pool.h"
#include "evolver/base/rng.h"
#include "mars/battle.h"

/* The most that one save of the cache covers: some seconds of work, which a crash would lose. */
static const double CYCLES_PER_SAVE = 1e9;

typedef struct {
    int64_t codes[2]; /* the leader first */
    MarsWarrior *warriors[2];
    EvoTally tally; /* the leader's; no rounds until it is played */
} Pairing;

typedef struct {
    const EvoHill *hill;
    const atomic_bool *stop;
    GPtrArray *simulators; /* one for each thread */
    Pairing *pairings;
} Session;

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
        if (evo_ledger_pair(hill->database, challenger, other, &pairing.tally)) {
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
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                "the challenge was interrupted, and %s is as it was before it; send it again to "
                "go on from the battles already fought",
                hill->directory);
    return FALSE;
}

static void play_pairing(guint index, guint thread, gpointer data)
{
    const Session *session = data;
    if (!evo_pairings_go_on(session->hill, session->stop, NULL)) {
        return;
    }
    Pairing *pairing = &session->pairings[index];
    const MarsRules *rules = &session->hill->settings.rules;
    g_autoptr(MarsProgram) leader = mars_program_new(rules, pairing->warriors[0]);
    g_autoptr(MarsProgram) follower = mars_program_new(rules, pairing->warriors[1]);
    const MarsProgram *const programs[] = {leader, follower};
    EvoRng rng = evo_rng_new((uint64_t)pairing->codes[0], (uint64_t)pairing->codes[1]);
    const MarsBattlePlan plan = {.rounds = evo_pairing_rounds(&session->hill->settings),
                                 .seed = 1 + evo_rng_below(&rng, MARS_MAX_SEED / 2),
                                 .permute = session->hill->settings.rounds == 0};
    MarsBattleResult result;
    mars_battle_run(session->simulators->pdata[thread], programs, 2, &plan, &result);
    for (guint survivors = 0; survivors <= 2; survivors++) {
        evo_tally_count(&pairing->tally, 2, survivors, result.results[0][survivors]);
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
    g_autoptr(EvoPool) pool = evo_pool_new(threads);
    g_autoptr(GPtrArray) simulators =
        g_ptr_array_new_with_free_func((GDestroyNotify)mars_simulator_free);
    while (simulators->len < evo_pool_size(pool)) {
        g_ptr_array_add(simulators, mars_simulator_new(&settings->rules));
    }
    Session session = {hill, stop, simulators, NULL};
    const double cycles = (double)evo_pairing_rounds(settings) * settings->rules.max_cycles;
    const guint batch = evo_pool_size(pool) * (guint)CLAMP(CYCLES_PER_SAVE / cycles, 2, 10000);
    for (guint first = 0; first < pairings->len; first += batch) {
        const guint count = MIN(batch, pairings->len - first);
        session.pairings = &g_array_index(pairings, Pairing, first);
        evo_pool_run(pool, count, play_pairing, &session);
        if (!save(hill->database, session.pairings, count, error) ||
            !evo_pairings_go_on(hill, stop, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
