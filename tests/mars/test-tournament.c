/* Tournament rules, on cases that were worked out by hand. */
#include <string.h>

#include "mars/assembler.h"
#include "mars/error.h"
#include "mars/expression.h"
#include "mars/reference.h"
#include "mars/solo.h"

enum { CORE_SIZE = 100 };

static MarsWarrior *assemble(const char *source, const MarsRules *rules)
{
    g_autoptr(GError) error = NULL;
    MarsWarrior *warrior = mars_assemble(source, strlen(source), rules, NULL, &error);
    g_assert_no_error(error);
    return warrior;
}

/* The '94 draft folds an offset x to x mod limit, less the limit if that is above half of it. So a
 * limit of 10 reaches from -4 to +5. */
static void test_limits(void)
{
    static const struct {
        uint32_t read_limit;
        uint32_t write_limit;
        const char *source;
        uint32_t address; /* which ends with this B field */
        uint32_t b;
    } cases[] = {
        {0, 10, "mov.ab #7, 5", 5, 7},
        {0, 10, "mov.ab #7, 6", 96, 7},
        {0, 10, "mov.ab #7, 23", 3, 7},
        {0, 10, "mov.ab #7, -5", 5, 7},
        {0, 5, "mov.ab #7, 3", 98, 7},
        /* The source is read at 12 - 10, and the write is not limited. */
        {10, 0, "mov.b 12, 40\ndat 0, 0\ndat 0, 9", 40, 9},
        /* An indirect address is folded as a whole, from the running cell: 2 + 15 is -3. */
        {0, 10, "mov.ab #7, @2\ndat 0, 0\ndat 0, 15", 97, 7},
        /* ADD reads its B operand at 2, and writes the sum at 12. */
        {10, 0, "add.ab #1, 12\ndat 0, 0\ndat 0, 30", 12, 31},
        /* A decrement is a write. */
        {0, 10, "nop <13, 0", 3, 99},
        /* A jump is a read: 12 leads to cell 2. */
        {10, 0, "jmp 12\ndat 0, 0\nmov.ab #7, 20", 22, 7},
        /* Where pMARS departs from the draft: a pointer that changes is also read at 3, not at 13.
         */
        {0, 10, "mov.ab #7, >13\ndat 0, 0\ndat 0, 0\ndat 0, 1", 4, 7},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        MarsRules rules = mars_rules_default();
        rules.core_size = CORE_SIZE;
        rules.max_length = rules.min_distance = 10;
        rules.read_limit = cases[i].read_limit;
        rules.write_limit = cases[i].write_limit;
        g_assert_true(mars_rules_check(&rules, NULL));
        g_autoptr(MarsWarrior) warrior = assemble(cases[i].source, &rules);
        MarsInstruction core[CORE_SIZE];
        mars_reference_watch(&rules, (const MarsWarrior *[]){warrior}, (uint32_t[]){0}, 1, NULL,
                             NULL, core);
        g_assert_cmpuint(core[cases[i].address].b, ==, cases[i].b);
        g_autoptr(MarsSimulator) simulator = mars_simulator_new(&rules);
        g_autoptr(MarsProgram) program = mars_program_new(&rules, warrior);
        g_assert_cmpuint(mars_solo_run(simulator, program, NULL, 0), >, 0);
        g_assert_cmpuint(mars_solo_cell(simulator, cases[i].address).b, ==, cases[i].b);
    }
}

static void test_bans(void)
{
    static const struct {
        const char *list;
        const char *text;
        const char *banned;
        const char *allowed;
    } cases[] = {
        {"spl", "SPL", "spl.x 1", "jmp 1"},
        {"Mov.I, }", "MOV.I,}", "mov 0, 1", "mov.f 0, 1"},
        {".x  >", ".X,>", "add.x 1, 2", "add.f 1, <2"},
        {"#", "#", "dat 1", "dat 1, 1"},
        {"cmp", "CMP,SEQ", "seq 1, 2", "sne 1, 2"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        MarsRules rules = mars_rules_default();
        g_assert_true(mars_bans_add(&rules.bans, cases[i].list, NULL));
        g_autofree char *text = mars_bans_text(&rules.bans);
        g_assert_cmpstr(text, ==, cases[i].text);
        g_autoptr(MarsWarrior) banned = assemble(cases[i].banned, &rules);
        g_autoptr(MarsWarrior) allowed = assemble(cases[i].allowed, &rules);
        g_assert_false(mars_rules_check_warrior(&rules, banned, NULL));
        g_assert_true(mars_rules_check_warrior(&rules, allowed, NULL));
    }
    static const char *const mistakes[] = {"split", "mov.", ".", "mov.q", "%", "##"};
    for (guint i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(mars_bans_add(&(MarsBans){0}, mistakes[i], &error));
        g_assert_error(error, MARS_ERROR, MARS_ERROR_RULES);
    }
}

static void test_dialects(void)
{
    static const char source[] = "dat 10-2*3-1, VERSION ; a comment \\\nnop 0\n";
    MarsRules rules = mars_rules_default();
    g_autoptr(MarsWarrior) earlier = assemble(source, &rules);
    g_assert_cmpuint(earlier->length, ==, 1);
    g_assert_cmpuint(earlier->code[0].a, ==, 5);
    g_assert_cmpuint(earlier->code[0].b, ==, 92);
    rules.dialect = MARS_PMARS_094;
    g_autoptr(MarsWarrior) later = assemble(source, &rules);
    g_assert_cmpuint(later->length, ==, 2);
    g_assert_cmpuint(later->code[0].a, ==, 3);
    g_assert_cmpuint(later->code[0].b, ==, 94);
    rules.write_limit = 500;
    g_autoptr(MarsWarrior) limited = assemble("dat READLIMIT-1, \\\nWRITELIMIT", &rules);
    g_assert_cmpuint(limited->code[0].a, ==, 7999);
    g_assert_cmpuint(limited->code[0].b, ==, 500);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tournament/limits", test_limits);
    g_test_add_func("/tournament/bans", test_bans);
    g_test_add_func("/tournament/dialects", test_dialects);
    return g_test_run();
}
