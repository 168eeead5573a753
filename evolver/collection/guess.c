/* The hill that most headers name is the first guess. But the hills gave one tag to many rules over
 * the years: most warriors for a core of 800 say ";redcode-94x" or ";redcode-94". So each warrior
 * also votes for the presets that it may be meant for: by its assertions if they tell any apart,
 * else by the core size of its header's hill. That vote overrules the headers only if an assertion
 * is against them. */
#include "evolver/collection/guess.h"

#include <string.h>

#include "evolver/collection/extract.h"
#include "mars/assembler.h"
#include "mars/assembler/lexer.h"

enum { MOST_PRESETS = 32 };

/* A bit for each preset, by its index. */
typedef uint32_t PresetSet;

typedef struct {
    gboolean heed_assertions;
    GHashTable *allowed; /* from a warrior's assertions to the PresetSet under which they hold */
    PresetSet named;     /* by some header */
    PresetSet refuted;   /* by some assertion */
    guint headers[MOST_PRESETS];
    guint votes[MOST_PRESETS];
    GPtrArray *unknown_tags;
    guint bare;                /* headers that name no hill, which on the hills means ICWS '88 */
    gboolean beyond_88;        /* one of those heads '94 code, so they say nothing here */
    const MarsRules *on_trial; /* in a second reading: the rules that most headers name */
    gboolean excludes;         /* they refuse a warrior that pMARS's defaults accept */
} Poll;

static guint index_of(const MarsRules *preset)
{
    return (guint)(preset - mars_rules_preset(0));
}

static PresetSet set_of(const MarsRules *preset)
{
    return 1U << index_of(preset);
}

/* With 0 for `core_size`, all presets. */
static PresetSet presets_with_core(uint32_t core_size)
{
    PresetSet set = 0;
    for (guint i = 0; mars_rules_preset(i) != NULL; i++) {
        set |= core_size == 0 || mars_rules_preset(i)->core_size == core_size ? 1U << i : 0;
    }
    return set;
}

static const MarsRules *first_of(PresetSet set)
{
    return mars_rules_preset((guint)g_bit_nth_lsf(set, -1));
}

static gboolean has_one_member(PresetSet set)
{
    return set != 0 && (set & (set - 1)) == 0;
}

/* The ;assert lines that always count: those above END and outside FOR blocks. */
static char *copy_assertions(const EvoDocument *document, const EvoPiece *piece)
{
    GString *assertions = g_string_new(NULL);
    int open_blocks = 0;
    for (guint i = piece->begin; i < piece->end; i++) {
        const EvoLineKind kind = document->lines[i].kind;
        if (kind == EVO_LINE_END && open_blocks <= 0) {
            break;
        }
        open_blocks += (kind == EVO_LINE_FOR) - (kind == EVO_LINE_ROF);
        const char *line = skip_blanks(evo_document_line(document, piece, i));
        if (open_blocks <= 0 && *line == ';' && mars_token_is(peek_token(line + 1), "assert")) {
            g_string_append_printf(assertions, "%s\n", line);
        }
    }
    return g_string_free(assertions, FALSE);
}

static PresetSet presets_that_satisfy(Poll *poll, const char *assertions)
{
    const PresetSet *known = g_hash_table_lookup(poll->allowed, assertions);
    if (known != NULL) {
        return *known;
    }
    PresetSet set = 0;
    for (guint i = 0; mars_rules_preset(i) != NULL; i++) {
        const MarsRules *preset = mars_rules_preset(i);
        const MarsAssemblyOptions options = {
            .warriors = preset->warriors, .rounds = EVO_HILL_ROUNDS, .verbatim = TRUE};
        g_autoptr(MarsWarrior) empty =
            mars_assemble(assertions, strlen(assertions), preset, &options, NULL);
        set |= empty != NULL ? 1U << i : 0;
    }
    g_hash_table_insert(poll->allowed, g_strdup(assertions), g_memdup2(&set, sizeof set));
    return set;
}

/* `hill` is the preset that the warrior's header names, or NULL. */
static void vote(Poll *poll, const char *assertions, const MarsRules *hill)
{
    const PresetSet all = presets_with_core(0);
    PresetSet chosen = presets_that_satisfy(poll, assertions);
    if (chosen != all && chosen != 0) {
        poll->refuted |= all & ~chosen;
    } else {
        chosen = hill != NULL ? presets_with_core(hill->core_size) : 0;
    }
    for (guint i = 0; i < MOST_PRESETS; i++) {
        poll->votes[i] += chosen >> i & 1U;
    }
}

static void poll_piece(Poll *poll, const EvoDocument *document, const EvoPiece *piece)
{
    g_autofree char *tag = evo_document_tag(document, piece);
    const MarsRules *hill = NULL;
    if (tag != NULL && *tag != '\0') {
        hill = mars_rules_for_tag(tag);
        if (hill != NULL) {
            poll->named |= set_of(hill);
            poll->headers[index_of(hill)]++;
        } else {
            g_ptr_array_add(poll->unknown_tags, g_steal_pointer(&tag));
        }
    } else if (tag != NULL && !poll->beyond_88) {
        poll->bare++;
        poll->beyond_88 = !evo_extract_fits(document, piece, mars_rules_for_tag(""));
    }
    if (poll->heed_assertions) {
        g_autofree char *assertions = copy_assertions(document, piece);
        vote(poll, assertions, hill);
    }
}

static void try_piece(Poll *poll, const EvoDocument *document, const EvoPiece *piece)
{
    poll->excludes =
        poll->excludes || (!evo_extract_fits(document, piece, poll->on_trial) &&
                           evo_extract_fits(document, piece, mars_rules_for_tag("94")));
}

static void poll_file(const EvoFile *file, gpointer data)
{
    Poll *poll = data;
    g_autoptr(EvoDocument) document =
        file->bytes != NULL ? evo_document_new(file->name, file->bytes, NULL) : NULL;
    for (guint i = 0; document != NULL && i < document->pieces->len; i++) {
        const EvoPiece *piece = &g_array_index(document->pieces, EvoPiece, i);
        if (!piece->tentative) {
            (poll->on_trial != NULL ? try_piece : poll_piece)(poll, document, piece);
        }
    }
}

static void poll_paths(Poll *poll, const char *const *paths)
{
    for (; paths != NULL && *paths != NULL; paths++) {
        /* A pipe can be read only once, and that must be for its warriors. */
        if (!g_str_equal(*paths, "-") &&
            g_file_test(*paths, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR)) {
            evo_walk(*paths, poll_file, poll, NULL);
        }
    }
}

static PresetSet leaders(const guint *votes)
{
    PresetSet set = 0;
    guint most = 0;
    for (guint i = 0; mars_rules_preset(i) != NULL; i++) {
        if (votes[i] >= most) {
            set = (votes[i] > most ? 0 : set) | 1U << i;
            most = votes[i];
        }
    }
    return set;
}

/* Among presets with equal votes, prefers the one that headers name, then the same core. */
static const MarsRules *break_tie(const Poll *poll, PresetSet tied, const MarsRules *refuted)
{
    if (has_one_member(tied & poll->named)) {
        return first_of(tied & poll->named);
    }
    const PresetSet same_core = tied & presets_with_core(refuted->core_size);
    return first_of(same_core != 0 ? same_core : tied);
}

static gboolean accepts_all(Poll *poll, const char *const *paths, const MarsRules *preset)
{
    poll->on_trial = preset;
    poll->excludes = FALSE;
    poll_paths(poll, paths);
    return !poll->excludes;
}

/* NULL if the headers do not tell. */
static const MarsRules *choose_by_headers(Poll *poll, const char *const *paths)
{
    const MarsRules *standard = mars_rules_for_tag("94");
    const MarsRules *no_pspace = mars_rules_for_tag("94nop");
    const PresetSet most = leaders(poll->headers);
    const MarsRules *leader = first_of(most);
    if (has_one_member(poll->named) && poll->unknown_tags->len == 0) {
        return leader;
    }
    /* Warriors from before the hill without P-space, or for both hills, say ";redcode-94". */
    if ((most & set_of(standard)) != 0 && (poll->named & set_of(no_pspace)) != 0 &&
        accepts_all(poll, paths, no_pspace)) {
        return no_pspace;
    }
    return has_one_member(most) && poll->headers[index_of(leader)] > poll->unknown_tags->len &&
                   (leader == standard || accepts_all(poll, paths, leader))
               ? leader
               : NULL;
}

EvoGuess evo_guess_rules(const char *const *paths, gboolean heed_assertions, MarsRules *rules,
                         GPtrArray *unknown_tags)
{
    g_autoptr(GHashTable) allowed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Poll poll = {
        .heed_assertions = heed_assertions, .allowed = allowed, .unknown_tags = unknown_tags};
    poll_paths(&poll, paths);
    if (poll.bare > 0 && !poll.beyond_88) {
        poll.named |= set_of(mars_rules_for_tag(""));
        poll.headers[index_of(mars_rules_for_tag(""))] += poll.bare;
    }
    const MarsRules *named = choose_by_headers(&poll, paths);
    const MarsRules *preset = named != NULL ? named : mars_rules_for_tag("94");
    const PresetSet tied = leaders(poll.votes);
    if ((poll.refuted & set_of(preset)) != 0 && (tied & set_of(preset)) == 0) {
        *rules = *break_tie(&poll, tied, preset);
        return EVO_GUESS_ASSERTIONS;
    }
    *rules = *preset;
    return named != NULL ? EVO_GUESS_HEADERS : EVO_GUESS_DEFAULT;
}
