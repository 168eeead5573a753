#include "evolver/analysis/activity.h"

#include "evolver/analysis/solo.h"

enum {
    WATCHED_CORE_LENGTHS = 2,
    MOST_WATCHED_CYCLES = 60000,
    BAITS = 9,
    WIDEST_WIPE_STEP = 3, /* a clear's MOVs may share one pointer */
    IMP_MOVES = 6,        /* that an instruction must have made to count as an imp */
    /* A line is replicated if it runs in this many places, or in a few that are copies made by
     * copies of copies. A boot, even of several stones, does neither. */
    MANY_PLACES = 8,
    FEW_PLACES = 3,
    DEEP_GENERATION = 3,
    NOWHERE = -1,
};

typedef struct {
    uint32_t line;       /* 1 + the warrior's line that the cell is a copy of; 0 for none */
    uint32_t generation; /* one more than that of the MOV that put it here; 0 if it was loaded */
    uint32_t imp_moves;
    uint32_t counted_line; /* the line that has this cell among its places */
    uint8_t bait;          /* from 1 */
    gboolean is_used;      /* it was loaded or has been written */
    gboolean has_run;      /* since it was put here; those below then hold */
    uint32_t target;
    uint32_t steps[2]; /* between its latest targets */
    uint32_t tested[EVO_MOST_TESTS];
    int32_t fang_goal; /* where the last JMP that it threw leads, or NOWHERE */
} Cell;

typedef struct {
    EvoActivity activity;
    uint32_t places; /* where it has run as a MOV that is no imp */
    uint32_t deep_places;
    uint32_t found_baits; /* a bit for each */
} Line;

typedef struct {
    uint32_t core_size;
    Cell *cells;
    Line *lines;
} Watch;

static uint32_t distance(const Watch *watch, uint32_t one, uint32_t other)
{
    const uint32_t gap = one > other ? one - other : other - one;
    return MIN(gap, watch->core_size - gap);
}

static void note_tests(const Watch *watch, const EvoTurn *turn, Cell *runner, Line *line)
{
    for (guint i = 0; i < turn->tests; i++) {
        const Cell *tested = &watch->cells[turn->tested[i]];
        const uint32_t step = distance(watch, turn->tested[i], runner->tested[i]);
        if (!runner->has_run) {
            line->activity.quick_scans += !tested->is_used;
        } else if (step > 0) {
            line->activity.scans += !tested->is_used;
            line->found_baits |= tested->bait > 0 ? 1U << tested->bait : 0;
        }
        runner->tested[i] = turn->tested[i];
    }
}

static void note_fang(const Watch *watch, const EvoTurn *turn, Cell *runner, Line *line)
{
    const MarsInstruction *thrown = &turn->core[turn->target];
    if (thrown->opcode != MARS_JMP || thrown->a_mode == MARS_IMMEDIATE) {
        return;
    }
    uint32_t goal = (turn->target + thrown->a) % watch->core_size;
    if (thrown->a_mode != MARS_DIRECT) {
        const MarsInstruction *pointer = &turn->core[goal];
        const uint32_t offset = thrown->a_mode >= MARS_A_INDIRECT ? pointer->a : pointer->b;
        const uint32_t beyond = (goal + offset) % watch->core_size;
        /* The pointer may lie by the pit and be set later, or be thrown beside each fang. */
        goal = (int32_t)goal == runner->fang_goal || !watch->cells[goal].is_used ? goal : beyond;
    }
    line->activity.fangs += runner->has_run && (int32_t)goal == runner->fang_goal &&
                            distance(watch, turn->target, runner->target) > WIDEST_WIPE_STEP;
    runner->fang_goal = (int32_t)goal;
}

/* A paper copies its MOV too, but through a pointer. */
static gboolean moves_itself(const EvoTurn *turn)
{
    return turn->source == turn->address && turn->target != turn->address &&
           turn->instruction.a_mode <= MARS_DIRECT;
}

/* Only a step that recurs counts, since damaged code throws things about at random. Processes that
 * share a loop may make two steps alternate. */
static void note_step(const Watch *watch, const EvoTurn *turn, Cell *runner, Line *line)
{
    const uint32_t step = runner->has_run ? distance(watch, turn->target, runner->target) : 0;
    if (step == 0) {
        return;
    }
    const gboolean recurs = step == runner->steps[0] || step == runner->steps[1];
    line->activity.bombs += recurs && step > WIDEST_WIPE_STEP;
    line->activity.wipes += step <= WIDEST_WIPE_STEP;
    runner->steps[1] = runner->steps[0];
    runner->steps[0] = step;
}

static void note_copy(const Watch *watch, const EvoTurn *turn, Cell *runner, Line *line)
{
    if (moves_itself(turn)) {
        line->activity.imp_turns += runner->imp_moves >= IMP_MOVES;
        return;
    }
    if (runner->counted_line != runner->line) {
        runner->counted_line = runner->line;
        line->places++;
        line->deep_places += runner->generation >= DEEP_GENERATION;
    }
    note_step(watch, turn, runner, line);
    note_fang(watch, turn, runner, line);
    runner->target = turn->target;
}

static void follow_copy(const Watch *watch, const EvoTurn *turn)
{
    const Cell *runner = &watch->cells[turn->address];
    Cell *target = &watch->cells[turn->target];
    if (turn->source != turn->target) {
        target->imp_moves = moves_itself(turn) ? runner->imp_moves + 1 : 0;
        target->generation = runner->generation + 1;
        target->line = watch->cells[turn->source].line;
        target->has_run = FALSE;
    }
}

static void observe(const EvoTurn *turn, gpointer data)
{
    const Watch *watch = data;
    Cell *runner = &watch->cells[turn->address];
    Line *line = &watch->lines[runner->line];
    note_tests(watch, turn, runner, line);
    if (turn->is_copy) {
        note_copy(watch, turn, runner, line);
    }
    runner->has_run = TRUE;
    if (turn->is_copy) {
        follow_copy(watch, turn);
    }
    for (guint i = 0; i < turn->writes; i++) {
        watch->cells[turn->written[i]].is_used = TRUE;
    }
}

/* The warrior, followed by the rest of the core. */
static MarsWarrior *load(const MarsRules *rules, const MarsWarrior *warrior, EvoCoreState state,
                         Cell *cells)
{
    const uint32_t size = rules->core_size;
    g_autofree MarsInstruction *core = g_new(MarsInstruction, size);
    for (uint32_t i = 0; i < size; i++) {
        const gboolean is_code = i < warrior->length;
        core[i] = is_code ? warrior->code[i] : mars_rules_empty_cell(rules);
        cells[i] = (Cell){.line = is_code ? i + 1 : 0, .is_used = is_code, .fang_goal = NOWHERE};
    }
    const uint32_t room = size - MIN(size, 2 * rules->min_distance);
    const uint32_t bait_length = MIN(MAX(rules->max_length / 8, 5), room / BAITS / 2);
    for (uint32_t bait = 0; state == EVO_CORE_BAITED && bait < BAITS; bait++) {
        /* The gaps differ, or a scanner that compares two cells might always see bait in both. */
        const uint32_t start =
            rules->min_distance + room / BAITS * bait + room / BAITS / 2 * (bait * bait % 7) / 7;
        for (uint32_t i = start; i < start + bait_length; i++) {
            core[i] = (MarsInstruction){MARS_ADD,    MARS_MOD_F, MARS_DIRECT,
                                        MARS_DIRECT, 1 + i % 7,  2 + i % 5};
            cells[i] = (Cell){.bait = (uint8_t)(bait + 1), .is_used = TRUE, .fang_goal = NOWHERE};
        }
    }
    return mars_warrior_new(core, size, warrior->start);
}

static EvoActivity add_up(const Line *lines, uint32_t length)
{
    EvoActivity total = {0};
    uint32_t found_baits = 0;
    for (const Line *line = lines + 1; line <= lines + length; line++) {
        total.imp_turns += line->activity.imp_turns;
        if (line->places >= MANY_PLACES || line->deep_places >= FEW_PLACES) {
            total.replicates = TRUE;
            continue;
        }
        total.bombs += line->activity.bombs;
        total.wipes += line->activity.wipes;
        total.fangs += line->activity.fangs;
        total.scans += line->activity.scans;
        total.quick_scans += line->activity.scans == 0 ? line->activity.quick_scans : 0;
        found_baits |= line->activity.scans > 0 ? line->found_baits : 0;
    }
    total.finds = (uint32_t)__builtin_popcount(found_baits);
    return total;
}

EvoActivity evo_activity_of(const MarsRules *rules, const MarsWarrior *warrior, EvoCoreState state,
                            const uint32_t *pspace)
{
    const uint32_t cycles =
        MIN(MIN(WATCHED_CORE_LENGTHS * rules->core_size, MOST_WATCHED_CYCLES), rules->max_cycles);
    g_autofree Cell *cells = g_new(Cell, rules->core_size);
    g_autofree Line *lines = g_new0(Line, warrior->length + 1);
    g_autoptr(MarsWarrior) loaded = load(rules, warrior, state, cells);
    Watch watch = {rules->core_size, cells, lines};
    evo_solo_turns(&(EvoSolo){rules, loaded, cycles, (uint32_t *)pspace, NULL}, observe, &watch);
    return add_up(lines, warrior->length);
}
