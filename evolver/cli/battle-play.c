#include "evolver/cli/battle.h"

#include "evolver/cli/progress.h"
#include "evolver/run/machine.h"

/* A thread is worth starting for rounds that may take so many cycles, which is some milliseconds.
 */
static const double CYCLES_PER_THREAD = 1e6;

typedef struct {
    const MarsRules *rules;
    const MarsProgram *const *programs;
    const MarsBattlePlan *plan;
    guint parts;
    guint number;
    GThread *thread;
    MarsBattleResult result;
} Part;

static gpointer play_part(gpointer data)
{
    Part *part = data;
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(part->rules);
    mars_battle_set_counter(simulator, evo_meter_count);
    mars_battle_run_part(simulator, part->programs, part->rules->warriors, part->plan, part->number,
                         part->parts, &part->result);
    return NULL;
}

static guint count_parts(const Part *battle, guint threads)
{
    const MarsRules *rules = battle->rules;
    /* A duel plays each placement only once. */
    const uint32_t rounds = rules->warriors == 2
                                ? MIN(battle->plan->rounds, 2 * mars_rules_positions(rules))
                                : battle->plan->rounds;
    const double useful = MIN((double)rounds * rules->max_cycles / CYCLES_PER_THREAD, rounds);
    if (useful < 2 || !mars_battle_is_divisible(battle->programs, rules->warriors)) {
        return 1;
    }
    const guint available = evo_machine_threads(threads, 1);
    return (guint)MIN(useful, available);
}

static void add_result(MarsBattleResult *sum, const MarsBattleResult *part, guint warriors)
{
    for (guint i = 0; i < warriors; i++) {
        for (guint survivors = 0; survivors <= warriors; survivors++) {
            sum->results[i][survivors] += part->results[i][survivors];
        }
    }
    sum->turns += part->turns;
}

void evo_battle_play(const MarsRules *rules, const GPtrArray *warriors, const MarsBattlePlan *plan,
                     guint threads, MarsBattleResult *result)
{
    g_autoptr(GPtrArray) programs =
        g_ptr_array_new_with_free_func((GDestroyNotify)mars_program_free);
    for (guint i = 0; i < warriors->len; i++) {
        g_ptr_array_add(programs, mars_program_new(rules, warriors->pdata[i]));
    }
    Part battle = {
        .rules = rules, .programs = (const MarsProgram *const *)programs->pdata, .plan = plan};
    battle.parts = count_parts(&battle, threads);
    /* Scripts that were written for pMARS may read standard error too, so a log gets no lines. */
    if (evo_terminal_is_live()) {
        evo_progress_begin();
        evo_meter_expect(plan->rounds);
    }
    g_autofree Part *parts = g_new(Part, battle.parts);
    for (guint i = 0; i < battle.parts; i++) {
        parts[i] = battle;
        parts[i].number = i;
        parts[i].thread = i > 0 ? g_thread_try_new(NULL, play_part, &parts[i], NULL) : NULL;
    }
    *result = (MarsBattleResult){0};
    /* This thread plays the first part, and any for which the system refused another. */
    for (guint i = 0; i < battle.parts; i++) {
        if (parts[i].thread != NULL) {
            g_thread_join(parts[i].thread);
        } else {
            play_part(&parts[i]);
        }
        add_result(result, &parts[i].result, warriors->len);
    }
    evo_progress_clear();
}
