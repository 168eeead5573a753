/* No blueprint or built-in opponent retraces a published warrior. Only the shapes of the working
 * lines are compared, so new constants, padding and bombs hide nothing. A second comparison sees
 * only opcodes, so new modes and modifiers hide nothing either. --verbose lists the nearest
 * published warrior to each file. */
#include <string.h>

#include "evolver/base/paths.h"
#include "evolver/collection/collection.h"

enum {
    LONGEST_IDIOM = 4,           /* lines that anyone may share with anyone */
    MOST_PERCENT = 70,           /* of a warrior's working lines */
    LONGEST_PASSAGE = 6,         /* lines in an unbroken stretch, however long the warrior */
    LONGEST_OPCODE_PASSAGE = 14, /* the same where only opcodes are seen */
    QUICKSCAN_PROBES = 4,        /* fixed comparisons that make a quickscan */
    LONGEST_ROW = 3,        /* of one opcode; a longer one, as in a boot, counts as this many */
    MATCH_POINTS = 2,       /* a line that is changed, added or left out costs one */
    SILK_SHAPE = INT32_MAX, /* no instruction has it */
};

typedef enum { VIEW_FORMS, VIEW_OPCODES, VIEW_COUNT } View;

typedef struct {
    char *source;
    View view;
    GArray *shapes; /* of uint32_t, one for each working line */
} Outline;

static void outline_free(gpointer data)
{
    Outline *outline = data;
    g_free(outline->source);
    g_array_unref(outline->shapes);
    g_free(outline);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* Spellings that do the same work get one shape. */
static uint32_t shape_of(MarsInstruction line)
{
    if (line.opcode == MARS_SPL || line.opcode == MARS_JMP || line.opcode == MARS_NOP) {
        line.modifier = MARS_MOD_B;
        line.b_mode = MARS_DIRECT;
    }
    if (line.opcode == MARS_DJN && line.b_mode == MARS_A_DECREMENT) {
        line.b_mode = MARS_B_DECREMENT;
    }
    line.opcode = line.opcode == MARS_SUB ? MARS_ADD : line.opcode;
    line.opcode = line.opcode == MARS_CMP ? MARS_SEQ : line.opcode;
    return (uint32_t)line.opcode << 24 | (uint32_t)line.modifier << 16 |
           (uint32_t)line.a_mode << 8 | line.b_mode;
}

static gboolean is_probe(const MarsInstruction *line)
{
    return (line->opcode == MARS_SEQ || line->opcode == MARS_SNE || line->opcode == MARS_CMP) &&
           line->a_mode != MARS_IMMEDIATE && line->b_mode == MARS_DIRECT;
}

/* A comparison of fixed places, or the jump that it guards. */
static gboolean is_probe_or_exit(const MarsWarrior *warrior, uint32_t index)
{
    const MarsInstruction *line = &warrior->code[index];
    return is_probe(line) || (index > 0 && is_probe(line - 1) &&
                              (line->opcode == MARS_JMP || line->opcode == MARS_DJN));
}

static gboolean is_launcher(const MarsInstruction *line)
{
    return line->opcode == MARS_SPL && line->a_mode == MARS_DIRECT && line->a >= 1 && line->a <= 2;
}

static gboolean starts_silk_pair(const MarsWarrior *warrior, uint32_t index)
{
    const MarsInstruction *line = &warrior->code[index];
    return index + 1 < warrior->length && line->opcode == MARS_SPL && !is_launcher(line) &&
           line->a_mode != MARS_IMMEDIATE && line[1].opcode == MARS_MOV && line[1].a == line[1].b &&
           line[1].a_mode != line[1].b_mode;
}

/* Leaves out DATs and launchers. A row of silk pairs counts as one line, and so does a row of one
 * repeated line. */
static void add_forms(GArray *shapes, const MarsWarrior *warrior, gboolean has_quickscan)
{
    uint32_t previous = UINT32_MAX;
    for (uint32_t i = 0; i < warrior->length; i++) {
        const MarsInstruction *line = &warrior->code[i];
        const gboolean silk = starts_silk_pair(warrior, i);
        const uint32_t shape = silk ? SILK_SHAPE : shape_of(*line);
        if (line->opcode != MARS_DAT && shape != previous && !is_launcher(line) &&
            !(has_quickscan && is_probe_or_exit(warrior, i))) {
            g_array_append_val(shapes, shape);
            previous = shape;
        }
        i += silk ? 1 : 0;
    }
}

/* Line for line, since shorter outlines of opcodes match by chance. A silk pair or a row of DATs
 * counts as one line, and a DJN as the JMP that it mostly serves as. */
static void add_opcodes(GArray *shapes, const MarsWarrior *warrior, gboolean has_quickscan)
{
    uint32_t previous = MARS_DAT;
    guint row = 1;
    for (uint32_t i = 0; i < warrior->length; i++) {
        const uint32_t opcode = shape_of(warrior->code[i]) >> 24;
        const gboolean silk = starts_silk_pair(warrior, i);
        const uint32_t shape = silk ? SILK_SHAPE : opcode == MARS_DJN ? MARS_JMP : opcode;
        if (has_quickscan && is_probe_or_exit(warrior, i)) {
            continue;
        }
        i += silk ? 1 : 0;
        row = shape == previous ? row + 1 : 1;
        previous = shape;
        if (row <= (shape == MARS_DAT ? 1 : LONGEST_ROW)) {
            g_array_append_val(shapes, shape);
        }
    }
}

/* Both views leave out a quickscan's comparisons. */
static Outline *outline_new(const MarsWarrior *warrior, const char *source, View view)
{
    guint probes = 0;
    for (uint32_t i = 0; i < warrior->length; i++) {
        probes += is_probe(&warrior->code[i]) ? 1 : 0;
    }
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){g_strdup(source), view, g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    (view == VIEW_FORMS ? add_forms : add_opcodes)(outline->shapes, warrior,
                                                   probes >= QUICKSCAN_PROBES);
    return outline;
}

typedef struct {
    gint points;
    guint lines;
} Passage;

static Passage better(Passage a, Passage b)
{
    return a.points > b.points || (a.points == b.points && a.lines < b.lines) ? a : b;
}

/* The lines in common in the best local alignment (Smith-Waterman). Gaps cost points, or else any
 * short warrior could be picked, line by line, out of a long one. */
static guint shared_lines(const Outline *ours, const Outline *theirs)
{
    const guint width = theirs->shapes->len;
    g_autofree Passage *row = g_new0(Passage, width + 1);
    Passage best = {0, 0};
    for (guint i = 0; i < ours->shapes->len; i++) {
        const uint32_t shape = g_array_index(ours->shapes, uint32_t, i);
        Passage diagonal = {0, 0};
        for (guint j = 1; j <= width; j++) {
            Passage here = better(diagonal, better(row[j], row[j - 1]));
            here = here.points > 1 ? (Passage){here.points - 1, here.lines} : (Passage){0, 0};
            if (shape == g_array_index(theirs->shapes, uint32_t, j - 1)) {
                here = better(here, (Passage){diagonal.points + MATCH_POINTS, diagonal.lines + 1});
            }
            diagonal = row[j];
            row[j] = here;
            best = better(here, best);
        }
    }
    return best.lines;
}

/* Finds a borrowed body behind a quickscan or a boot, where it is not most of the lines. */
static guint longest_stretch(const Outline *ours, const Outline *theirs)
{
    g_autofree guint *runs = g_new0(guint, theirs->shapes->len + 1);
    guint longest = 0;
    for (guint i = 0; i < ours->shapes->len; i++) {
        const uint32_t shape = g_array_index(ours->shapes, uint32_t, i);
        for (guint j = theirs->shapes->len; j > 0; j--) {
            runs[j] = shape == g_array_index(theirs->shapes, uint32_t, j - 1) ? runs[j - 1] + 1 : 0;
            longest = MAX(longest, runs[j]);
        }
    }
    return longest;
}

/* A few opcodes make up most warriors, so with gaps allowed nearly any two would match. */
static guint lines_in_common(const Outline *ours, const Outline *theirs)
{
    if (ours->view != theirs->view) {
        return 0;
    }
    return ours->view == VIEW_FORMS ? shared_lines(ours, theirs) : longest_stretch(ours, theirs);
}

static gboolean is_too_near(const Outline *ours, const Outline *theirs, guint shared)
{
    if (ours->view == VIEW_OPCODES) {
        return shared > LONGEST_OPCODE_PASSAGE;
    }
    return shared > LONGEST_IDIOM && (shared * 100 >= ours->shapes->len * MOST_PERCENT ||
                                      longest_stretch(ours, theirs) > LONGEST_PASSAGE);
}

static GPtrArray *outlines_read(const char *path, const char *preset)
{
    MarsRules rules;
    g_assert_true(mars_rules_lookup(preset, &rules, NULL));
    g_autoptr(GPtrArray) findings = evo_finding_array_new();
    EvoExtractor extractor = {.rules = &rules, .any_preset = TRUE, .findings = findings};
    g_assert_true(evo_collection_survey(path, &extractor, NULL));

    GPtrArray *outlines = g_ptr_array_new_with_free_func(outline_free);
    for (guint i = 0; i < findings->len; i++) {
        const EvoFinding *finding = findings->pdata[i];
        if (finding->warrior != NULL) {
            for (View view = 0; view < VIEW_COUNT; view++) {
                g_ptr_array_add(outlines, outline_new(finding->warrior, finding->source, view));
            }
        }
    }
    g_assert_cmpuint(outlines->len, >, 0);
    return outlines;
}

static void check_against(const Outline *ours, const GPtrArray *published)
{
    guint most = 0;
    const char *nearest = "any";
    gboolean copied = FALSE;
    for (guint i = 0; i < published->len && !copied; i++) {
        const Outline *theirs = published->pdata[i];
        const guint shared = lines_in_common(ours, theirs);
        copied = is_too_near(ours, theirs, shared);
        if (copied || shared > most) {
            most = shared;
            nearest = theirs->source;
        }
    }
    if (copied || g_test_verbose()) {
        g_test_message("%s %s: %u of %u %s follow %s", copied ? "TOO NEAR" : "own", ours->source,
                       most, ours->shapes->len,
                       ours->view == VIEW_FORMS ? "working lines" : "opcodes", nearest);
    }
    if (copied) {
        g_test_fail();
    }
}

static void test_seeds(void)
{
    const char *shared = g_getenv("REDBREED_SHARED");
    if (shared == NULL) {
        g_test_skip("REDBREED_SHARED does not name the published warriors");
        return;
    }
    g_autofree char *folder = g_build_filename(shared, "warriors", NULL);
    g_autoptr(GPtrArray) published = outlines_read(folder, "94");
    g_test_message("%u published warriors", published->len / VIEW_COUNT);

    static const char *const parts[][2] = {{"blueprints", "94"},
                                           {"hills/nano", "nano"},
                                           {"hills/tiny", "tiny"},
                                           {"hills/94nop", "94nop"}};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *path = evo_data_path(parts[i][0]);
        g_autoptr(GPtrArray) ours = outlines_read(path, parts[i][1]);
        for (guint j = 0; j < ours->len; j++) {
            check_against(ours->pdata[j], published);
        }
    }
}

static Outline *outline_of_text(const char *text, View view)
{
    MarsRules rules;
    g_assert_true(mars_rules_lookup("94", &rules, NULL));
    g_autoptr(GPtrArray) findings = evo_finding_array_new();
    EvoExtractor extractor = {.rules = &rules, .findings = findings};
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    evo_walk_bytes("sample.red", bytes, evo_extract, &extractor);
    const EvoFinding *finding = findings->pdata[0];
    g_assert_nonnull(finding->warrior);
    return outline_new(finding->warrior, finding->source, view);
}

static gboolean retraces(const char *our_text, const char *their_text)
{
    gboolean is_near = FALSE;
    for (View view = 0; view < VIEW_COUNT; view++) {
        g_autoptr(Outline) ours = outline_of_text(our_text, view);
        g_autoptr(Outline) theirs = outline_of_text(their_text, view);
        is_near |= is_too_near(ours, theirs, lines_in_common(ours, theirs));
    }
    return is_near;
}

#define SAMPLE "add.f 9,1\nsne 70,80\ndjn.f -2,<99\nmul.x 1,2\nmov 4,>-3\njmn -1,*7\ndiv 1,1\n"

static void test_disguises_fail(void)
{
    g_assert_true(retraces(SAMPLE, SAMPLE));
    g_assert_true(retraces("sub.f 5,1\nsne 31,47\ndjn.f -2,{500\ndat 0,0\ndat 1,1\nmul.x 3,4\n"
                           "mov 4,>-5\nmov 3,>-6\njmn -2,@7\ndiv 8,8\n",
                           SAMPLE));
    g_assert_true(retraces(SAMPLE, "mod 1,1\nslt 1,1\n" SAMPLE "mod 2,2\n"));
    g_assert_true(retraces("mod 1,1\nslt 1,1\nmod 1,1\nslt 1,1\nnop 0\n" SAMPLE, SAMPLE));
#define OTHER_MODES                                                                                \
    "sub.x #9,@1\nsne.b }70,<80\njmp @-2\nmul.a #1,*2\nmov.x {4,}-3\njmn.f *-1,>7\ndiv.b @1,#1\n"
    g_assert_true(retraces(OTHER_MODES OTHER_MODES OTHER_MODES, SAMPLE SAMPLE SAMPLE));
}

static void test_idioms_pass(void)
{
    g_assert_false(retraces("add.f 9,1\nsne 70,80\ndjn.f -2,<99\nslt 1,2\njmp -4\n", SAMPLE));
    static const char *const idioms[] = {
        "spl 2\nspl 1\nspl 1\nspl @0,900\nmov }-1,>-1\nspl 700,0\nmov >-1,}-1\n",
        "spl #0,9\nmov 3,>-3\nmov 2,>-4\nmov 1,>-5\ndjn.f -3,<-90\n",
        "sne 100,200\nseq 300,400\nsne 500,600\nseq 700,800\nsne 900,950\njmp 9\n",
    };
    for (guint i = 0; i < G_N_ELEMENTS(idioms); i++) {
        g_assert_false(retraces(idioms[i], idioms[i]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/originality/disguises-fail", test_disguises_fail);
    g_test_add_func("/originality/idioms-pass", test_idioms_pass);
    g_test_add_func("/originality/seeds", test_seeds);
    return g_test_run();
}
