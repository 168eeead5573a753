/* Hill entries, and the likeness of warriors. */
#include "evolver/analysis/likeness.h"
#include "evolver/base/rng.h"
#include "evolver/export/entry.h"
#include "evolver/export/redcode.h"
#include "mars/assembler.h"

enum { SAMPLES = 6 };

static MarsWarrior *assemble(const char *source, const MarsRules *rules, GPtrArray *warnings)
{
    g_autoptr(GError) error = NULL;
    const MarsAssemblyOptions options = {.warnings = warnings};
    MarsWarrior *warrior = mars_assemble(source, strlen(source), rules, &options, &error);
    g_assert_no_error(error);
    return warrior;
}

/* Half of the numbers are small, so that many operands get labels. */
static uint32_t random_field(EvoRng *rng, const MarsRules *rules)
{
    return evo_rng_chance(rng, 0.5) ? mars_field_wrap(evo_rng_between(rng, -6, 6), rules->core_size)
                                    : evo_rng_below(rng, rules->core_size);
}

static MarsWarrior *random_warrior(EvoRng *rng, const MarsRules *rules, uint32_t length)
{
    g_autofree MarsInstruction *code = g_new(MarsInstruction, length);
    for (uint32_t i = 0; i < length; i += mars_rules_allow(rules, &code[i]) ? 1 : 0) {
        code[i].opcode = (uint8_t)evo_rng_below(rng, MARS_OPCODE_COUNT);
        code[i].modifier = (uint8_t)evo_rng_below(rng, MARS_MODIFIER_COUNT);
        code[i].a_mode = (uint8_t)evo_rng_below(rng, MARS_MODE_COUNT);
        code[i].b_mode = (uint8_t)evo_rng_below(rng, MARS_MODE_COUNT);
        code[i].a = random_field(rng, rules);
        code[i].b = random_field(rng, rules);
    }
    return mars_warrior_new(code, length, evo_rng_below(rng, length));
}

/* tests/cli/export.sh asks for the samples, and has pMARS assemble them. */
static void leave_sample(const MarsRules *rules, guint number, const char *ending, const char *text)
{
    const char *folder = g_getenv("ENTRY_SAMPLES");
    if (folder != NULL) {
        g_autofree char *path = g_strdup_printf("%s/%s-%u.%s", folder, rules->name, number, ending);
        g_assert_true(g_file_set_contents(path, text, -1, NULL));
    }
}

static void check_round_trip(const MarsRules *rules, MarsWarrior *warrior, guint number)
{
    g_free(warrior->name);
    warrior->name = g_strdup("Sample");
    g_autofree char *credit = g_strnfill(400, '\\');
    credit[0] = 'A';
    char *credits[] = {credit, NULL};
    const EvoEntry entry = {.rules = rules,
                            .warrior = warrior,
                            .credits = credits,
                            .name = warrior->name,
                            .author = warrior->author,
                            .score = {150, 2, 1000},
                            .opponents = 4};
    g_autofree char *text = evo_entry_text(&entry);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(MarsWarrior) again = assemble(text, rules, warnings);
    g_assert_cmpuint(warnings->len, ==, 0);
    g_assert_true(mars_warrior_same_code(warrior, again));
    g_assert_true(mars_rules_equal(mars_rules_for_tag(again->tag), rules));
    g_autofree char *listing = mars_listing(warrior, rules);
    leave_sample(rules, number, "red", text);
    leave_sample(rules, number, "lst", listing);
}

static void test_round_trip(void)
{
    const MarsRules *rules = NULL;
    for (guint preset = 0; (rules = mars_rules_preset(preset)) != NULL; preset++) {
        EvoRng rng = evo_rng_new(7, preset);
        for (guint i = 0; i < SAMPLES; i++) {
            const uint32_t length = 1 + (rules->max_length - 1) * i / (SAMPLES - 1);
            g_autoptr(MarsWarrior) warrior = random_warrior(&rng, rules, length);
            warrior->has_pin = rules->pspace_allowed && i == 1;
            warrior->pin = warrior->has_pin ? 42 : 0;
            check_round_trip(rules, warrior, i);
        }
    }
}

static void test_layout(void)
{
    const MarsRules rules = mars_rules_default();
    g_autoptr(MarsWarrior) warrior = assemble(
        "dat 0, 0\n add #4, -1\n mov -2, @-2\n jmp -2\n spl 1234, <-77\n end 1\n", &rules, NULL);
    const EvoEntry entry = {.rules = &rules,
                            .warrior = warrior,
                            .name = "Pebble",
                            .author = "Bob",
                            .score = {141.256, 1.5, 2000},
                            .opponents = 20};
    g_autofree char *text = evo_entry_text(&entry);
    g_assert_cmpstr(text, ==,
                    ";redcode-94\n;name Pebble\n;author Bob\n"
                    ";strategy Score 141.26 +/- 1.50 against 20 warriors\n"
                    ";strategy (99% interval, 2000 rounds)\n"
                    ";strategy Evolved by redbreed, born in generation 0\n"
                    ";assert CORESIZE == 8000\n\n"
                    "        org      start\n"
                    "data    dat.f    0,      0\n"
                    "start   add.ab  #4,      data\n"
                    "        mov.i    data,  @data\n"
                    "        jmp.b    start,  0\n"
                    "        spl.b    1234,  <-77   ; unused\n"
                    "        end\n");
}

static void test_attack_is_not_unused(void)
{
    const MarsRules rules = mars_rules_default();
    g_autoptr(MarsWarrior) scanner =
        assemble("seq 200, 300\n jmp 3\n jmp -2\n nop 0\n mov 2, 196\n jmp -5\n dat 7\n dat 8\n",
                 &rules, NULL);
    g_autofree char *text = evo_redcode_body(scanner, &rules);
    g_auto(GStrv) lines = g_strsplit(strstr(text, "start   seq"), "\n", -1);
    for (guint i = 0; i < scanner->length; i++) {
        g_assert_cmpint(g_str_has_suffix(lines[i], "; unused"), ==, i == 3 || i == 7);
    }
}

static EvoShape *shape_of(const char *source)
{
    const MarsRules rules = mars_rules_default();
    g_autoptr(MarsWarrior) warrior = assemble(source, &rules, NULL);
    return evo_shape_new(&rules, warrior);
}

#define SCAN "n for 30\n seq n * 200, n * 200 + 100\n mov 0, n * 200\n rof\n"
#define STONE "spl #0\n add #3044, 4\n mov 3, @3\n djn -2, <-50\n jmp -3\n dat 0\n"
#define PAPER                                                                                      \
    "spl 1\n spl 1\n spl 1\n spl @0, 1234\n mov }-1, >-1\n spl @0, 567\n mov }-1, >-1\n"           \
    "mov #1, <90\n mov {-3, {1\n jmp 2345\n"

static void test_near_copies(void)
{
    g_autoptr(EvoShape) stone = shape_of(SCAN STONE);
    g_autoptr(EvoShape) retuned =
        shape_of(SCAN "spl #0\n add #2365, 4\n mov 3, @3\n djn -2, <-90\n jmp -3\n dat 0\n");
    g_autoptr(EvoShape) paper = shape_of(SCAN PAPER);
    g_assert_true(evo_are_near_copies(stone, retuned));
    g_assert_cmpfloat(evo_likeness(stone->warrior, paper->warrior), >, 0.85);
    g_assert_false(evo_are_near_copies(stone, paper));

    g_autoptr(EvoShape) dwarf = shape_of("add #4, 3\n mov 2, @2\n jmp -2\n dat 0\n");
    g_autoptr(EvoShape) padded =
        shape_of("add #3044, 3\n mov 2, @2\n jmp -2\n dat 0\n mul 5, 5\n div 5, 5\n mod 5, 5\n");
    g_autoptr(EvoShape) stranger = shape_of("add #5, 1\n jmz -1, 20\n mov 3, >-1\n jmp -1\n");
    g_assert_true(evo_are_near_copies(padded, dwarf));
    g_assert_false(evo_are_near_copies(stranger, dwarf));
}

static void test_held_bodies(void)
{
    g_autoptr(EvoShape) stone = shape_of(STONE);
    g_autoptr(EvoShape) paper = shape_of(PAPER);
    g_autoptr(EvoShape) imp = shape_of("mov 0, 1\n");
    g_autoptr(EvoShape) scanning = shape_of(SCAN PAPER);
    g_autoptr(EvoShape) booted =
        shape_of("for 6\n mov }p, >p\n rof\n jmp p + 3000\n p dat 1, 3000\n" STONE);
    g_assert_false(evo_are_near_copies(scanning, paper));
    g_assert_true(evo_holds_body(scanning, paper));
    g_assert_true(evo_holds_body(paper, scanning));
    g_assert_true(evo_holds_body(booted, stone));
    g_assert_true(evo_holds_body(stone, booted));
    g_assert_false(evo_holds_body(scanning, stone));
    g_assert_false(evo_holds_body(stone, imp));
}

static void test_credits_follow_the_code(void)
{
    const MarsRules rules = mars_rules_default();
    static const char *const sources[] = {";name Idle\n" STONE, ";name Papyrus\n" PAPER,
                                          ";name Quick\n" SCAN
                                          "add #5, 1\n jmz -1, 20\n mov 3, >-1\n jmp -1\n"};
    g_autoptr(GPtrArray) seeds = mars_warrior_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_ptr_array_add(seeds, assemble(sources[i], &rules, NULL));
    }
    g_auto(GStrv) recorded = g_strsplit("Idle by Anonymous,Quick by Anonymous", ",", -1);
    g_autoptr(MarsWarrior) cross = assemble(SCAN PAPER, &rules, NULL);
    EvoEntry entry = {
        .rules = &rules, .warrior = cross, .credits = recorded, .origins.seeds = seeds};
    g_autofree char *text = evo_entry_text(&entry);
    g_assert_nonnull(strstr(text, ";strategy Holds the body of Papyrus by Anonymous\n"));
    g_assert_nonnull(strstr(text, ";strategy Descends from Papyrus by Anonymous\n"
                                  ";strategy (it gave 7 of the 7 instructions of the body)\n"));
    g_assert_nonnull(strstr(text,
                            ";strategy Descends from Quick by Anonymous\n"
                            ";strategy (it gave 60 of the 63 instructions of the opening)\n"));
    g_assert_null(strstr(text, "Idle"));
    g_assert_null(strstr(text, "Evolved"));

    entry.origins = (EvoOrigins){.hill = seeds};
    g_autofree char *unseeded = evo_entry_text(&entry);
    g_assert_nonnull(strstr(unseeded, ";strategy Has the design of Papyrus by Anonymous\n"));
    g_assert_null(strstr(unseeded, "Descends"));
}

static void test_edits(void)
{
    const MarsRules rules = mars_rules_default();
    g_autoptr(MarsWarrior) before = assemble("dat 1\n dat 2\n dat 3\n dat 4\n", &rules, NULL);
    g_autoptr(MarsWarrior) after = assemble("dat 0\n dat 1\n dat 9\n dat 3\n", &rules, NULL);
    g_autoptr(GArray) edits = evo_edits_between(before, after);
    g_autoptr(GString) seen = g_string_new(NULL);
    for (guint i = 0; i < edits->len; i++) {
        const EvoEdit *edit = &g_array_index(edits, EvoEdit, i);
        g_string_append_printf(seen, "%c%u", edit->added ? '+' : '-', edit->index);
    }
    g_assert_cmpstr(seen->str, ==, "+0-1+2-3");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/entry/round-trip", test_round_trip);
    g_test_add_func("/entry/layout", test_layout);
    g_test_add_func("/entry/attack-is-not-unused", test_attack_is_not_unused);
    g_test_add_func("/entry/held-bodies", test_held_bodies);
    g_test_add_func("/entry/near-copies", test_near_copies);
    g_test_add_func("/entry/credits", test_credits_follow_the_code);
    g_test_add_func("/entry/edits", test_edits);
    return g_test_run();
}
