/* The marks, and writing a tuned source back. */
#include <string.h>

#include "evolver/blueprint/expression.h"
#include "evolver/blueprint/genes.h"
#include "evolver/tuning/tuning.h"
#include "mars/assembler.h"
#include "tests/support/blueprints.h"

static EvoLibrary *open_bytes(const char *data, gsize size, GError **error)
{
    g_autoptr(GVariant) blueprints = g_variant_ref_sink(g_variant_new_parsed(
        "[('w.red', %@ay)]", g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1)));
    const MarsRules rules = test_rules("94");
    return evo_library_new_for_tuning(blueprints, &rules, error);
}

static EvoLibrary *open_source(const char *source)
{
    g_autoptr(GError) error = NULL;
    EvoLibrary *library = open_bytes(source, strlen(source), &error);
    g_assert_no_error(error);
    return library;
}

static void assert_rewritten(const EvoLibrary *library, const char *recipe, const char *expected,
                             gsize size)
{
    g_autoptr(GBytes) bytes = evo_recipe_rewrite(library, recipe);
    g_assert_cmpmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), expected, size);
}

static void test_expressions(void)
{
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"10-2*3-1", 3},
        {"1+2*3==7", 1},
        {"0 && 1/0", 0},
        {"gcd(3044,CORESIZE)", 4},
        {"inverse(3)", 2667},
        {"mingap(10, 7990, 500)", 20},
        {"maxgap(10, 7990, 500)", 7490},
        {"mingap(0:1000:8:30:2)", 30},
        {"maxgap(0:1000:8:30:2)", 970},
        {"mingap(0:4000:3)", 0},
        {"mingap(5, 6:1:0)", 8000},
    };
    const MarsRules rules = test_rules("94");
    int64_t value = 0;
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_cmpint(
            evo_expression_evaluate(cases[i].text, evo_rules_constant, &rules, &value, NULL), ==,
            EVO_EXPRESSION_OK);
        g_assert_cmpint(value, ==, cases[i].value);
    }
    static const char *const valueless[] = {"1/0", "inverse(2)", "mingap(0:1:200:1:200)",
                                            "99999*99999"};
    for (guint i = 0; i < G_N_ELEMENTS(valueless); i++) {
        g_assert_cmpint(
            evo_expression_evaluate(valueless[i], evo_rules_constant, &rules, &value, NULL), ==,
            EVO_EXPRESSION_NO_VALUE);
    }
}

static void test_values_obey_marks(void)
{
    g_autoptr(EvoLibrary) library =
        open_source("step equ 3044 ;@range 100 .. 4000 gcd 4 if step % 3 != 0\n"
                    "points equ 3 ;@oneof 3 4 7 11\n"
                    "imp equ 2667 ;@inverse points\n"
                    "less equ 1 ;@range 1 .. points\n"
                    "dat step, less\ndat points, imp\n");
    EvoRng rng = evo_rng_new(1, 0);
    g_autofree char *recipe = evo_recipe_original(library);
    uint32_t points_seen = 0;
    for (guint i = 0; i < 300; i++) {
        char *child = test_mutate(library, recipe, i % 2, &rng);
        g_free(recipe);
        recipe = child;
        g_autoptr(MarsWarrior) warrior = test_build(library, recipe);
        const MarsInstruction *code = warrior->code;
        g_assert_true(code[0].a >= 100 && code[0].a <= 4000 && code[0].a % 3 != 0);
        g_assert_cmpint(evo_gcd(code[0].a, 8000), ==, 4);
        g_assert_cmpuint(code[0].b, <=, code[1].a);
        g_assert_cmpuint(code[1].a * code[1].b % 8000, ==, 1);
        points_seen |= 1U << code[1].a;
    }
    g_assert_cmphex(points_seen, ==, 1U << 3U | 1U << 7U | 1U << 11U);
}

/* Unused, pinned and computed EQUs are no genes. */
static void test_unmarked_source(void)
{
    const char *source =
        "\xef\xbb\xbf;name Caf\xc3\xa9\r\nstep\tEQU\t(3044)  ; far\r\nidle equ 5\r\n"
        "size equ 8000\r\n;assert CORESIZE == size\r\nhalf equ step/2\r\n"
        "back equ -7\r\n dat half, back";
    const char *tuned = "\xef\xbb\xbf;name Caf\xc3\xa9\r\nstep\tEQU\t12  ; far\r\nidle equ 5\r\n"
                        "size equ 8000\r\n;assert CORESIZE == size\r\nhalf equ step/2\r\n"
                        "back equ -7\r\n dat half, back";
    g_autoptr(EvoLibrary) library = open_source(source);
    g_autofree char *original = evo_recipe_original(library);
    g_assert_cmpstr(original, ==, "body=tuned:step=3044,back=-7");
    assert_rewritten(library, original, source, strlen(source));
    assert_rewritten(library, "tuned:step=12", tuned, strlen(tuned));
}

/* 4 has no inverse in this core, though the mark allows other numbers of points that have one. */
static void test_written_values_without_an_inverse(void)
{
    const char *source = "points equ 4 ;@range 3 .. 9\nstep equ 1 ;@inverse points\n"
                         ";@order\nmov 0, step\n;@next\ndat 1\n;@next\ndat 2\n;@end\n";
    g_autoptr(GError) error = NULL;
    g_assert_null(open_bytes(source, strlen(source), &error));
    g_assert_true(
        g_pattern_match_simple("*as written*w.red:2:*no value for \"step\"*", error->message));
}

static void test_utf16_source(void)
{
    gsize size = 0;
    gsize tuned_size = 0;
    g_autofree char *source = g_convert("\xef\xbb\xbfhop equ 5\r\njmp hop\r\n", -1, "UTF-16LE",
                                        "UTF-8", NULL, &size, NULL);
    g_autofree char *tuned = g_convert("\xef\xbb\xbfhop equ 123\r\njmp hop\r\n", -1, "UTF-16LE",
                                       "UTF-8", NULL, &tuned_size, NULL);
    g_autoptr(EvoLibrary) library = open_bytes(source, size, NULL);
    assert_rewritten(library, "tuned:hop=123", tuned, tuned_size);
}

static void test_choices_and_orders(void)
{
    const char *source = ";@order\ndat 1\n;@next\n;@choice c\ndat 2\n;@or\n"
                         ";|n equ 3 ;@range 1 .. 9\n;|dat n\n;@end\n;@end\n";
    const char *tuned = ";@order\n;@choice c\n;|dat 2\n;@or\n"
                        "n equ 4 ;@range 1 .. 9\ndat n\n;@end\n;@next\ndat 1\n;@end\n";
    g_autoptr(EvoLibrary) library = open_source(source);
    assert_rewritten(library, "tuned", source, strlen(source));
    assert_rewritten(library, "tuned:order=1,c=1,n=4", tuned, strlen(tuned));
    g_autoptr(EvoLibrary) again = open_source(tuned);
    g_autoptr(MarsWarrior) warrior = test_build(again, "tuned");
    g_assert_cmpuint(warrior->code[0].b, ==, 4);
    g_assert_cmpuint(warrior->code[1].b, ==, 1);
}

/* `tune` compares with the source as it is, even where that breaks its own mark. */
static void test_original_outside_its_range(void)
{
    g_autoptr(EvoLibrary) library = open_source("n equ 50 ;@range 1 .. 9\ndat n\n");
    g_autofree char *original = evo_recipe_original(library);
    g_assert_cmpint(test_gene(original, "n"), ==, 50);
}

static void test_remarks_are_no_marks(void)
{
    g_autoptr(EvoLibrary) library = open_source(
        "; @hop is far\n;@hop.a is 0\nhop equ 9 ; @hop again\nmov 0, @hop ;@hop.b is 0\n");
    g_autofree char *original = evo_recipe_original(library);
    g_assert_cmpstr(original, ==, "body=tuned:hop=9");
}

static void test_published_source(void)
{
    const char *shared = g_getenv("REDBREED_SHARED");
    if (shared == NULL) {
        g_test_skip("REDBREED_SHARED does not name the published warriors");
        return;
    }
    g_autofree char *path = g_build_filename(shared, "warriors", "yap", "yap2.red", NULL);
    g_autofree char *source = NULL;
    g_assert_true(g_file_get_contents(path, &source, NULL, NULL));
    g_autoptr(EvoLibrary) library = open_source(source);
    g_autofree char *original = evo_recipe_original(library);
    assert_rewritten(library, original, source, strlen(source));
    const MarsRules rules = test_rules("94");
    EvoRng rng = evo_rng_new(2, 0);
    for (guint i = 0; i < 40; i++) {
        g_autofree char *child = test_mutate(library, original, i % 2, &rng);
        g_assert_null(strstr(child, "qTimes"));
        g_autoptr(GBytes) bytes = evo_recipe_rewrite(library, child);
        g_autoptr(MarsWarrior) scored = test_build(library, child);
        g_autoptr(MarsWarrior) written = mars_assemble(g_bytes_get_data(bytes, NULL),
                                                       g_bytes_get_size(bytes), &rules, NULL, NULL);
        g_assert_true(mars_warrior_same_code(scored, written));
    }
}

static void assert_message(const GError *error, const char *pattern)
{
    g_assert_nonnull(error);
    g_test_message("%s", error->message);
    g_assert_true(g_pattern_match_simple(pattern, error->message));
}

static void test_bad_marks(void)
{
    static const char *const cases[][2] = {
        {"jmp 0\n", "w.red: nothing in it can vary; give*"},
        {"\nn equ 1 ;@rnage 1 .. 2\n", "w.red:2: there is no mark ;@rnage; use range*"},
        {"n equ 1 ;@range 1 2\n", "w.red:1: cannot read \"2\"; write ;@range LOW .. HIGH*"},
        {"n equ 1 ;@range 1 ..\n", "w.red:1: the mark ends too early*"},
        {"n equ 1 ;@range 1 .. top\n", "w.red:1: \"top\" has no value here*"},
        {"n equ 1 ;@range 9 .. 2\ndat n\n", "w.red:1: the mark allows no value*"},
        {"n equ 3 ;@range 1 .. 99 gcd 3\ndat n\n", "w.red:1: the mark allows no value*"},
        {"n equ 1 ;@inverse 2\ndat n\n", "w.red:1: the mark allows no value*"},
        {"dat 1 ;@range 1 .. 2\n", "w.red:1: ;@range needs an EQU*"},
        {";@or\n", "w.red:1: ;@or is outside any choice*"},
        {"\n;@choice c\ndat 1\n;@or\n", "w.red:2: this is never closed*"},
        {";@choice c\ndat 1\n;@or\ndat 2\n;@end\n", "w.red:1: more than one alternative is live*"},
        {";@choice c\n;|dat 1\n;@or\n;|dat 2\n;@end\n", "w.red:1: no alternative is live*"},
        {";@order\ndat 1\n;@or\n", "w.red:3: ;@or does not divide*write ;@next*"},
        {";@order\ndat 1\n;@end\n", "w.red:3: there is only one part*"},
        {";@weight 0\n", "w.red:1: *from 1 to 1000*"},
        {"n equ 1\ndat n, missing\n", "w.red:2*missing*"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(open_bytes(cases[i][0], strlen(cases[i][0]), &error));
        assert_message(error, cases[i][1]);
    }
}

static void test_bad_blueprints(void)
{
    static const char *const cases[][4] = {
        {"0.red has no ;@blueprint line*", "jmp 0\n"},
        {"0.red and 1.red are both named*", ";@blueprint body a\n", ";@blueprint decoy a\n"},
        {"0.red:1: cannot read \"bdy a\"*", ";@blueprint bdy a\n"},
        {"0.red: a boot must say how far*", ";@blueprint boot a\nmov 0, 1\n"},
        {"0.red:2: \"nxt\" cannot be given*: next*",
         ";@blueprint quickscan a\nnxt equ 0 ;@given\n"},
    };
    const MarsRules rules = test_rules("94");
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GVariant) blueprints = test_blueprints(&cases[i][1]);
        g_autoptr(GError) error = NULL;
        g_assert_null(evo_library_new(blueprints, &rules, &error));
        assert_message(error, cases[i][0]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/marks/expressions", test_expressions);
    g_test_add_func("/marks/values-obey", test_values_obey_marks);
    g_test_add_func("/marks/bad", test_bad_marks);
    g_test_add_func("/marks/bad-blueprints", test_bad_blueprints);
    g_test_add_func("/tuning/unmarked", test_unmarked_source);
    g_test_add_func("/tuning/no-inverse", test_written_values_without_an_inverse);
    g_test_add_func("/tuning/utf-16", test_utf16_source);
    g_test_add_func("/tuning/choices-and-orders", test_choices_and_orders);
    g_test_add_func("/tuning/original-outside-its-range", test_original_outside_its_range);
    g_test_add_func("/tuning/remarks", test_remarks_are_no_marks);
    g_test_add_func("/tuning/published", test_published_source);
    return g_test_run();
}
