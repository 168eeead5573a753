#include "evolver/synthesis/chain.h"

#include <math.h>
#include <string.h>

/* Making a child and setting up a case take about as long as so many turns. */
enum { CHILD_TURNS = 150, CASE_TURNS = 60, CELLS_CLEARED_PER_TURN = 16 };

/* A correct child may take so many times its parent's cycles on a case, and a few more. */
enum { MOST_SLOWDOWN = 2, SPARE_CYCLES = 20 };

/* Each instruction adds this to the error, so that code which does nothing cannot pile up. */
static const double LENGTH_PENALTY = 0.004;

/* A child whose errors so far exceed its parent's by this much is unlikely to make up for them. */
static const double HOPELESS_ERRORS = 0.4;

/* A case of the suite, with what the parent and the child did there. */
typedef struct {
    const EvoCase *each;
    EvoAttempt parent;
    EvoAttempt child;
    uint32_t failures; /* of correct parents' children */
} Test;

typedef struct {
    EvoChain *chain;
    const EvoTask *task;
    MarsSimulator *simulator;
    GArray *suite;       /* Test; those that many children fail for few cycles move to the front */
    MarsWarrior *parent; /* these three have room for the rules' length */
    MarsWarrior *child;
    MarsWarrior *best;
    double energy; /* the parent's */
    double best_energy;
    gboolean is_correct; /* the parent solves the suite */
    uint32_t steps;
} Walk;

uint32_t evo_cases_of_each_kind(const EvoTask *task, uint64_t cases)
{
    guint random_kinds = 0;
    for (guint i = 0; i < task->kinds->len; i++) {
        random_kinds += evo_task_kind(task, i)->is_random;
    }
    return random_kinds > 0 ? (uint32_t)((cases + random_kinds - 1) / random_kinds) : 1;
}

static Test *test_at(const Walk *walk, guint index)
{
    return &g_array_index(walk->suite, Test, index);
}

static void copy_code(MarsWarrior *to, const MarsWarrior *from)
{
    memcpy(to->code, from->code, from->length * sizeof *to->code);
    to->length = from->length;
    to->start = from->start;
}

static MarsWarrior *roomy_copy(const MarsWarrior *program, const MarsRules *rules)
{
    MarsWarrior *copy = mars_warrior_new(NULL, 0, 0);
    copy->code = g_renew(MarsInstruction, copy->code, rules->max_length);
    copy_code(copy, program);
    return copy;
}

static EvoAttempt attempt(const Walk *walk, const EvoCase *each, const MarsProgram *program,
                          uint32_t limit)
{
    const MarsRules *rules = &walk->task->rules;
    const EvoAttempt result =
        evo_case_attempt(each, walk->simulator, program, MIN(limit, rules->max_cycles));
    const uint32_t turns = result.cycles + CASE_TURNS + rules->core_size / CELLS_CLEARED_PER_TURN;
    walk->chain->attempts++;
    walk->chain->turns -= turns;
    return result;
}

/* Makes the child, which has tried the whole suite, the parent. */
static void adopt_child(Walk *walk)
{
    double errors = 0;
    double cycles = 0;
    for (guint i = 0; i < walk->suite->len; i++) {
        Test *test = test_at(walk, i);
        test->parent = test->child;
        errors += test->parent.error;
        cycles += test->parent.cycles;
    }
    copy_code(walk->parent, walk->child);
    const double length = walk->parent->length;
    const gboolean was_correct = walk->is_correct;
    walk->is_correct = errors == 0;
    walk->energy = walk->is_correct
                       ? log(evo_cost_of(walk->task->cost, length, cycles / walk->suite->len))
                       : errors / walk->suite->len + LENGTH_PENALTY * length;
    if (walk->energy < walk->best_energy || walk->is_correct != was_correct) {
        walk->best_energy = walk->energy;
        copy_code(walk->best, walk->parent);
    }
}

/* Whether the child's error exceeds its parent's by no more than `allowance`. */
static gboolean errs_little(const Walk *walk, const MarsProgram *program, double allowance)
{
    const double growth = (double)walk->child->length - walk->parent->length;
    const double allowed = (allowance - LENGTH_PENALTY * growth) * walk->suite->len;
    double excess = 0;
    for (guint i = 0; i < walk->suite->len; i++) {
        Test *test = test_at(walk, i);
        test->child = attempt(walk, test->each, program, G_MAXUINT32);
        excess += test->child.error - test->parent.error;
        if (excess > MAX(allowed, 0) + HOPELESS_ERRORS) {
            return FALSE;
        }
    }
    return excess <= allowed;
}

static double failures_per_turn(const Test *test)
{
    return (test->failures + 1.0) / (test->parent.cycles + CASE_TURNS);
}

static void note_failure(const Walk *walk, guint index)
{
    Test failed = *test_at(walk, index);
    failed.failures++;
    for (; index > 0 && failures_per_turn(test_at(walk, index - 1)) < failures_per_turn(&failed);
         index--) {
        *test_at(walk, index) = *test_at(walk, index - 1);
    }
    *test_at(walk, index) = failed;
}

static gint shorter_test_first(gconstpointer a, gconstpointer b)
{
    const uint32_t one = ((const Test *)a)->parent.cycles;
    const uint32_t other = ((const Test *)b)->parent.cycles;
    return (one > other) - (one < other);
}

/* Whether the child is correct too, and its energy exceeds its parent's by no more than that. */
static gboolean costs_little(const Walk *walk, const MarsProgram *program, double allowance)
{
    double cycles = 0;
    for (guint i = 0; i < walk->suite->len; i++) {
        Test *test = test_at(walk, i);
        test->child =
            attempt(walk, test->each, program, MOST_SLOWDOWN * test->parent.cycles + SPARE_CYCLES);
        if (!test->child.is_solved) {
            note_failure(walk, i);
            return FALSE;
        }
        cycles += test->child.cycles;
    }
    const double cost =
        evo_cost_of(walk->task->cost, walk->child->length, cycles / walk->suite->len);
    return log(cost) <= walk->energy + allowance;
}

static void step(Walk *walk)
{
    EvoChain *chain = walk->chain;
    copy_code(walk->child, walk->parent);
    evo_editor_mutate(chain->setting->editor, walk->child, &chain->rng);
    chain->turns -= CHILD_TURNS;
    if (mars_warrior_same_code(walk->child, walk->parent)) {
        return;
    }
    chain->children++;
    /* The Metropolis rule, with the threshold drawn first so that the tests can stop early. */
    const double temperature =
        chain->temperature *
        (walk->is_correct ? chain->setting->context->problem->parameters.cost_temperature : 1);
    const double allowance = -temperature * log(evo_rng_unit(&chain->rng));
    g_autoptr(MarsProgram) program = mars_program_new(&walk->task->rules, walk->child);
    if ((walk->is_correct ? costs_little : errs_little)(walk, program, allowance)) {
        adopt_child(walk);
        walk->steps++;
    }
}

static GPtrArray *draw_cases(EvoChain *chain)
{
    const EvoProblem *problem = chain->setting->context->problem;
    const GArray *counterexamples = chain->setting->counterexamples;
    GPtrArray *cases =
        evo_cases_new(problem->task, evo_rng_next64(&chain->rng),
                      evo_cases_of_each_kind(problem->task, problem->parameters.suite_cases));
    for (guint i = 0; i < counterexamples->len; i++) {
        const EvoCaseName *name = &g_array_index(counterexamples, EvoCaseName, i);
        g_ptr_array_add(
            cases, evo_case_new(problem->task, name->kind % problem->task->kinds->len, name->seed));
    }
    return cases;
}

/* Whether a program solves about `cases` new ones. The first that it fails is noted. */
static gboolean survives(const Walk *walk, const MarsWarrior *candidate, uint64_t cases)
{
    g_autoptr(MarsProgram) program = mars_program_new(&walk->task->rules, candidate);
    const uint32_t laps = evo_cases_of_each_kind(walk->task, cases);
    for (uint32_t lap = 0; lap < laps; lap++) {
        for (guint kind = 0; kind < walk->task->kinds->len; kind++) {
            if (!evo_task_kind(walk->task, kind)->is_random) {
                continue;
            }
            const EvoCaseName name = {kind, evo_rng_next64(&walk->chain->rng)};
            g_autoptr(EvoCase) each = evo_case_new(walk->task, kind, name.seed);
            if (!attempt(walk, each, program, G_MAXUINT32).is_solved) {
                g_array_append_val(walk->chain->failures, name);
                return FALSE;
            }
        }
    }
    return TRUE;
}

static GPtrArray *extended(const Walk *walk, const MarsWarrior *program, const EvoMeasure *measure)
{
    const EvoChain *chain = walk->chain;
    if (mars_warrior_same_code(program, evo_ancestry_heir(chain->ancestry)->warrior)) {
        return evo_ancestry_rate(chain->ancestry, 100.0 * measure->solved / measure->cases);
    }
    g_autoptr(MarsWarrior) code = mars_warrior_new(program->code, program->length, program->start);
    g_autoptr(EvoIndividual) heir = evo_individual_new(code);
    evo_names_merge(&heir->credits, evo_ancestry_heir(chain->ancestry)->credits);
    evo_names_add(&heir->changes, "edits");
    heir->generation = chain->setting->context->generation;
    heir->steps = walk->steps;
    heir->estimate = 100.0 * measure->solved / measure->cases;
    return evo_ancestry_extend(chain->ancestry, heir);
}

/* Offers the generation's best program, and moves the chain to where the walk ended. A chain that
 * was correct does not move to a program that only seemed so on the suite. */
static void conclude(const Walk *walk, gboolean began_correct)
{
    EvoChain *chain = walk->chain;
    const EvoChainSetting *setting = chain->setting;
    const EvoParameters *parameters = &setting->context->problem->parameters;
    chain->measure = evo_measure_on(walk->task, setting->yardstick, walk->best, NULL);
    if (evo_measure_is_better(&chain->measure, &setting->to_beat) &&
        (chain->measure.error > 0 || survives(walk, walk->best, parameters->proof_cases))) {
        chain->best = extended(walk, walk->best, &chain->measure);
    }
    const gboolean is_sound =
        !walk->is_correct || survives(walk, walk->parent, parameters->yardstick_cases);
    if (is_sound || !began_correct) {
        G_GNUC_UNUSED g_autoptr(GPtrArray) earlier = chain->ancestry;
        chain->ancestry = extended(walk, walk->parent, &chain->measure);
    }
}

static void run(EvoPlanner *planner, G_GNUC_UNUSED EvoBatch *batch)
{
    EvoChain *chain = (EvoChain *)planner;
    const EvoTask *task = chain->setting->context->problem->task;
    const MarsWarrior *start = evo_ancestry_heir(chain->ancestry)->warrior;
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&task->rules);
    g_autoptr(GPtrArray) cases = draw_cases(chain);
    g_autoptr(GArray) suite = g_array_new(FALSE, FALSE, sizeof(Test));
    g_autoptr(MarsWarrior) parent = roomy_copy(start, &task->rules);
    g_autoptr(MarsWarrior) child = roomy_copy(start, &task->rules);
    g_autoptr(MarsWarrior) best = roomy_copy(start, &task->rules);
    g_autoptr(MarsProgram) program = mars_program_new(&task->rules, start);
    Walk walk = {chain, task, simulator, suite, parent, child, best, .best_energy = INFINITY};
    for (guint i = 0; i < cases->len; i++) {
        const Test test = {cases->pdata[i],
                           .child = attempt(&walk, cases->pdata[i], program, G_MAXUINT32)};
        g_array_append_val(suite, test);
    }
    adopt_child(&walk);
    const gboolean began_correct = walk.is_correct;
    if (began_correct) {
        g_array_sort(suite, shorter_test_first);
    }
    while (chain->turns > 0) {
        step(&walk);
    }
    conclude(&walk, began_correct);
}

EvoChain *evo_chain_new(const EvoChainSetting *setting, GPtrArray *ancestry, double temperature,
                        double turns, EvoRng *rng)
{
    const EvoChain chain = {
        .planner = {run, NULL, turns},
        .setting = setting,
        .rng = evo_rng_new(evo_rng_next64(rng), 0),
        .temperature = temperature,
        .turns = turns,
        .ancestry = g_ptr_array_ref(ancestry),
        .failures = g_array_new(FALSE, FALSE, sizeof(EvoCaseName)),
    };
    return g_memdup2(&chain, sizeof chain);
}

void evo_chain_free(EvoChain *chain)
{
    g_ptr_array_unref(chain->ancestry);
    g_clear_pointer(&chain->best, g_ptr_array_unref);
    g_array_unref(chain->failures);
    g_free(chain);
}
