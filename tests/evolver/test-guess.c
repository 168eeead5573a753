/* The genes that `tune` finds in a warrior without marks. */
#include <string.h>

#include "evolver/tuning/tuning.h"
#include "mars/assembler.h"
#include "tests/support/blueprints.h"

enum { CORE = 8000, CHILDREN = 24 };

typedef void (*Check)(const MarsWarrior *child, const MarsWarrior *original);

static EvoLibrary *open_source(const char *source)
{
    const char *sources[] = {source, NULL};
    g_autoptr(GVariant) blueprints = test_blueprints(sources);
    const MarsRules rules = test_rules("94");
    g_autoptr(GError) error = NULL;
    EvoLibrary *library = evo_library_new_for_tuning(blueprints, &rules, &error);
    g_assert_no_error(error);
    return library;
}

/* The same warrior with nothing but numbers in its operands. */
static EvoLibrary *open_load_file(const MarsWarrior *warrior)
{
    const MarsRules rules = test_rules("94");
    g_autofree char *listing = mars_listing(warrior, &rules);
    return open_source(listing);
}

static MarsWarrior *assemble(const char *source)
{
    const MarsRules rules = test_rules("94");
    MarsWarrior *warrior = mars_assemble(source, strlen(source), &rules, NULL, NULL);
    g_assert_nonnull(warrior);
    return warrior;
}

/* Changes one gene after another, so that the changes pile up. Returns the last child. */
static MarsWarrior *check_descendants(const EvoLibrary *library, Check check)
{
    g_autofree char *recipe = evo_recipe_original(library);
    g_autoptr(MarsWarrior) original = test_build(library, recipe);
    g_autoptr(EvoGenome) first = evo_genome_new(library, recipe);
    EvoRng rng = evo_rng_new(7, 0);
    for (guint i = 0; i < MAX(CHILDREN, first->genes->len); i++) {
        const guint gene = i % first->genes->len;
        if (g_str_equal(evo_genome_mark(first, gene)->name, "aim")) {
            continue;
        }
        g_autoptr(EvoGenome) before = evo_genome_new(library, recipe);
        g_auto(EvoVariant) child = evo_genome_mutate(before, gene, FALSE, &rng);
        g_assert_nonnull(child.recipe);
        g_autoptr(EvoGenome) after = evo_genome_new(library, child.recipe);
        for (guint k = 0; k < first->genes->len; k++) {
            g_assert_cmpint(evo_genome_value(after, k) != evo_genome_value(before, k), ==,
                            k == gene);
        }
        g_assert_true(mars_warrior_same_code(child.warrior, after->warrior));
        check(child.warrior, original);
        g_free(recipe);
        recipe = g_steal_pointer(&child.recipe);
    }
    return test_build(library, recipe);
}

static void assert_varies(const EvoLibrary *library, const char *expected)
{
    g_autofree char *text = evo_library_describe_tuning(library);
    g_assert_cmpstr(text, ==, expected);
}

static const char BOOTED_STONE[] = "away  equ 3000\n"
                                   "step  equ 2365\n"
                                   "idle  equ 77\n"
                                   "      mov  top, top+away\n"
                                   "      mov  top+1, top+away+1\n"
                                   "      mov  top+2, top+away+2\n"
                                   "      mov  rock, rock+away\n"
                                   "      jmp  top+away, <4100\n"
                                   "top   add  #step, lob\n"
                                   "lob   mov  rock, top-step*900\n"
                                   "      djn  top, #40\n"
                                   "rock  dat  #idle, #1234\n";

static void test_listing_of_genes(void)
{
    g_autoptr(EvoLibrary) library = open_source(BOOTED_STONE);
    assert_varies(library, "Varying:\n"
                           "  line 1    away           3000  from 1 to 7999\n"
                           "  line 2    step           2365  from 1 to 7999\n"
                           "  line 3    idle             77  from 19 to 192, seldom\n"
                           "  line 8    line8b         4100  from 1 to 7999, seldom\n"
                           "  line 10   line10b         900  from 1 to 4000\n"
                           "  line 11   line11b          40  from 10 to 100");
}

static void test_equs_that_are_left_alone(void)
{
    g_autoptr(EvoLibrary) guessed = open_source("ring  equ 2667\n"
                                                "step  equ 2365\n"
                                                "twice equ step*2\n"
                                                "spare equ 50\n"
                                                "      spl  imp\n"
                                                "      spl  imp+ring\n"
                                                "      spl  imp+ring*2\n"
                                                "top   add  #twice, 1\n"
                                                "      mov  -9, 100\n"
                                                "      jmp  top\n"
                                                "imp   mov.i #0, ring\n");
    g_autofree char *text = evo_library_describe_tuning(guessed);
    g_assert_cmpstr(strstr(text, "Left alone:"), ==,
                    "Left alone:\n"
                    "  ring: the code works only with this value, or with others that go with it\n"
                    "  twice: worked out from other names\n"
                    "  spare: changes nothing in the code");
    g_autoptr(EvoLibrary) marked =
        open_source("a equ 5 ;@range 1 .. 9\nb equ 6\nc equ 7\nmov a, b+c\n");
    assert_varies(marked, "Varying:\n  line 1    a                 5  from 1 to 9\n"
                          "Left alone:\n  b, c: no mark");
}

static void check_booted_stone(const MarsWarrior *child, const MarsWarrior *original)
{
    const MarsInstruction *code = child->code;
    for (guint i = 0; i < 4; i++) {
        g_assert_cmpuint(code[i].a, ==, original->code[i].a);
        g_assert_cmpuint(code[i].b, ==, (code[4].a + 4) % CORE);
    }
    g_assert_cmpuint(code[5].b, ==, 1);
    g_assert_cmpuint(code[6].a, ==, 2);
    g_assert_cmpuint(code[7].b, <=, 100);
    g_assert_cmpuint(code[8].b, ==, 1234);
}

static void test_boot_distance(void)
{
    g_autoptr(MarsWarrior) warrior = assemble(BOOTED_STONE);
    g_autoptr(EvoLibrary) library = open_load_file(warrior);
    g_autoptr(MarsWarrior) last = check_descendants(library, check_booted_stone);
    g_assert_cmpuint(last->code[4].a, !=, warrior->code[4].a);
    g_assert_cmpuint(last->code[5].a, !=, warrior->code[5].a);
}

static void test_boot_count(void)
{
    g_autoptr(EvoLibrary) library = open_source("copy  mov  <from, {from\n"
                                                "      djn  copy, #4\n"
                                                "from  jmp  3000, rock+1\n"
                                                "top   add  #2365, lob\n"
                                                "lob   mov  rock, 0\n"
                                                "      djn  top, #40\n"
                                                "rock  dat  0, 1\n");
    g_autofree char *text = evo_library_describe_tuning(library);
    g_assert_null(strstr(text, "line2b"));
    g_assert_nonnull(strstr(text, "line3a"));
    g_assert_nonnull(strstr(text, "line6b"));
}

/* The bomb's own step is half the loop's, and some lap's bomb lands on the ADD. */
static void check_timed_stone(const MarsWarrior *child, const MarsWarrior *original G_GNUC_UNUSED)
{
    const MarsInstruction *code = child->code;
    g_assert_cmpuint(code[2].a, ==, 2 * code[4].a % CORE);
    gboolean hits = FALSE;
    for (uint32_t lap = 0; lap <= CORE / 2; lap++) {
        hits |= (1 + code[1].b + lap * code[2].a) % CORE == 2;
    }
    g_assert_true(hits);
}

static void test_self_hit(void)
{
    g_autoptr(MarsWarrior) warrior = assemble("top  mov rock, @lob\n"
                                              "lob  mov rock, *turn-2*1268*300\n"
                                              "turn add #2*1268, lob\n"
                                              "     jmp top\n"
                                              "rock dat 1268, >1\n");
    g_autoptr(EvoLibrary) library = open_load_file(warrior);
    g_autofree char *recipe = evo_recipe_original(library);
    g_assert_cmpint(test_gene(recipe, "laps"), ==, 300);
    g_autoptr(MarsWarrior) last = check_descendants(library, check_timed_stone);
    g_assert_cmpuint(last->code[2].a, !=, warrior->code[2].a);
}

static void check_paper(const MarsWarrior *child, const MarsWarrior *original)
{
    g_assert_cmpuint(child->code[1].a, ==, (child->code[4].a + 5) % CORE);
    g_assert_cmpuint(child->code[0].a, ==, original->code[0].a);
}

/* The copy's pointer and the jump to it are two numbers. */
static void test_paper_step(void)
{
    g_autoptr(MarsWarrior) paper = assemble("top  mov #6, #0\n"
                                            "     mov #1801, to\n"
                                            "copy mov <top, <to\n"
                                            "     jmn copy, top\n"
                                            "     jmp top+1800\n"
                                            "to   dat 0, 0\n");
    g_autoptr(EvoLibrary) library = open_load_file(paper);
    g_autoptr(MarsWarrior) last = check_descendants(library, check_paper);
    g_assert_cmpuint(last->code[4].a, !=, paper->code[4].a);
}

/* Scans, and the table cells that they look through, are as they were; so is the imp. */
static void check_scans_and_imp(const MarsWarrior *child, const MarsWarrior *original)
{
    guint scans = 0;
    guint imps = 0;
    for (uint32_t i = 0; i < original->length; i++) {
        const MarsInstruction *cell = &original->code[i];
        if ((cell->opcode == MARS_SEQ || cell->opcode == MARS_SNE) && cell->b_mode == MARS_DIRECT) {
            g_assert_cmpmem(cell, sizeof *cell, &child->code[i], sizeof *cell);
            scans++;
        }
        if (cell->opcode == MARS_SEQ && cell->a_mode == MARS_B_DECREMENT) {
            const uint32_t table = (i + cell->a) % CORE;
            g_assert_cmpuint(child->code[table].b, ==, original->code[table].b);
        }
        if (cell->a == 2667 || cell->a == 2668) {
            g_assert_cmpuint(child->code[i].a, ==, cell->a);
            imps++;
        }
    }
    g_assert_cmpuint(scans, >, 10);
    g_assert_cmpuint(imps, ==, 2);
}

static void test_quickscan_and_imp(void)
{
    g_autoptr(EvoLibrary) built_in = test_built_in_library("94");
    g_autoptr(MarsWarrior) warrior = test_build(built_in, "stone-imp quickscan-mul");
    g_autoptr(EvoLibrary) library = open_load_file(warrior);
    g_autoptr(MarsWarrior) last = check_descendants(library, check_scans_and_imp);
    g_assert_false(mars_warrior_same_code(last, warrior));
}

/* The imp's step must stay, so neither of the two numbers that make it up is worth varying. */
static void test_numbers_that_cancel_out(void)
{
    g_autoptr(EvoLibrary) library = open_source("djn 0, #9\nmov.i #0, 4000-1333\n");
    assert_varies(library, "Varying:\n  line 1    line1b            9  from 2 to 22");
}

static void test_placeholders(void)
{
    g_autoptr(EvoLibrary) library =
        open_source("hop equ !(10-70)\ngap equ 23\n spl #0, <gap\n mov 2, <hop+!( 5 - 9 ) ; x\n");
    assert_varies(library, "Varying:\n"
                           "  line 1    hop              40  from 10 to 70\n"
                           "  line 4    line4b            7  from 5 to 9\n"
                           "Left alone:\n  gap: no mark");
    g_autoptr(GBytes) text = evo_recipe_rewrite(library, "tuned:hop=99");
    const char *expected = "hop equ 70\ngap equ 23\n spl #0, <gap\n mov 2, <hop+7 ; x\n";
    g_assert_cmpmem(g_bytes_get_data(text, NULL), g_bytes_get_size(text), expected,
                    strlen(expected));
}

/* Release 0.1.0 varied every EQU over the whole core, and its runs keep such recipes. */
static void test_stored_recipes(void)
{
    g_autoptr(EvoLibrary) library =
        open_source("ring equ 2667\ncount equ 9\n djn 0, #count\n mov.i #0, ring\n");
    assert_varies(library,
                  "Varying:\n  line 2    count             9  from 2 to 22\nLeft alone:\n"
                  "  ring: the code works only with this value, or with others that go with it");
    g_autoptr(MarsWarrior) warrior = test_build(library, "body=tuned:ring=-12,count=5000");
    g_assert_cmpuint(warrior->code[0].b, ==, 5000);
    g_assert_cmpuint(warrior->code[1].b, ==, CORE - 12);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/guess/listing-of-genes", test_listing_of_genes);
    g_test_add_func("/guess/left-alone", test_equs_that_are_left_alone);
    g_test_add_func("/guess/boot-distance", test_boot_distance);
    g_test_add_func("/guess/boot-count", test_boot_count);
    g_test_add_func("/guess/self-hit", test_self_hit);
    g_test_add_func("/guess/paper-step", test_paper_step);
    g_test_add_func("/guess/quickscan-and-imp", test_quickscan_and_imp);
    g_test_add_func("/guess/numbers-that-cancel-out", test_numbers_that_cancel_out);
    g_test_add_func("/guess/placeholders", test_placeholders);
    g_test_add_func("/guess/stored-recipes", test_stored_recipes);
    return g_test_run();
}
