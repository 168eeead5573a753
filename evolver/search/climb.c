#include "evolver/search/climb.h"

#include <math.h>

#include "evolver/genetics/profile.h"
#include "evolver/search/elites.h"
#include "evolver/search/founders.h"

enum {
    PANEL_USES = 12,    /* a panel is renewed once children have played it this many times over */
    SMALLEST_BATCH = 8, /* bouts */
    BREEDING_TURNS = 2000,
    DRIFTING_LENGTH = 20, /* longer warriors hold code that matters too seldom to show in a race */
    FREE_LENGTH = 5,      /* longer warriors are annealed more coldly, as more in them can decay */
};

/* Parts of an epoch: newcomers compete in the first, cells of a blueprint change freely after the
 * second. */
static const double SCOUTING = 0.12;
static const double POLISHING = 0.55;

typedef struct {
    const EvoBench *bench;
    const MarsRules *rules;
    const EvoClimbPlan *plan;
    const EvoArena *arena;
    EvoLineage *lineage;
    EvoBreeder breeder;
    EvoRng rng;
    EvoFighter fighter; /* the parent while it is being marked, else the child */
    GHashTable *tried;  /* hashes of this job's children */
    EvoClimbOutcome outcome;
} Climb;

static EvoPanel panel_of(const Climb *climb)
{
    const uint32_t size = climb->lineage->marks->len;
    const double all = (double)evo_all_laps(climb->rules) * evo_arena_size(climb->arena);
    return (EvoPanel){size, MIN(size / all, 1)};
}

/* Plays as many of the `wanted` bouts as suit the work that is left, and says how many. */
static uint32_t play(Climb *climb, const EvoIndividual *individual, uint32_t first, uint32_t wanted,
                     uint8_t *marks)
{
    EvoStanding *standing = &climb->lineage->standing;
    if (climb->fighter.program == NULL) {
        climb->fighter =
            evo_fighter_new(climb->bench->simulator, climb->rules, individual->warrior);
    }
    const double bout_turns =
        standing->bout_turns > 0 ? standing->bout_turns : 2.0 * climb->rules->max_cycles;
    const double affordable = (double)-standing->debt / bout_turns;
    const uint32_t count = MIN(wanted, (uint32_t)CLAMP(affordable, SMALLEST_BATCH, EVO_MOST_BOUTS));
    climb->fighter.rounds = 0;
    climb->fighter.turns = 0;
    evo_arena_play(climb->arena, &climb->fighter, standing->panel_seed, first, count, marks);
    standing->debt += (int64_t)climb->fighter.turns;
    standing->bout_turns = (bout_turns + (double)climb->fighter.turns / count) / 2;
    climb->outcome.rounds += climb->fighter.rounds;
    return count;
}

static void draw_panel(Climb *climb)
{
    EvoStanding *standing = &climb->lineage->standing;
    const guint opponents = evo_arena_size(climb->arena);
    const uint64_t all = evo_all_laps(climb->rules);
    uint64_t laps = MAX((climb->plan->depth + opponents / 2) / opponents, 1);
    /* A panel of all positions has no luck in it, which is worth some extra bouts. */
    laps = 3 * laps >= 2 * all ? all : laps;
    g_byte_array_set_size(climb->lineage->marks, laps * opponents);
    memset(climb->lineage->marks->data, 0, climb->lineage->marks->len);
    standing->panel_seed = evo_rng_next64(&climb->rng);
    standing->marked = 0;
    standing->spent = 0;
}

/* The parent's score on the bouts that it has played. Also updates the hill's offset from it. */
static double panel_score(Climb *climb)
{
    EvoLineage *lineage = climb->lineage;
    const gboolean has_rivals = climb->arena != climb->bench->hill;
    uint64_t total = 0;
    uint64_t hill_total = 0;
    uint32_t hill_bouts = 0;
    for (uint32_t i = 0; i < lineage->standing.marked; i++) {
        total += lineage->marks->data[i];
        if (has_rivals && evo_arena_is_hill_bout(climb->arena, i)) {
            hill_total += lineage->marks->data[i];
            hill_bouts++;
        }
    }
    const double scale = evo_points_per_mark(climb->rules);
    const double score = scale * (double)total / lineage->standing.marked;
    lineage->standing.hill_offset =
        hill_bouts > 0 ? scale * (double)hill_total / hill_bouts - score : 0;
    return score;
}

/* Weighs a score on the whole panel, worth `bouts`, against what was known. */
static void learn_score(Climb *climb, double score, double bouts)
{
    static const double CERTAIN = 1e9;
    EvoStanding *standing = &climb->lineage->standing;
    if (panel_of(climb).sampled >= 1) {
        standing->score = score;
        standing->evidence = CERTAIN;
        return;
    }
    standing->evidence += bouts;
    standing->score += (score - standing->score) * bouts / standing->evidence;
}

static void mark_parent(Climb *climb)
{
    EvoLineage *lineage = climb->lineage;
    EvoStanding *standing = &lineage->standing;
    standing->marked +=
        play(climb, lineage->parent, standing->marked, lineage->marks->len - standing->marked,
             &lineage->marks->data[standing->marked]);
    if (standing->marked == lineage->marks->len) {
        learn_score(climb, panel_score(climb), standing->marked);
        evo_fighter_clear(&climb->fighter);
    } else if (!evo_lineage_is_scored(lineage)) {
        standing->score = panel_score(climb);
    }
}

static void profile_parent(Climb *climb)
{
    EvoLineage *lineage = climb->lineage;
    if (lineage->use->len == 0) {
        g_autoptr(EvoProfile) profile = evo_profile_new(climb->rules, lineage->parent->warrior);
        g_byte_array_append(lineage->use, profile->use, lineage->parent->warrior->length);
        lineage->standing.niche = evo_niche_of(climb->rules, profile);
    }
}

static EvoIndividual *new_founder(Climb *climb, guint seed)
{
    EvoIndividual *founder = evo_founder_new(climb->bench, climb->plan->origin, seed, &climb->rng);
    founder->generation = climb->plan->generation;
    return founder;
}

static gboolean wants_newcomer(Climb *climb)
{
    const EvoOrigin origin = climb->plan->origin;
    const EvoProblem *problem = climb->bench->problem;
    const gboolean has_more =
        origin == EVO_ORIGIN_BLUEPRINTS || (origin == EVO_ORIGIN_SEEDS && problem->seeds->len > 1);
    return has_more && !problem->tuning &&
           evo_rng_chance(&climb->rng, 0.8 * (1 - climb->plan->progress / SCOUTING));
}

static void begin_race(Climb *climb)
{
    EvoLineage *lineage = climb->lineage;
    lineage->standing.debt += BREEDING_TURNS + climb->rules->core_size;
    profile_parent(climb);
    g_autoptr(EvoIndividual) child = NULL;
    if (wants_newcomer(climb)) {
        child = new_founder(climb, evo_rng_next(&climb->rng));
        lineage->operators = 0;
    } else {
        child = evo_breed(&climb->breeder, lineage->parent, lineage->use->data, &climb->rng,
                          &lineage->operators);
    }
    if (child == NULL) {
        return;
    }
    const uint64_t hash = mars_warrior_hash(child->warrior);
    if (!g_hash_table_add(climb->tried, g_memdup2(&hash, sizeof hash))) {
        return;
    }
    const double temperature = climb->plan->temperature * evo_problem_point(climb->bench->problem) *
                               MIN((double)FREE_LENGTH / child->warrior->length, 1);
    const double bar = temperature * log(evo_rng_unit(&climb->rng));
    const EvoPanel panel = panel_of(climb);
    lineage->race = evo_race_new(&panel, evo_rng_below(&climb->rng, panel.size),
                                 bar / evo_points_per_mark(climb->rules));
    lineage->child = g_steal_pointer(&child);
    climb->outcome.children++;
}

static void credit_operators(Climb *climb, double gain)
{
    const EvoLineage *lineage = climb->lineage;
    const double share = 1.0 / MAX(__builtin_popcount(lineage->operators), 1);
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        if ((lineage->operators >> i & 1) != 0) {
            EvoOperatorYield *yield = &climb->outcome.yields[i];
            yield->tries++;
            yield->gains += gain > 0;
            yield->points += share * MAX(gain, 0);
            yield->rounds += share * lineage->race.played;
        }
    }
}

static void succeed(Climb *climb)
{
    EvoLineage *lineage = climb->lineage;
    evo_individual_unref(lineage->parent);
    lineage->parent = g_steal_pointer(&lineage->child);
    lineage->parent->generation = climb->plan->generation;
    g_byte_array_set_size(lineage->use, 0);
    climb->outcome.accepted = TRUE;
    climb->outcome.refounded |= lineage->operators == 0;
}

static void take_marks_of_child(Climb *climb, double gain)
{
    EvoLineage *lineage = climb->lineage;
    const uint32_t size = lineage->marks->len;
    const uint32_t first = lineage->race.first;
    memcpy(&lineage->marks->data[first], lineage->child_marks->data, size - first);
    memcpy(lineage->marks->data, &lineage->child_marks->data[size - first], first);
    const double expected = lineage->standing.score + gain;
    const double selected = panel_score(climb);
    lineage->standing.evidence = 0;
    learn_score(climb, panel_of(climb).sampled >= 1 ? selected : MIN(expected, selected),
                size / 2.0);
}

static void run_race(Climb *climb)
{
    EvoLineage *lineage = climb->lineage;
    EvoRace *race = &lineage->race;
    const EvoPanel panel = panel_of(climb);
    const uint32_t next = (race->first + race->played) % panel.size;
    uint8_t marks[EVO_MOST_BOUTS];
    const uint32_t count = play(climb, lineage->child, next,
                                MIN(race->review - race->played, panel.size - next), marks);
    g_byte_array_append(lineage->child_marks, marks, count);
    evo_race_record(race, marks, &lineage->marks->data[next], count);
    lineage->standing.spent += count;

    const EvoVerdict verdict = evo_race_review(race, &panel);
    if (verdict == EVO_RACE_ON) {
        return;
    }
    const double gain = evo_race_lead(race, &panel) * evo_points_per_mark(climb->rules);
    credit_operators(climb, verdict == EVO_RACE_WON ? gain : 0);
    if (verdict == EVO_RACE_WON) {
        take_marks_of_child(climb, gain);
        succeed(climb);
    } else if (verdict == EVO_RACE_NEUTRAL && !climb->bench->problem->tuning &&
               lineage->child->warrior->length <=
                   MIN(lineage->parent->warrior->length, DRIFTING_LENGTH)) {
        /* It inherits its parent's marks; the next panel corrects them. */
        succeed(climb);
    }
    g_clear_pointer(&lineage->child, evo_individual_unref);
    g_byte_array_set_size(lineage->child_marks, 0);
    evo_fighter_clear(&climb->fighter);
}

static EvoBreeder breeder_for(const EvoBench *bench, const EvoClimbPlan *plan,
                              const GPtrArray *donors)
{
    const MarsRules *rules = &bench->problem->rules;
    EvoBreeder breeder = {rules, bench->library, donors, plan->weights, 0, 0};
    if (!bench->problem->tuning) {
        const gboolean late = plan->progress > POLISHING || rules->max_length <= FREE_LENGTH;
        const double room = MIN((double)DRIFTING_LENGTH / rules->max_length, 1);
        breeder.polish = (late ? 2 : 0.4) * room;
        breeder.reshape = late ? room : 0;
    }
    return breeder;
}

EvoClimbOutcome evo_climb(const EvoBench *bench, const EvoClimbPlan *plan, const GPtrArray *donors,
                          const GPtrArray *rivals, EvoLineage *lineage)
{
    const EvoProblem *problem = bench->problem;
    g_autoptr(EvoArena) with_rivals =
        rivals->len > 0 ? evo_arena_new(&problem->rules, problem->hill, rivals) : NULL;
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Climb climb = {
        .bench = bench,
        .rules = &problem->rules,
        .plan = plan,
        .arena = with_rivals != NULL ? with_rivals : bench->hill,
        .lineage = lineage,
        .breeder = breeder_for(bench, plan, donors),
        .rng = evo_rng_new(plan->random_seed, plan->generation),
        .tried = tried,
    };
    if (lineage->parent == NULL) {
        lineage->parent = new_founder(&climb, plan->first_seed);
        climb.outcome.accepted = TRUE;
        climb.outcome.refounded = TRUE;
    }
    EvoStanding *standing = &lineage->standing;
    standing->debt -= (int64_t)plan->turns;
    while (standing->debt < 0 && !atomic_load(bench->stop)) {
        if (lineage->child != NULL) {
            run_race(&climb);
        } else if (standing->marked < lineage->marks->len) {
            mark_parent(&climb);
        } else if (standing->spent >= (uint64_t)PANEL_USES * lineage->marks->len) {
            draw_panel(&climb);
        } else {
            begin_race(&climb);
        }
    }
    profile_parent(&climb);
    evo_fighter_clear(&climb.fighter);
    return climb.outcome;
}
