#include "evolver/rewrite/prune.h"

#include <string.h>

#include "evolver/blueprint/expression.h"

typedef struct {
    EvoScript *script;
    const MarsRules *rules;
    const MarsWarrior *warrior; /* what it must go on assembling to */
} Pruning;

/* A name can be used without standing anywhere whole, as x&i uses x01, so each cut is checked.
 * Takes over `code`, and returns whether the line kept it. */
static gboolean try_code(const Pruning *pruning, EvoScriptLine *line, char *code)
{
    char *old = line->code;
    line->code = code;
    g_autoptr(EvoScriptCode) result = evo_script_assemble(pruning->script, pruning->rules);
    const gboolean same =
        result->warrior != NULL && mars_warrior_same_code(result->warrior, pruning->warrior);
    line->code = same ? code : old;
    g_free(same ? old : code);
    return same;
}

/* Removes an empty line with them, rather than leave two in a row. */
static void remove_lines(EvoScript *script, guint index, guint count)
{
    const gboolean doubles = index > 0 && evo_script_is_empty_line(script, index - 1) &&
                             evo_script_is_empty_line(script, index + count);
    g_ptr_array_remove_range(script->lines, index, count + (doubles ? 1 : 0));
}

static gboolean is_remark(const EvoScriptLine *line)
{
    return evo_code_is_blank(line->code) && *line->comment != '\0' &&
           !evo_comment_is_directive(line->comment);
}

/* The first line of the comment above line `index`, if the two make a paragraph; else `index`. */
static guint paragraph_start(const EvoScript *script, guint index)
{
    guint first = index;
    while (first > 0 && is_remark(evo_script_line(script, first - 1))) {
        first--;
    }
    return first > 0 && evo_script_is_empty_line(script, first - 1) &&
                   evo_script_is_empty_line(script, index + 1)
               ? first
               : index;
}

/* Whether line `index` opens a FOR block that has no lines and no labels. */
static gboolean is_empty_block(const EvoScript *script, guint index)
{
    const char *code = evo_script_text(script, index);
    return evo_starts_with_word(code + strspn(code, " \t"), "for") &&
           evo_code_is(evo_script_text(script, index + 1), "rof");
}

/* A block that held instructions has lost them, unless `old` has empty ones of its own. */
static void drop_empty_blocks(EvoScript *script, const EvoScript *old)
{
    for (guint i = 0; i < old->lines->len; i++) {
        if (is_empty_block(old, i)) {
            return;
        }
    }
    for (guint i = script->lines->len; i-- > 0;) {
        if (is_empty_block(script, i)) {
            remove_lines(script, i, 2);
        }
    }
}

static gboolean drop_equ(const Pruning *pruning, const EvoScript *old, guint index)
{
    EvoScript *script = pruning->script;
    if (!evo_script_is_unused_equ(script, index)) {
        return FALSE;
    }
    EvoScriptLine *line = evo_script_line(script, index);
    g_auto(GStrv) labels = evo_code_labels(line->code);
    if (evo_script_count_name(old, labels[0]) == 1 || line->height > 1 ||
        !try_code(pruning, line, g_strdup(""))) {
        return FALSE;
    }
    const guint first = paragraph_start(script, index);
    remove_lines(script, first, index + 1 - first);
    return TRUE;
}

/* The line without a label of `length` bytes. The opcode keeps its column where it can. */
static char *without_label(const char *code, const char *label, gsize length)
{
    const char *rest = label + length + strspn(label + length, ":");
    const gboolean alone = label == code && rest + strspn(rest, " \t") == evo_code_keyword(code);
    return alone ? g_strdup_printf("%*s%s", (int)(rest - code), "", rest)
                 : g_strdup_printf("%.*s%s", (int)(label - code), code, rest + strspn(rest, " \t"));
}

static void drop_label(const Pruning *pruning, const char *label)
{
    EvoScript *script = pruning->script;
    for (guint i = 0; i < script->lines->len && evo_script_count_name(script, label) == 1; i++) {
        EvoScriptLine *line = evo_script_line(script, i);
        EvoName name = {line->code, 0};
        while (evo_name_next(&name) && !evo_name_is(name.at, name.length, label)) {
        }
        if (name.at < evo_code_keyword(line->code) &&
            try_code(pruning, line, without_label(line->code, name.at, name.length)) &&
            g_str_equal(line->code, EVO_LABEL_HOLDER)) {
            remove_lines(script, i, 2);
        }
    }
}

void evo_script_prune(EvoScript *script, const EvoScript *old, const GPtrArray *spare,
                      const MarsRules *rules)
{
    drop_empty_blocks(script, old);
    g_autoptr(EvoScriptCode) code = evo_script_assemble(script, rules);
    const Pruning pruning = {script, rules, code->warrior};
    /* An EQU that goes may have held the last use of another. */
    for (gboolean dropped = TRUE; dropped;) {
        dropped = FALSE;
        for (guint i = script->lines->len; i-- > 0;) {
            dropped |= drop_equ(&pruning, old, i);
        }
    }
    for (guint i = 0; i < spare->len; i++) {
        drop_label(&pruning, spare->pdata[i]);
    }
}
