#include <inttypes.h>
#include <stdio.h>

#include "evolver/analysis/class.h"
#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/rank.h"
#include "evolver/cli/reading.h"
#include "evolver/collection/finding.h"
#include "evolver/collection/weights.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/ranking/nash.h"

/* A longer table is cut down, unless --all is given. */
enum { MOST_ROWS = 100 };

/* The solver takes about the cube of the members. */
enum { MOST_NASH_MEMBERS = 2000, MOST_DEFAULT_NASH_ROUNDS = 200 };

static const EvoUsage USAGE = {
    "--hill PATH [FILE...]", 0, G_MAXUINT,
    "Ranks a collection by round robin, with the places that the files would take in it.\n"
    "With --top it first chooses the strongest. The collection is left as it is.",
    "redbreed rank --rules nano --hill nano-hill champion.red"};

typedef struct {
    EvoFieldOptions field;
    EvoTopChoice choice;
    char *nash;
    gboolean recursive;
    gboolean no_cache;
} RankOptions;

static gboolean parse(RankOptions *options, char **argv, GError **error)
{
    const EvoOption table[] = {
        {"hill", 0, "PATH", "The collection: a file, folder or archive; may be repeated",
         .texts = &options->field.hills},
        {"top", 0, "N", "Find the strongest N, without near copies, and rank only those",
         .count = &options->choice.count, .least = 1, .most = EVO_MAX_FIELD},
        {"to", 0, "DIR", "Write them to this new or empty folder", .text = &options->choice.to},
        {"holdout-to", 0, "DIR",
         "Write a third of them here instead, alike in strength and classes",
         .text = &options->choice.holdout_to},
        {"recursive", 0, NULL, "Give strong opponents more weight, as Koenigstuhl does",
         .on = &options->recursive},
        {"nash", 0, "FILE", "Write the collection's Nash mixture as a file for --weights",
         .text = &options->nash},
        {"no-cache", 0, NULL, "Neither read nor keep results in the cache",
         .on = &options->no_cache},
        {"rounds", 'r', "N", "Rounds for every pair (default: most where the order is in doubt)",
         .count = &options->field.rounds, .least = 1, .most = EVO_MAX_PAIR_ROUNDS},
        {0},
    };
    return evo_field_options_parse(&options->field, argv, &USAGE, table, EVO_MAX_PAIR_ROUNDS,
                                   error);
}

/* The members, and then the warriors of `files`. */
static GPtrArray *load_field(const RankOptions *options, char **files, EvoExecutor *executor,
                             guint *members, GError **error)
{
    const EvoFieldOptions *common = &options->field;
    g_autoptr(GPtrArray) newcomers =
        evo_read_warriors(files, &common->rules, "warriors", common->skip_bad, error);
    if (newcomers == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) field =
        options->choice.count > 0
            ? evo_top_choice_make(&options->choice, common, executor, error)
            : evo_read_warriors(common->hills, &common->rules, "hill", common->skip_bad, error);
    if (field == NULL) {
        return NULL;
    }
    *members = field->len;
    g_ptr_array_extend_and_steal(field, g_steal_pointer(&newcomers));
    if (field->len > EVO_MAX_FIELD) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "there are %u warriors, and a round robin can hold %d; choose the best with --top",
                 field->len, EVO_MAX_FIELD);
        return NULL;
    }
    return g_steal_pointer(&field);
}

/* A mixture rests on single pairs, so all of them play equally many rounds. */
static gboolean plan_nash(EvoFieldOptions *plan, guint members, GError **error)
{
    if (plan->rules.warriors > 2) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--nash is for duels, and these rules are a melee of %u; leave it out",
                        plan->rules.warriors);
    }
    if (members > MOST_NASH_MEMBERS) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "there are %u members, and --nash takes %d; choose the best first", members,
                        MOST_NASH_MEMBERS);
    }
    if (plan->rounds == 0) {
        plan->rounds = MIN(evo_default_laps(&plan->rules), MOST_DEFAULT_NASH_ROUNDS);
    }
    return evo_nash_check_solver(error);
}

static gboolean write_nash(const char *path, const EvoRanking *ranking, GError **error)
{
    g_autofree double *shares =
        evo_nash_mixture(ranking->round_robin->pairs, ranking->members, error);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    guint weighed = 0;
    for (guint i = 0; shares != NULL && i < ranking->members; i++) {
        g_ptr_array_add(members, ranking->field->pdata[i]);
        weighed += shares[i] > 0;
    }
    g_autofree char *text = shares != NULL ? evo_weights_text(members, shares, error) : NULL;
    if (text == NULL || !evo_write_output(path, text, error)) {
        return FALSE;
    }
    fprintf(stderr, "The Nash mixture holds %u of the %u members.\n", weighed, ranking->members);
    return TRUE;
}

static gboolean rank(const RankOptions *options, EvoExecutor *executor, const GPtrArray *field,
                     guint members, GError **error)
{
    const EvoFieldOptions *plan = &options->field;
    g_autoptr(EvoPairCache) cache = options->no_cache ? NULL : evo_pair_cache_open();
    const EvoPairSource source = {executor, cache, plan->seed, plan->match_rounds};
    g_autoptr(EvoRoundRobin) round_robin =
        evo_round_robin_new(&plan->rules, field, members, &source);
    g_autoptr(GArray) classes = evo_classes_of(&plan->rules, field);
    const EvoScoring scoring = options->recursive ? EVO_SCORING_RECURSIVE : EVO_SCORING_FLAT;
    EvoRankEffort effort = evo_rank_full_effort(&plan->rules, members, field->len - members);
    effort.rounds = plan->rounds;
    evo_rank_play(round_robin, scoring, &effort);
    evo_progress_clear();
    g_autoptr(EvoLeaderboard) leaderboard = evo_leaderboard_new(round_robin, scoring);
    const EvoRanking ranking = {round_robin, field, classes, members, scoring, leaderboard};

    fprintf(stderr, "Played %" PRIu64 " new rounds.\n", round_robin->pairs->played);
    evo_warn_of_cache(cache);
    if (options->field.json) {
        evo_ranking_print_json(&ranking);
    } else {
        evo_ranking_print_table(&ranking, options->field.all ? G_MAXUINT : MOST_ROWS);
    }
    return evo_top_choice_write(&options->choice, &ranking, error) &&
           (options->nash == NULL || write_nash(options->nash, &ranking, error));
}

gboolean evo_cmd_rank(char **argv, GError **error)
{
    g_autoptr(GPtrArray) chosen = evo_finding_array_new();
    RankOptions options = {.choice.findings = chosen};
    EvoFieldOptions *plan = &options.field;
    if (!parse(&options, argv, error) ||
        !evo_check_output(options.nash, EVO_OUTPUT_WEIGHTS, error) ||
        !evo_top_choice_check(&options.choice, error) ||
        !evo_field_options_settle(plan, argv + 1, error)) {
        return FALSE;
    }
    /* What can be refused now should not wait for the choice. */
    if (options.nash != NULL && !plan_nash(plan, options.choice.count, error)) {
        return FALSE;
    }
    g_autoptr(EvoExecutor) executor = evo_gpu_executor_new(&plan->rules, plan->threads, &plan->gpu);
    evo_progress_begin();
    guint members = 0;
    g_autoptr(GPtrArray) field = load_field(&options, argv + 1, executor, &members, error);
    return field != NULL && (options.nash == NULL || plan_nash(plan, members, error)) &&
           rank(&options, executor, field, members, error);
}
