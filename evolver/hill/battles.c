#include "evolver/hill/battles.h"

#include "evolver/base/meter.h"
#include "evolver/base/rng.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"

/* The cache is saved after about this much work a thread, so a crash loses only some seconds. */
static const double CYCLES_PER_SAVE = 1e9;

/* A pairing, or one warrior's melees. */
typedef struct {
    int64_t keys[2]; /* the leader's code and the follower's, or the field's hash and the code */
    EvoEvaluation *evaluation;
} Battle;

static void battle_clear(gpointer battle)
{
    evo_evaluation_free(((Battle *)battle)->evaluation);
}

static MarsWarrior *warrior_of(const EvoChallenge *challenge, const EvoContender *contender)
{
    return contender == &challenge->challenger ? mars_warrior_copy(challenge->warrior)
                                               : evo_ledger_warrior(challenge->hill, contender);
}

/* A pairing is one match. It has an objective of its own and a seed from its two codes, so that
 * its result does not depend on who else is on the hill. */
static void add_pairing(GArray *battles, const EvoChallenge *challenge, const EvoContender *other)
{
    const EvoHillSettings *settings = &challenge->hill->settings;
    const EvoContender *own = &challenge->challenger;
    if (evo_ledger_pair(challenge->hill, own, other, &(EvoTally){0})) {
        return;
    }
    const EvoContender *leader = evo_ledger_leads(own, other) ? own : other;
    const EvoContender *follower = leader == own ? other : own;
    g_autoptr(MarsWarrior) first = warrior_of(challenge, leader);
    g_autoptr(GPtrArray) second = mars_warrior_array_new();
    g_ptr_array_add(second, warrior_of(challenge, follower));
    g_autoptr(EvoObjective) objective =
        evo_objective_new(&settings->rules, second, NULL, evo_pairing_rounds(settings));
    const uint64_t seed = evo_seed_derive((uint64_t)leader->code, (uint64_t)follower->code);
    const Battle battle = {{leader->code, follower->code},
                           evo_evaluation_new(objective, first, seed)};
    g_array_append_val(battles, battle);
}

static int by_hash(gconstpointer left, gconstpointer right)
{
    const uint64_t a = mars_warrior_hash(*(MarsWarrior *const *)left);
    const uint64_t b = mars_warrior_hash(*(MarsWarrior *const *)right);
    return (a > b) - (a < b);
}

static void add_melees(GArray *battles, EvoChallenge *challenge)
{
    const EvoHillSettings *settings = &challenge->hill->settings;
    g_autoptr(GPtrArray) field = mars_warrior_array_new();
    g_ptr_array_add(field, mars_warrior_copy(challenge->warrior));
    for (guint i = 0; i < challenge->members->len; i++) {
        g_ptr_array_add(field, warrior_of(challenge, challenge->members->pdata[i]));
    }
    g_ptr_array_sort(field, by_hash); /* so that nothing depends on their ranks */
    uint64_t hash = 0;
    for (guint i = 0; i < field->len; i++) {
        hash = evo_seed_derive(hash, mars_warrior_hash(field->pdata[i]));
    }
    challenge->field = hash;
    g_autoptr(EvoObjective) objective =
        evo_objective_new(&settings->rules, field, NULL, settings->rounds);
    for (guint i = 0; i < field->len; i++) {
        const int64_t code = (int64_t)mars_warrior_hash(field->pdata[i]);
        if (!evo_ledger_melee(challenge->hill, hash, code, &(EvoTally){0})) {
            const Battle battle = {{(int64_t)hash, code},
                                   evo_evaluation_new(objective, field->pdata[i], hash)};
            g_array_append_val(battles, battle);
        }
    }
}

GArray *evo_battles_missing(EvoChallenge *challenge)
{
    GArray *battles = g_array_new(FALSE, FALSE, sizeof(Battle));
    g_array_set_clear_func(battles, battle_clear);
    if (evo_hill_is_melee(challenge->hill)) {
        add_melees(battles, challenge);
        return battles;
    }
    for (guint i = 0; i < challenge->members->len; i++) {
        add_pairing(battles, challenge, challenge->members->pdata[i]);
    }
    add_pairing(battles, challenge, &challenge->challenger);
    return battles;
}

/* Passes over those that a stop has left unfinished. */
static gboolean save(const EvoHill *hill, const Battle *battles, guint count, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(hill->database);
    for (const Battle *battle = battles; battle < battles + count; battle++) {
        g_autoptr(GArray) tallies = evo_evaluation_tallies(battle->evaluation);
        EvoTally total = {0};
        for (guint i = 0; i < tallies->len; i++) {
            evo_tally_add(&total, &g_array_index(tallies, EvoTally, i));
        }
        if (evo_evaluation_laps(battle->evaluation) >= evo_pairing_rounds(&hill->settings)) {
            evo_ledger_add_result(hill, battle->keys, &total);
        }
    }
    return evo_transaction_commit(transaction, error);
}

gboolean evo_battles_play(const EvoHill *hill, const GArray *battles, guint threads,
                          const atomic_bool *stop, GError **error)
{
    const EvoHillSettings *settings = &hill->settings;
    const Battle *all = (const Battle *)battles->data;
    g_autofree EvoPlanner **planners = g_new(EvoPlanner *, battles->len);
    double rounds = 0;
    for (guint i = 0; i < battles->len; i++) {
        evo_evaluation_request_laps(all[i].evaluation, evo_pairing_rounds(settings));
        planners[i] = evo_evaluation_planner(all[i].evaluation);
        rounds += evo_evaluation_rounds_left(all[i].evaluation);
    }
    evo_meter_expect(rounds);
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&settings->rules, threads);
    const double cycles = (double)evo_pairing_rounds(settings) * settings->rules.max_cycles;
    const guint batch = evo_hill_is_melee(hill)
                            ? 1
                            : executor->threads * (guint)CLAMP(CYCLES_PER_SAVE / cycles, 2, 10000);
    for (guint first = 0; first < battles->len && (stop == NULL || !atomic_load(stop));
         first += batch) {
        const guint count = MIN(batch, battles->len - first);
        evo_executor_run(executor, planners + first, count, stop);
        if (!save(hill, all + first, count, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
