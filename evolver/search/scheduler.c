#include "evolver/search/scheduler.h"

#include <math.h>

#include "evolver/recipe/genome.h"

enum {
    EARLY_GRANTS = 16, /* after so many, half of the grants still found lines from nothing */
    MOST_MEASURED_STEPS = 2,
    MOST_STEP_GENERATIONS = 10, /* of short ones; a line saves up for such a step */
};

/* A generation of this many turns takes about ten seconds on two threads. Beyond it, generations
 * grow slowly, so that checkpoints stay frequent. */
static const double LONG_GENERATION = 8e9;
static const double LATE_GROWTH_POWER = 1.0 / 3;

/* A grant grows with this power of the generation. The rest of the growth is in more grants. */
static const double GRANT_POWER = 0.25;

/* The least share of a step that measures an unmeasured line. */
static const double LEAST_MEASURED_SHARE = 0.15;

/* The prior's share of the grants has halved after this many turns: a quarter of an hour of one
 * thread. By then its designs have shown what they can do. */
static const double PRIOR_HALF_LIFE = 3e11;

/* The chance of passing over one of its designs for the next best. */
static const double NEXT_DESIGN_CHANCE = 0.2;

/* The share of the grants that only the seeds' descendants compete for. */
static const double SEEDS_SHARE = 0.5;

/* Which peak a few instructions reach is mostly luck, and a line gains all that it can in its first
 * grants. So there founding gets so many times its share, and the steepest slope is so much
 * steeper. */
static const double SMALL_BREADTH = 3;

/* The prior and the slopes suit a hill of at least so many. Against fewer a specialist wins, and
 * what it can gain grows as the spread of their mean does. */
static const double BROAD_HILL = 9;

/* A user's warrior has numbers worth keeping, and gains most from one long climb. So this factor
 * applies to its restarts, and to the slope among its designs and lines. */
static const double USERS_BREADTH = 0.35;

/* The weight of all bodies with tuned numbers together, beside that of each open one. */
enum { LIBRARY_WEIGHT = 40 };

typedef struct {
    EvoPopulation *population;
    const EvoSearchContext *context;
    const EvoParameters *parameters;
    EvoRng *rng;
    double grant;
    GArray *orders;
    /* For the grant that is being made. */
    double slope;
    gboolean is_for_seeds;
} Schedule;

double evo_generation_turns(const EvoProblem *problem, double work)
{
    const double grown = work * problem->parameters.generation_share;
    return fmax(evo_problem_generation_turns(problem),
                fmin(grown, LONG_GENERATION * pow(grown / LONG_GENERATION, LATE_GROWTH_POWER)));
}

double evo_most_step_turns(const EvoProblem *problem, double work)
{
    const double turns = evo_generation_turns(problem, work);
    return fmax(turns, fmin(MOST_STEP_GENERATIONS * turns, LONG_GENERATION));
}

static void order(Schedule *schedule, EvoMove move, const EvoSearchLine *line, double turns)
{
    const EvoJobOrder placed = {.move = move, .line = line, .turns = turns};
    g_array_append_val(schedule->orders, placed);
}

static void order_measurements(Schedule *schedule, double turns, double step)
{
    const GPtrArray *lines = schedule->population->lines;
    guint unmeasured = 0;
    for (guint i = 0; i < lines->len; i++) {
        unmeasured += !evo_line_is_measured(lines->pdata[i]);
    }
    const double each =
        CLAMP(turns / MAX(unmeasured, 1), LEAST_MEASURED_SHARE * step, MOST_MEASURED_STEPS * step);
    for (guint i = 0; i < lines->len && schedule->orders->len * each <= turns; i++) {
        if (!evo_line_is_measured(lines->pdata[i])) {
            order(schedule, EVO_MOVE_MEASURE, lines->pdata[i], each);
        }
    }
}

/* Nothing is known of a user's body, so it counts as open. */
static gboolean is_open(const EvoBlueprint *body)
{
    return body->open || !body->is_built_in;
}

static EvoFounderSource draw_source(const Schedule *schedule)
{
    const GPtrArray *bodies = schedule->context->library->usable[EVO_ROLE_BODY];
    EvoFounderSource source = {0};
    guint total = LIBRARY_WEIGHT;
    for (guint i = 0; i < bodies->len; i++) {
        const EvoBlueprint *body = bodies->pdata[i];
        if (is_open(body)) {
            total += body->weight;
            source.body =
                evo_rng_below(schedule->rng, total) < body->weight ? body->name : source.body;
        }
    }
    return source;
}

static double generality(const EvoProblem *problem)
{
    return fmin(problem->hill->len / BROAD_HILL, 1);
}

static double family_breadth(const EvoSearchLine *line)
{
    return evo_ancestry_is_seeded(line->ancestry) ? USERS_BREADTH : 1;
}

/* What the line's family, design or self would score, if all had had the same work. */
static double promise(const Schedule *schedule, EvoSearchLine *line, EvoLevel level)
{
    const double work = *evo_population_work(schedule->population, line, level);
    const double slope = schedule->slope * (level == EVO_LEVEL_FAMILY ? 1 : family_breadth(line));
    return evo_line_bound(line, 1) - slope * log(work + schedule->grant);
}

/* The line that promises most, among the families, the designs or the lines that share the level
 * above with `best`, which is the best line that does. */
static EvoSearchLine *draw(const Schedule *schedule, EvoSearchLine *best, EvoLevel level)
{
    const EvoPopulation *population = schedule->population;
    /* The challenger's designs compete only with each other. */
    const gboolean is_apart =
        level == EVO_LEVEL_DESIGN && best->lineage != 0 && best->lineage == population->challenger;
    EvoSearchLine *chosen = best;
    double most = promise(schedule, best, level);
    for (guint i = 0; i < population->lines->len; i++) {
        EvoSearchLine *line = population->lines->pdata[i];
        if (!evo_lines_compete(line, best, level) || (is_apart && line->lineage != best->lineage) ||
            (schedule->is_for_seeds && !evo_ancestry_is_seeded(line->ancestry))) {
            continue;
        }
        const double own = promise(schedule, line, level);
        if (own > most) {
            chosen = line;
            most = own;
        }
    }
    return chosen;
}

static double breadth(const EvoProblem *problem)
{
    return evo_problem_is_small(problem) ? SMALL_BREADTH : 1;
}

static double founding_share(const Schedule *schedule)
{
    const EvoProblem *problem = schedule->context->problem;
    const double share = schedule->parameters->founding_share * breadth(problem);
    if (problem->tuning ||
        (problem->seeds->len > 0 && evo_library_is_empty(schedule->context->library))) {
        return 0;
    }
    const GPtrArray *lines = schedule->population->lines;
    if (lines->len == 0 || !((const EvoSearchLine *)lines->pdata[0])->is_admitted) {
        return lines->len == 0 ? 1 : 0.5;
    }
    return fmax(share, EARLY_GRANTS / (double)(EARLY_GRANTS + schedule->population->grants));
}

/* One wide race picks a better founder than many narrow ones do, whose winners would have to be
 * told apart again. So a design that has had much work founds fewer lines, from larger races. */
static void order_founding(Schedule *schedule, EvoMove move, EvoSearchLine *line)
{
    const EvoProblem *problem = schedule->context->problem;
    const double share = evo_problem_is_small(problem) ? 0 : schedule->parameters->founding_width;
    const double turns =
        fmax(fmin(share * *evo_population_work(schedule->population, line, EVO_LEVEL_DESIGN),
                  evo_most_step_turns(problem, schedule->population->work)),
             schedule->grant);
    if (evo_rng_chance(schedule->rng, schedule->grant / turns)) {
        order(schedule, move, line, turns);
    }
}

static void found(Schedule *schedule, EvoFounderSource source, uint64_t lineage)
{
    const EvoJobOrder placed = {
        .move = EVO_MOVE_FOUND, .source = source, .lineage = lineage, .turns = schedule->grant};
    g_array_append_val(schedule->orders, placed);
}

static void grant_to_line(Schedule *schedule, EvoSearchLine *line)
{
    for (EvoLevel level = EVO_LEVEL_FAMILY; level <= EVO_LEVEL_LINE; level++) {
        *evo_population_work(schedule->population, line, level) += schedule->grant;
    }
    line->credit += schedule->grant;
}

/* `best` is the design's best line. */
static void grant_to_design(Schedule *schedule, EvoSearchLine *best)
{
    if (evo_rng_chance(schedule->rng, schedule->parameters->restart_share * family_breadth(best))) {
        *evo_population_work(schedule->population, best, EVO_LEVEL_FAMILY) += schedule->grant;
        *evo_population_work(schedule->population, best, EVO_LEVEL_DESIGN) += schedule->grant;
        order_founding(schedule, EVO_MOVE_RESTART, best);
    } else {
        grant_to_line(schedule, draw(schedule, best, EVO_LEVEL_LINE));
    }
}

/* `best` is the family's best line. */
static void grant_to_family(Schedule *schedule, EvoSearchLine *best)
{
    EvoSearchLine *line = draw(schedule, best, EVO_LEVEL_DESIGN);
    if (evo_rng_chance(schedule->rng, schedule->parameters->neighbour_share)) {
        *evo_population_work(schedule->population, line, EVO_LEVEL_FAMILY) += schedule->grant;
        order_founding(schedule, EVO_MOVE_NEIGHBOUR, line);
    } else {
        grant_to_design(schedule, line);
    }
}

/* The prior's designs are known to win late, so they get work while they still trail. */
static void grant_to_prior(Schedule *schedule)
{
    const EvoSearchContext *context = schedule->context;
    guint rank = 0;
    while (evo_rng_chance(schedule->rng, NEXT_DESIGN_CHANCE)) {
        rank++;
    }
    const char *recipe = context->prior->pdata[rank % context->prior->len];
    g_autoptr(EvoGenome) genome = evo_genome_new(context->library, recipe);
    EvoSearchLine *best =
        genome != NULL ? evo_population_best_of(schedule->population, evo_genome_design(genome))
                       : NULL;
    if (best != NULL && best->is_admitted) {
        grant_to_design(schedule, best);
    } else {
        found(schedule, (EvoFounderSource){.recipe = recipe}, 0);
    }
}

/* The name of the line's first body if that leaves its design open, and otherwise NULL. */
static const char *open_body_of(const Schedule *schedule, const EvoSearchLine *line)
{
    const char *text = ((const EvoIndividual *)line->ancestry->pdata[0])->recipe;
    EvoRecipe recipe;
    return text != NULL && evo_recipe_parse(&recipe, schedule->context->library, text, NULL) &&
                   is_open(recipe.slots[EVO_SLOT_BODY].blueprint)
               ? recipe.slots[EVO_SLOT_BODY].blueprint->name
               : NULL;
}

/* That of the family which promises most. Easy bodies, which lead early, have nothing to find. */
static const char *draw_open_body(const Schedule *schedule)
{
    const GPtrArray *lines = schedule->population->lines;
    const char *chosen = NULL;
    double most = -INFINITY;
    for (guint i = 0; i < lines->len; i++) {
        const double own = promise(schedule, lines->pdata[i], EVO_LEVEL_FAMILY);
        const char *body = own > most ? open_body_of(schedule, lines->pdata[i]) : NULL;
        if (body != NULL) {
            chosen = body;
            most = own;
        }
    }
    return chosen;
}

/* A family's lines all inherit the choices of its early leaders, and a better design may need two
 * of them changed at once. So one lineage after another begins anew, and gets its work whatever it
 * scores: an independent restart, as in IPOP-CMA-ES (Auger and Hansen, 2005). Returns FALSE if no
 * line has an open body. */
static gboolean grant_to_challenger(Schedule *schedule)
{
    EvoPopulation *population = schedule->population;
    if (population->challenger == 0 ||
        population->challenger_work > schedule->parameters->challenger_work * population->work) {
        population->challenger = evo_rng_next64(schedule->rng);
        population->challenger_work = 0;
    }
    EvoSearchLine *best = evo_population_best_challenger(population);
    const char *body = best != NULL ? open_body_of(schedule, best) : draw_open_body(schedule);
    if (body == NULL) {
        return FALSE;
    }
    const double grants = population->challenger_work / schedule->grant;
    population->challenger_work += schedule->grant;
    if (best == NULL || evo_rng_chance(schedule->rng, EARLY_GRANTS / (EARLY_GRANTS + grants) / 2)) {
        found(schedule, (EvoFounderSource){.body = body}, population->challenger);
    } else {
        grant_to_family(schedule, best);
    }
    return TRUE;
}

static double draw_slope(const EvoProblem *problem, EvoRng *rng)
{
    const double least = problem->parameters.least_slope;
    const double most = problem->parameters.most_slope * breadth(problem);
    return evo_problem_point(problem) * least * pow(most / least, evo_rng_unit(rng)) /
           sqrt(generality(problem));
}

static void make_grant(Schedule *schedule)
{
    const EvoParameters *parameters = schedule->parameters;
    EvoPopulation *population = schedule->population;
    EvoRng *rng = schedule->rng;
    const EvoProblem *problem = schedule->context->problem;
    const gboolean heeds_prior = schedule->context->prior->len > 0 && parameters->only == 0;
    const gboolean has_challengers = !problem->tuning && !evo_problem_is_small(problem) &&
                                     (!heeds_prior || population->work > PRIOR_HALF_LIFE);
    population->grants++;
    schedule->slope = draw_slope(problem, rng);
    EvoSearchLine *seeded = evo_population_best_seeded(population);
    schedule->is_for_seeds =
        seeded != NULL && seeded->is_admitted && evo_rng_chance(rng, SEEDS_SHARE);
    if (schedule->is_for_seeds) {
        grant_to_family(schedule, draw(schedule, seeded, EVO_LEVEL_FAMILY));
    } else if (heeds_prior && evo_rng_chance(rng, parameters->prior_share * generality(problem) /
                                                      (1 + population->work / PRIOR_HALF_LIFE))) {
        grant_to_prior(schedule);
    } else if (evo_rng_chance(rng, founding_share(schedule))) {
        found(schedule, draw_source(schedule), 0);
    } else if (!has_challengers || !evo_rng_chance(rng, parameters->challenger_share) ||
               !grant_to_challenger(schedule)) {
        grant_to_family(schedule, draw(schedule, population->lines->pdata[0], EVO_LEVEL_FAMILY));
    }
}

/* A line saves its grants until they pay for a step. */
static void order_climbs(Schedule *schedule, double turns)
{
    const GPtrArray *lines = schedule->population->lines;
    for (guint i = 0; i < lines->len; i++) {
        const EvoSearchLine *line = lines->pdata[i];
        if (2 * line->credit >= evo_step_turns(schedule->context->problem, line, turns)) {
            order(schedule, EVO_MOVE_CLIMB, line, line->credit);
        }
    }
}

GArray *evo_schedule(EvoPopulation *population, const EvoSearchContext *context, EvoRng *rng)
{
    const EvoProblem *problem = context->problem;
    const double turns = evo_generation_turns(problem, population->work);
    const double step =
        fmin((double)problem->parameters.step_rounds * evo_problem_round_turns(problem), turns);
    /* Short warriors need many steps to show their worth, and their steps are cheap. */
    const double least =
        fmin(step * (evo_problem_is_small(problem) ? problem->parameters.small_steps : 1), turns);
    const guint grants = (guint)round(pow(turns / least, 1 - GRANT_POWER));
    Schedule schedule = {.population = population,
                         .context = context,
                         .parameters = &problem->parameters,
                         .rng = rng,
                         .grant = turns / grants,
                         .orders = g_array_new(FALSE, FALSE, sizeof(EvoJobOrder))};
    order_measurements(&schedule, turns, step);
    while (schedule.orders->len == 0) {
        for (guint i = 0; i < grants; i++) {
            make_grant(&schedule);
        }
        order_climbs(&schedule, evo_most_step_turns(problem, population->work));
    }
    return schedule.orders;
}
