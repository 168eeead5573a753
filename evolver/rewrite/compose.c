#include "evolver/rewrite/compose.h"

#include <string.h>

#include "evolver/blueprint/marks.h"
#include "evolver/blueprint/render.h"
#include "evolver/recipe/link.h"
#include "mars/text.h"

typedef struct {
    EvoScript *script;   /* NULL for the fork, and for a piece that is absent */
    GHashTable *renamed; /* from a name in the blueprint to the one that it has here */
    char *top;           /* an expression for its first cell */
    char *entry;         /* and for the cell where it starts */
} Section;

typedef struct {
    const MarsRules *rules;
    EvoLinkPlan plan;
    Section sections[EVO_PIECE_COUNT];
    GHashTable *taken;     /* the names so far */
    const EvoScript *host; /* whose names are taken too; may be NULL */
    gboolean keeps_marks;  /* of the user's own blueprints */
} Composition;

static void clear_composition(Composition *composition)
{
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        Section *section = &composition->sections[i];
        g_clear_pointer(&section->script, evo_script_free);
        g_clear_pointer(&section->renamed, g_hash_table_unref);
        g_free(section->top);
        g_free(section->entry);
    }
    g_hash_table_unref(composition->taken);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Composition, clear_composition)

static const char *piece_name(guint piece)
{
    return piece == EVO_PIECE_FORK ? "fork" : evo_slot_name(piece);
}

/* The code of a line that a choice has set aside, or NULL. It may end in a comment. */
static const char *dormant_code(const EvoScriptLine *line)
{
    const char *code = line->comment;
    while (g_str_has_prefix(code, ";|")) {
        code += strlen(";|");
    }
    return code != line->comment && evo_code_is_blank(line->code) ? code : NULL;
}

static gboolean keeps_marks(const Composition *composition, guint piece)
{
    return composition->keeps_marks &&
           !composition->plan.recipe.slots[piece].blueprint->is_built_in;
}

/* Gives a private name to each label, counter and EQU that an earlier section has too. */
static void choose_names(Composition *composition, guint piece)
{
    static const char *const prefixes[EVO_PIECE_COUNT] = {"a_",     "b_", "c_", "boot_", "boot2_",
                                                          "boot3_", "q_", "d_", "s_"};
    Section *section = &composition->sections[piece];
    for (guint i = 0; i < section->script->lines->len; i++) {
        const EvoScriptLine *line = evo_script_line(section->script, i);
        const char *dormant = keeps_marks(composition, piece) ? dormant_code(line) : NULL;
        g_auto(GStrv) labels = evo_code_labels(dormant != NULL ? dormant : line->code);
        for (char **label = labels; *label != NULL; label++) {
            if (g_hash_table_contains(section->renamed, *label)) {
                continue;
            }
            GString *name = g_string_new(*label);
            while (g_hash_table_contains(composition->taken, name->str) ||
                   (composition->host != NULL &&
                    evo_script_count_name(composition->host, name->str) > 0)) {
                g_string_prepend(name, prefixes[piece]);
            }
            g_hash_table_add(composition->taken, g_strdup(name->str));
            g_hash_table_insert(section->renamed, g_strdup(*label), g_string_free(name, FALSE));
        }
    }
}

static const char *private_name(const Section *section, const char *name)
{
    const char *renamed = g_hash_table_lookup(section->renamed, name);
    return renamed != NULL ? renamed : name;
}

static gboolean is_given_address(const EvoBlueprint *blueprint, const char *name)
{
    static const char *const addresses[] = {"next", "source", "first", "second", "third", NULL};
    return g_strv_contains(addresses, name) && evo_blueprint_is_given(blueprint, name);
}

/* CURLINE counted from the component's first cell. A given address becomes a label, which is
 * relative already, so "next-CURLINE" becomes "next", and "40-CURLINE" becomes "40+top". */
static void translate_curline(const Composition *composition, guint piece, const char *code,
                              gboolean addressed, GString *out)
{
    if (!g_str_has_suffix(out->str, "-") || evo_code_is(code, "for")) {
        g_string_append_printf(out, "(CURLINE-%u)", composition->plan.pieces[piece].position);
        return;
    }
    g_string_truncate(out, out->len - 1);
    if (!addressed) {
        g_string_append_printf(out, "+%s", composition->sections[piece].top);
    }
}

static char *translate(const Composition *composition, guint piece, const char *code)
{
    const EvoBlueprint *blueprint = composition->plan.recipe.slots[piece].blueprint;
    GString *out = g_string_new(NULL);
    gboolean addressed = FALSE;
    const char *done = code;
    for (EvoName found = {code, 0}; evo_name_next(&found);) {
        g_autofree char *name = g_strndup(found.at, found.length);
        g_string_append_len(out, done, found.at - done);
        done = found.at + found.length;
        addressed |= is_given_address(blueprint, name);
        if (g_str_equal(name, "CURLINE")) {
            translate_curline(composition, piece, code, addressed, out);
            continue;
        }
        const char *renamed = private_name(&composition->sections[piece], name);
        g_string_append(out, renamed);
        /* A longer label takes its room from the blanks after it. */
        for (gsize i = found.length;
             found.at == code && i < strlen(renamed) && g_str_has_prefix(done, "  "); i++) {
            done++;
        }
        if (composition->rules->icws88 && found.at == evo_code_keyword(code) && *done == '.') {
            done += 1 + strspn(done + 1, G_CSET_a_2_z G_CSET_A_2_Z);
        }
    }
    return g_string_free(g_string_append(out, done), FALSE);
}

/* What remains of a comment in the warrior, without marks and headers. NULL drops the line. */
static char *translate_comment(const EvoScriptLine *line)
{
    static const char *const headers[] = {";redcode", ";name", ";author", ";assert", ";|"};
    const gboolean alone = evo_code_is_blank(line->code);
    for (guint i = 0; alone && i < G_N_ELEMENTS(headers); i++) {
        if (g_ascii_strncasecmp(line->comment, headers[i], strlen(headers[i])) == 0) {
            return NULL;
        }
    }
    if (g_str_has_prefix(line->comment, ";strategy")) {
        return g_strconcat(";", line->comment + strlen(";strategy"), NULL);
    }
    g_autofree char *copy = g_strdup(line->comment);
    const char *arguments = NULL;
    const char *mark = *copy != '\0' ? evo_mark_split(copy + 1, &arguments) : NULL;
    if (mark == NULL || !evo_mark_is_known(mark)) {
        return g_strdup(line->comment);
    }
    const char *remark = strchr(line->comment + 1, ';');
    if (remark == NULL && g_str_equal(mark, "inverse")) {
        return g_strdup_printf("; gives 1 when multiplied by %s", arguments);
    }
    return alone ? NULL : g_strdup(remark != NULL ? remark : "");
}

/* A gene's mark, or code that is set aside, with the names that they have here; otherwise NULL. */
static char *translate_mark(const Composition *composition, guint piece, const EvoScriptLine *line)
{
    const char *dormant = dormant_code(line);
    const char *text = dormant != NULL ? dormant : line->comment;
    g_autoptr(GRegex) gene_mark = g_regex_new(
        "^; *@(range|oneof|inverse|choice|or|order|next|end|free)\\b", G_REGEX_RAW, 0, NULL);
    if (dormant != NULL ? evo_code_is(text, "org") : !g_regex_match(gene_mark, text, 0, NULL)) {
        return NULL;
    }
    /* Code and a mark's expressions name labels and EQUs. A remark does not. */
    g_autoptr(GString) out = g_string_new_len(line->comment, text - line->comment);
    g_auto(GStrv) parts = g_strsplit(text, ";", -1);
    for (char **part = parts; *part != NULL; part++) {
        const gboolean is_mark = part == parts + 1 && (*part)[strspn(*part, " ")] == '@';
        const gsize kept = is_mark ? strcspn(*part, "@") + strcspn(strchr(*part, '@'), " \t") : 0;
        g_autofree char *rest = part == parts || is_mark
                                    ? translate(composition, piece, *part + kept)
                                    : g_strdup(*part);
        g_string_append_printf(out, "%s%.*s%s", part > parts ? ";" : "", (int)kept, *part, rest);
    }
    return g_strdup(out->str);
}

static char *name_cell(const Section *section, const EvoScriptCode *code, uint32_t cell)
{
    g_autoptr(GPtrArray) labels = evo_script_code_labels(code, cell);
    return labels->len > 0 ? g_strdup(private_name(section, labels->pdata[0])) : NULL;
}

/* `label` is for its first cell, where that needs one. */
static void read_section(Composition *composition, guint piece, const char *label)
{
    Section *section = &composition->sections[piece];
    g_autoptr(GBytes) rendered =
        evo_genes_render(&composition->plan.recipe.slots[piece], EVO_RENDER_CODE);
    g_autofree char *text =
        mars_text_normalize(g_bytes_get_data(rendered, NULL), g_bytes_get_size(rendered));
    EvoScript *script = section->script = evo_script_from_string(text);
    MarsRules syntax = *composition->rules;
    syntax.icws88 = FALSE;
    g_autoptr(EvoScriptCode) code = evo_script_assemble(script, &syntax);
    g_ptr_array_set_size(script->lines, (int)MIN(code->end + 1, script->lines->len));
    section->renamed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    choose_names(composition, piece);

    const uint32_t start = composition->plan.pieces[piece].start;
    section->top = name_cell(section, code, 0);
    section->top = section->top != NULL ? section->top : g_strdup(label);
    section->entry = start > 0 ? name_cell(section, code, start) : g_strdup(section->top);
    if (section->entry == NULL) {
        section->entry = g_strdup_printf("%s+%u", section->top, start);
    }
    guint first = code->origins->len > 0 ? evo_script_code_origin(code, 0) : 0;
    for (guint i = first; i-- > 0;) {
        first = evo_code_is(evo_script_text(script, i), "for") ? i : first;
    }
    evo_script_add(script, (int)evo_script_labels_above(script, first), EVO_LINE_SPARE_LABEL, "%s",
                   label);
}

static char *name_target(const Composition *composition, EvoLinkTarget target)
{
    const char *entry = composition->sections[target.piece].entry;
    if (target.away == 0) {
        return g_strdup(entry);
    }
    const Section *boot = &composition->sections[evo_slot_boot_of((EvoSlot)target.piece)];
    return g_strconcat(entry, "+", private_name(boot, "away"), NULL);
}

static char *name_given(const Composition *composition, guint piece, const char *name)
{
    const EvoLinkPlan *plan = &composition->plan;
    if (g_str_equal(name, "source")) {
        return g_strdup(composition->sections[evo_slot_body_of(piece)].top);
    }
    for (guint body = 0; body < EVO_MOST_BODIES; body++) {
        if (g_str_equal(name, evo_link_body_names[body])) {
            return name_target(composition, plan->bodies[body]);
        }
    }
    return name_target(composition, plan->pieces[piece].next);
}

static void write_line(const Composition *composition, guint piece, const EvoScriptLine *line,
                       EvoScript *out)
{
    const Section *section = &composition->sections[piece];
    g_auto(GStrv) labels = evo_code_labels(line->code);
    if (evo_code_is(line->code, "org") || evo_code_is(line->code, "end") ||
        evo_code_is(line->code, "pin")) {
        for (char **label = labels; *label != NULL; label++) {
            evo_script_add(out, -1, EVO_LINE_SPARE_LABEL, "%s", private_name(section, *label));
        }
        return;
    }
    char *comment =
        keeps_marks(composition, piece) ? translate_mark(composition, piece, line) : NULL;
    comment = comment != NULL ? comment : translate_comment(line);
    if (comment == NULL) {
        return;
    }
    EvoScriptLine *copy = evo_script_add_copy(out, line);
    evo_script_set(&copy->comment, comment);
    if (line->kind == EVO_LINE_WRITTEN) {
        evo_script_set(&copy->code, translate(composition, piece, line->code));
    }
    if (evo_code_is(line->code, "equ") && labels[0] != NULL &&
        is_given_address(composition->plan.recipe.slots[piece].blueprint, labels[0])) {
        g_autofree char *value = name_given(composition, piece, labels[0]);
        evo_script_set(&copy->code,
                       g_strdup_printf("%-7s equ     %s", private_name(section, labels[0]), value));
    }
    if (strstr(line->comment, ";@") != NULL) {
        evo_script_set(&copy->code,
                       g_strdup_printf("%-*s", *comment != '\0' ? 24 : 0, g_strchomp(copy->code)));
    }
}

static void write_branch(const Composition *composition, const char *opcode, EvoLinkTarget target,
                         EvoScript *out)
{
    g_autofree char *name = name_target(composition, target);
    evo_script_add(out, -1, EVO_LINE_ADDED, "        %s     %s", opcode, name);
}

/* Returns the position after it. */
static uint32_t write_section(const Composition *composition, guint piece, EvoScript *out)
{
    const EvoLinkPiece *placed = &composition->plan.pieces[piece];
    const EvoScript *script = composition->sections[piece].script;
    g_autofree char *title =
        script != NULL ? g_strdup_printf(";; %s: %s", piece_name(piece),
                                         composition->plan.recipe.slots[piece].blueprint->name)
                       : g_strdup(";; Starts both bodies");
    evo_script_add_comment(out, "");
    evo_script_add_comment(out, title);
    if (script == NULL) {
        evo_script_add(out, -1, EVO_LINE_SPARE_LABEL, "%s", piece_name(piece));
        write_branch(composition, "spl", composition->plan.bodies[0], out);
    }
    for (guint i = 0; script != NULL && i < script->lines->len; i++) {
        write_line(composition, piece, evo_script_line(script, i), out);
    }
    if (placed->jumps) {
        write_branch(composition, "jmp", placed->next, out);
    }
    return placed->position + placed->length + (placed->jumps ? 1 : 0);
}

/* Drops the EQUs that only marks used, and blank lines that the dropped lines stood between. */
static void prune(EvoScript *script, guint from, guint to)
{
    for (guint i = to; i-- > from;) {
        const guint below = MIN(i + 1, script->lines->len - 1);
        if (evo_script_is_unused_equ(script, i) ||
            (evo_script_is_empty_line(script, i) && evo_script_is_empty_line(script, below))) {
            g_ptr_array_remove_index(script->lines, i);
        }
    }
}

static GBytes *compose(const EvoLibrary *library, const char *recipe, gboolean with_marks)
{
    g_auto(Composition) composition = {
        .rules = &library->rules,
        .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .keeps_marks = with_marks,
    };
    EvoLinkPlan *plan = &composition.plan;
    if (!evo_recipe_parse(&plan->recipe, library, recipe, NULL) || !evo_link_plan(plan)) {
        return NULL;
    }
    for (guint piece = 0; piece < EVO_PIECE_COUNT; piece++) {
        g_hash_table_add(composition.taken, g_strdup(piece_name(piece)));
    }
    for (guint piece = 0; piece < EVO_PIECE_FORK; piece++) {
        if (plan->pieces[piece].length > 0) {
            read_section(&composition, piece, piece_name(piece));
        }
    }
    composition.sections[EVO_PIECE_FORK].entry = g_strdup(piece_name(EVO_PIECE_FORK));

    g_autoptr(EvoScript) out = evo_script_from_string("");
    uint32_t written = 0;
    for (uint32_t position = 0; position < library->rules.max_length; position++) {
        for (guint piece = 0; piece < EVO_PIECE_COUNT; piece++) {
            if (plan->pieces[piece].length == 0 || plan->pieces[piece].position != position) {
                continue;
            }
            if (position > written) {
                evo_script_add_comment(out, "");
                evo_script_add(out, -1, EVO_LINE_ADDED, "        for     %u", position - written);
                evo_script_add(out, -1, EVO_LINE_ADDED, "        dat     0, 0");
                evo_script_add(out, -1, EVO_LINE_ADDED, "        rof");
            }
            written = write_section(&composition, piece, out);
        }
    }
    write_branch(&composition, "end", plan->start, out);
    evo_script_place_labels(out);
    prune(out, 0, out->lines->len);
    return evo_script_bytes(out);
}

GBytes *evo_recipe_source(const EvoLibrary *library, const char *recipe)
{
    return compose(library, recipe, FALSE);
}

GBytes *evo_recipe_marked_source(const EvoLibrary *library, const char *recipe)
{
    return compose(library, recipe, TRUE);
}

void evo_script_insert_quickscan(EvoScript *script, guint index, const EvoGenes *genes,
                                 uint32_t position, const char *top, const char *next)
{
    g_auto(Composition) composition = {
        .rules = genes->rules,
        .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .host = script,
    };
    g_hash_table_add(composition.taken, g_strdup(top));
    composition.plan.recipe.slots[EVO_SLOT_QUICKSCAN] = *genes;
    composition.plan.pieces[EVO_SLOT_QUICKSCAN] =
        (EvoLinkPiece){.position = position, .next = {EVO_SLOT_BODY, 0}};
    composition.sections[EVO_SLOT_BODY].entry = g_strdup(next);
    read_section(&composition, EVO_SLOT_QUICKSCAN, top);

    const guint below = script->lines->len - index;
    g_autoptr(EvoScript) section = evo_script_from_string("");
    write_section(&composition, EVO_SLOT_QUICKSCAN, section);
    for (guint i = 0; i < section->lines->len; i++) {
        const EvoScriptLine *line = evo_script_line(section, i);
        EvoScriptLine *copy =
            evo_script_add(script, (int)(index + i), line->kind, "%s", line->code);
        evo_script_set(&copy->comment, g_strdup(line->comment));
    }
    evo_script_place_labels(script);
    prune(script, index, script->lines->len - below);
}
