#include "evolver/analysis/tracer.h"

#include "evolver/analysis/replay.h"

/* What the tracer knows of one cell of the core. Zeroed, it is an untouched one. */
typedef struct {
    gboolean filled;
    gboolean bombed; /* overwritten from afar */
    int origin;
    EvoSum placed;
    EvoSum fields[2];

    /* The latest process that was sent here. */
    gboolean expected;
    uint32_t sender;
    uint32_t sender_pc;
    guint sender_operand;
    EvoSum arrival;
} Shadow;

typedef struct {
    const MarsRules *rules;
    uint32_t length;
    MarsInstruction *core;
    Shadow *shadows;
    EvoAccess now; /* the cycle, the running instruction and the count of filled cells */
    EvoAccessObserver observer;
    gpointer data;
} Tracer;

typedef struct {
    uint32_t address;
    EvoSum where;
    gboolean immediate;
} Operand;

/* The pointer that the A operand has stepped, which the B operand may go through too. */
typedef struct {
    uint32_t address;
    guint field;
    int change;
} Stepped;

void evo_sum_add(EvoSum *sum, const EvoSum *more, int64_t factor, uint32_t core_size)
{
    sum->overflowed |= more->overflowed;
    for (guint i = 0; i < more->count; i++) {
        guint at = 0;
        while (at < sum->count && sum->terms[at].field != more->terms[i].field) {
            at++;
        }
        if (at == EVO_MOST_TERMS) {
            sum->overflowed = TRUE;
            continue;
        }
        if (at == sum->count) {
            sum->terms[sum->count++] = (EvoTerm){more->terms[i].field, 0};
        }
        EvoTerm *term = &sum->terms[at];
        term->factor = mars_field_wrap(term->factor + factor * more->terms[i].factor, core_size);
        if (term->factor == 0) {
            *term = sum->terms[--sum->count];
        }
    }
}

static void fill(Tracer *tracer, uint32_t address, int origin, const EvoSum *where)
{
    Shadow *shadow = &tracer->shadows[address];
    tracer->now.filled += !shadow->filled;
    shadow->filled = TRUE;
    shadow->origin = origin;
    shadow->placed = *where;
}

static Tracer load(const MarsRules *rules, const MarsWarrior *warrior)
{
    Tracer tracer = {rules, warrior->length, g_new(MarsInstruction, rules->core_size),
                     .shadows = g_new0(Shadow, rules->core_size)};
    for (uint32_t i = 0; i < rules->core_size; i++) {
        tracer.core[i] = i < warrior->length ? warrior->code[i] : mars_rules_empty_cell(rules);
    }
    for (uint32_t field = 0; field < 2 * warrior->length; field++) {
        fill(&tracer, field / 2, (int)(field / 2), &(EvoSum){0});
        tracer.shadows[field / 2].fields[field % 2] = (EvoSum){.count = 1, .terms = {{field, 1}}};
    }
    return tracer;
}

static void clear_tracer(Tracer *tracer)
{
    g_free(tracer->core);
    g_free(tracer->shadows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tracer, clear_tracer)

static void report(Tracer *tracer, EvoAccessKind kind, guint operand, uint32_t address,
                   const EvoSum *where)
{
    const Shadow *shadow = &tracer->shadows[address];
    EvoAccess *access = &tracer->now;
    access->kind = kind;
    access->operand = operand;
    access->address = address;
    access->near = evo_distance(access->pc, address, tracer->rules->core_size) < tracer->length;
    access->where = where;
    access->placed = shadow->filled ? &shadow->placed : NULL;
    access->occupant = shadow->filled ? shadow->origin : EVO_NO_ORIGIN;
    access->wrecked = shadow->bombed || tracer->shadows[access->pc].bombed ||
                      access->core[access->pc].opcode == MARS_DAT;
    if (tracer->observer != NULL) {
        tracer->observer(access, tracer->data);
    }
}

/* An empty cell whose field changes may be a pointer from then on, as a clear's gate is. */
static void touch(Tracer *tracer, uint32_t address, const EvoSum *where)
{
    if (!tracer->shadows[address].filled) {
        fill(tracer, address, EVO_NO_ORIGIN, where);
    }
}

static Operand resolve(Tracer *tracer, guint index, gboolean used, Stepped *stepped)
{
    const uint32_t size = tracer->rules->core_size;
    const uint32_t pc = tracer->now.pc;
    const MarsInstruction *core = tracer->now.core;
    const MarsMode mode = index == 0 ? core[pc].a_mode : core[pc].b_mode;
    Operand operand = {pc, tracer->shadows[pc].placed, mode == MARS_IMMEDIATE};
    if (operand.immediate) {
        return operand;
    }
    operand.address = (pc + (index == 0 ? core[pc].a : core[pc].b)) % size;
    evo_sum_add(&operand.where, &tracer->shadows[pc].fields[index], 1, size);
    if (mode == MARS_DIRECT) {
        return operand;
    }
    const uint32_t pointer = operand.address;
    const Shadow *shadow = &tracer->shadows[pointer];
    const guint field = mode < MARS_A_INDIRECT;
    const int change = (mode == MARS_A_INCREMENT || mode == MARS_B_INCREMENT) -
                       (mode == MARS_A_DECREMENT || mode == MARS_B_DECREMENT);
    if (used || change != 0) {
        report(tracer, used ? EVO_ACCESS_POINTER : EVO_ACCESS_DISTURB, index, pointer,
               &operand.where);
    }
    if (change != 0) {
        touch(tracer, pointer, &operand.where);
    }
    /* The two sums are equal for a cell of the same code, and the cell's own is the shorter. */
    if (shadow->filled && shadow->origin >= 0 && evo_distance(pc, pointer, size) < tracer->length) {
        operand.where = shadow->placed;
    }
    int64_t offset = (int64_t)(field == 0 ? core[pointer].a : core[pointer].b) + MIN(change, 0);
    offset += stepped->address == pointer && stepped->field == field ? stepped->change : 0;
    *stepped = (Stepped){pointer, field, change};
    operand.address = mars_field_wrap(pointer + offset, size);
    evo_sum_add(&operand.where, &shadow->fields[field], 1, size);
    return operand;
}

/* The field of the A operand that the modifier pairs with a field of the B operand, or -1. */
static int partner_of(MarsModifier modifier, guint field)
{
    static const int partners[MARS_MODIFIER_COUNT][2] = {
        [MARS_MOD_A] = {0, -1},  [MARS_MOD_B] = {-1, 1}, [MARS_MOD_AB] = {-1, 0},
        [MARS_MOD_BA] = {1, -1}, [MARS_MOD_F] = {0, 1},  [MARS_MOD_X] = {1, 0},
        [MARS_MOD_I] = {0, 1},
    };
    return partners[modifier][field];
}

/* A product or a quotient is not linear. It is traced as a sum, which still shows what it uses. */
static void transfer(Tracer *tracer, const MarsInstruction *running, const Operand *a,
                     const Operand *b)
{
    const Shadow source = tracer->shadows[a->address];
    Shadow *target = &tracer->shadows[b->address];
    if (running->opcode == MARS_MOV && running->modifier == MARS_MOD_I) {
        EvoSum difference = b->where;
        evo_sum_add(&difference, &target->placed, -1, tracer->rules->core_size);
        target->bombed =
            target->filled && target->origin >= 0 && difference.count > 0 &&
            evo_distance(tracer->now.pc, b->address, tracer->rules->core_size) >= tracer->length;
        fill(tracer, b->address, source.filled ? MAX(source.origin, EVO_NO_ORIGIN) : EVO_NO_ORIGIN,
             &b->where);
    }
    touch(tracer, b->address, &b->where);
    for (guint field = 0; field < 2; field++) {
        const int partner = partner_of(running->modifier, field);
        if (partner >= 0 && running->opcode == MARS_MOV) {
            target->fields[field] = source.fields[partner];
        } else if (partner >= 0) {
            evo_sum_add(&target->fields[field], &source.fields[partner],
                        running->opcode == MARS_SUB ? -1 : 1, tracer->rules->core_size);
        }
    }
}

static void report_counts(Tracer *tracer, const MarsInstruction *running, const Operand *a,
                          const Operand *b)
{
    for (guint field = 0; field < 2; field++) {
        const int partner = partner_of(running->modifier, field);
        if (partner >= 0 && running->opcode == MARS_SLT) {
            report(tracer, EVO_ACCESS_COUNT, 0, a->address,
                   &tracer->shadows[a->address].fields[partner]);
        }
        if (partner >= 0) {
            report(tracer, EVO_ACCESS_COUNT, 1, b->address,
                   &tracer->shadows[b->address].fields[field]);
        }
    }
}

/* Both ways of a branch are noted, and the one that is not taken is overwritten or never read. */
static void expect(Tracer *tracer, guint operand, uint32_t address, const EvoSum *where)
{
    Shadow *shadow = &tracer->shadows[address % tracer->rules->core_size];
    shadow->expected = TRUE;
    shadow->sender = tracer->now.origin;
    shadow->sender_pc = tracer->now.pc;
    shadow->sender_operand = operand;
    shadow->arrival = *where;
}

static void report_operand(Tracer *tracer, EvoAccessKind kind, guint index, const Operand *operand)
{
    if (!operand->immediate) {
        report(tracer, kind, index, operand->address, &operand->where);
    }
}

static void execute(Tracer *tracer, const MarsInstruction *running)
{
    const MarsOpcode opcode = running->opcode;
    const gboolean idle = opcode == MARS_DAT || opcode == MARS_NOP;
    const gboolean jumps = opcode == MARS_JMP || opcode == MARS_SPL;
    const gboolean branches = opcode == MARS_JMZ || opcode == MARS_JMN || opcode == MARS_DJN;
    const gboolean skips = evo_opcode_skips(opcode);
    const EvoSum here = tracer->shadows[tracer->now.pc].placed;
    Stepped stepped = {0};
    const Operand a = resolve(tracer, 0, !idle, &stepped);
    const Operand b = resolve(tracer, 1, !idle && !jumps, &stepped);
    if (opcode == MARS_DJN || opcode == MARS_SLT) {
        report_counts(tracer, running, &a, &b);
    }
    if (skips) {
        report_operand(tracer, EVO_ACCESS_COMPARE, 0, &a);
        report_operand(tracer, EVO_ACCESS_COMPARE, 1, &b);
        expect(tracer, 1, tracer->now.pc + 2, &here);
    } else if (opcode == MARS_DJN) {
        report_operand(tracer, EVO_ACCESS_UPDATE, 1, &b);
        touch(tracer, b.address, &b.where);
    } else if (branches) {
        report_operand(tracer, EVO_ACCESS_COMPARE, 1, &b);
    } else if (opcode == MARS_LDP || opcode == MARS_STP) {
        report_operand(tracer, EVO_ACCESS_READ, 0, &a);
        report_operand(tracer, EVO_ACCESS_READ, 1, &b);
    } else if (!idle && !jumps) {
        report_operand(tracer, EVO_ACCESS_READ, 0, &a);
        report(tracer, opcode == MARS_MOV ? EVO_ACCESS_WRITE : EVO_ACCESS_UPDATE, 1, b.address,
               &b.where);
        transfer(tracer, running, &a, &b);
    }
    if (evo_opcode_runs_on(opcode)) {
        expect(tracer, 1, tracer->now.pc + 1, &here);
    }
    if (jumps || branches) {
        expect(tracer, 0, a.address, &a.where);
    }
}

static void observe(const MarsEvent *event, gpointer data)
{
    if (event->kind != MARS_EVENT_EXECUTE) {
        return;
    }
    Tracer *tracer = data;
    Shadow *shadow = &tracer->shadows[event->address];
    tracer->now.cycle = event->cycle;
    tracer->now.core = event->core;
    if (shadow->expected) {
        tracer->now.origin = shadow->sender;
        tracer->now.pc = shadow->sender_pc;
        report(tracer, EVO_ACCESS_ENTER, shadow->sender_operand, event->address, &shadow->arrival);
        shadow->expected = FALSE;
    }
    if (shadow->filled && shadow->origin >= 0) {
        tracer->now.origin = (uint32_t)shadow->origin;
        tracer->now.pc = event->address;
        execute(tracer, &event->core[event->address]);
    }
}

/* Starts one process, in the core as the last run left it. */
static void run(Tracer *tracer, uint32_t start, uint32_t cycles, EvoAccessObserver observer,
                gpointer data)
{
    tracer->observer = observer;
    tracer->data = data;
    tracer->shadows[start].expected = FALSE;
    g_autoptr(MarsWarrior) whole = mars_warrior_new(tracer->core, tracer->rules->core_size, start);
    evo_play_alone(tracer->rules, whole, cycles, NULL, observe, tracer, tracer->core);
}

void evo_tracer_run(const MarsRules *rules, const MarsWarrior *warrior, const EvoAddress *enemy,
                    uint32_t cycles, EvoAccessObserver observer, gpointer data)
{
    g_auto(Tracer) tracer = load(rules, warrior);
    if (enemy != NULL) {
        tracer.core[enemy->address] =
            (MarsInstruction){MARS_MOV, MARS_MOD_I, MARS_DIRECT, MARS_DIRECT, 1, 2};
        fill(&tracer, enemy->address, EVO_PLANTED, &enemy->where);
    }
    run(&tracer, warrior->start, cycles, observer, data);
}

void evo_tracer_run_from(const MarsRules *rules, const MarsWarrior *warrior, uint32_t skipped,
                         uint32_t start, uint32_t cycles, EvoAccessObserver observer, gpointer data)
{
    g_auto(Tracer) tracer = load(rules, warrior);
    run(&tracer, warrior->start, skipped, NULL, NULL);
    run(&tracer, start, cycles, observer, data);
}
