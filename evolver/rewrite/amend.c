/* This file adds, drops and moves lines, so that the source has one instruction for each of the
 * descendant's. repair.c then puts the instructions themselves right. */
#include "evolver/rewrite/amend.h"

#include <string.h>

#include "evolver/analysis/instruction.h"
#include "evolver/rewrite/correspondence.h"
#include "evolver/rewrite/prune.h"
#include "evolver/rewrite/repair.h"

enum { SHORTEST_RUN = 3, USUAL_INDENT = 8 };

/* What happens to a group; each is tried only when the one before has failed. */
typedef enum { KEEP, RECOUNT, UNROLL } Treatment;

/* The lines that make one instruction, with any labels above them. A group is a unit whose
 * instructions cannot be edited one by one: a FOR block that repeats, or an EQU that makes code. */
typedef struct {
    guint first_line;
    guint end_line;
    uint32_t first_cell;
    uint32_t end_cell;
    gboolean is_group;
    Treatment treatment;
    gboolean in_place; /* it has cells in the descendant, and has not moved */
    uint32_t from;     /* those cells */
    uint32_t to;
} Unit;

typedef struct {
    const EvoScript *old;
    const EvoScriptCode *code; /* of `old` */
    const MarsRules *rules;
    const MarsWarrior *target;
    EvoCorrespondence pairs;
    gboolean groups_every_block; /* also those that seem only conditional */
    GArray *units;
    int indent;       /* of added lines */
    EvoScript *out;   /* each line's owner is its unit */
    GPtrArray *spare; /* labels in `out` that are kept only if something names them */
} Amendment;

static Unit *unit_at(const Amendment *amendment, guint index)
{
    return &g_array_index(amendment->units, Unit, index);
}

/* Widens a unit of one line to the outermost FOR block around it, if there is one. */
static gboolean find_block(const Amendment *amendment, Unit *unit)
{
    guint depth = 0;
    guint opening = 0;
    for (guint i = 0; i < amendment->code->end; i++) {
        if (evo_code_is(evo_script_text(amendment->old, i), "for") && depth++ == 0) {
            opening = i;
        } else if (evo_code_is(evo_script_text(amendment->old, i), "rof") && depth > 0 &&
                   --depth == 0 && opening <= unit->first_line && i >= unit->first_line) {
            unit->first_line = opening;
            unit->end_line = i + 1;
            return TRUE;
        }
    }
    return FALSE;
}

/* Whether each of a block's lines makes at most one instruction, wherever the block stands. */
static gboolean is_only_conditional(const Amendment *amendment, const Unit *block)
{
    for (guint i = block->first_line; i < block->end_line; i++) {
        const char *code = evo_script_text(amendment->old, i);
        if (evo_code_is(code, "for") && (evo_code_keyword(code) != code + strspn(code, " \t") ||
                                         strstr(code, "CURLINE") != NULL)) {
            return FALSE;
        }
    }
    for (uint32_t cell = 1; cell < amendment->code->origins->len; cell++) {
        const guint line = evo_script_code_origin(amendment->code, cell);
        if (line >= block->first_line && line < block->end_line &&
            line <= evo_script_code_origin(amendment->code, cell - 1)) {
            return FALSE;
        }
    }
    return TRUE;
}

static void find_units(Amendment *amendment)
{
    const EvoScriptCode *code = amendment->code;
    guint floor = 0;
    for (uint32_t cell = 0; cell < code->origins->len;) {
        const guint line = evo_script_code_origin(code, cell);
        Unit unit = {.first_line = line, .end_line = line + 1, .first_cell = cell};
        Unit block = unit;
        if (find_block(amendment, &block) &&
            (amendment->groups_every_block || !is_only_conditional(amendment, &block))) {
            unit = block;
            unit.is_group = TRUE;
        }
        while (cell < code->origins->len && evo_script_code_origin(code, cell) < unit.end_line) {
            cell++;
        }
        unit.end_cell = cell;
        unit.is_group |= cell > unit.first_cell + 1 ||
                         !evo_code_is(evo_script_text(amendment->old, line), NULL) ||
                         strchr(evo_script_text(amendment->old, line), '\\') != NULL;
        unit.first_line = MAX(evo_script_labels_above(amendment->old, unit.first_line), floor);
        floor = unit.end_line;
        g_array_append_val(amendment->units, unit);
        if (!unit.is_group && amendment->indent == 0) {
            const char *text = evo_script_text(amendment->old, line);
            amendment->indent =
                evo_code_keyword(text) == text + strspn(text, " ") ? (int)strspn(text, " ") : 0;
        }
    }
    amendment->indent = amendment->indent > 0 ? amendment->indent : USUAL_INDENT;
}

static gboolean same_cells(const Amendment *amendment, uint32_t a, uint32_t b)
{
    return evo_same_cell(&amendment->target->code[a], &amendment->target->code[b]);
}

/* Gives each unit its cells in the descendant. A group also takes any copies of its first and
 * its last. */
static void find_places(const Amendment *amendment)
{
    uint32_t limit = amendment->target->length;
    for (guint i = amendment->units->len; i-- > 0;) {
        Unit *unit = unit_at(amendment, i);
        for (uint32_t cell = unit->first_cell; cell < unit->end_cell; cell++) {
            const EvoCounterpart *counterpart = &amendment->pairs.counterparts[cell];
            if (counterpart->cell >= 0 && !counterpart->moved) {
                unit->from = unit->in_place ? unit->from : (uint32_t)counterpart->cell;
                unit->to = (uint32_t)counterpart->cell + 1;
                unit->in_place = TRUE;
            }
        }
        while (unit->is_group && unit->in_place && unit->to < limit &&
               same_cells(amendment, unit->to - 1, unit->to)) {
            unit->to++;
        }
        limit = unit->in_place ? unit->from : limit;
    }
    limit = 0;
    for (guint i = 0; i < amendment->units->len; i++) {
        Unit *unit = unit_at(amendment, i);
        while (unit->is_group && unit->in_place && unit->from > limit &&
               same_cells(amendment, unit->from - 1, unit->from)) {
            unit->from--;
        }
        limit = unit->in_place ? unit->to : limit;
    }
}

/* The unit that moves to a cell of the descendant, or -1. Nothing moves into a group. */
static int find_mover(const Amendment *amendment, uint32_t cell)
{
    int mover = -1;
    for (guint i = 0; i < amendment->units->len; i++) {
        const Unit *unit = unit_at(amendment, i);
        if (unit->in_place && unit->from <= cell && cell < unit->to) {
            return -1;
        }
        if (!unit->is_group && amendment->pairs.counterparts[unit->first_cell].cell == (int)cell) {
            mover = (int)i;
        }
    }
    return mover;
}

static void set_count(EvoScriptLine *line, uint32_t value)
{
    const char *count = evo_code_keyword(line->code) + strlen("for");
    count += strspn(count, " \t");
    evo_script_set(&line->code, g_strdup_printf("%.*s%s%u%s", (int)(count - line->code), line->code,
                                                g_ascii_isalpha(count[-1]) ? " " : "", value,
                                                *line->comment != '\0' ? " " : ""));
}

static void copy_unit(const Amendment *amendment, guint index)
{
    const Unit *unit = unit_at(amendment, index);
    for (guint i = unit->first_line; i < unit->end_line; i++) {
        EvoScriptLine *line =
            evo_script_add_copy(amendment->out, evo_script_line(amendment->old, i));
        line->owner = (int)index;
        if (unit->treatment == RECOUNT && evo_code_is(line->code, "for")) {
            set_count(line, unit->to - unit->from);
        }
    }
}

/* Whether the warrior starts at a cell, or an instruction points to it. */
static gboolean needs_label(const Amendment *amendment, uint32_t cell)
{
    const MarsWarrior *target = amendment->target;
    gboolean needed = cell == target->start && (cell > 0 || amendment->pairs.grafted[0]);
    for (uint32_t field = 0; field < 2 * target->length; field++) {
        const uint32_t from = field / 2;
        needed |= evo_operand_is_address(&target->code[from], field % 2) &&
                  (from + evo_field_value(target, field)) % amendment->rules->core_size == cell;
    }
    return needed;
}

static void add_new_label(const Amendment *amendment, uint32_t cell)
{
    const char *stem = amendment->pairs.grafted[cell] ? "scan" : "new";
    g_autofree char *name = NULL;
    for (guint number = 1; name == NULL || evo_script_count_name(amendment->old, name) > 0 ||
                           evo_script_count_name(amendment->out, name) > 0;
         number++) {
        g_free(name);
        name = g_strdup_printf("%s%u", stem, number);
    }
    evo_script_add(amendment->out, -1, EVO_LINE_LABEL, "%s", name);
    g_ptr_array_add(amendment->spare, g_steal_pointer(&name));
}

/* Adds lines for a cell and its copies before `limit`. Returns the cell that follows them. */
static uint32_t add_cells(const Amendment *amendment, uint32_t cell, uint32_t limit)
{
    uint32_t end = cell + 1;
    while (end < limit && same_cells(amendment, cell, end)) {
        end++;
    }
    const gboolean repeats = end - cell >= SHORTEST_RUN;
    g_autofree char *code = evo_instruction_code(&amendment->target->code[cell], amendment->rules);
    const gboolean *grafted = amendment->pairs.grafted;
    if (grafted[cell] && (cell == 0 || !grafted[cell - 1])) {
        evo_script_add_comment(amendment->out, "");
        evo_script_add_comment(amendment->out, EVO_NEW_QUICKSCAN_HEADING);
    }
    if (!amendment->pairs.inherited[cell] && needs_label(amendment, cell)) {
        add_new_label(amendment, cell);
    }
    if (repeats) {
        evo_script_add(amendment->out, -1, EVO_LINE_ADDED, "%*sfor     %u", amendment->indent, "",
                       end - cell);
    }
    evo_script_add(amendment->out, -1, EVO_LINE_ADDED, "%*s%s", amendment->indent, "", code);
    if (repeats) {
        evo_script_add(amendment->out, -1, EVO_LINE_ADDED, "%*srof", amendment->indent, "");
    }
    return repeats ? end : cell + 1;
}

/* Writes the descendant's cells from `cell` up to the next unit after `index` that is in place. */
static void add_between(const Amendment *amendment, uint32_t cell, guint index)
{
    while (index < amendment->units->len && !unit_at(amendment, index)->in_place) {
        index++;
    }
    const uint32_t limit =
        index < amendment->units->len ? unit_at(amendment, index)->from : amendment->target->length;
    while (cell < limit) {
        uint32_t plain = cell;
        while (plain < limit && find_mover(amendment, plain) < 0) {
            plain++;
        }
        if (plain > cell) {
            cell = add_cells(amendment, cell, plain);
        } else {
            copy_unit(amendment, (guint)find_mover(amendment, cell++));
        }
    }
}

static gboolean starts_a_line(const Amendment *amendment, guint from, guint to, const char *name)
{
    for (guint i = from; i < to; i++) {
        g_auto(GStrv) labels = evo_code_labels(evo_script_text(amendment->old, i));
        if (g_strv_contains((const char *const *)labels, name)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* A label that stands on no line was made by a group, as x&i makes x01. */
static gboolean defines(const Amendment *amendment, const Unit *unit, const char *name)
{
    return starts_a_line(amendment, unit->first_line, unit->end_line, name) ||
           (unit->is_group && !starts_a_line(amendment, 0, unit->first_line, name));
}

/* Returns whether the unit gave that cell of the ancestor any label. */
static gboolean add_labels(const Amendment *amendment, const Unit *unit, uint32_t cell)
{
    g_autoptr(GPtrArray) labels = evo_script_code_labels(amendment->code, cell);
    gboolean any = FALSE;
    for (guint i = 0; i < labels->len; i++) {
        if (defines(amendment, unit, labels->pdata[i])) {
            /* Another block may name a group's label in pieces, as x&i. */
            evo_script_add(amendment->out, -1,
                           unit->is_group ? EVO_LINE_LABEL : EVO_LINE_SPARE_LABEL, "%s",
                           (const char *)labels->pdata[i]);
            g_ptr_array_add(amendment->spare, g_strdup(labels->pdata[i]));
            any = TRUE;
        }
    }
    return any;
}

/* Writes a unit's comment lines and labels, and plain instructions for any cells that it has. */
static void unroll(const Amendment *amendment, const Unit *unit)
{
    for (guint i = unit->first_line; i < unit->end_line; i++) {
        const EvoScriptLine *line = evo_script_line(amendment->old, i);
        if (evo_code_is_blank(line->code)) {
            evo_script_add_copy(amendment->out, line);
        }
    }
    uint32_t next = unit->from;
    for (uint32_t cell = unit->first_cell; cell < unit->end_cell; cell++) {
        const EvoCounterpart *counterpart = &amendment->pairs.counterparts[cell];
        g_autoptr(GPtrArray) labels = evo_script_code_labels(amendment->code, cell);
        const gboolean stays = labels->len > 0 && counterpart->cell >= 0 && !counterpart->moved;
        while (stays && next < (uint32_t)counterpart->cell) {
            next = add_cells(amendment, next, (uint32_t)counterpart->cell);
        }
        if (add_labels(amendment, unit, cell) && stays) {
            next = add_cells(amendment, next, next + 1);
        }
    }
    while (next < unit->to) {
        next = add_cells(amendment, next, unit->to);
    }
}

static gboolean is_dropped(const Amendment *amendment, guint index)
{
    const Unit *unit = index < amendment->units->len ? unit_at(amendment, index) : NULL;
    return unit != NULL && !unit->in_place &&
           amendment->pairs.counterparts[unit->first_cell].cell < 0;
}

/* Copies the lines between two units. Where several units in a row are dropped, the comments amid
 * them and right above them go too. The comments at the top speak of the whole warrior, and stay.
 */
static void copy_lines_above(const Amendment *amendment, guint index)
{
    const guint first = index > 0 ? unit_at(amendment, index - 1)->end_line : 0;
    const guint end = unit_at(amendment, index)->first_line;
    guint stale = end;
    if (index > 0 && is_dropped(amendment, index) && is_dropped(amendment, index - 1)) {
        stale = first;
    } else if (index > 0 && is_dropped(amendment, index) && is_dropped(amendment, index + 1)) {
        while (stale > first && *evo_script_line(amendment->old, stale - 1)->comment != '\0') {
            stale--;
        }
    }
    for (guint i = first; i < end; i++) {
        const EvoScriptLine *line = evo_script_line(amendment->old, i);
        if (i < stale || !evo_code_is_blank(line->code) ||
            evo_comment_is_directive(line->comment)) {
            evo_script_add_copy(amendment->out, line);
        }
    }
}

static EvoScript *rearrange(Amendment *amendment)
{
    g_ptr_array_set_size(amendment->spare, 0);
    amendment->out = evo_script_new_like(amendment->old);
    guint line = 0;
    for (guint i = 0; i < amendment->units->len; i++) {
        const Unit *unit = unit_at(amendment, i);
        copy_lines_above(amendment, i);
        line = unit->end_line;
        if (i == 0) {
            add_between(amendment, 0, 0);
        }
        const int counterpart = amendment->pairs.counterparts[unit->first_cell].cell;
        if (unit->in_place && unit->treatment != UNROLL) {
            copy_unit(amendment, i);
        } else if (counterpart < 0 || find_mover(amendment, (uint32_t)counterpart) != (int)i) {
            unroll(amendment, unit);
        }
        if (unit->in_place) {
            add_between(amendment, unit->to, i + 1);
        }
    }
    for (; line < amendment->old->lines->len; line++) {
        evo_script_add_copy(amendment->out, evo_script_line(amendment->old, line));
    }
    evo_script_place_labels(amendment->out);
    return amendment->out;
}

/* A block such as "for 20-CURLINE" that made nothing may make something now. This sets the count of
 * the first such block to 0, and returns whether there was one. */
static gboolean silence_block(const Amendment *amendment)
{
    g_autoptr(EvoScriptCode) code = evo_script_assemble(amendment->out, amendment->rules);
    for (uint32_t cell = 0; cell < code->origins->len; cell++) {
        guint index = evo_script_code_origin(code, cell);
        const EvoScriptLine *made = evo_script_line(amendment->out, index);
        while (made->kind == EVO_LINE_WRITTEN && made->owner < 0 && index-- > 0) {
            EvoScriptLine *line = evo_script_line(amendment->out, index);
            if (evo_code_is(line->code, "for") && line->kind == EVO_LINE_WRITTEN) {
                set_count(line, 0);
                line->kind = EVO_LINE_ADDED;
                return TRUE;
            }
        }
    }
    return FALSE;
}

/* The first group that does not make as many instructions as it should, or -1. A count may depend
 * on what lies above it, so the later ones may be right once that one is. */
static int find_miscount(const Amendment *amendment)
{
    g_autoptr(EvoScriptCode) code = evo_script_assemble(amendment->out, amendment->rules);
    for (guint i = 0; i < amendment->units->len; i++) {
        const Unit *unit = unit_at(amendment, i);
        if (!unit->is_group || !unit->in_place || unit->treatment == UNROLL) {
            continue;
        }
        uint32_t count = 0;
        for (uint32_t cell = 0; cell < code->origins->len; cell++) {
            count += evo_script_line(amendment->out, evo_script_code_origin(code, cell))->owner ==
                     (int)i;
        }
        if (count != unit->to - unit->from) {
            return (int)i;
        }
    }
    return -1;
}

/* NULL if no treatment of the groups gives the descendant. */
static GBytes *write_descendant(Amendment *amendment)
{
    g_array_set_size(amendment->units, 0);
    find_units(amendment);
    find_places(amendment);
    for (;;) {
        g_autoptr(EvoScript) script = rearrange(amendment);
        while (silence_block(amendment)) {
        }
        const int miscount = find_miscount(amendment);
        const EvoScriptLine *stuck = NULL;
        if (miscount >= 0) {
            unit_at(amendment, (guint)miscount)->treatment++;
        } else if (evo_script_repair(script, amendment->rules, amendment->target, &stuck)) {
            evo_script_prune(script, amendment->old, amendment->spare, amendment->rules);
            return evo_script_bytes(script);
        } else if (stuck != NULL && stuck->owner >= 0 &&
                   unit_at(amendment, (guint)stuck->owner)->is_group) {
            unit_at(amendment, (guint)stuck->owner)->treatment = UNROLL;
        } else {
            return NULL;
        }
    }
}

GBytes *evo_source_amend(GBytes *source, const MarsRules *rules, const MarsWarrior *descendant)
{
    g_autoptr(EvoScript) old = evo_script_new(source);
    g_autoptr(EvoScriptCode) code = evo_script_assemble(old, rules);
    if (code->warrior == NULL || mars_warrior_same_code(code->warrior, descendant)) {
        return code->warrior != NULL ? g_bytes_ref(source) : NULL;
    }
    g_autoptr(GPtrArray) spare = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) units = g_array_new(FALSE, FALSE, sizeof(Unit));
    Amendment amendment = {.old = old,
                           .code = code,
                           .rules = rules,
                           .target = descendant,
                           .pairs = evo_correspondence_of(code->warrior, descendant, rules),
                           .units = units,
                           .spare = spare};
    GBytes *amended = write_descendant(&amendment);
    if (amended != NULL) {
        return amended;
    }
    /* A block that ran once may have a count that the changes have raised. */
    amendment.groups_every_block = TRUE;
    return write_descendant(&amendment);
}
