/* The unknowns are the changes to the source's literals. Watching the warrior gives equations that
 * its fields must obey, and numbers that look alike give some more. Each unknown that is still free
 * after those, and that moves a field which the warrior uses, becomes a gene. */
#include "evolver/tuning/guess.h"

#include <inttypes.h>

#include "evolver/tuning/dependence.h"
#include "evolver/tuning/effects.h"
#include "evolver/tuning/equations.h"
#include "evolver/tuning/literals.h"

enum {
    KIN_REACH = 8,    /* cells within which twice a number is taken for no coincidence */
    WIDEST_PAIR = 32, /* between the two fields of one instruction that move as a pair */
    LEAST_SPREAD = 8,
    LEAST_LAPS = 16,
    WIDEST_AIM = 3,
    LEAST_DISTANCE = 16,
};

static const double MINOR_WEIGHT = 0.15;

typedef struct {
    EvoBlueprint *source;
    const MarsRules *rules;
    const MarsWarrior *code;
    const EvoDependence *dependence;
    GArray *effects;
    EvoEquations *equations; /* an unknown for each effect */
    int *genes;              /* for each effect: the gene that it is, or -1 */
} Guess;

typedef struct {
    int64_t low;
    int64_t high;
} Range;

static const EvoEffect *effect_at(const Guess *guess, guint index)
{
    return &g_array_index(guess->effects, EvoEffect, index);
}

/* Turns the gene of the number's EQU into a range, or without one a new gene. Returns its index, or
 * -1 if there is no room. */
static int make_gene(EvoBlueprint *source, const EvoLiteral *number, Range range)
{
    if (number->equ < 0 && source->genes->len == EVO_MAX_GENES) {
        return -1;
    }
    int index = number->equ;
    if (index < 0) {
        EvoGene added = {.name = g_strdup(number->name), .line = number->line, .parent = -1};
        index = (int)evo_blueprint_add_gene(source, &added);
    }
    EvoGene *gene = evo_blueprint_gene(source, (guint)index);
    gene->kind = EVO_GENE_RANGE;
    gene->literal = TRUE;
    gene->guessed = !number->placeholder;
    gene->initial = number->written;
    g_free(gene->written);
    gene->written = g_strdup_printf("%" PRId64, number->written);
    gene->low = g_strdup_printf("%" PRId64, MIN(range.low, number->written));
    gene->high = g_strdup_printf("%" PRId64, MAX(range.high, number->written));
    if (number->step > 1) {
        gene->condition = g_strdup_printf("(%s%+" PRId64 ") %% %" PRId64 " == 0", gene->name,
                                          -number->low, number->step);
    }
    return index;
}

/* A gene for a number that is written nowhere, but that `literal` depends on. */
static int make_hidden_gene(const Guess *guess, const EvoLiteral *literal, const char *name,
                            int64_t value, Range range)
{
    const EvoLiteral hidden = {
        .name = (char *)name, .line = literal->line, .written = value, .equ = -1};
    return make_gene(guess->source, &hidden, range);
}

/* Makes the literal a gene of its own. Returns FALSE if there is no room. */
static gboolean set_free(EvoBlueprint *source, EvoLiteral *literal, Range range)
{
    const int gene = make_gene(source, literal, range);
    evo_literal_link(literal, gene, -1, 1);
    return gene >= 0;
}

int evo_guess_placeholders(EvoBlueprint *source, const MarsRules *rules)
{
    int foreign_mark = -1;
    source->literals = evo_literals_find(source, &foreign_mark);
    for (guint i = 0; i < source->literals->len; i++) {
        EvoLiteral *literal = &g_array_index(source->literals, EvoLiteral, i);
        if (literal->placeholder && literal->step == 0) {
            literal->high = rules->core_size - 1;
            literal->written = rules->core_size / 2;
        }
        if (literal->placeholder) {
            set_free(source, literal, (Range){literal->low, literal->high});
        }
    }
    return foreign_mark;
}

/* How far a sum of fields moves with each literal. The caller frees it. */
static uint32_t *over_literals(const Guess *guess, const EvoSum *sum)
{
    uint32_t *factors = g_new0(uint32_t, guess->effects->len);
    for (guint i = 0; i < guess->effects->len; i++) {
        for (guint k = 0; k < sum->count; k++) {
            const int64_t factor = effect_at(guess, i)->factors[sum->terms[k].field];
            factors[i] = mars_field_wrap(factors[i] + factor * sum->terms[k].factor,
                                         guess->rules->core_size);
        }
    }
    return factors;
}

/* How far a sum of fields moves with each free literal. The caller frees it. */
static uint32_t *over_free_literals(const Guess *guess, const EvoSum *sum)
{
    g_autofree uint32_t *factors = over_literals(guess, sum);
    return evo_equations_reduce(guess->equations, factors);
}

static void require(const Guess *guess, const EvoSum *sum)
{
    g_autofree uint32_t *factors = over_literals(guess, sum);
    for (guint i = 0; i < guess->effects->len; i++) {
        if (factors[i] != 0 && effect_at(guess, i)->curved) {
            evo_equations_pin(guess->equations, i);
        }
    }
    evo_equations_require(guess->equations, factors);
}

/* The EvoFieldUse bits of all fields that move with a free literal. */
static guint uses_of(const Guess *guess, guint free)
{
    guint uses = 0;
    for (guint i = 0; i < guess->effects->len; i++) {
        const gboolean follows = evo_equations_share(guess->equations, i, free) != 0;
        for (uint32_t field = 0; follows && field < 2 * guess->code->length; field++) {
            uses |= effect_at(guess, i)->factors[field] != 0 ? guess->dependence->uses[field] : 0;
        }
    }
    return uses;
}

/* Whether the literals that follow a free one undo all that it does. In "6000-2667", for example,
 * the equations may fix the difference and still leave one of the two numbers free. */
static gboolean cancels_out(const Guess *guess, guint free)
{
    const uint32_t size = guess->rules->core_size;
    const uint32_t fields = 2 * guess->code->length;
    g_autofree uint32_t *net = g_new0(uint32_t, fields);
    for (guint i = 0; i < guess->effects->len; i++) {
        const EvoEffect *effect = effect_at(guess, i);
        const int64_t share = evo_equations_share(guess->equations, i, free);
        if (share != 0 && (effect->curved || effect->reshapes)) {
            return FALSE;
        }
        for (uint32_t field = 0; share != 0 && field < fields; field++) {
            net[field] = mars_field_wrap(net[field] + share * effect->factors[field], size);
        }
    }
    for (uint32_t field = 0; field < fields; field++) {
        if (net[field] != 0) {
            return FALSE;
        }
    }
    return TRUE;
}

/* An author who names a number has already said what goes with it. */
static gboolean may_have_kin(const Guess *guess, guint index)
{
    const EvoEffect *effect = effect_at(guess, index);
    const guint uses = guess->dependence->uses[effect->field];
    return !effect->literal->in_equ && evo_effect_is_plain(effect, guess->rules->core_size) &&
           evo_equations_is_free(guess->equations, index) &&
           (uses & (EVO_USE_MAJOR | EVO_USE_MINOR)) != 0 &&
           ((uses & EVO_USE_STEP) != 0 ||
            !evo_is_small(guess->rules, evo_field_value(guess->code, effect->field)));
}

/* The multiple of the field `model` that the field `copy` seems to be, or 0. */
static int find_kinship(const Guess *guess, uint32_t model, uint32_t copy)
{
    static const int multiples[] = {1, -1, 2, -2};
    const uint32_t size = guess->rules->core_size;
    const uint8_t *uses = guess->dependence->uses;
    const int64_t value = evo_field_value(guess->code, model);
    const guint cells = MAX(model, copy) / 2 - MIN(model, copy) / 2;
    const uint32_t slack = cells == 0 ? MIN(WIDEST_PAIR, size / 50) : 0;
    if (((uses[model] | uses[copy]) & EVO_USE_MAJOR) == 0) {
        return 0;
    }
    for (guint i = 0; i < (cells <= KIN_REACH ? G_N_ELEMENTS(multiples) : 1); i++) {
        if (evo_distance(mars_field_wrap(multiples[i] * value, size),
                         evo_field_value(guess->code, copy), size) <= (i == 0 ? slack : 0)) {
            return multiples[i];
        }
    }
    return 0;
}

/* Links a step to its double, its negative and its copies. Lists in `pairs` the second literal of
 * each scan that compares two places close together. */
static void link_kin(const Guess *guess, GArray *pairs)
{
    const uint32_t size = guess->rules->core_size;
    for (guint model = 0; model < guess->effects->len; model++) {
        for (guint copy = 0; copy < guess->effects->len && may_have_kin(guess, model); copy++) {
            const uint32_t from = effect_at(guess, model)->field;
            const uint32_t to = effect_at(guess, copy)->field;
            const int multiple =
                from != to && may_have_kin(guess, copy) ? find_kinship(guess, from, to) : 0;
            if (multiple == 0) {
                continue;
            }
            const EvoSum sum = {.count = 2,
                                .terms = {{to, 1}, {from, mars_field_wrap(-multiple, size)}}};
            require(guess, &sum);
            const MarsOpcode opcode = guess->code->code[to / 2].opcode;
            if (from / 2 == to / 2 && multiple == 1 &&
                (opcode == MARS_SNE || opcode == MARS_SEQ || opcode == MARS_CMP)) {
                g_array_append_val(pairs, copy);
            }
        }
    }
}

/* From a quarter of the number to two and a half times it, on the same side of 0. */
static Range small_range(int64_t written, uint32_t core_size)
{
    const int64_t value = evo_signed_field(written, core_size);
    const int64_t least = MIN(ABS(value), MAX(ABS(value) / 4, 1));
    const int64_t most = MAX(5 * ABS(value) / 2, ABS(value) + LEAST_SPREAD);
    const int64_t base = written - value;
    return value < 0 ? (Range){base - most, base - least} : (Range){base + least, base + most};
}

/* Whether the literal multiplies a step wherever it stands, as a stone's time does. */
static gboolean is_count(const Guess *guess, const EvoEffect *effect)
{
    gboolean multiplies = !effect->curved;
    for (uint32_t field = 0; field < 2 * guess->code->length; field++) {
        multiplies = multiplies && (effect->factors[field] == 0 ||
                                    evo_distance(0, effect->factors[field],
                                                 guess->rules->core_size) > LEAST_SPREAD);
    }
    return multiplies;
}

static gboolean is_jump(const Guess *guess, const EvoEffect *effect)
{
    const MarsOpcode opcode = guess->code->code[effect->field / 2].opcode;
    const gboolean jumps = opcode == MARS_SPL || opcode == MARS_JMP || opcode == MARS_DJN;
    return effect->field % 2 == 0 && jumps &&
           evo_distance(0, evo_field_value(guess->code, effect->field), guess->rules->core_size) >
               LEAST_DISTANCE;
}

static Range range_of(const Guess *guess, const EvoEffect *effect, guint uses)
{
    const int64_t size = guess->rules->core_size;
    const int64_t written = effect->literal->written;
    if (effect->reshapes || (evo_is_small(guess->rules, written) && (uses & EVO_USE_STEP) == 0 &&
                             !is_jump(guess, effect) && !is_count(guess, effect))) {
        return small_range(written, (uint32_t)size);
    }
    const gboolean counts = is_count(guess, effect) && (uses & EVO_USE_STEP) == 0;
    const int64_t most = counts ? size / 2 : size - 1;
    return written < 0 ? (Range){-most, -1} : (Range){1, most};
}

/* NULL if the literal should be a gene. */
static const char *find_objection(const Guess *guess, guint index, guint uses, gboolean any_equ)
{
    if (!evo_equations_is_free(guess->equations, index) || cancels_out(guess, index)) {
        return "the code works only with this value, or with others that go with it";
    }
    /* A named number in code that never ran may be for a case that was not tried. */
    const gboolean untried = effect_at(guess, index)->literal->equ >= 0 && (any_equ || uses == 0);
    return (uses & (EVO_USE_MAJOR | EVO_USE_MINOR)) != 0 || untried
               ? NULL
               : "sets no step, distance or count when the warrior runs";
}

static void make_genes(const Guess *guess, gboolean any_equ)
{
    for (guint i = 0; i < guess->effects->len; i++) {
        const EvoEffect *effect = effect_at(guess, i);
        EvoLiteral *literal = effect->literal;
        const guint uses = uses_of(guess, i);
        literal->left_alone = find_objection(guess, i, uses, any_equ);
        guess->genes[i] = literal->left_alone != NULL
                              ? -1
                              : make_gene(guess->source, literal, range_of(guess, effect, uses));
        if (guess->genes[i] >= 0 && (uses & EVO_USE_MAJOR) == 0) {
            evo_blueprint_gene(guess->source, (guint)guess->genes[i])->weight = MINOR_WEIGHT;
        }
    }
}

gboolean evo_guess_gene_for(EvoBlueprint *source, const MarsRules *rules, EvoLiteral *literal)
{
    const int64_t written = literal->written;
    const int64_t most = rules->core_size - 1;
    const Range whole = written < 0 ? (Range){-most, -1} : (Range){1, most};
    g_clear_pointer(&literal->links, g_array_unref); /* it no longer follows any other */
    return set_free(source, literal,
                    evo_is_small(rules, written) ? small_range(written, rules->core_size) : whole);
}

/* A self-hit whose pointer now follows from its step and its number of laps. */
typedef struct {
    const EvoSelfHit *hit;
    uint32_t shares[EVO_MOST_EFFECTS]; /* how far each literal moves with the pointer */
} Timer;

/* The one free literal that sets the pointer, and moves nothing outside its cell; or -1. There is
 * none if the source already computes the pointer from the step. */
static int find_pointer_literal(const Guess *guess, uint32_t field)
{
    const uint32_t size = guess->rules->core_size;
    const EvoSum pointer = {.count = 1, .terms = {{field, 1}}};
    g_autofree uint32_t *reduced = over_free_literals(guess, &pointer);
    int found = -1;
    for (guint i = 0; i < guess->effects->len; i++) {
        if (reduced[i] != 0 && (found >= 0 || evo_distance(0, reduced[i], size) != 1)) {
            return -1;
        }
        found = reduced[i] != 0 ? (int)i : found;
    }
    for (guint i = 0; found >= 0 && i < guess->effects->len; i++) {
        const EvoEffect *effect = effect_at(guess, i);
        if (evo_equations_share(guess->equations, i, (guint)found) != 0 &&
            (!evo_effect_is_plain(effect, size) || effect->field / 2 != field / 2)) {
            return -1;
        }
    }
    return found;
}

static void keep_self_hit(const Guess *guess, const EvoSelfHit *hit, GArray *timers)
{
    const uint32_t size = guess->rules->core_size;
    const int pivot = find_pointer_literal(guess, hit->pointer);
    g_autofree uint32_t *reduced = over_free_literals(guess, &hit->miss);
    if (pivot < 0 || evo_distance(0, reduced[pivot], size) != 1) {
        return;
    }
    Timer timer = {.hit = hit};
    for (guint i = 0; i < guess->effects->len; i++) {
        timer.shares[i] = mars_field_wrap(
            (int64_t)evo_equations_share(guess->equations, i, (guint)pivot) * reduced[pivot], size);
    }
    g_array_append_val(timers, timer);
    evo_equations_solve_for(guess->equations, reduced, (guint)pivot);
}

/* The pointer starts `laps` steps short of the hit. The equations hold the part of that product
 * which is linear in the step; this adds the parts that change with the laps, and an `aim` that
 * moves the hit to a neighbouring cell. */
static void add_timer_genes(const Guess *guess, const Timer *timer)
{
    const EvoSelfHit *hit = timer->hit;
    const uint32_t size = guess->rules->core_size;
    const EvoSum step = {.count = 1, .terms = {{hit->step, 1}}};
    g_autofree uint32_t *reduced = over_free_literals(guess, &step);
    int laps = -1;
    int aim = -1;
    for (guint i = 0; i < guess->effects->len; i++) {
        EvoLiteral *literal = effect_at(guess, i)->literal;
        const int64_t factor = -hit->sign * (int64_t)timer->shares[i];
        if (factor != 0 && laps < 0 && guess->source->genes->len < EVO_MAX_GENES) {
            laps =
                make_hidden_gene(guess, literal, "laps", hit->laps, (Range){LEAST_LAPS, size / 2});
            aim = make_hidden_gene(guess, literal, "aim", 0, (Range){-WIDEST_AIM, WIDEST_AIM});
        }
        evo_literal_link(literal, aim, -1, mars_field_signed(timer->shares[i], size));
        evo_literal_link(literal, laps, -1,
                         factor * evo_field_value(guess->code, hit->step) % size);
        for (guint free = 0; free < guess->effects->len; free++) {
            if (guess->genes[free] >= 0) {
                evo_literal_link(literal, laps, guess->genes[free], factor * reduced[free] % size);
            }
        }
    }
}

/* The distance between the two places that a scan compares. */
static void add_gap_gene(const Guess *guess, const EvoEffect *second)
{
    const uint32_t size = guess->rules->core_size;
    const int64_t apart = (int64_t)evo_field_value(guess->code, second->field) -
                          evo_field_value(guess->code, second->field ^ 1U);
    const int64_t gap = evo_signed_field(apart, size);
    const int gene = make_hidden_gene(guess, second->literal, "gap", gap, small_range(gap, size));
    evo_literal_link(second->literal, gene, -1,
                     mars_field_signed(second->factors[second->field], size));
}

/* An earlier release varied every EQU of a plain number, and the runs that it stored still set
 * them. */
static void keep_equs_settable(EvoBlueprint *source)
{
    for (guint i = 0; i < source->literals->len; i++) {
        EvoLiteral *literal = &g_array_index(source->literals, EvoLiteral, i);
        EvoGene *gene = literal->equ >= 0 ? evo_blueprint_gene(source, (guint)literal->equ) : NULL;
        if (gene != NULL && gene->kind == EVO_GENE_PLAIN) {
            gene->kind = EVO_GENE_FIXED;
            gene->literal = TRUE;
            gene->initial = literal->written;
            evo_literal_link(literal, literal->equ, -1, 1);
        }
    }
}

static gboolean link_literals(const Guess *guess)
{
    gboolean any = FALSE;
    for (guint free = 0; free < guess->effects->len; free++) {
        any |= guess->genes[free] >= 0;
        for (guint i = 0; i < guess->effects->len; i++) {
            evo_literal_link(effect_at(guess, i)->literal, guess->genes[free], -1,
                             mars_field_signed(evo_equations_share(guess->equations, i, free),
                                               guess->rules->core_size));
        }
    }
    return any;
}

/* The last resort, for a warrior whose every number seems bound. A poor step can make it so, by
 * sending the first bombs into the warrior's own code. */
static void free_every_equ(const Guess *guess)
{
    for (guint i = 0; i < guess->effects->len; i++) {
        const EvoEffect *effect = effect_at(guess, i);
        if (effect->literal->equ >= 0) {
            set_free(guess->source, effect->literal, range_of(guess, effect, EVO_USE_STEP));
        }
    }
}

/* The equations make later unknowns follow earlier ones, and an EQU should lead. */
static int compare_effects(gconstpointer a, gconstpointer b)
{
    return (((const EvoEffect *)b)->literal->equ >= 0) -
           (((const EvoEffect *)a)->literal->equ >= 0);
}

void evo_guess_genes(EvoBlueprint *source, const MarsRules *rules, const MarsWarrior *code)
{
    source->is_guessed = TRUE;
    g_autoptr(EvoDependence) dependence = evo_dependence_new(rules, code);
    g_autoptr(GArray) effects = evo_effects_measure(source, rules, code);
    g_array_sort(effects, compare_effects);
    g_autoptr(EvoEquations) equations = evo_equations_new(effects->len, rules->core_size);
    g_autofree int *genes = g_new(int, effects->len);
    const Guess guess = {source, rules, code, dependence, effects, equations, genes};

    for (guint i = 0; i < dependence->constraints->len; i++) {
        require(&guess, &g_array_index(dependence->constraints, EvoSum, i));
    }
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(guint));
    link_kin(&guess, pairs);
    g_autoptr(GArray) timers = g_array_new(FALSE, FALSE, sizeof(Timer));
    for (guint i = 0; i < dependence->self_hits->len; i++) {
        keep_self_hit(&guess, &g_array_index(dependence->self_hits, EvoSelfHit, i), timers);
    }

    make_genes(&guess, FALSE);
    if (!link_literals(&guess)) {
        make_genes(&guess, TRUE);
        if (!link_literals(&guess)) {
            free_every_equ(&guess);
        }
    }
    for (guint i = 0; i < timers->len; i++) {
        add_timer_genes(&guess, &g_array_index(timers, Timer, i));
    }
    for (guint i = 0; i < pairs->len; i++) {
        add_gap_gene(&guess, effect_at(&guess, g_array_index(pairs, guint, i)));
    }
    keep_equs_settable(source);
}
