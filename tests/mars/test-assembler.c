/* Diagnostics, limits, and the forms of text. tests/cli/asm.sh has pMARS's recorded answers. */
#include <string.h>

#include "mars/assembler.h"
#include "mars/error.h"
#include "mars/expression.h"

/* The warnings and the error, one after another. */
static char *diagnose(const char *source)
{
    const MarsRules rules = mars_rules_default();
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    const MarsAssemblyOptions options = {.path = "w.red", .warnings = reports};
    g_autofree char *text = g_strconcat(";assert 1\n", source, NULL);
    g_autoptr(MarsWarrior) warrior = mars_assemble(text, strlen(text), &rules, &options, &error);
    if (warrior == NULL) {
        g_ptr_array_add(reports, g_strdup(error->message));
    }
    g_ptr_array_add(reports, NULL);
    return g_strjoinv("\n", (char **)reports->pdata);
}

static void test_caret(void)
{
    g_autofree char *report = diagnose("top\tmov 0, Top ; \x1b[2J\n");
    g_assert_cmpstr(report, ==,
                    "w.red:2:12: error: 'Top' is not defined; letter case matters, so write 'top'\n"
                    "    2 | top     mov 0, Top ; ?[2J\n"
                    "      |                ^");
}

static void test_diagnostics(void)
{
    static const char *const cases[][2] = {
        {"dat 0, 10-2*3-1", "2:8: warning: pMARS regroups '10-2*3-1' to give 5, not 3"},
        {"jmp 2 <3", "2:7: warning: without a comma"},
        {"a1 dat 0\na1 dat 1", "3:1: warning: 'a1' is already defined on line 2"},
        {"dat 0\nfor 0\nThanks for reading\nrof", "4:8: warning: 'for' in skipped prose"},
        {"for 2\ndat 0", "2:1: warning: this FOR has no ROF"},
        {"dat#9", "2:1: warning: pMARS may add leftovers"},
        {"dat 9223372036854775807+1", "warning: '9223372036854775807+1' overflows"},
        {"dat 0\nend 5", "warning: the start lies outside"},
        {"go mvo 0, 1", "2:4: error: 'mvo' is not an opcode"},
        {"mov.q 0, 1", "2:5: error: this is not a modifier"},
        {"mov 0 #1", "2:7: error: '#' cannot stand here; put a comma"},
        {"dat 0, 1/0", "2:8: error: in '1/0', division by zero"},
        {"dat (1", "error: in '(1', a bracket is not closed"},
        {"dat 1+2*3==7", "add brackets"},
        {"dat 0\nrof", "3:1: error: this ROF has no FOR"},
        {"aa equ bb\nbb equ aa\ndat aa", "4:5: error: the EQU 'aa' is defined in terms of itself"},
        {"dat aa\naa equ aa", "2:5: error: the EQU 'aa' is part of a cycle"},
        {"x&y dat 0", "2:3: error: 'y' is not the counter"},
        {"dat one\ndat two", "3:5: error: 'two' is not defined"},
        {"mov 0, \\\n1\ndat none", "4:5: error: 'none' is not defined"},
        {";assert CORESIZE == 80", "2:9: error: the assertion '8000==80' is false"},
        {"for 101\ndat 0\nrof", "101 instructions are more than the 100 allowed"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *report = diagnose(cases[i][0]);
        g_assert_cmpstr(strstr(report, cases[i][1]) != NULL ? cases[i][1] : report, ==,
                        cases[i][1]);
    }
}

static void test_sound_source_is_silent(void)
{
    g_autofree char *report =
        diagnose("go jmp go + 1\ndat -1\nspl 2 - 1\nfor 0\nfor 3\nrof\nrof\ndat 10-(2*3)-1\n");
    g_assert_cmpstr(report, ==, "");
}

static void assert_refused(const char *source, const char *words)
{
    const MarsRules rules = mars_rules_default();
    g_autoptr(GError) error = NULL;
    g_assert_null(mars_assemble(source, strlen(source), &rules, NULL, &error));
    g_assert_error(error, MARS_ERROR, MARS_ERROR_LIMIT);
    g_assert_nonnull(strstr(error->message, words));
}

static void test_limits(void)
{
    assert_refused("for 2000000000\nrof\n", "FOR count");
    assert_refused("for 60000\nfor 60000\nrof\nrof\n", "expand to more");

    g_autoptr(GString) doubling = g_string_new("m0 equ\n");
    g_autoptr(GString) chain = g_string_new("dat m0\n");
    g_autoptr(GString) blocks = g_string_new(NULL);
    for (guint i = 0; i <= MARS_MAX_NESTING; i++) {
        g_string_append_printf(doubling, "m%u equ m%u m%u\n", i + 1, i, i);
        g_string_append_printf(chain, "m%u equ m%u\n", i, i + 1);
        g_string_append(blocks, "for 1\n");
    }
    assert_refused(g_string_prepend(doubling, "dat m60 1\n")->str, "expand to more");
    assert_refused(chain->str, "nest deeper");
    assert_refused(blocks->str, "nest deeper");

    g_autofree char *line = g_strnfill(MARS_MAX_LINE_LENGTH + 1, 'x');
    assert_refused(line, "line is longer");
    g_autofree char *file = g_strnfill(MARS_MAX_SOURCE_SIZE + 1, '\n');
    assert_refused(file, "larger than");
}

static const char clean[] = ";redcode-94\n;name Caf\xc3\xa9 noir\n;author A B\n"
                            "top add #4, \\\n>3\n mov 2, @2 ; bomb\n\n jmp top\n";

static void assert_reads_as_clean(const char *bytes, gsize length)
{
    const MarsRules rules = mars_rules_default();
    g_autoptr(GError) error = NULL;
    g_autoptr(MarsWarrior) expected = mars_assemble(clean, strlen(clean), &rules, NULL, NULL);
    g_autoptr(MarsWarrior) warrior = mars_assemble(bytes, length, &rules, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(warrior->length, ==, 3);
    g_assert_true(mars_warrior_same_code(warrior, expected));
    g_autofree char *name = mars_printable(warrior->name);
    g_assert_cmpstr(name, ==, "Caf\xc3\xa9 noir");
    g_assert_cmpstr(warrior->tag, ==, "94");
}

/* Every combination of a change, a wrapping and an encoding. */
static void test_forms(void)
{
    static const char *const changes[][2] = {
        {"\n", "\n"}, {"\n", "\r"}, {"\n", "\r\n"}, {"\n", "\r\r\n"}, {" ", "\xc2\xa0"}};
    static const char *const wrappings[][3] = {
        {"", "\n", ""},
        {"", "\n", "\x1a"},
        {"> ", "\n> ", ""},
        {"You wrote:\n> >", "\n> >", "\nIt's fine, thanks!\n"},
        {"From: a@example.org\nSubject: for you\n\n", "\n", "-- \nA. B., esq.\n"},
    };
    static const char *const encodings[] = {"UTF-8",    "UTF-16", "UTF-16LE",
                                            "UTF-16BE", "UTF-32", "ISO-8859-1"};
    for (guint c = 0; c < G_N_ELEMENTS(changes); c++) {
        for (guint w = 0; w < G_N_ELEMENTS(wrappings); w++) {
            g_autoptr(GString) text = g_string_new(clean);
            g_string_replace(text, "\n", wrappings[w][1], 0);
            g_string_append(g_string_prepend(text, wrappings[w][0]), wrappings[w][2]);
            g_string_replace(text, changes[c][0], changes[c][1], 0);
            for (guint e = 0; e < G_N_ELEMENTS(encodings); e++) {
                gsize length = 0;
                g_autofree char *bytes =
                    g_convert(text->str, -1, encodings[e], "UTF-8", NULL, &length, NULL);
                assert_reads_as_clean(bytes, length);
            }
        }
    }
}

static void test_controls_are_removed(void)
{
    g_autofree char *printable = mars_printable("a\x1b[2J\tb\x07\xc2\x9b\xe2\x80\xae!\xe2\x80\xac");
    g_assert_cmpstr(printable, ==, "a[2J b!");
    g_autofree char *kept = mars_without_controls("\x1b\xf3\tz\x9b\xc2\x85");
    g_assert_cmpstr(kept, ==, "\xf3\tz\xc2");
}

static gboolean look_up(const char *name, int64_t *value, G_GNUC_UNUSED gpointer data)
{
    *value = -3;
    return g_str_equal(name, "step");
}

static void test_evaluate(void)
{
    int64_t value = 0;
    g_assert_true(mars_evaluate("(q=10)-2*3-1 + step*step + q", look_up, NULL, &value, NULL));
    g_assert_cmpint(value, ==, -14);
    g_assert_true(mars_evaluate("(-9223372036854775807-1)/-1", NULL, NULL, &value, NULL));
    g_autofree char *deep = g_strnfill(100000, '(');
    const char *const faulty[] = {"", "1 2", "1%0", "other", "2)", deep};
    for (guint i = 0; i < G_N_ELEMENTS(faulty); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(mars_evaluate(faulty[i], look_up, NULL, &value, &error));
        g_assert_error(error, MARS_ERROR, MARS_ERROR_ASSEMBLY);
    }
}

static void test_only_the_first_warrior_finds_registers_set(void)
{
    const MarsRules rules = mars_rules_default();
    for (gboolean later = FALSE; later <= TRUE; later++) {
        const MarsAssemblyOptions options = {.warriors = 3, .later = later};
        g_autoptr(MarsWarrior) warrior =
            mars_assemble("dat w, WARRIORS", 15, &rules, &options, NULL);
        g_autofree char *text = mars_instruction_text(warrior->code, &rules);
        g_assert_cmpstr(text, ==, later ? "dat.f $0, $3" : "dat.f $3, $3");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assembler/caret", test_caret);
    g_test_add_func("/assembler/diagnostics", test_diagnostics);
    g_test_add_func("/assembler/sound-source-is-silent", test_sound_source_is_silent);
    g_test_add_func("/assembler/limits", test_limits);
    g_test_add_func("/assembler/forms", test_forms);
    g_test_add_func("/assembler/controls-are-removed", test_controls_are_removed);
    g_test_add_func("/assembler/evaluate", test_evaluate);
    g_test_add_func("/assembler/registers", test_only_the_first_warrior_finds_registers_set);
    return g_test_run();
}
