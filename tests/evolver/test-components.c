/* Each built-in quickscan, boot, decoy and switch does what its name says, whatever its genes. */
#include <string.h>

#include "mars/battle.h"
#include "mars/reference.h"
#include "tests/support/blueprints.h"

enum { VARIANTS = 8, CYCLES = 220, NONE = -1 };

static const char *const bodies[] = {
    ";@blueprint body sitter\njmp 0\n", ";@blueprint body quitter\ndat #7, #7\n",
    (";@blueprint body holed\ndat #1, #2\ndat #3, #4\ndat 0, 0\ndat 0, 0\n"
     "go jmp 0\ndat #5, #6\ndat #7, #8\nend go\n"),
    ";@blueprint body solid\ndat #1, #2\ngo jmp 0\ndat #3, #4\ndat #5, #6\ndat #7, #8\nend go\n",
    NULL};

/* What the warrior at 0 did outside its own code, up to the moment when it came to rest. */
typedef struct {
    uint32_t length;
    MarsInstruction running;
    GArray *compared;
    GArray *written;
    int64_t first_bomb;
    uint32_t last_scan_cycle;
    gboolean jabbed; /* a jump changed a cell */
    int64_t rest;    /* the "jmp 0" that it reached */
    uint32_t rest_cycle;
    gboolean target_died;
    MarsInstruction *core;
} Trace;

static void clear_trace(Trace *trace)
{
    g_array_unref(trace->compared);
    g_array_unref(trace->written);
    g_free(trace->core);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, clear_trace)

static void note_once(GArray *cells, uint32_t address)
{
    for (guint i = 0; i < cells->len; i++) {
        if (g_array_index(cells, uint32_t, i) == address) {
            return;
        }
    }
    g_array_append_val(cells, address);
}

static void observe(const MarsEvent *event, gpointer data)
{
    Trace *trace = data;
    if (event->warrior != 0 || trace->rest != NONE) {
        return;
    }
    const MarsOpcode opcode = trace->running.opcode;
    if (event->kind == MARS_EVENT_EXECUTE) {
        trace->running = event->core[event->address];
        if (trace->running.opcode == MARS_JMP && trace->running.a == 0) {
            trace->rest = event->address;
            trace->rest_cycle = event->cycle;
        }
    } else if (event->address < trace->length) {
        return;
    } else if (event->kind == MARS_EVENT_WRITE) {
        note_once(trace->written, event->address);
        trace->jabbed |= opcode == MARS_JMP && event->cycle == trace->last_scan_cycle + 1;
        if (opcode == MARS_MOV && trace->first_bomb == NONE) {
            trace->first_bomb = event->address;
        }
    } else if (opcode == MARS_SEQ || opcode == MARS_SNE || opcode == MARS_CMP ||
               opcode == MARS_JMZ) {
        note_once(trace->compared, event->address);
        trace->last_scan_cycle = event->cycle;
    }
}

/* Runs the recipe's warrior, beside a one-cell warrior at `target` unless that is NONE. */
static Trace run(const MarsWarrior *warrior, const char *preset, int64_t target)
{
    MarsRules rules = test_rules(preset);
    rules.max_cycles = CYCLES;
    const MarsInstruction loop = {MARS_JMP, MARS_MOD_B, MARS_DIRECT, MARS_DIRECT, 0, 1};
    g_autoptr(MarsWarrior) victim = mars_warrior_new(&loop, 1, 0);
    const MarsWarrior *const warriors[] = {warrior, victim};
    const uint32_t positions[] = {0, (uint32_t)target};
    Trace trace = {.length = warrior->length,
                   .compared = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                   .written = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                   .first_bomb = NONE,
                   .rest = NONE,
                   .core = g_new(MarsInstruction, rules.core_size)};
    trace.target_died = mars_reference_watch(&rules, warriors, positions, target == NONE ? 1 : 2,
                                             observe, &trace, trace.core) == 1;
    return trace;
}

/* Changes a few genes, of every kind. */
static char *vary(const EvoLibrary *library, const char *recipe, EvoRng *rng)
{
    char *varied = g_strdup(recipe);
    for (guint i = 0; i < 12; i++) {
        char *next = test_mutate(library, varied, i % 3, rng);
        if (next != NULL) {
            g_free(varied);
            varied = next;
        }
    }
    return varied;
}

typedef struct {
    const char *preset;
    const char *recipe;
    void (*check)(const MarsWarrior *warrior, const char *recipe, const char *preset);
} Case;

static void test_variants(gconstpointer data)
{
    const Case *test = data;
    g_autoptr(EvoLibrary) library = test_library(test->preset, bodies);
    EvoRng rng = evo_rng_new(1, g_str_hash(test->recipe));
    for (guint i = 0; i < VARIANTS; i++) {
        g_autofree char *recipe = vary(library, test->recipe, &rng);
        g_test_message("%s", recipe);
        g_autoptr(MarsWarrior) warrior = test_build(library, recipe);
        test->check(warrior, recipe, test->preset);
    }
}

static guint promised_places(const char *recipe)
{
    if (strstr(recipe, "quickscan-mul") != NULL) {
        return (guint)(4 * test_gene(recipe, "quads") + 2 * test_gene(recipe, "duos") + 3);
    }
    if (strstr(recipe, "quickscan-q2") != NULL) {
        return (guint)(test_gene(recipe, "width") * test_gene(recipe, "scans"));
    }
    return (guint)(strstr(recipe, "quickscan-88") != NULL ? 8 * test_gene(recipe, "rows")
                                                          : 6 + 2 * test_gene(recipe, "duos"));
}

static void check_spread(const GArray *places, const MarsRules *rules)
{
    for (guint i = 0; i < places->len; i++) {
        for (guint j = 0; j < i; j++) {
            const int64_t apart = (int64_t)g_array_index(places, uint32_t, i) -
                                  (int64_t)g_array_index(places, uint32_t, j);
            g_assert_cmpint(ABS(apart), >=, MIN(rules->core_size / 160, rules->max_length / 2));
        }
    }
}

/* An empty core is scanned at two places a cycle, and left as it was. Whichever of those places
 * then holds an opponent, the first bomb falls on it. */
static void check_quickscan(const MarsWarrior *warrior, const char *recipe, const char *preset)
{
    const MarsRules rules = test_rules(preset);
    const gboolean compact = strstr(recipe, "quickscan-compact") != NULL;
    g_auto(Trace) alone = run(warrior, preset, NONE);
    g_assert_cmpint(alone.rest, !=, NONE);
    g_assert_cmpuint(alone.written->len, ==, 0);
    g_assert_cmpuint(alone.compared->len, ==, promised_places(recipe));
    g_assert_cmpuint(alone.rest_cycle, <=, alone.compared->len * 5 / 8 + 3);
    if (!compact) {
        check_spread(alone.compared, &rules);
    }
    const int64_t slack = compact && test_gene(recipe, "aim") == 0 ? test_gene(recipe, "hop") : 0;
    gboolean jabbed = FALSE;
    for (guint i = 0; i < alone.compared->len; i++) {
        const uint32_t place = g_array_index(alone.compared, uint32_t, i);
        g_auto(Trace) hunt = run(warrior, preset, place);
        /* Without a pick, the attack on a pair starts at its first place. */
        g_assert_cmpint(hunt.first_bomb, ==, i % 2 == 0 ? place : place - slack);
        g_assert_true(hunt.target_died || (slack > 0 && test_gene(recipe, "engine") == 1));
        jabbed |= hunt.jabbed;
    }
    g_assert_true(jabbed || compact);
}

static void check_blind(const MarsWarrior *warrior, const char *recipe, const char *preset)
{
    g_auto(Trace) trace = run(warrior, preset, NONE);
    const int64_t strikes = test_gene(recipe, "strikes");
    g_assert_cmpuint(trace.compared->len, ==, 0);
    g_assert_cmpint(trace.written->len, ==, strikes * (test_gene(recipe, "field") == 2 ? 2 : 3));
    g_assert_cmpint(trace.rest, !=, NONE);
    g_assert_cmpint(trace.rest_cycle, <=, strikes + 2);
}

static void check_boot(const MarsWarrior *warrior, const char *recipe, const char *preset)
{
    g_autoptr(EvoLibrary) library = test_library(preset, bodies);
    g_autofree char *family = evo_recipe_family(recipe);
    g_autoptr(MarsWarrior) body = test_build(library, family);
    g_auto(Trace) trace = run(warrior, preset, NONE);
    const int64_t copy = trace.rest - body->start;
    const int64_t original = copy - test_gene(recipe, "away");
    const gsize size = body->length * sizeof *body->code;
    g_assert_cmpint(original, >=, 0);
    g_assert_cmpint(original + body->length, <=, warrior->length);
    g_assert_cmpmem(&warrior->code[original], size, body->code, size);
    g_assert_cmpmem(&trace.core[copy], size, body->code, size);
    /* Both bodies have five cells that are not empty. */
    const gboolean unrolled = strstr(recipe, "boot-unrolled") != NULL;
    g_assert_cmpuint(trace.written->len, ==, unrolled ? 5 : body->length);
    g_assert_cmpuint(trace.rest_cycle, <=, unrolled ? 7 : 2 * body->length + 3);
}

static void check_decoy_field(const MarsWarrior *warrior, const char *recipe, const char *preset)
{
    g_auto(Trace) trace = run(warrior, preset, NONE);
    g_assert_cmpuint(trace.rest_cycle, ==, 1);
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < warrior->length; i++) {
        if (warrior->code[i].a != 0 && warrior->code[i].b != 0) {
            note_once(fields, warrior->code[i].b);
        }
    }
    g_assert_cmpint(fields->len, ==, test_gene(recipe, "cells"));
}

static void check_decoy_maker(const MarsWarrior *warrior, const char *recipe, const char *preset)
{
    g_auto(Trace) trace = run(warrior, preset, NONE);
    const int64_t strokes = test_gene(recipe, "strokes");
    int64_t visible = 0;
    for (uint32_t i = warrior->length; i < test_rules(preset).core_size; i++) {
        visible += trace.core[i].b != 0;
    }
    g_assert_cmpint(visible, ==, 3 * strokes - 1);
    g_assert_cmpint(trace.rest, !=, NONE);
    g_assert_cmpint(trace.rest_cycle, <=, strokes + 2);
}

enum { SWITCH_ROUNDS = 24 };

/* In a match against a warrior that only sits. */
static int64_t count_losses(const MarsWarrior *warrior, const char *preset, guint rounds)
{
    MarsRules rules = test_rules(preset);
    rules.max_cycles = CYCLES;
    g_autoptr(EvoLibrary) library = test_library(preset, bodies);
    g_autoptr(MarsWarrior) sitter = test_build(library, "sitter");
    g_autoptr(MarsProgram) switcher = mars_program_new(&rules, warrior);
    g_autoptr(MarsProgram) opponent = mars_program_new(&rules, sitter);
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&rules);
    const MarsProgram *const programs[] = {switcher, opponent};
    const MarsBattlePlan plan = {.rounds = rounds, .seed = 1000};
    MarsBattleResult result;
    mars_battle_run(simulator, programs, 2, &plan, &result);
    return (int64_t)result.results[0][0];
}

/* The first body loses every round, and so falls behind par. The second ties, which is below par
 * too, so the first gets another try once the second has fallen as far behind. */
static void check_switch_on_score(const MarsWarrior *warrior, const char *recipe,
                                  const char *preset)
{
    enum { TIE_POINTS = 5 };
    const int64_t par = test_gene(recipe, "par");
    int64_t lead = test_gene(recipe, "credit");
    int64_t expected = 0;
    for (guint round = 0; round < SWITCH_ROUNDS; round++) {
        expected += lead >= 0;
        lead += lead >= 0 ? -par : par - TIE_POINTS;
    }
    g_assert_cmpint(count_losses(warrior, preset, SWITCH_ROUNDS), ==, expected);
}

/* All bodies but the last lose every round, and the last ties. The match starts without a failure.
 */
static void check_switch(const MarsWarrior *warrior, const char *recipe, const char *preset)
{
    const int64_t bodies_count = strstr(recipe, "switch-of-three") != NULL ? 3 : 2;
    const int64_t patience = test_gene(recipe, "patience");
    const gboolean ties_fail = test_gene(recipe, "failure") == 1;
    int64_t failures = 0;
    int64_t expected = 0;
    /* Once through all the bodies, and back to the first. */
    for (guint round = 1; round <= bodies_count * patience + 1; round++) {
        const gboolean loses = failures / patience % bodies_count != bodies_count - 1;
        expected += loses;
        failures += loses || ties_fail;
        g_assert_cmpint(count_losses(warrior, preset, round), ==, expected);
    }
}

int main(int argc, char **argv)
{
    static const Case cases[] = {
        {"94", "sitter quickscan-mul", check_quickscan},
        {"lp", "sitter quickscan-mul", check_quickscan},
        {"94", "sitter quickscan-q2:width=2,scans=19", check_quickscan},
        {"94", "sitter quickscan-q2:width=4", check_quickscan},
        {"88", "sitter quickscan-88", check_quickscan},
        {"icws", "sitter quickscan-88", check_quickscan},
        {"tiny", "sitter quickscan-compact", check_quickscan},
        {"tiny", "sitter quickscan-compact:aim=1,duos=3", check_quickscan},
        {"tiny", "sitter quickscan-blind", check_blind},
        {"94", "holed boot-unrolled", check_boot},
        {"88", "solid boot-unrolled", check_boot},
        {"tiny", "holed boot-loop", check_boot},
        {"88", "solid boot-loop", check_boot},
        {"94", "sitter decoy-field", check_decoy_field},
        {"88", "sitter decoy-maker", check_decoy_maker},
        {"tiny", "sitter decoy-maker", check_decoy_maker},
        {"94", "quitter quitter sitter switch-of-three", check_switch},
        {"94", "quitter quitter sitter boot=boot-loop boot3=boot-unrolled switch-of-three",
         check_switch},
        {"94", "quitter sitter switch-on-score", check_switch_on_score},
        {"94", "quitter sitter switch-on-failure", check_switch},
        {"94", "quitter sitter switch-on-failure:failure=1", check_switch},
        {"94", "quitter quitter sitter switch-of-three:failure=1", check_switch},
        {"94", "quitter sitter boot-loop boot-unrolled switch-on-failure", check_switch},
    };
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path =
            g_strdup_printf("/components/%s/%s", cases[i].preset, cases[i].recipe);
        g_test_add_data_func(g_strdelimit(path, " ", '+'), &cases[i], test_variants);
    }
    return g_test_run();
}
