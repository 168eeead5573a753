#include "evolver/collection/extract.h"

#include <string.h>

#include "evolver/base/format.h"
#include "mars/assembler.h"
#include "mars/assembler/wrapping.h"
#include "mars/error.h"

enum {
    LONGEST_LINE = 250,  /* pMARS breaks a line after 255 bytes, and reads the rest as code */
    MOST_OVER_LIMIT = 3, /* warriors in one file; this bounds the time spent on refusals */
};

static EvoFinding *add_finding(EvoExtractor *extractor, const char *source)
{
    EvoFinding *finding = g_new0(EvoFinding, 1);
    finding->source = g_strdup(source);
    g_ptr_array_add(extractor->findings, finding);
    return finding;
}

static void set_fault(EvoFinding *finding, const char *cause)
{
    finding->remark = evo_printable("%s: error: %s", finding->source, cause);
    finding->bad = TRUE;
}

/* An attempt to assemble one piece. */
typedef struct {
    const char *name;
    const EvoDocument *document;
    const EvoPiece *piece;
    gboolean opponent;
    guint end;          /* the line after the warrior, once it is assembled */
    gboolean cut_prose; /* whether prose ended it */
    char *regrouping;   /* the assembler's warning, or NULL */
} Attempt;

static guint first_line_number(const Attempt *attempt)
{
    return evo_document_line_number(attempt->document, attempt->piece->begin);
}

/* Returns FALSE if the piece is not a pMARS listing. */
static gboolean read_title(const Attempt *attempt, ListingTitle *title)
{
    if (attempt->piece->begin == attempt->piece->end) {
        return FALSE;
    }
    const char *text = attempt->document->lines[attempt->piece->begin].text;
    guint depth = 0;
    return mars_read_listing_title(text + mars_text_quoting(text, &depth), title);
}

static MarsWarrior *assemble_text(const Attempt *attempt, const GString *text,
                                  const MarsRules *rules, uint32_t *end_line, char **regrouping,
                                  GError **error)
{
    MarsAssemblyOptions options = {.path = attempt->name,
                                   .warriors = rules->warriors,
                                   .rounds = EVO_HILL_ROUNDS,
                                   .later = attempt->opponent,
                                   .verbatim = TRUE,
                                   .lines_above = first_line_number(attempt) - 1};
    options.end_line = end_line;
    options.regrouping = regrouping;
    return mars_assemble(text->str, text->len, rules, &options, error);
}

static MarsWarrior *assemble_until(Attempt *attempt, guint end, const MarsRules *rules,
                                   GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = attempt->piece->begin; i < end; i++) {
        g_string_append(text, evo_document_line(attempt->document, attempt->piece, i));
        g_string_append_c(text, '\n');
    }
    uint32_t end_line = 0;
    g_clear_pointer(&attempt->regrouping, g_free);
    MarsWarrior *warrior =
        assemble_text(attempt, text, rules, &end_line, &attempt->regrouping, error);
    attempt->end = end_line > 0 ? attempt->piece->begin + end_line : end;
    while (attempt->end < end &&
           g_str_has_suffix(attempt->document->lines[attempt->end - 1].text, "\\")) {
        attempt->end++;
    }
    return warrior;
}

static gboolean is_over_limit(const GError *error)
{
    return g_error_matches(error, MARS_ERROR, MARS_ERROR_LIMIT);
}

/* Prose is cut off only if the whole piece fails, so that what pMARS accepts is never changed. */
static MarsWarrior *assemble_piece(Attempt *attempt, const MarsRules *rules, GError **error)
{
    const EvoPiece *piece = attempt->piece;
    g_autoptr(GError) cause = NULL;
    g_autoptr(MarsWarrior) warrior = assemble_until(attempt, piece->end, rules, &cause);
    const guint prose = evo_document_find_prose(attempt->document, piece);
    attempt->cut_prose = warrior == NULL && prose < piece->end;
    if (attempt->cut_prose) {
        g_clear_error(&cause);
        warrior = assemble_until(attempt, prose, rules, &cause);
    }
    if (warrior != NULL && mars_rules_check_warrior(rules, warrior, &cause)) {
        return g_steal_pointer(&warrior);
    }
    if (warrior != NULL) {
        g_autofree char *shown = mars_printable(attempt->name);
        g_prefix_error(&cause, "%s:%u: error: ", shown, first_line_number(attempt));
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

gboolean evo_extract_fits(const EvoDocument *document, const EvoPiece *piece,
                          const MarsRules *rules)
{
    Attempt attempt = {.name = "", .document = document, .piece = piece};
    g_autoptr(MarsWarrior) warrior = assemble_piece(&attempt, rules, NULL);
    g_free(attempt.regrouping);
    return warrior != NULL;
}

/* Tries the hill that the piece names, then the others. */
static MarsWarrior *assemble_under_preset(Attempt *attempt, MarsRules *rules)
{
    g_autofree char *tag = evo_document_tag(attempt->document, attempt->piece);
    const MarsRules *preset = tag != NULL ? mars_rules_for_tag(tag) : NULL;
    guint next = 0;
    for (preset = preset != NULL ? preset : mars_rules_preset(next++); preset != NULL;
         preset = mars_rules_preset(next++)) {
        g_autoptr(GError) cause = NULL;
        MarsWarrior *warrior = assemble_piece(attempt, preset, &cause);
        if (warrior != NULL || is_over_limit(cause)) {
            *rules = *preset;
            return warrior;
        }
    }
    return NULL;
}

static void squeeze_blanks(GString *line)
{
    gsize length = 0;
    for (const char *at = line->str; *at != '\0'; at++) {
        if (!g_ascii_isspace(at[0]) || !g_ascii_isspace(at[1])) {
            line->str[length++] = *at;
        }
    }
    g_string_truncate(line, length);
}

/* Keeps tabs, but no other control character. A comment that is too long for pMARS goes on in
 * further comment lines. */
static void append_line(GString *text, const char *raw)
{
    g_autofree char *utf8 = mars_text_to_utf8(raw);
    g_autofree char *kept = mars_without_controls(g_strdelimit(utf8, "\f\v", ' '));
    g_autoptr(GString) line = g_string_new(kept);
    if (strcspn(line->str, ";") >= LONGEST_LINE) {
        squeeze_blanks(line);
    }
    const char *rest = line->str;
    const char *const end = rest + line->len;
    const gboolean breakable = strcspn(rest, ";") < LONGEST_LINE - sizeof "\\; ...";
    while (breakable && end - rest > LONGEST_LINE) {
        const char *cut = g_utf8_find_prev_char(rest, rest + LONGEST_LINE - strlen("; ..."));
        g_string_append_len(text, rest, cut - rest);
        g_string_append(text, cut[-1] == '\\' ? " \n;..." : "\n;...");
        rest = cut;
    }
    g_string_append(text, rest);
    g_string_append_c(text, '\n');
}

/* For pMARS a ;name or ;author counts wherever it stands in the file. */
static void append_credits(GString *text, const Attempt *attempt, guint begin, guint end)
{
    for (guint i = begin; i < end; i++) {
        const EvoLine *line = &attempt->document->lines[i];
        if ((line->kind == EVO_LINE_NAME || line->kind == EVO_LINE_AUTHOR) &&
            line->depth == attempt->document->lines[attempt->piece->begin].depth &&
            !g_str_has_suffix(line->text, "\\")) {
            append_line(text, strchr(line->text, ';'));
        }
    }
}

static GString *clean_text(const Attempt *attempt)
{
    const EvoDocument *document = attempt->document;
    const EvoPiece *piece = attempt->piece;
    const gboolean alone = document->pieces->len == 1;
    guint above = piece->begin;
    while (above > 0 && (alone || document->lines[above - 1].kind == EVO_LINE_NAME ||
                         document->lines[above - 1].kind == EVO_LINE_AUTHOR)) {
        above--;
    }
    GString *text = g_string_new(NULL);
    ListingTitle title;
    if (read_title(attempt, &title)) {
        g_autofree char *name = g_strdup_printf(";name %.*s", title.name_length, title.name);
        g_autofree char *author =
            g_strdup_printf(";author %.*s", title.author_length, title.author);
        append_line(text, name);
        append_line(text, author);
    }
    append_credits(text, attempt, above, piece->begin);
    for (guint i = piece->begin; i < attempt->end; i++) {
        append_line(text, evo_document_line(document, piece, i));
    }
    if (alone) {
        append_credits(text, attempt, attempt->end, document->line_count);
    }
    return text;
}

static void add_warnings(EvoFinding *finding, const Attempt *attempt)
{
    const MarsWarrior *warrior = finding->warrior;
    g_autoptr(GString) warnings = g_string_new(NULL);
    ListingTitle title;
    finding->is_listing = read_title(attempt, &title);
    if (finding->is_listing && title.length != warrior->length) {
        g_string_append_printf(warnings,
                               "; the listing's title says %u instructions, but it has %u",
                               title.length, warrior->length);
    } else if (!finding->is_listing && attempt->cut_prose) {
        g_string_append_printf(warnings,
                               "; there is no END, so line %u was taken for the start of prose",
                               evo_document_line_number(attempt->document, attempt->end));
    }
    if (warrior->swallowed_line > 0) {
        g_string_append_printf(warnings,
                               "; a comment that ends in a backslash swallows line %u, as in pMARS "
                               "0.9.2, so this may not be the warrior that its author meant",
                               warrior->swallowed_line);
    }
    if (attempt->regrouping != NULL) {
        g_string_append_printf(warnings, "; %s", attempt->regrouping);
    }
    finding->warn = warnings->len > 0;
    finding->remark = finding->warn ? g_strdup(warnings->str + strlen("; ")) : NULL;
}

/* Sets the finding's text, and its warrior from that text. */
static void keep(EvoFinding *finding, const Attempt *attempt, MarsWarrior *assembled)
{
    g_autoptr(GString) text = clean_text(attempt);
    g_autoptr(MarsWarrior) warrior =
        assemble_text(attempt, text, &finding->rules, NULL, NULL, NULL);
    if (warrior == NULL || !mars_warrior_same_code(warrior, assembled)) {
        set_fault(finding,
                  "the code depends on control characters or an overlong line; remove them");
        return;
    }
    warrior->source = g_strdup(finding->source);
    warrior->swallowed_line = assembled->swallowed_line;
    finding->warrior = g_steal_pointer(&warrior);
    finding->text = g_string_free(g_steal_pointer(&text), FALSE);
    add_warnings(finding, attempt);
}

/* Returns FALSE if the piece was over a limit. */
static gboolean extract_piece(EvoExtractor *extractor, Attempt *attempt)
{
    g_autofree char *source =
        attempt->document->pieces->len > 1
            ? g_strdup_printf("%s:%u", attempt->name, first_line_number(attempt))
            : g_strdup(attempt->name);
    EvoFinding *finding = add_finding(extractor, source);
    finding->rules = *extractor->rules;
    if (attempt->piece->fragment && attempt->document->has_headers) {
        finding->remark = g_strdup("beside whole warriors, a block of code without ;name or END is "
                                   "taken for an example");
        return TRUE;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(MarsWarrior) warrior = assemble_piece(attempt, extractor->rules, &cause);
    if (warrior == NULL && extractor->any_preset && !is_over_limit(cause)) {
        warrior = assemble_under_preset(attempt, &finding->rules);
    }
    if (warrior != NULL) {
        keep(finding, attempt, warrior);
        return TRUE;
    }
    finding->remark = g_strdup(cause->message);
    finding->bad = !attempt->piece->tentative;
    return !is_over_limit(cause);
}

void evo_extract(const EvoFile *file, gpointer extractor)
{
    if (file->bytes == NULL) {
        EvoFinding *finding = add_finding(extractor, file->name);
        finding->remark = g_strdup(file->reason);
        finding->bad = file->bad;
        finding->warn = file->warn;
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(EvoDocument) document = evo_document_new(file->name, file->bytes, &error);
    if (document == NULL) {
        set_fault(add_finding(extractor, file->name), error->message);
        return;
    }
    if (document->pieces->len == 0) {
        add_finding(extractor, file->name)->remark = g_strdup("it holds no warrior");
    }
    guint over_limit = 0;
    for (guint i = 0; i < document->pieces->len; i++) {
        if (over_limit == MOST_OVER_LIMIT) {
            set_fault(
                add_finding(extractor, file->name),
                "three of its warriors are over a limit, so the rest is not read; remove them");
            return;
        }
        Attempt attempt = {.name = file->name,
                           .document = document,
                           .piece = &g_array_index(document->pieces, EvoPiece, i),
                           .opponent = ((const EvoExtractor *)extractor)->opponents};
        over_limit += !extract_piece(extractor, &attempt);
        g_free(attempt.regrouping);
    }
}
