/* When an operand reaches a cell that was filled by way of other numbers, as the jump after a boot
 * does, the two addresses must stay equal. That can also happen by chance. So only an operand's
 * first uses count, only if they mostly agree, and in a crowded core only for cells nearby. */
#include "evolver/tuning/dependence.h"

#include "evolver/analysis/scans.h"
#include "evolver/blueprint/expression.h"

enum {
    FIRST_USES = 16,
    CROWDED_FRACTION = 16, /* of the core */
    SOLO_CORE_LENGTHS = 3,
    LOOP_CORE_LENGTHS = 6,
    MOST_CYCLES = 200000,
    MOST_SCANS = 80,
    MOST_LOOPS = 8,
    LEAST_LAPS = 8,
    LOOP_REACH = 12, /* cells from a loop's ADD that may belong to the loop */
    BOOT_LAP = 8,    /* cycles from a boot's last copy to the DJN that repeats it */
    MOST_IMP_POINTS = 64,
    LEAST_CORE_WITH_RINGS = 400, /* in a smaller one, a ring's step mostly turns up by chance */
};

/* The first uses of one operand for one kind of access. */
typedef struct {
    guint uses;
    guint hits;         /* that met a filled cell */
    guint coincidences; /* that met one filled by way of other numbers */
    int first_occupant;
} History;

typedef struct {
    const History *history;
    EvoSum difference;
    gboolean first; /* at the first use */
} Coincidence;

/* Where and when an ADD or SUB was seen going round. */
typedef struct {
    uint32_t cycle;
    uint32_t pc;
    int target; /* the origin of the cell that it changes */
    int sign;
} Loop;

typedef struct {
    const MarsRules *rules;
    const MarsWarrior *warrior;
    EvoDependence *result;
    gboolean seen_alone[2 * MARS_MAX_LENGTH * EVO_ACCESS_KINDS]; /* for each History */
    gboolean imp_steps[2 * MARS_MAX_LENGTH];                     /* for each field */
    GArray *loops;

    /* One run. */
    const EvoScan *planted; /* or NULL */
    History *histories;
    GArray *coincidences;
    uint32_t copying_until; /* the last cycle in which a DJN may belong to a boot's loop */
} Study;

gboolean evo_is_small(const MarsRules *rules, int64_t value)
{
    const uint32_t size = rules->core_size;
    const uint32_t limit = MIN(3 * rules->max_length / 2, MAX(size / 50, 30));
    return evo_distance(0, mars_field_wrap(value, size), size) <= limit;
}

static void pin(const Study *study, uint32_t field)
{
    const EvoSum sum = {.count = 1, .terms = {{field, 1}}};
    g_array_append_val(study->result->constraints, sum);
}

static gboolean is_small_field(const Study *study, uint32_t field)
{
    return evo_is_small(study->rules, evo_field_value(study->warrior, field));
}

/* A small offset must not make up for a change in a distance, so each kind sums to 0 by itself. */
static void constrain(const Study *study, const EvoSum *difference)
{
    EvoSum parts[2] = {0};
    for (guint i = 0; i < difference->count && !difference->overflowed; i++) {
        EvoSum *part = &parts[is_small_field(study, difference->terms[i].field)];
        part->terms[part->count++] = difference->terms[i];
    }
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i].count > 0) {
            g_array_append_val(study->result->constraints, parts[i]);
        }
    }
}

static void mark_use(const Study *study, const EvoSum *sum, EvoFieldUse use)
{
    for (guint i = 0; i < sum->count; i++) {
        const EvoTerm *term = &sum->terms[i];
        const gboolean added_up =
            study->planted == NULL &&
            evo_distance(0, term->factor, study->rules->core_size) >= LEAST_LAPS;
        study->result->uses[term->field] |= use | (added_up ? EVO_USE_STEP : 0);
    }
}

/* An enemy that runs into a bomb makes the increments and decrements that its operands ask for. */
static void mark_bomb(const Study *study, uint32_t origin)
{
    const MarsInstruction *cell = &study->warrior->code[origin];
    const MarsMode modes[] = {cell->a_mode, cell->b_mode};
    for (guint i = 0; i < G_N_ELEMENTS(modes); i++) {
        if (strchr("<>{}", MARS_MODE_SIGNS[modes[i]]) != NULL && cell->opcode == MARS_DAT &&
            !is_small_field(study, 2 * origin + i)) {
            study->result->uses[2 * origin + i] |= EVO_USE_MINOR;
        }
    }
}

static void note_use(const Study *study, const EvoAccess *access, guint uses, gboolean attacks)
{
    const gboolean repeated = uses > FIRST_USES;
    switch (access->kind) {
    case EVO_ACCESS_READ:
        if (access->occupant >= 0) {
            mark_bomb(study, (uint32_t)access->occupant);
        }
        break;
    case EVO_ACCESS_COUNT:
        if (access->near && !repeated) {
            mark_use(study, access->where, EVO_USE_MAJOR);
        }
        break;
    case EVO_ACCESS_ENTER:
        mark_use(study, access->where, access->occupant >= 0 ? EVO_USE_MAJOR : EVO_USE_MINOR);
        break;
    default:
        /* A scan compares with some empty cell nearby, and any other would do as well. */
        if (access->kind != EVO_ACCESS_COMPARE || !access->near || access->where->count > 1) {
            mark_use(study, access->where, repeated || attacks ? EVO_USE_MAJOR : EVO_USE_MINOR);
        }
    }
}

/* A pointer that moves in steps meets everything sooner or later. Only imps are aimed that way. */
static gboolean comes_of_stepping(const Study *study, const EvoSum *sum)
{
    for (guint i = 0; i < sum->count; i++) {
        if (evo_distance(0, sum->terms[i].factor, study->rules->core_size) > 2 &&
            !study->imp_steps[sum->terms[i].field]) {
            return TRUE;
        }
    }
    return FALSE;
}

static void note_coincidence(const Study *study, const EvoAccess *access, History *history)
{
    const uint32_t size = study->rules->core_size;
    const gboolean crowded = access->filled > study->warrior->length + size / CROWDED_FRACTION;
    const gboolean blind = access->kind == EVO_ACCESS_WRITE || access->kind == EVO_ACCESS_DISTURB;
    Coincidence found = {history, *access->where, history->uses == 1};
    evo_sum_add(&found.difference, access->placed, -1, size);
    history->hits++;
    if (access->occupant == EVO_PLANTED) {
        if (history->uses == 1) {
            constrain(study, &found.difference);
        }
    } else if (found.difference.count > 0 && (access->near || (!crowded && !blind)) &&
               !access->wrecked && !comes_of_stepping(study, &found.difference)) {
        history->coincidences++;
        g_array_append_val(study->coincidences, found);
    }
}

/* A quickscan's decoder may multiply, so its table cannot be kept right by any linear rule. */
static void pin_decoder(const Study *study, const EvoAccess *access)
{
    if (study->planted->once && access->kind == EVO_ACCESS_WRITE &&
        evo_distance(study->planted->place.address, access->address, study->rules->core_size) <=
            study->rules->max_length) {
        for (guint i = 0; i < access->where->count; i++) {
            if (!is_small_field(study, access->where->terms[i].field)) {
                pin(study, access->where->terms[i].field);
            }
        }
    }
}

static void note_loop(const Study *study, const EvoAccess *access)
{
    const MarsOpcode opcode = access->core[access->pc].opcode;
    if (access->kind == EVO_ACCESS_UPDATE && (opcode == MARS_ADD || opcode == MARS_SUB) &&
        study->loops->len < MOST_LOOPS) {
        const Loop loop = {access->cycle, access->pc, access->occupant,
                           opcode == MARS_SUB ? -1 : 1};
        g_array_append_val(study->loops, loop);
    }
}

/* A loop that reads one cell of the warrior after another is a boot. Its count is the length of
 * what it copies, and any other would break the copy. */
static void pin_boot_count(Study *study, const EvoAccess *access, const History *history)
{
    const MarsInstruction *running = &access->core[access->pc];
    const uint32_t length = study->warrior->length;
    if (access->pc >= length || access->address >= length) {
        return;
    }
    if (access->kind == EVO_ACCESS_READ && running->opcode == MARS_MOV &&
        access->occupant != history->first_occupant && history->uses == 2) {
        study->copying_until = access->cycle + BOOT_LAP;
    } else if (access->kind == EVO_ACCESS_COUNT && running->opcode == MARS_DJN &&
               running->b_mode == MARS_IMMEDIATE && access->cycle <= study->copying_until &&
               is_small_field(study, 2 * access->origin + 1)) {
        pin(study, 2 * access->origin + 1);
    }
}

static void observe(const EvoAccess *access, gpointer data)
{
    Study *study = data;
    const uint32_t field = 2 * access->origin + access->operand;
    const uint32_t index = field * EVO_ACCESS_KINDS + access->kind;
    History *history = &study->histories[index];
    if (history->uses > FIRST_USES) {
        return;
    }
    if (history->uses++ == 0) {
        history->first_occupant = access->occupant;
    }
    study->result->uses[field] |= EVO_USE_RUNS;
    study->result->uses[field ^ 1U] |= EVO_USE_RUNS;
    study->seen_alone[index] |= study->planted == NULL;
    const gboolean attacks = !study->seen_alone[index];
    note_use(study, access, history->uses, attacks);
    if (access->placed != NULL && access->kind != EVO_ACCESS_COUNT) {
        note_coincidence(study, access, history);
    }
    if (attacks && history->uses == 1) {
        pin_decoder(study, access);
    }
    if (study->planted == NULL) {
        pin_boot_count(study, access, history);
    }
    if (study->planted == NULL && history->uses == LEAST_LAPS) {
        note_loop(study, access);
    }
}

static void watch(Study *study, const EvoScan *planted, uint32_t cycles)
{
    g_autofree History *histories =
        g_new0(History, 2 * (gsize)study->warrior->length * EVO_ACCESS_KINDS);
    g_autoptr(GArray) coincidences = g_array_new(FALSE, FALSE, sizeof(Coincidence));
    study->planted = planted;
    study->histories = histories;
    study->coincidences = coincidences;
    evo_tracer_run(study->rules, study->warrior, planted != NULL ? &planted->place : NULL, cycles,
                   observe, study);
    for (guint i = 0; i < coincidences->len; i++) {
        const Coincidence *found = &g_array_index(coincidences, Coincidence, i);
        /* What also runs alone was judged then, without the attack's bombs in the core. */
        const gboolean judged = planted != NULL && study->seen_alone[found->history - histories];
        const History *history = found->history;
        if (!judged && 2 * (found->first ? history->hits : history->coincidences) > history->uses) {
            constrain(study, &found->difference);
        }
    }
}

/* One process going round one loop, with the rest of the warrior at a standstill. */
typedef struct {
    const Study *study;
    const Loop *loop;
    gboolean runs[2 * LOOP_REACH + 2]; /* for the cells around the ADD, and one that never runs */
    gboolean over;
} LoopWatch;

/* An index into `runs`. */
static guint place_in_loop(const LoopWatch *watch, uint32_t address)
{
    const int64_t offset = (int64_t)address - watch->loop->pc + LOOP_REACH;
    return MIN(mars_field_wrap(offset, watch->study->rules->core_size), 2 * LOOP_REACH + 1);
}

static void observe_loop(const EvoAccess *access, gpointer data)
{
    LoopWatch *watch = data;
    const uint32_t size = watch->study->rules->core_size;
    watch->over |= place_in_loop(watch, access->pc) > 2 * LOOP_REACH;
    if (watch->over) {
        return;
    }
    watch->runs[place_in_loop(watch, access->pc)] = TRUE;
    const gboolean feeds = access->core[access->address].opcode == MARS_SPL;
    if ((access->kind != EVO_ACCESS_WRITE && access->kind != EVO_ACCESS_COMPARE) ||
        access->placed == NULL ||
        !(watch->runs[place_in_loop(watch, access->address)] ||
          (feeds && watch->runs[place_in_loop(watch, access->address + 1)]))) {
        return;
    }
    EvoSelfHit hit = {.miss = *access->where, .pointer = G_MAXUINT32, .sign = watch->loop->sign};
    evo_sum_add(&hit.miss, access->placed, -1, size);
    for (guint i = 0; i < hit.miss.count; i++) {
        const EvoTerm *term = &hit.miss.terms[i];
        if (evo_distance(0, term->factor, size) >= LEAST_LAPS) {
            hit.step = term->field;
            hit.laps = mars_field_wrap((int64_t)hit.sign * term->factor, size);
        } else if (term->factor == 1 && (int)(term->field / 2) == watch->loop->target) {
            hit.pointer = term->field;
        }
    }
    watch->over = hit.laps > 0;
    if (watch->over && hit.pointer != G_MAXUINT32 && !hit.miss.overflowed) {
        g_array_append_val(watch->study->result->self_hits, hit);
    }
}

static void find_self_hit(const Study *study, const Loop *loop)
{
    LoopWatch watch = {.study = study, .loop = loop};
    evo_tracer_run_from(study->rules, study->warrior, loop->cycle - 1, loop->pc,
                        MIN(LOOP_CORE_LENGTHS * study->rules->core_size, MOST_CYCLES), observe_loop,
                        &watch);
}

/* Pins the fields that hold `step` or twice it, forwards or backwards, within `slack`. */
static void pin_multiples(Study *study, uint32_t step, uint32_t slack)
{
    const uint32_t size = study->rules->core_size;
    for (uint32_t field = 0; field < 2 * study->warrior->length; field++) {
        const uint32_t value = evo_field_value(study->warrior, field);
        if (evo_distance(value, step, size) <= slack ||
            evo_distance(value, size - step, size) <= slack || value == 2 * step % size) {
            study->imp_steps[field] = TRUE;
            pin(study, field);
        }
    }
}

/* An imp ring of n points works with one step only: the one that gives 1 when multiplied by n.
 * Bombs against imps use the step of the commonest ring, of three points. */
static void pin_imp_steps(Study *study)
{
    const uint32_t size = study->rules->core_size;
    const uint32_t commonest = (uint32_t)evo_inverse(3, size);
    for (uint32_t i = 0; i < study->warrior->length; i++) {
        const MarsInstruction *cell = &study->warrior->code[i];
        const gboolean through_a = cell->b_mode == MARS_A_INDIRECT && cell->b == 0;
        const uint32_t step = through_a ? cell->a : cell->b;
        const int64_t points = evo_inverse(step, size);
        if (cell->opcode == MARS_MOV && cell->modifier == MARS_MOD_I &&
            (cell->a_mode == MARS_IMMEDIATE || cell->a == 0) &&
            (through_a || cell->b_mode == MARS_DIRECT) && points > 1 &&
            points <= MIN(MOST_IMP_POINTS, size / 8)) {
            pin_multiples(study, step, 1);
        }
        if (commonest != 0 && size >= LEAST_CORE_WITH_RINGS &&
            (cell->a == commonest || cell->b == commonest)) {
            pin_multiples(study, commonest, 0);
        }
    }
}

EvoDependence *evo_dependence_new(const MarsRules *rules, const MarsWarrior *warrior)
{
    EvoDependence *result = g_new0(EvoDependence, 1);
    result->constraints = g_array_new(FALSE, FALSE, sizeof(EvoSum));
    result->self_hits = g_array_new(FALSE, FALSE, sizeof(EvoSelfHit));
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(Loop));
    Study study = {.rules = rules, .warrior = warrior, .result = result, .loops = loops};
    pin_imp_steps(&study);
    watch(&study, NULL, MIN(SOLO_CORE_LENGTHS * rules->core_size, MOST_CYCLES));
    for (guint i = 0; i < loops->len; i++) {
        find_self_hit(&study, &g_array_index(loops, Loop, i));
    }
    g_autoptr(GArray) scans = evo_scans_find(rules, warrior);
    for (guint i = 0; i < scans->len; i++) {
        const EvoScan *scan = &g_array_index(scans, EvoScan, i);
        for (guint term = 0; scan->once && term < scan->place.where.count; term++) {
            pin(&study, scan->place.where.terms[term].field);
        }
        if (i < MOST_SCANS) {
            watch(&study, scan, scan->cycle + evo_opening_cycles(warrior));
        }
    }
    return result;
}

void evo_dependence_free(EvoDependence *dependence)
{
    g_array_unref(dependence->constraints);
    g_array_unref(dependence->self_hits);
    g_free(dependence);
}
