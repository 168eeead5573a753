#include "evolver/rewrite/script.h"

#include <string.h>

#include "evolver/blueprint/expression.h"
#include "evolver/blueprint/part.h"

/* pMARS allows only seven labels in a row, and some may stand on the lines above. */
enum { MOST_STACKED_LABELS = 3 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static void free_line(gpointer data)
{
    EvoScriptLine *line = data;
    g_free(line->quoting);
    g_free(line->code);
    g_free(line->comment);
    g_free(line->ending);
    g_free(line);
}

static EvoScript *new_empty(GBytes *source)
{
    EvoScript *script = g_new(EvoScript, 1);
    evo_text_init(&script->text, source);
    script->lines = g_ptr_array_new_with_free_func(free_line);
    return script;
}

static char *copy_text(const EvoText *text, gsize from, gsize to)
{
    GString *copy = g_string_new(NULL);
    evo_text_copy(text, from, to, copy);
    return g_string_free(copy, FALSE);
}

static gsize mark_length(const EvoText *text)
{
    g_autofree char *start =
        copy_text(text, 0, MIN(strlen(BYTE_ORDER_MARK), g_bytes_get_size(text->content)));
    return g_str_equal(start, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

EvoScript *evo_script_new(GBytes *source)
{
    EvoScript *script = new_empty(source);
    const EvoText *text = &script->text;
    for (guint i = 0; i < text->lines->len; i++) {
        const EvoTextLine *first = &g_array_index(text->lines, EvoTextLine, i);
        const EvoTextLine *last = first;
        for (; i + 1 < text->lines->len && last->end > 0 && text->view[last->end - 1] == '\\';
             i++) {
            last++;
        }
        const char *semicolon = memchr(text->view + first->lead, ';', last->end - first->lead);
        const gsize comment = semicolon != NULL ? (gsize)(semicolon - text->view) : last->end;
        EvoScriptLine *line = g_new(EvoScriptLine, 1);
        *line = (EvoScriptLine){
            .quoting = copy_text(text, MAX(first->start, mark_length(text)), first->lead),
            .code = copy_text(text, first->lead, comment),
            .comment = copy_text(text, comment, last->end),
            .ending = copy_text(text, last->end, last->next),
            .height = (guint)(last - first) + 1,
            .owner = -1,
        };
        g_ptr_array_add(script->lines, line);
    }
    return script;
}

EvoScript *evo_script_from_string(const char *source)
{
    g_autoptr(GBytes) bytes = g_bytes_new(source, strlen(source));
    return evo_script_new(bytes);
}

EvoScript *evo_script_new_like(const EvoScript *model)
{
    return new_empty(model->text.bytes);
}

void evo_script_free(EvoScript *script)
{
    evo_text_clear(&script->text);
    g_ptr_array_unref(script->lines);
    g_free(script);
}

GBytes *evo_script_bytes(const EvoScript *script)
{
    const EvoText *text = &script->text;
    const EvoTextLine *top =
        text->lines->len > 0 ? &g_array_index(text->lines, EvoTextLine, 0) : NULL;
    g_autofree char *newline =
        top != NULL && top->next > top->end ? copy_text(text, top->end, top->next) : g_strdup("\n");
    GString *content = g_string_new_len(BYTE_ORDER_MARK, (gssize)mark_length(text));
    for (guint i = 0; i < script->lines->len; i++) {
        const EvoScriptLine *line = evo_script_line(script, i);
        const gboolean ends = *line->ending != '\0' ||
                              (i + 1 == script->lines->len && line->kind == EVO_LINE_WRITTEN);
        g_string_append(g_string_append(content, line->quoting), line->code);
        g_string_append(g_string_append(content, line->comment), ends ? line->ending : newline);
    }
    return evo_text_encode(text, content);
}

EvoScriptLine *evo_script_add(EvoScript *script, int index, EvoScriptLineKind kind,
                              const char *format, ...)
{
    const guint above = index < 0 ? script->lines->len : (guint)index;
    EvoScriptLine *line = g_new(EvoScriptLine, 1);
    va_list arguments;
    va_start(arguments, format);
    *line = (EvoScriptLine){
        .quoting = g_strdup(above > 0 ? evo_script_line(script, above - 1)->quoting : ""),
        .code = g_strdup_vprintf(format, arguments),
        .comment = g_strdup(""),
        .ending = g_strdup(""),
        .height = 1,
        .kind = kind,
        .owner = -1,
    };
    va_end(arguments);
    g_ptr_array_insert(script->lines, index, line);
    return line;
}

EvoScriptLine *evo_script_add_copy(EvoScript *script, const EvoScriptLine *line)
{
    EvoScriptLine *copy = evo_script_add(script, -1, line->kind, "%s", line->code);
    evo_script_set(&copy->quoting, g_strdup(line->quoting));
    evo_script_set(&copy->comment, g_strdup(line->comment));
    evo_script_set(&copy->ending, g_strdup(line->ending));
    copy->height = line->height;
    return copy;
}

void evo_script_add_comment(EvoScript *script, const char *comment)
{
    EvoScriptLine *line = evo_script_add(script, -1, EVO_LINE_ADDED, "%s", "");
    evo_script_set(&line->comment, g_strdup(comment));
}

void evo_script_set(char **part, char *text)
{
    g_free(*part);
    *part = text;
}

gboolean evo_name_next(EvoName *name)
{
    const char *from = name->at + name->length;
    for (name->at = from; *name->at != '\0'; name->at += MAX(name->length, 1)) {
        name->length = evo_name_length(name->at);
        if (name->length > 0 && (name->at == from || name->at[-1] != '.')) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_keyword(const char *text)
{
    static const char *const directives[] = {"org", "end", "pin", "equ", "for", "rof"};
    gboolean found = evo_starts_with_opcode(text);
    for (guint i = 0; i < G_N_ELEMENTS(directives); i++) {
        found = found || evo_starts_with_word(text, directives[i]);
    }
    return found;
}

const char *evo_code_keyword(const char *code)
{
    const char *at = code + strspn(code, " \t");
    while (evo_name_length(at) > 0 && !is_keyword(at)) {
        at += evo_name_length(at);
        at += strspn(at, ":& \t");
    }
    return at;
}

gboolean evo_code_is(const char *code, const char *word)
{
    const char *keyword = evo_code_keyword(code);
    return word != NULL ? evo_starts_with_word(keyword, word) : evo_starts_with_opcode(keyword);
}

GStrv evo_code_labels(const char *code)
{
    const char *keyword = evo_code_keyword(code);
    GPtrArray *labels = g_ptr_array_new();
    for (EvoName name = {code, 0}; evo_name_next(&name) && name.at < keyword;) {
        g_ptr_array_add(labels, g_strndup(name.at, name.length));
    }
    g_ptr_array_add(labels, NULL);
    return (GStrv)g_ptr_array_free(labels, FALSE);
}

gboolean evo_code_is_blank(const char *code)
{
    return code[strspn(code, " \t")] == '\0';
}

gboolean evo_script_is_empty_line(const EvoScript *script, guint index)
{
    return index < script->lines->len && evo_code_is_blank(evo_script_text(script, index)) &&
           *evo_script_line(script, index)->comment == '\0';
}

/* Whether a comment is a blueprint's mark, or code that a mark has set aside. */
static gboolean comment_is_mark(const char *comment)
{
    return g_str_has_prefix(comment, ";@") || g_str_has_prefix(comment, ";|");
}

gboolean evo_comment_is_directive(const char *comment)
{
    static const char *const words[] = {"redcode", "name", "author", "strategy", "assert"};
    const char *text = comment + strspn(comment, "; \t");
    gboolean found = comment_is_mark(comment);
    for (guint i = 0; i < G_N_ELEMENTS(words); i++) {
        found = found || evo_starts_with_word(text, words[i]);
    }
    return found;
}

guint evo_script_labels_above(const EvoScript *script, guint index)
{
    guint first = index;
    while (index-- > 0 && *evo_code_keyword(evo_script_text(script, index)) == '\0') {
        first = evo_code_is_blank(evo_script_text(script, index)) ? first : index;
    }
    return first;
}

static guint count_in(const char *text, const char *wanted)
{
    guint count = 0;
    for (EvoName name = {text, 0}; evo_name_next(&name);) {
        count += evo_name_is(name.at, name.length, wanted);
    }
    return count;
}

guint evo_script_count_name(const EvoScript *script, const char *name)
{
    guint count = 0;
    for (guint i = 0; i < script->lines->len; i++) {
        const EvoScriptLine *line = evo_script_line(script, i);
        const gboolean asserts =
            evo_code_is_blank(line->code) && strstr(line->comment, "assert") != NULL;
        count += count_in(line->code, name);
        count += asserts || comment_is_mark(line->comment) ? count_in(line->comment, name) : 0;
    }
    return count;
}

gboolean evo_script_is_unused_equ(const EvoScript *script, guint index)
{
    const char *code = evo_script_text(script, index);
    const char *below = evo_script_text(script, index + 1);
    g_auto(GStrv) labels = evo_code_labels(code);
    const gboolean continued = evo_starts_with_word(below + strspn(below, " \t"), "equ");
    return evo_code_is(code, "equ") && g_strv_length(labels) == 1 && !continued &&
           evo_script_count_name(script, labels[0]) == 1;
}

/* The last label before a FOR is its counter, and only those before that name the next cell. */
static gboolean takes_label(const char *code)
{
    g_auto(GStrv) labels = evo_code_labels(code);
    return g_strv_length(labels) < MOST_STACKED_LABELS &&
           (evo_code_is(code, NULL) || (evo_code_is(code, "for") && labels[0] != NULL));
}

static void place_label(EvoScript *script, guint index)
{
    EvoScriptLine *label = evo_script_line(script, index);
    guint below = index + 1;
    while (below < script->lines->len && evo_code_is_blank(evo_script_text(script, below))) {
        below++;
    }
    EvoScriptLine *next = below < script->lines->len ? evo_script_line(script, below) : NULL;
    if (label->kind == EVO_LINE_SPARE_LABEL && evo_script_count_name(script, label->code) == 1) {
        g_ptr_array_remove_index(script->lines, index);
    } else if (next == NULL || !takes_label(next->code)) {
        label->kind = EVO_LINE_ADDED;
        evo_script_set(&label->code, g_strconcat(label->code, " " EVO_LABEL_HOLDER, NULL));
        evo_script_add(script, (int)index + 1, EVO_LINE_ADDED, "        rof");
    } else {
        const gsize indent = strspn(next->code, " \t");
        g_autofree char *code = next->code + indent == evo_code_keyword(next->code)
                                    ? g_strdup_printf("%-*s %s", (int)MAX(indent, 1) - 1,
                                                      label->code, next->code + indent)
                                    : g_strconcat(label->code, " ", next->code + indent, NULL);
        evo_script_set(&next->code, g_steal_pointer(&code));
        g_ptr_array_remove_index(script->lines, index);
    }
}

void evo_script_place_labels(EvoScript *script)
{
    for (guint i = script->lines->len; i-- > 0;) {
        if (evo_script_line(script, i)->kind >= EVO_LINE_LABEL) {
            place_label(script, i);
        }
    }
}

EvoScriptCode *evo_script_assemble(const EvoScript *script, const MarsRules *rules)
{
    EvoScriptCode *code = g_new(EvoScriptCode, 1);
    code->origins = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    code->labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint32_t end_line = 0;
    MarsAssemblyOptions options = evo_hill_assembly(rules);
    options.end_line = &end_line;
    options.origins = code->origins;
    options.labels = code->labels;
    g_autoptr(GBytes) bytes = evo_script_bytes(script);
    code->warrior = mars_assemble(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), rules,
                                  &options, NULL);

    /* The assembler counts the file's lines, from 1. */
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_val(indices, script->lines->len);
    for (guint i = 0; i < script->lines->len; i++) {
        for (guint k = 0; k < evo_script_line(script, i)->height; k++) {
            g_array_append_val(indices, i);
        }
    }
    code->end = g_array_index(indices, guint, MIN(end_line, indices->len - 1));
    for (guint i = 0; i < code->origins->len; i++) {
        uint32_t *origin = &g_array_index(code->origins, uint32_t, i);
        *origin = g_array_index(indices, guint, MIN(*origin, indices->len - 1));
    }
    return code;
}

void evo_script_code_free(EvoScriptCode *code)
{
    g_clear_pointer(&code->warrior, mars_warrior_unref);
    g_array_unref(code->origins);
    g_hash_table_unref(code->labels);
    g_free(code);
}

GPtrArray *evo_script_code_labels(const EvoScriptCode *code, uint32_t cell)
{
    GPtrArray *names = g_ptr_array_new();
    GHashTableIter labels;
    gpointer name = NULL;
    gpointer value = NULL;
    g_hash_table_iter_init(&labels, code->labels);
    while (g_hash_table_iter_next(&labels, &name, &value)) {
        if (GPOINTER_TO_UINT(value) == cell) {
            g_ptr_array_add(names, name);
        }
    }
    g_ptr_array_sort(names, evo_compare_strings);
    return names;
}
