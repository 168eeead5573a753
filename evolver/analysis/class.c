/* Counts what a warrior does while it has the core to itself, and draws the conclusions. */
#include "evolver/analysis/class.h"

#include "evolver/analysis/replay.h"
#include "mars/battle.h"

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

enum {
    LEAST_QUICK_SCANS = 6,
    LEAST_FANGS = 2,
    LEAST_FINDS = 3, /* a one-shot that compares two cells may see a bait in each */
    /* A P-space warrior is told of this many results, to see what it switches to. */
    TOLD_RESULTS = 120,
    MOST_COMPONENTS = 8,
    OPENING_CYCLES = 200,
};

/* A line of the warrior is *replicated* if copies of it run in many places. Only `imp_turns` counts
 * the work of such lines, so a paper's own bombs do not make it a stone. */
typedef struct {
    gboolean replicates;
    uint32_t imp_turns;   /* by an instruction that has moved itself along many times */
    uint32_t bombs;       /* cells written by a loop, each far from the one before */
    uint32_t wipes;       /* cells written by a loop, each beside the one before */
    uint32_t fangs;       /* JMPs thrown to different places that all lead to one */
    uint32_t scans;       /* empty cells that a loop has tested */
    uint32_t quick_scans; /* empty cells tested by lines that ran only once */
    uint32_t finds;       /* baits that a loop has tested */
} Activity;

typedef enum {
    CORE_EMPTY,
    CORE_BAITED, /* blocks of code that never runs lie about, for a scanner to find */
} CoreState;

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
    Activity activity;
    uint32_t places; /* where it has run as a MOV that is no imp */
    uint32_t deep_places;
    uint32_t found_baits; /* a bit for each */
} Line;

typedef struct {
    uint32_t core_size;
    Cell *cells;
    Line *lines;
} Watch;

static void note_tests(const Watch *watch, const EvoTurn *turn, Cell *runner, Line *line)
{
    for (guint i = 0; i < turn->tests; i++) {
        const Cell *tested = &watch->cells[turn->tested[i]];
        const uint32_t step = evo_distance(turn->tested[i], runner->tested[i], watch->core_size);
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
    line->activity.fangs +=
        runner->has_run && (int32_t)goal == runner->fang_goal &&
        evo_distance(turn->target, runner->target, watch->core_size) > WIDEST_WIPE_STEP;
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
    const uint32_t step =
        runner->has_run ? evo_distance(turn->target, runner->target, watch->core_size) : 0;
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
static MarsWarrior *load(const MarsRules *rules, const MarsWarrior *warrior, CoreState state,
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
    for (uint32_t bait = 0; state == CORE_BAITED && bait < BAITS; bait++) {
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

static Activity add_up(const Line *lines, uint32_t length)
{
    Activity total = {0};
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

/* `pspace` is NULL for a new one. */
static Activity activity_of(const MarsRules *rules, const MarsWarrior *warrior, CoreState state,
                            const uint32_t *pspace)
{
    MarsRules brief = *rules;
    brief.max_cycles =
        MIN(MIN(WATCHED_CORE_LENGTHS * rules->core_size, MOST_WATCHED_CYCLES), rules->max_cycles);
    g_autofree Cell *cells = g_new(Cell, rules->core_size);
    g_autofree Line *lines = g_new0(Line, warrior->length + 1);
    g_autoptr(MarsWarrior) loaded = load(rules, warrior, state, cells);
    Watch watch = {rules->core_size, cells, lines};
    const EvoReplay alone = {&brief, &(const MarsWarrior *){loaded}, &(uint32_t){0}, 1, 0, pspace};
    evo_replay_turns(&alone, observe, &watch);
    return add_up(lines, warrior->length);
}

/* Fewer bombs or imp turns than this may be a boot, a decoy maker or a paper's launcher. */
static uint32_t least_count(const MarsRules *rules)
{
    return CLAMP(rules->core_size / 32, 6, 40);
}

static guint attack_of(const MarsRules *rules, const Activity *alone, const Activity *baited)
{
    const uint32_t least = least_count(rules);
    if (MAX(alone->fangs, baited->fangs) >= LEAST_FANGS) {
        return EVO_CLASS_VAMPIRE;
    }
    if (alone->scans >= least / 2) {
        return baited->finds >= LEAST_FINDS ? EVO_CLASS_SCANNER : EVO_CLASS_ONE_SHOT;
    }
    if (alone->bombs >= least && alone->bombs * 50 >= alone->wipes) {
        return EVO_CLASS_STONE;
    }
    /* Nearly every warrior ends in a clear, so it names only one that has no other attack. */
    return !alone->replicates && alone->wipes >= rules->core_size / 8 ? EVO_CLASS_CLEAR : 0;
}

static void add_component(EvoClass *class, const MarsRules *rules, const MarsWarrior *warrior,
                          const uint32_t *pspace)
{
    const Activity alone = activity_of(rules, warrior, CORE_EMPTY, pspace);
    const Activity baited =
        alone.scans > 0 ? activity_of(rules, warrior, CORE_BAITED, pspace) : alone;
    class->parts |= attack_of(rules, &alone, &baited);
    class->parts |= alone.replicates ? EVO_CLASS_PAPER : 0;
    class->parts |= alone.imp_turns >= least_count(rules) ? EVO_CLASS_IMP : 0;
    class->has_quickscan |= alone.quick_scans >= LEAST_QUICK_SCANS;
}

typedef struct {
    uint32_t length;
    uint8_t *has_run; /* for each line */
} Opening;

static void note_line(const MarsEvent *event, gpointer data)
{
    const Opening *opening = data;
    if (event->kind == MARS_EVENT_EXECUTE && event->address < opening->length) {
        opening->has_run[event->address] = TRUE;
    }
}

/* Plays the start of a round, which updates `pspace`, and returns a flag for each line that ran. */
static GBytes *play_opening(const MarsRules *rules, const MarsWarrior *warrior, uint32_t *pspace)
{
    Opening opening = {warrior->length, g_new0(uint8_t, warrior->length)};
    evo_play_alone(rules, warrior, MIN(OPENING_CYCLES, rules->max_cycles), pspace, note_line,
                   &opening, NULL);
    return g_bytes_new_take(opening.has_run, opening.length);
}

/* Mostly losses, which make a switcher move on, with runs of ties and a few wins between. */
static uint32_t told_result(guint round)
{
    enum { LOSS, WIN, TIE };
    if (round / 20 % 3 == 2) {
        return TIE;
    }
    return round > 20 && round % 7 == 0 ? WIN : LOSS;
}

static void add_switched_components(EvoClass *class, const MarsRules *rules,
                                    const MarsWarrior *warrior)
{
    g_autoptr(GHashTable) openings =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree uint32_t *pspace = g_new(uint32_t, rules->pspace_size);
    mars_battle_clear_pspace(rules, 1, pspace);
    for (guint round = 0; round < TOLD_RESULTS && g_hash_table_size(openings) < MOST_COMPONENTS;
         round++) {
        g_autofree uint32_t *before = g_memdup2(pspace, rules->pspace_size * sizeof *pspace);
        if (g_hash_table_add(openings, play_opening(rules, warrior, pspace))) {
            add_component(class, rules, warrior, before);
        }
        pspace[0] = told_result(round) % rules->core_size;
    }
}

EvoClass evo_class_of(const MarsRules *rules, const MarsWarrior *warrior)
{
    EvoClass class = {.has_pspace = mars_warrior_reads_pspace(warrior)};
    if (class.has_pspace) {
        add_switched_components(&class, rules, warrior);
        /* One scanner may look like both, after openings that leave it in different states. */
        class.parts &= (class.parts & EVO_CLASS_SCANNER) != 0 ? ~(guint)EVO_CLASS_ONE_SHOT : ~0U;
    } else {
        add_component(&class, rules, warrior, NULL);
    }
    return class;
}

GArray *evo_classes_of(const MarsRules *rules, const GPtrArray *warriors)
{
    GArray *classes = g_array_sized_new(FALSE, FALSE, sizeof(EvoClass), warriors->len);
    for (guint i = 0; i < warriors->len; i++) {
        const EvoClass class = evo_class_of(rules, warriors->pdata[i]);
        g_array_append_val(classes, class);
    }
    return classes;
}

const char *evo_class_name(const EvoClass *class)
{
    static const char *const names[] = {"paper",   "stone", "scanner", "one-shot",
                                        "vampire", "clear", "imp"};
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        if ((class->parts >> i & 1) != 0) {
            g_string_append_printf(name, "%s%s", name->len > 0 ? "/" : "", names[i]);
        }
    }
    return g_intern_string(name->len > 0 ? name->str : "other");
}

const char *evo_class_label(const EvoClass *class)
{
    g_autofree char *label = g_strconcat(evo_class_name(class), class->has_quickscan ? " +Q" : "",
                                         class->has_pspace ? " +P" : "", NULL);
    return g_intern_string(label);
}
