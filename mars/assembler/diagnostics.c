/* Errors and warnings in a compiler's form, and the limits that lead to them. */
#include <string.h>

#include "mars/assembler/assembly.h"

enum { SHOWN_BEFORE = 80, SHOWN_AFTER = 80, LONGEST_MESSAGE = 800, TAB_WIDTH = 8 };

static char *source_line(const char *text, uint32_t number)
{
    for (; number > 1 && *text != '\0'; text++) {
        number -= *text == '\n';
    }
    return g_strndup(text, strcspn(text, "\n"));
}

/* A token that was pasted from elsewhere is looked for by its spelling. */
static gsize find_column(const Line *site, const char *line, Token culprit)
{
    const uintptr_t offset = (uintptr_t)culprit.text - (uintptr_t)site->text;
    if (offset <= site->length) {
        return MIN(offset, strlen(line));
    }
    const char *cursor = line;
    for (Token token = next_token(&cursor); token.kind != TOKEN_END; token = next_token(&cursor)) {
        if (token.length == culprit.length && memcmp(token.text, culprit.text, token.length) == 0) {
            return (gsize)(token.text - line);
        }
    }
    return (gsize)(skip_blanks(line) - line);
}

/* Adds printable text, with tabs as blanks, and returns the width of the whole. */
static guint show(GString *shown, guint width, const char *text, gsize length)
{
    g_autofree char *part = g_strndup(text, length);
    g_autofree char *utf8 = mars_text_to_utf8(part);
    for (const char *at = utf8; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        do {
            g_string_append_unichar(shown, character == '\t'              ? ' '
                                           : g_unichar_isprint(character) ? character
                                                                          : '?');
            width += g_unichar_iswide(character) ? 2 : 1;
        } while (character == '\t' && width % TAB_WIDTH != 0);
    }
    return width;
}

static void quote_line(GString *report, uint32_t number, const char *line, gsize column)
{
    const gsize before = MIN(column, (gsize)SHOWN_BEFORE);
    g_string_append_printf(report, "\n%5u | ", number);
    const guint indent = show(report, 0, line + column - before, before);
    show(report, indent, line + column, MIN(strlen(line + column), (gsize)SHOWN_AFTER));
    g_string_append_printf(report, "\n%5s | %*s^", "", (int)indent, "");
}

G_GNUC_PRINTF(5, 0)
static void describe(const Assembly *assembly, GString *report, const char *severity, Token culprit,
                     const char *format, va_list arguments)
{
    char raw[LONGEST_MESSAGE];
    g_vsnprintf(raw, sizeof raw, format, arguments);
    g_autofree char *message = mars_printable(raw);
    g_autofree char *path = mars_printable(assembly->options.path);
    if (assembly->site == NULL) {
        g_string_append_printf(report, "%s: %s: %s", path, severity, message);
        return;
    }
    g_autofree char *line = source_line(assembly->text, assembly->site->number);
    const gsize column = find_column(assembly->site, line, culprit);
    const uint32_t number = assembly->site->number + assembly->options.lines_above;
    g_string_append_printf(report, "%s:%u:%u: %s: %s", path, number, (guint)column + 1, severity,
                           message);
    quote_line(report, number, line, column);
}

/* Returns FALSE if the line has had a warning of this kind, or if there have been too many. */
static gboolean record_warning(Assembly *assembly, WarningKind kind)
{
    const uint32_t line = assembly->site != NULL ? assembly->inner_line : 0;
    for (guint i = 0; i < assembly->given_count && line > 0; i++) {
        if (assembly->given[i].line == line && assembly->given[i].kind == kind) {
            return FALSE;
        }
    }
    if (kind == WARNING_ADVICE ? assembly->given_count - assembly->warning_count == MOST_ADVICE
                               : assembly->warning_count == MOST_WARNINGS) {
        return FALSE;
    }
    assembly->given[assembly->given_count++] = (GivenWarning){line, kind};
    assembly->warning_count += kind != WARNING_ADVICE;
    return TRUE;
}

void mars_assembly_warn(Assembly *assembly, WarningKind kind, Token culprit, const char *format,
                        ...)
{
    if (!record_warning(assembly, kind)) {
        return;
    }
    if (assembly->options.warnings != NULL) {
        GString *report = g_string_new(NULL);
        va_list arguments;
        va_start(arguments, format);
        describe(assembly, report, "warning", culprit, format, arguments);
        va_end(arguments);
        g_ptr_array_add(assembly->options.warnings, g_string_free(report, FALSE));
    }
    if (kind != WARNING_ADVICE && assembly->warning_count == MOST_WARNINGS) {
        mars_assembly_fail(assembly, culprit,
                           "pMARS gives up at the ninth warning; mend this one or an earlier one");
    }
}

G_GNUC_PRINTF(3, 0)
static void add_error(Assembly *assembly, Token culprit, const char *format, va_list arguments)
{
    if (assembly->error_count++ > 0) {
        g_string_append_c(assembly->errors, '\n');
    }
    describe(assembly, assembly->errors, "error", culprit, format, arguments);
}

gboolean mars_assembly_fail(Assembly *assembly, Token culprit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_error(assembly, culprit, format, arguments);
    va_end(arguments);
    return FALSE;
}

gboolean mars_assembly_refuse(Assembly *assembly, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_error(assembly, NO_TOKEN, format, arguments);
    va_end(arguments);
    assembly->over_limit = TRUE;
    return FALSE;
}

gboolean mars_assembly_spend(Assembly *assembly, gsize bytes)
{
    assembly->expansion += bytes + 1;
    return assembly->expansion <= MARS_MAX_EXPANSION ||
           mars_assembly_refuse(assembly,
                                "FOR and EQU expand to more than the limit of %d MiB; lower the "
                                "counts, or nest fewer EQUs",
                                MARS_MAX_EXPANSION >> 20);
}

gboolean mars_assembly_descend(Assembly *assembly)
{
    return ++assembly->nesting <= MARS_MAX_NESTING ||
           mars_assembly_refuse(assembly,
                                "FOR and EQU nest deeper than the limit of %d; flatten them",
                                MARS_MAX_NESTING);
}

gboolean mars_assembly_append(Assembly *assembly, Phrase *phrase, const char *text, gsize length)
{
    if (phrase->length + length > MARS_MAX_STATEMENT) {
        return mars_assembly_fail(assembly, NO_TOKEN,
                                  "with its names replaced, this is longer than pMARS's limit "
                                  "of %d characters; shorten it, or keep a part in a register",
                                  MARS_MAX_STATEMENT);
    }
    memcpy(phrase->text + phrase->length, text, length);
    phrase->length += length;
    phrase->text[phrase->length] = '\0';
    return TRUE;
}

Phrase mars_phrase_tidy(const char *text)
{
    Phrase tidy = {0};
    for (; *text != '\0' && tidy.length < MARS_MAX_STATEMENT; text++) {
        if (*text != ' ' || g_ascii_isalnum(text[1])) {
            tidy.text[tidy.length++] = *text;
        }
    }
    return tidy;
}

static void warn_of_regrouping(Assembly *assembly, const char *text, Token place, gint64 value,
                               gint64 usual, Registers registers)
{
    const Evaluation later = mars_evaluate_text(text, GROUPING_PMARS_094, &registers);
    g_autofree char *other =
        later.fault == NULL && later.value != value
            ? g_strdup_printf(" (%" G_GINT64_FORMAT " in pMARS 0.9.2 and %" G_GINT64_FORMAT
                              " in 0.9.4)",
                              value, (gint64)later.value)
            : g_strdup("");
    g_autofree char *message =
        g_strdup_printf("pMARS regroups '%s' to give %" G_GINT64_FORMAT ", not %" G_GINT64_FORMAT
                        "%s; add brackets to say which you mean",
                        mars_phrase_tidy(text).text, value, usual, other);
    mars_assembly_warn(assembly, WARNING_ADVICE, place, "%s", message);
    char **first = assembly->options.regrouping;
    if (first != NULL && *first == NULL && assembly->site != NULL) {
        *first = g_strdup_printf("on line %u, %s",
                                 assembly->site->number + assembly->options.lines_above, message);
    }
}

Evaluation mars_assembly_evaluate(Assembly *assembly, const char *text, Token place)
{
    const Registers before = assembly->registers;
    const Grouping grouping = (Grouping)mars_rules_dialect(assembly->rules);
    const Evaluation result = mars_evaluate_text(text, grouping, &assembly->registers);
    if (result.fault == NULL && result.overflowed) {
        mars_assembly_warn(assembly, WARNING_OVERFLOW, place,
                           "'%s' overflows 64 bits; reduce its parts with %% CORESIZE",
                           mars_phrase_tidy(text).text);
    }
    if (result.fault == NULL &&
        (assembly->options.warnings != NULL || assembly->options.regrouping != NULL)) {
        Registers scratch = before;
        const Evaluation usual = mars_evaluate_text(text, GROUPING_USUAL, &scratch);
        if (usual.fault == NULL && usual.value != result.value) {
            warn_of_regrouping(assembly, text, place, result.value, usual.value, before);
        }
    }
    return result;
}
