/* Seeded random sources, sound and faulty, must get pMARS's verdict and pMARS's listing.
 * $REDBREED_SOURCES sets how many. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "evolver/base/rng.h"
#include "mars/assembler.h"

enum { USUAL_SOURCES = 400, LABELS = 4, MACROS = 3 };

typedef struct {
    EvoRng rng;
    GString *text;
    gboolean icws88;
    guint labels;   /* defined so far */
    guint macros;   /* that an expression may use */
    guint counters; /* of open blocks */
} Writer;

static gboolean one_in(Writer *writer, uint32_t count)
{
    return evo_rng_below(&writer->rng, count) == 0;
}

/* Writes one of the choices, which "~" separates. */
static void pick(Writer *writer, const char *choices)
{
    g_auto(GStrv) list = g_strsplit(choices, "~", -1);
    g_string_append(writer->text, list[evo_rng_below(&writer->rng, g_strv_length(list))]);
}

static void write_numbered(Writer *writer, const char *stem, guint count)
{
    g_string_append_printf(writer->text, "%s%u", stem, evo_rng_below(&writer->rng, count));
}

static void write_value(Writer *writer)
{
    pick(writer, "~~~~~~-~+~!~--");
    const uint32_t kind = evo_rng_below(&writer->rng, 8);
    if (kind < 2) {
        write_numbered(writer, "at", LABELS);
    } else if (kind == 2 && writer->macros > 0) {
        write_numbered(writer, "def", writer->macros);
    } else if (kind == 3 && writer->counters > 0) {
        write_numbered(writer, "count", writer->counters);
    } else if (kind == 4) {
        pick(writer, "a~B~w~S~(a=a+3)~(b=7)~(A=b-1)~CORESIZE~MAXLENGTH~VERSION~WARRIORS~007");
    } else {
        write_numbered(writer, "", one_in(writer, 4) ? 9000 : 12);
    }
}

/* Factors are small, since pMARS reduces a number to a field by repeated subtraction. */
static void write_expression(Writer *writer)
{
    guint open = 0;
    do {
        for (; one_in(writer, 6); open++) {
            pick(writer, "(~-(");
        }
        write_value(writer);
        for (; open > 0 && one_in(writer, 3); open--) {
            pick(writer, ")");
        }
        pick(writer, "~~~~*3~*2~/2~%7~ * -2~/(1+1)");
        if (one_in(writer, 2)) {
            break;
        }
        pick(writer, "+~-~-~ - ~ + ~+~-~<~>~<=~>=~==~!=~&&~||");
    } while (TRUE);
    for (; open > 0; open--) {
        pick(writer, ")");
    }
}

static void write_operand(Writer *writer)
{
    pick(writer, writer->icws88 ? "~~$~@~<~~~#" : "~~#~$~@~<~>~*~{~}~# ");
    write_expression(writer);
    if (one_in(writer, 12)) {
        pick(writer, "+CURLINE");
    }
}

static void write_instruction(Writer *writer)
{
    if (writer->icws88) {
        pick(writer, "mov ~add ~SUB ~jmp ~jmz ~jmn ~djn ~cmp ~slt ~spl ~verb ");
    } else {
        pick(writer, "mov~ADD~sub~mul~div~mod~jmz~jmn~djn~cmp~slt~spl~Dat~jmp~seq~sne~nop~ldp~stp~"
                     "verb");
        pick(writer, " ~ ~\t~.a ~.B ~.ab ~.ba ~.f ~.x ~.i ~ .i ");
    }
    write_operand(writer);
    pick(writer, ",~, ~ , ~, \\\n");
    write_operand(writer);
}

static void write_oddity(Writer *writer)
{
    pick(writer, "jmp at0~spl 2 <3~dat 1 2~dat 4 -at0~nop def0~dat #, 1~dat 1 at0~at0 dat 5, 5~"
                 "pair~pair , 3~jmp both~dat #late, #2~org at1~org 1~pin 7~;assert def0 != 3~"
                 ";assert soon~; Name Late~;author Other~ equ 4~end at1~end 0~end~;redcode~mov 1~"
                 "for 0\nsome prose, \"quoted\"\nend\nrof~for 0\nthanks for all\nrof~rof~for 2~"
                 "thrice~dat 1 < = 2~dat 1,~dat 1, 2, 3~dat 5/0~dat (1~dat _~dat 1&2~p q r s");
}

static void write_line(Writer *writer)
{
    if (writer->counters > 0 && one_in(writer, 4)) {
        write_numbered(writer, "cell", 1000);
        for (guint i = 0; i < writer->counters; i++) {
            g_string_append_printf(writer->text, "&count%u", i);
        }
        pick(writer, " ");
    } else if (writer->counters == 0 && writer->labels < LABELS && one_in(writer, 2)) {
        g_string_append_printf(writer->text, "at%u", writer->labels++);
        pick(writer, " ~: ~\n~:\n");
    }
    if (one_in(writer, 7)) {
        write_oddity(writer);
    } else {
        write_instruction(writer);
    }
    pick(writer, "\n~\n~ ; a remark\n~\r\n~\n\n");
}

/* Each uses only those before it, so there are no cycles. */
static void write_macros(Writer *writer)
{
    for (writer->macros = 0; writer->macros < MACROS; writer->macros++) {
        g_string_append_printf(writer->text, "def%u equ ", writer->macros);
        write_expression(writer);
        pick(writer, "\n");
    }
}

static void write_source(Writer *writer)
{
    pick(writer, ";redcode-94\n;name Random\n;assert 1\n~;author A. Nother\n~prose!\n;REDCODE\n");
    pick(writer, "verb equ mov\npair equ spl 1, CURLINE\n equ jmp at0\n"
                 "thrice equ for 3\n equ djn 0, #CURLINE\n equ rof\n");
    const gboolean macros_first = !one_in(writer, 3);
    if (macros_first) {
        write_macros(writer);
    }
    writer->macros = MACROS;
    for (uint32_t lines = 1 + evo_rng_below(&writer->rng, 7); lines > 0; lines--) {
        if (writer->counters < 2 && one_in(writer, 5)) {
            g_string_append_printf(writer->text, "count%u for ", writer->counters++);
            pick(writer, "2\n~3\n~1\n~0\n~(a=2)\n~CURLINE<3\n~5-1*2-1\n");
        }
        write_line(writer);
        for (; writer->counters > 0 && (lines == 1 || one_in(writer, 2)); writer->counters--) {
            pick(writer, "rof\n");
        }
    }
    if (!macros_first) {
        write_macros(writer);
    }
    pick(writer, "both equ @at1, <2\nlate equ at2+1\n");
    for (; writer->labels < LABELS; writer->labels++) {
        g_string_append_printf(writer->text, "at%u\n", writer->labels);
    }
    pick(writer, "end\n~end at0\n~jmp 0\n~END at2+1\nprose!\n");
}

/* NULL if pMARS rejects the source. */
static char *ask_pmars(const char *pmars, const char *path, const Writer *writer)
{
    g_assert_true(g_file_set_contents_full(path, writer->text->str, -1,
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    const char *const arguments[] = {pmars, "-r", "0", path, writer->icws88 ? "-8" : NULL, NULL};
    g_autofree char *listing = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)arguments, NULL,
                               G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                               NULL, &listing, NULL, &status, NULL));
    return status == 0 ? g_steal_pointer(&listing) : NULL;
}

static void test_agreement(void)
{
    const char *pmars = g_getenv("REDBREED_PMARS");
    if (pmars == NULL || !g_file_test(pmars, G_FILE_TEST_IS_EXECUTABLE)) {
        g_test_skip("REDBREED_PMARS does not name pMARS");
        return;
    }
    const char *wanted = g_getenv("REDBREED_SOURCES");
    const guint64 count = wanted != NULL ? g_ascii_strtoull(wanted, NULL, 10) : USUAL_SOURCES;
    g_autofree char *path = NULL;
    close(g_file_open_tmp("generated-XXXXXX.red", &path, NULL));
    guint accepted = 0;
    for (guint64 i = 0; i < count; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        Writer writer = {.rng = evo_rng_new(1994, i), .text = text, .icws88 = i % 8 == 0};
        write_source(&writer);
        MarsRules rules = mars_rules_default();
        rules.icws88 = writer.icws88;
        g_autoptr(MarsWarrior) warrior = mars_assemble(text->str, text->len, &rules, NULL, NULL);
        g_autofree char *ours = warrior != NULL ? mars_listing(warrior, &rules) : NULL;
        g_autofree char *theirs = ask_pmars(pmars, path, &writer);
        if (g_strcmp0(ours, theirs) != 0) {
            g_printerr("source %u:\n%s\nours:\n%s\npMARS's:\n%s\n", (guint)i, text->str,
                       ours != NULL ? ours : "rejected", theirs != NULL ? theirs : "rejected");
            g_test_fail();
        }
        accepted += theirs != NULL;
    }
    g_unlink(path);
    g_test_message("pMARS accepted %u of %u", accepted, (guint)count);
    g_assert_cmpuint(accepted, >, count / 3);
    g_assert_cmpuint(accepted, <, count);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assembler/generated-sources-agree-with-pmars", test_agreement);
    return g_test_run();
}
