/* Writing a descendant back into its ancestor's source, and a recipe as one source. */
#include <string.h>

#include "evolver/export/entry.h"
#include "evolver/export/mail.h"
#include "evolver/recipe/graft.h"
#include "evolver/report/champion-entry.h"
#include "evolver/rewrite/amend.h"
#include "evolver/rewrite/compose.h"
#include "evolver/rewrite/diff.h"
#include "mars/assembler.h"
#include "tests/support/blueprints.h"
#include "tests/support/mailable.h"

enum { CHILDREN = 100, RECIPES = 3, MOST_EDITS = 6, CREDITS = 40 };

static const char STONE[] = ";redcode-94\n"
                            ";name Stone\n"
                            ";assert CORESIZE == 8000\n"
                            "step    equ     3044        ; mod 4\n"
                            "away    equ     top+2000\n"
                            "        org     boot\n"
                            "boot\n"
                            "i       for     2\n"
                            "        mov     top+i-1, away+i-1\n"
                            "        rof\n"
                            "        jmp     away\n"
                            "        for     10\n"
                            "        dat     0, 0\n"
                            "        rof\n"
                            "top     add     #step, lob  ; aim\n"
                            "lob     mov     rock, @step ; throw\n"
                            "        djn     top, <-50\n"
                            "rock    dat     #7\n"
                            "        end\n";

/* Macros, joined lines, stacked labels and prose, saved as Windows does. */
static const char TANGLE[] =
    "\xef\xbb\xbf;name Caf\xc3\xa9\r\n"
    "base z for 0\r\nsome prose, with a comma\r\n rof\r\n"
    "twice equ mov 1, 2\r\n      equ mov 3, 4\r\n"
    "both equ <5, >6\r\nfar equ }base+700\r\nop equ spl\r\n"
    "a1: b1\r\n; between\r\nc1 JMP.B c1+3 , far\r\n"
    "\ttwice\r\n\tsub\tboth\r\n\top\tb1\r\n"
    "n for 2\r\nx&n add #n*9, x01\r\n for n\r\n dat n\r\n rof\r\n rof\r\n"
    " for CORESIZE > 100\r\nk seq x02, \\\r\n 500-2*3-1\r\n nop k\r\n rof\r\n"
    " for 30-CURLINE\r\n dat 0,0\r\n rof\r\n"
    " pin 7\r\nlast spl last ; the end";

static MarsWarrior *assemble(GBytes *source, const MarsRules *rules)
{
    g_autoptr(GError) error = NULL;
    MarsWarrior *warrior = mars_assemble(g_bytes_get_data(source, NULL), g_bytes_get_size(source),
                                         rules, NULL, &error);
    g_assert_no_error(error);
    return warrior;
}

static char *replace(const char *text, const char *old, const char *with)
{
    GString *result = g_string_new(text);
    g_assert_cmpuint(g_string_replace(result, old, with, 1), ==, 1);
    return g_string_free(result, FALSE);
}

/* The edit that an author would make is the one that is found from its code alone. */
static void test_least_edits(void)
{
    static const char *const edits[][2] = {
        {"3044", "2365"},
        {"top+2000", "top-1500"},
        {"<-50", "<-61"},
        {"<-50", ">-50"},
        {"@step ; throw", "@step+1 ; throw"},
        {"@step ; throw", "@777 ; throw"},
        {"djn     top", "djn.f     top"},
        {"djn     top", "jmn     top"},
        {"djn     top", "djn     lob"},
        {"dat     #7", "dat     #5, #7"},
        {"for     10", "for     13"},
        {"org     boot", "org     top"},
        {"        djn     top, <-50\n", ""},
        {"        djn ", "        spl.b   rock, {99\n        djn "},
        {"top     add     #step, lob  ; aim\nlob     mov     rock, @step ; throw\n",
         "lob     mov     rock, @step ; throw\ntop     add     #step, lob  ; aim\n"},
    };
    const MarsRules rules = test_rules("94");
    g_autoptr(GBytes) source = g_bytes_new_static(STONE, strlen(STONE));
    for (guint i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autofree char *expected = replace(STONE, edits[i][0], edits[i][1]);
        g_autoptr(GBytes) edited = g_bytes_new(expected, strlen(expected));
        g_autoptr(MarsWarrior) child = assemble(edited, &rules);
        g_autoptr(GBytes) amended = evo_source_amend(source, &rules, child);
        g_autofree char *diff = evo_source_diff(edited, amended);
        g_assert_cmpstr(diff, ==, "");
    }
}

static MarsInstruction random_instruction(const MarsRules *rules, EvoRng *rng)
{
    MarsInstruction cell;
    do {
        cell.opcode = (uint8_t)evo_rng_below(rng, MARS_OPCODE_COUNT);
        cell.modifier = (uint8_t)evo_rng_below(rng, MARS_MODIFIER_COUNT);
        cell.a_mode = (uint8_t)evo_rng_below(rng, MARS_MODE_COUNT);
        cell.b_mode = (uint8_t)evo_rng_below(rng, MARS_MODE_COUNT);
    } while (!mars_rules_allow(rules, &cell));
    cell.a = mars_field_wrap(evo_rng_between(rng, -9, 9), rules->core_size);
    cell.b = evo_rng_below(rng, rules->core_size);
    return cell;
}

/* Changes, adds, drops or moves up to `edits` instructions. */
static MarsWarrior *mutate(const MarsWarrior *parent, const MarsRules *rules, guint edits,
                           EvoRng *rng)
{
    g_autoptr(GArray) code = g_array_new(FALSE, FALSE, sizeof(MarsInstruction));
    g_array_append_vals(code, parent->code, parent->length);
    uint32_t start = parent->start;
    for (guint i = 0; i < edits; i++) {
        const guint at = evo_rng_below(rng, code->len);
        MarsInstruction *cell = &g_array_index(code, MarsInstruction, at);
        const MarsInstruction old = *cell;
        const MarsInstruction fresh = random_instruction(rules, rng);
        const guint kind = evo_rng_below(rng, 7);
        if (kind == 0) {
            cell->a = fresh.a;
        } else if (kind == 1) {
            cell->b = fresh.b;
        } else if (kind == 2) {
            *cell = (MarsInstruction){fresh.opcode, fresh.modifier, fresh.a_mode,
                                      fresh.b_mode, old.a,          old.b};
        } else if (kind == 3 && code->len < rules->max_length) {
            g_array_insert_val(code, at, fresh);
        } else if (kind == 4 && code->len > 1) {
            g_array_remove_index(code, at);
        } else if (kind == 5) {
            g_array_remove_index(code, at);
            g_array_insert_val(code, evo_rng_below(rng, code->len + 1), old);
        } else {
            start = at;
        }
    }
    MarsWarrior *child =
        mars_warrior_new((MarsInstruction *)code->data, code->len, MIN(start, code->len - 1));
    if (parent->has_pin && evo_rng_chance(rng, 0.8)) {
        child->has_pin = TRUE;
        child->pin = parent->pin;
    }
    return child;
}

static void check_children(GBytes *source, const MarsRules *rules, guint count, EvoRng *rng)
{
    g_autoptr(MarsWarrior) parent = assemble(source, rules);
    for (guint i = 0; i < count; i++) {
        g_autoptr(MarsWarrior) child = mutate(parent, rules, 1 + i % MOST_EDITS, rng);
        g_autoptr(GBytes) amended = evo_source_amend(source, rules, child);
        g_assert_nonnull(amended);
        g_autoptr(MarsWarrior) again = assemble(amended, rules);
        g_assert_true(mars_warrior_same_code(again, child));
        g_autofree char *body = evo_mail_body(amended, rules);
        test_check_mailable(body, child, rules);
    }
}

static void test_any_descendant(void)
{
    const MarsRules rules = test_rules("94");
    EvoRng rng = evo_rng_new(11, 0);
    const char *const sources[] = {STONE, TANGLE};
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(GBytes) source = g_bytes_new_static(sources[i], strlen(sources[i]));
        check_children(source, &rules, CHILDREN, &rng);
    }
}

/* Many labels lose their cells at once, and a block's count depends on one of them. */
static void test_dropped_labels(void)
{
    const MarsRules rules = test_rules("94");
    const char text[] =
        "a nop 1\nb nop 2\nc nop 3\nd nop 4\ne nop 5\nf nop 6\ng nop 7\nh nop 8\n"
        "i nop 9\nall equ a+b+c+d+e+f+g+h+i\n for 10+a\n dat 5, 5\n rof\n jmp 0, all\n";
    const char descendant[] = "dat 5, 5\nspl 7\njmp 0, 3\n";
    g_autoptr(GBytes) source = g_bytes_new_static(text, strlen(text));
    g_autoptr(MarsWarrior) child =
        mars_assemble(descendant, strlen(descendant), &rules, NULL, NULL);
    g_autoptr(GBytes) amended = evo_source_amend(source, &rules, child);
    g_assert_nonnull(amended);
    g_autoptr(MarsWarrior) again = assemble(amended, &rules);
    g_assert_true(mars_warrior_same_code(again, child));
}

/* One changed field outside any FOR changes one line, whatever else the source holds. */
static void test_one_number_changes_one_line(void)
{
    const MarsRules rules = test_rules("94");
    g_autoptr(GBytes) source = g_bytes_new_static(STONE, strlen(STONE));
    g_autoptr(MarsWarrior) parent = assemble(source, &rules);
    EvoRng rng = evo_rng_new(12, 0);
    for (guint i = 0; i < CHILDREN; i++) {
        g_autoptr(MarsWarrior) child = mars_warrior_copy(parent);
        MarsInstruction *cell = &child->code[parent->length - 1 - evo_rng_below(&rng, 4)];
        uint32_t *field = i % 2 == 0 ? &cell->a : &cell->b;
        *field = (*field + 1 + evo_rng_below(&rng, i % 3 == 0 ? 5 : 7999)) % rules.core_size;
        g_autoptr(GBytes) amended = evo_source_amend(source, &rules, child);
        g_autofree char *diff = evo_source_diff(source, amended);
        g_assert_true(g_regex_match_simple("\\A *(\\d+) - .*\n *\\1 \\+ .*\n\\z", diff, 0, 0));
    }
}

static void test_encoding_is_kept(void)
{
    const MarsRules rules = test_rules("94");
    const char *texts[] = {"\xef\xbb\xbfgo jmp go, 5\r\n",
                           "\xef\xbb\xbf        nop.f   go, 3\r\ngo jmp go, 6\r\n"};
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        gsize size = 0;
        char *wide = g_convert(texts[i], -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);
        g_ptr_array_add(files, g_bytes_new_take(wide, size));
    }
    g_autoptr(MarsWarrior) child = assemble(files->pdata[1], &rules);
    g_autoptr(GBytes) amended = evo_source_amend(files->pdata[0], &rules, child);
    g_assert_true(g_bytes_equal(amended, files->pdata[1]));
}

/* Under every preset, a recipe's source needs no repair, and its descendants can be written in it.
 */
static void test_recipes(void)
{
    g_autoptr(GVariant) blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    const MarsRules *rules = NULL;
    for (guint preset = 0; (rules = mars_rules_preset(preset)) != NULL; preset++) {
        g_autoptr(EvoLibrary) library = evo_library_new(blueprints, rules, NULL);
        EvoRng rng = evo_rng_new(13, preset);
        for (guint i = 0; i < (g_test_thorough() ? 40 * RECIPES : RECIPES); i++) {
            g_autofree char *recipe = evo_recipe_random(library, &rng);
            g_test_message("%s", recipe);
            g_autoptr(MarsWarrior) built = test_build(library, recipe);
            g_autoptr(GBytes) source = evo_recipe_source(library, recipe);
            g_autoptr(MarsWarrior) written = assemble(source, rules);
            g_assert_true(mars_warrior_same_code(written, built));
            check_children(source, rules, i % 3 == 0 ? 2 : 0, &rng);

            g_autofree char *long_text = g_strnfill(300, i % 2 == 0 ? 'x' : '\\');
            char phrase[] = "Twice name author assert 0 redcode end of the world by Some One Else, "
                            "name author assert 0 \xc3\xa9\xc3\xa9 kill";
            char *credits[CREDITS + 1] = {long_text};
            for (guint k = 1; k < CREDITS; k++) {
                /* Each has another length, so that the lines break in different places. */
                credits[k] = phrase + k;
            }
            const EvoEntry entry = {.rules = rules,
                                    .warrior = built,
                                    .recipe = recipe,
                                    .credits = credits,
                                    .origins = {.blueprints = blueprints},
                                    .name = long_text,
                                    .author = phrase,
                                    .score = {1234.5, 12.5, G_MAXUINT64},
                                    .opponents = 100000};
            g_autofree char *text = evo_entry_text(&entry);
            g_assert_nonnull(strstr(text, ";; body: "));
            g_assert_null(strstr(text, ";@"));
            test_check_mailable(text, built, rules);
        }
    }
}

/* A replaced quickscan takes its names and comments with it, and the body's lines stay whole. */
static void test_grafts(void)
{
    const MarsRules rules = test_rules("94");
    g_autoptr(EvoLibrary) library = test_built_in_library("94");
    g_autoptr(GBytes) source = evo_recipe_source(library, "clear quickscan-mul");
    g_autoptr(MarsWarrior) parent = assemble(source, &rules);
    EvoRng rng = evo_rng_new(14, 0);
    guint replaced = 0;
    for (guint i = 0; i < 2 * RECIPES; i++) {
        g_autoptr(MarsWarrior) child = i % 2 == 0 ? evo_graft_quickscan(library, parent, &rng)
                                                  : evo_graft_boot(library, parent, &rng);
        g_autoptr(GBytes) amended = evo_source_amend(source, &rules, child);
        g_autofree char *text = evo_mail_body(amended, &rules);
        test_check_mailable(text, child, &rules);
        g_assert_nonnull(strstr(text, "\nwipe    mov.i   @pick, }gate\n"));
        g_assert_true(g_regex_match_simple("^ +end +[a-z]\\w*$", text, G_REGEX_MULTILINE, 0));
        g_assert_null(strstr(text, "no_lines"));
        if (strstr(text, ";; A new quickscan\n") != NULL) {
            replaced++;
            const char *const stale[] = {"cell10", "volleys", "\ndecode", "The table starts here"};
            for (guint k = 0; k < G_N_ELEMENTS(stale); k++) {
                g_assert_null(strstr(text, stale[k]));
            }
        }
    }
    g_assert_cmpuint(replaced, >=, RECIPES / 2);
}

/* Whatever the quickscan and its genes, the entry has its EQUs and formulas, and the seed's too. */
static void test_grafted_quickscan_is_source(gconstpointer preset)
{
    enum { GRAFTS = 5 };
    static const char dwarf[] = "step equ 84 ; mod 4\nfrom z for 0\nrof\n"
                                "next add #step, ptr\nmov ptr, @ptr\njmp next\nptr dat #0, #0\n";
    const MarsRules rules = test_rules(preset);
    g_autoptr(GVariant) blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    g_autoptr(EvoLibrary) library = evo_library_new(blueprints, &rules, NULL);
    g_autoptr(GPtrArray) seeds = mars_warrior_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_ptr_array_add(seeds, mars_assemble(dwarf, strlen(dwarf), &rules, NULL, NULL));
    g_ptr_array_add(texts, (gpointer)dwarf);
    g_autofree char *credit = evo_seed_credit(seeds->pdata[0]);
    EvoRng rng = evo_rng_new(3, 0);
    for (guint i = 0; i < GRAFTS; i++) {
        g_autoptr(MarsWarrior) child = evo_graft_quickscan(library, seeds->pdata[0], &rng);
        /* Evolution goes on after a graft. */
        const gboolean is_changed = i == 0;
        child->code[child->start].b = (child->code[child->start].b + is_changed) % rules.core_size;
        const EvoEntry entry = {.rules = &rules,
                                .warrior = child,
                                .credits = (char *[]){credit, NULL},
                                .origins = {blueprints, FALSE, seeds, texts}};
        g_autofree char *text = evo_entry_text(&entry);
        g_test_message("%s", text);
        test_check_mailable(text, child, &rules);
        g_assert_nonnull(strstr(text, "\nstep equ 84 ; mod 4\n"));
        const char *quickscan = strstr(text, "\n;; quickscan: ");
        g_assert_nonnull(quickscan);
        g_assert_true(strstr(quickscan, "Idea from") != NULL || strstr(quickscan, "blind") != NULL);
        g_assert_true(is_changed || !g_regex_match_simple("^(?!;|.* equ ).*\\d{3}", quickscan,
                                                          G_REGEX_MULTILINE, 0));
    }
}

/* A champion loses its recipe when an instruction is changed, but an ancestor still has it. */
static void test_heir_without_a_recipe(void)
{
    const MarsRules rules = test_rules("94");
    g_autoptr(EvoProblem) problem = evo_problem_new(&rules);
    g_variant_unref(problem->blueprints);
    problem->blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    g_autoptr(EvoLibrary) library = evo_problem_library(problem, NULL);
    g_autoptr(MarsWarrior) built = test_build(library, "clear");
    g_autoptr(EvoIndividual) founder = evo_individual_new(built);
    founder->recipe = g_strdup("clear");
    g_autoptr(MarsWarrior) changed = mars_warrior_copy(built);
    changed->code[changed->start].opcode = MARS_NOP;
    g_autoptr(EvoIndividual) heir = evo_individual_new(changed);
    g_autoptr(GPtrArray) origin = evo_ancestry_extend(NULL, founder);
    g_autoptr(GPtrArray) ancestry = evo_ancestry_extend(origin, heir);

    const EvoEntry entry = evo_entry_of_heir(problem, ancestry);
    g_autofree char *text = evo_entry_text(&entry);
    g_assert_nonnull(strstr(text, "\n;; body: clear\n"));
    test_check_mailable(text, changed, &rules);
}

static char *entry_from_seed(const char *text, const MarsWarrior *warrior, const MarsRules *rules)
{
    g_autoptr(GPtrArray) seeds = mars_warrior_array_new();
    g_ptr_array_add(seeds, mars_assemble(text, strlen(text), rules, NULL, NULL));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(texts, g_strdup(text));
    g_autofree char *credit = evo_seed_credit(seeds->pdata[0]);
    char *credits[] = {credit, NULL};
    const EvoEntry entry = {.rules = rules,
                            .warrior = warrior != NULL ? warrior : seeds->pdata[0],
                            .credits = credits,
                            .origins = {.seeds = seeds, .seed_texts = texts},
                            .name = "New"};
    char *result = evo_entry_text(&entry);
    test_check_mailable(result, entry.warrior, rules);
    return result;
}

static void test_a_cross_does_not_claim_one_seeds_strategy(void)
{
    const MarsRules rules = test_rules("94");
    static const char *const sources[] = {
        ";name Host\n;strategy A clear\n;strategy Descends from Elder by Ann\n"
        "nop <100, <200\n nop <300, <400\n nop <500, <600\nwipe mov 2, <-9\n jmp wipe\n",
        ";name Donor\nadd #4, 3\n spl 0\n djn -1, <-50\n"};
    g_autoptr(GPtrArray) seeds = mars_warrior_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_auto(GStrv) credits = g_new0(char *, G_N_ELEMENTS(sources) + 1);
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_ptr_array_add(seeds, mars_assemble(sources[i], strlen(sources[i]), &rules, NULL, NULL));
        g_ptr_array_add(texts, (gpointer)sources[i]);
        credits[i] = evo_seed_credit(seeds->pdata[i]);
    }
    g_autoptr(MarsWarrior) warrior = mars_warrior_copy(seeds->pdata[0]);
    const EvoEntry entry = {.rules = &rules,
                            .warrior = warrior,
                            .credits = credits,
                            .origins = {.seeds = seeds, .seed_texts = texts},
                            .name = "New"};
    g_autofree char *copy = evo_entry_text(&entry);
    g_assert_nonnull(strstr(copy, "\n;strategy A clear\n"));

    memcpy(&warrior->code[3], &((const MarsWarrior *)seeds->pdata[1])->code[1],
           2 * sizeof *warrior->code);
    g_autofree char *cross = evo_entry_text(&entry);
    g_assert_nonnull(strstr(cross, "\n;; A clear\n;strategy Descends from Elder by Ann\n"));
    test_check_mailable(cross, warrior, &rules);
}

static void test_seed_entries(void)
{
    const MarsRules rules = test_rules("94");
    g_autofree char *seed = replace(
        STONE, "        org",
        ";kill Stone\n;password secret\n; name of the game\n"
        "; a remark so long that it must be wrapped, and at just the very worst name place\n"
        "wide    equ     1000+1000+1000+1000+1000+1000+1000+1000+1000+1000+1000+1000+100 ; big\n"
        "        org");
    g_autofree char *same = entry_from_seed(seed, NULL, &rules);
    g_assert_nonnull(strstr(same, ";strategy An unchanged copy of of the game by Anonymous\n"));
    g_assert_nonnull(strstr(same, "\ntop     add     #step, lob  ; aim\n"));
    const char *const absent[] = {"Evolved", ";kill", "secret", ";name Stone"};
    for (guint i = 0; i < G_N_ELEMENTS(absent); i++) {
        g_assert_null(strstr(same, absent[i]));
    }
    g_autoptr(MarsWarrior) exported = mars_assemble(same, strlen(same), &rules, NULL, NULL);
    g_assert_cmpstr(exported->name, ==, "New");

    exported->code[15].b = 123;
    g_autofree char *near = entry_from_seed(STONE, exported, &rules);
    g_assert_nonnull(strstr(near, ";strategy A near copy of Stone by Anonymous\n"
                                  ";strategy Changed by redbreed, in 1 of 17 instructions\n"));
    g_assert_nonnull(strstr(near, "djn     top, <123\n"));

    /* An export that is used as a seed passes on its credits, but not its heading. */
    g_autofree char *scored =
        replace(near, ";strategy A near",
                ";strategy Score 141.26 +/- 1.50 against 20 warriors\n;strategy (99% interval, "
                "2000 rounds)\n;strategy A near");
    g_autofree char *twice = entry_from_seed(scored, NULL, &rules);
    g_assert_nonnull(strstr(twice, ";strategy An unchanged copy of New by redbreed\n"
                                   ";strategy Descends from New by redbreed\n"
                                   ";strategy Descends from Stone by Anonymous\n;assert"));

    /* A hill would assemble this one to other code. */
    g_autofree char *fickle = entry_from_seed("jmp 0, ROUNDS\n", NULL, &rules);
    g_assert_null(strstr(fickle, "ROUNDS"));
}

static void test_published(void)
{
    const char *shared = g_getenv("REDBREED_SHARED");
    if (shared == NULL) {
        g_test_skip("REDBREED_SHARED does not name the published warriors");
        return;
    }
    const char *const presets[] = {"94nop", "tiny", "88", "94", "lp", "nano"};
    for (guint i = 0; i < (g_test_thorough() ? G_N_ELEMENTS(presets) : 2); i++) {
        const MarsRules rules = test_rules(presets[i]);
        g_autofree char *path =
            g_build_filename(shared, "warriors", "top", presets[i], "train", NULL);
        g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
        for (const char *name = g_dir_read_name(folder); name != NULL;
             name = g_dir_read_name(folder)) {
            g_autofree char *file = g_build_filename(path, name, NULL);
            g_autoptr(GBytes) source = mars_read_file(file, MARS_MAX_SOURCE_SIZE, NULL);
            EvoRng rng = evo_rng_new(g_str_hash(name), 0);
            g_test_message("%s", name);
            check_children(source, &rules, g_test_thorough() ? MOST_EDITS : 2, &rng);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/amend/least-edits", test_least_edits);
    g_test_add_func("/amend/any-descendant", test_any_descendant);
    g_test_add_func("/amend/dropped-labels", test_dropped_labels);
    g_test_add_func("/amend/one-number-changes-one-line", test_one_number_changes_one_line);
    g_test_add_func("/amend/encoding-is-kept", test_encoding_is_kept);
    g_test_add_func("/amend/recipes", test_recipes);
    g_test_add_func("/amend/grafts", test_grafts);
    g_test_add_func("/amend/heir-without-a-recipe", test_heir_without_a_recipe);
    g_test_add_func("/amend/seed-entries", test_seed_entries);
    g_test_add_func("/amend/cross", test_a_cross_does_not_claim_one_seeds_strategy);
    g_test_add_func("/amend/published", test_published);
    g_test_add_data_func("/amend/quickscan/94nop", "94nop", test_grafted_quickscan_is_source);
    g_test_add_data_func("/amend/quickscan/88", "88", test_grafted_quickscan_is_source);
    g_test_add_data_func("/amend/quickscan/tiny", "tiny", test_grafted_quickscan_is_source);
    return g_test_run();
}
