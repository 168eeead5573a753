#include "evolver/rewrite/correspondence.h"

#include "evolver/analysis/alignment.h"
#include "evolver/analysis/anatomy.h"
#include "evolver/analysis/tracer.h"

/* A field that points past an added or dropped instruction shifts by a few cells. */
enum { MOST_SHIFT = 4 };

/* So many new instructions in a row are new code, not changes to what stood there. */
enum { SHORTEST_NEW_CODE = 4 };

typedef struct {
    const MarsWarrior *before;
    const MarsWarrior *after;
    uint32_t core_size;
    gboolean
        *retired; /* for each of the ancestor's cells: it is in a quickscan that was replaced */
    EvoCorrespondence *result;
} Generations;

static guint field_value(uint32_t old, uint32_t changed, uint32_t core_size)
{
    return old == changed ? 3 : 2 * (evo_distance(old, changed, core_size) <= MOST_SHIFT);
}

static gboolean is_empty(const MarsInstruction *cell)
{
    return memcmp(cell, &MARS_EMPTY_CELL, sizeof *cell) == 0;
}

/* Marks the instructions that serve only a quickscan. Returns whether it lies above the body. */
static gboolean mark_quickscan(const MarsWarrior *warrior, const MarsRules *rules, gboolean *marks)
{
    g_autoptr(EvoAnatomy) anatomy = evo_anatomy_new(rules, warrior);
    for (uint32_t i = 0; i < warrior->length; i++) {
        marks[i] = anatomy->parts[i] == EVO_PART_QUICKSCAN && !is_empty(&warrior->code[i]);
    }
    return anatomy->has_quickscan && warrior->start < anatomy->entry;
}

/* Whether most of the descendant's scans look where a scan of the ancestor did. */
static gboolean keeps_scans(const Generations *generations)
{
    guint scans = 0;
    guint kept = 0;
    for (uint32_t j = 0; j < generations->after->length; j++) {
        const MarsInstruction *scan = &generations->after->code[j];
        if (!generations->result->grafted[j] ||
            (scan->opcode != MARS_SEQ && scan->opcode != MARS_SNE && scan->opcode != MARS_CMP)) {
            continue;
        }
        gboolean found = FALSE;
        for (uint32_t i = 0; i < generations->before->length; i++) {
            const MarsInstruction *old = &generations->before->code[i];
            found |= old->opcode == scan->opcode &&
                     evo_distance(old->b, scan->b, generations->core_size) <= MOST_SHIFT;
        }
        scans++;
        kept += found;
    }
    return 2 * kept >= scans;
}

static gboolean keeps_opcodes(const Generations *generations)
{
    gboolean same = generations->before->length == generations->after->length;
    for (uint32_t i = 0; same && i < generations->after->length; i++) {
        same = !generations->result->grafted[i] ||
               generations->before->code[i].opcode == generations->after->code[i].opcode;
    }
    return same;
}

static gboolean has_any(const gboolean *marks, uint32_t count)
{
    uint32_t i = 0;
    while (i < count && !marks[i]) {
        i++;
    }
    return i < count;
}

/* All quickscans have much the same opcodes, so a new one would line up with the old one, and take
 * over names and formulas that no longer hold. */
static void find_new_quickscan(const Generations *generations, const MarsRules *rules)
{
    gboolean *grafted = generations->result->grafted;
    const gboolean was_above = mark_quickscan(generations->before, rules, generations->retired);
    const gboolean is_above = mark_quickscan(generations->after, rules, grafted);
    if (!has_any(grafted, generations->after->length) ||
        (was_above == is_above && (keeps_scans(generations) || keeps_opcodes(generations)))) {
        memset(grafted, 0, generations->after->length * sizeof *grafted);
        memset(generations->retired, 0, generations->before->length * sizeof(gboolean));
    }
}

/* Instructions are akin if they share their opcode, or all else. */
static guint pair_value(guint i, guint j, gconstpointer data)
{
    const Generations *generations = data;
    const MarsInstruction *old = &generations->before->code[i];
    const MarsInstruction *changed = &generations->after->code[j];
    if (generations->retired[i] || generations->result->grafted[j]) {
        return 0;
    }
    if (is_empty(old) || is_empty(changed)) {
        return is_empty(old) && is_empty(changed) ? 4 + (i == j) : 0;
    }
    const guint operands = (old->a_mode == changed->a_mode) + (old->b_mode == changed->b_mode) +
                           field_value(old->a, changed->a, generations->core_size) +
                           field_value(old->b, changed->b, generations->core_size);
    if (old->opcode != changed->opcode) {
        return operands == 8 ? 2 * operands : 0;
    }
    return 2 * (4 + (old->modifier == changed->modifier) + operands) + (i == j);
}

static gboolean is_free(const Generations *generations, uint32_t cell)
{
    return cell < generations->after->length && !generations->result->inherited[cell] &&
           !generations->result->grafted[cell];
}

static gboolean is_unpaired(const Generations *generations, uint32_t old)
{
    return generations->result->counterparts[old].cell < 0 && !generations->retired[old];
}

static void pair(const Generations *generations, uint32_t old, uint32_t cell, gboolean moved)
{
    generations->result->counterparts[old] = (EvoCounterpart){(int)cell, moved};
    generations->result->inherited[cell] = TRUE;
}

static void find_moves(const Generations *generations)
{
    for (uint32_t i = 0; i < generations->before->length; i++) {
        const MarsInstruction *old = &generations->before->code[i];
        for (uint32_t j = 0; is_unpaired(generations, i) && j < generations->after->length; j++) {
            const MarsInstruction *changed = &generations->after->code[j];
            if (is_free(generations, j) && !is_empty(old) &&
                memcmp(old, changed, offsetof(MarsInstruction, a)) == 0 &&
                (old->opcode != MARS_DAT || old->a == changed->a || old->b == changed->b)) {
                pair(generations, i, j, TRUE);
            }
        }
    }
}

static gboolean starts_new_code(const Generations *generations, uint32_t cell)
{
    uint32_t end = cell;
    while (is_free(generations, end)) {
        end++;
    }
    return end - cell >= SHORTEST_NEW_CODE;
}

/* A new instruction in the place of a dropped one inherits its line, and so its label. */
static void find_replacements(const Generations *generations)
{
    const EvoCounterpart *counterparts = generations->result->counterparts;
    uint32_t next = 0;
    for (uint32_t i = 0; i < generations->before->length; i++) {
        if (is_unpaired(generations, i) && is_free(generations, next) &&
            !starts_new_code(generations, next)) {
            pair(generations, i, next, FALSE);
        }
        if (counterparts[i].cell >= 0 && !counterparts[i].moved) {
            next = (uint32_t)counterparts[i].cell + 1;
        }
    }
}

EvoCorrespondence *evo_correspondence_new(const MarsWarrior *before, const MarsWarrior *after,
                                          const MarsRules *rules)
{
    EvoCorrespondence *result = g_new(EvoCorrespondence, 1);
    *result = (EvoCorrespondence){g_new0(EvoCounterpart, before->length + 1),
                                  g_new0(gboolean, after->length + 1),
                                  g_new0(gboolean, after->length + 1)};
    g_autofree gboolean *retired = g_new0(gboolean, before->length + 1);
    const Generations generations = {before, after, rules->core_size, retired, result};
    find_new_quickscan(&generations, rules);
    g_autofree int *partners =
        evo_align(before->length, after->length, pair_value, &generations, NULL);
    for (uint32_t i = 0; i < before->length; i++) {
        result->counterparts[i].cell = -1;
        if (partners[i] >= 0) {
            pair(&generations, i, (uint32_t)partners[i], FALSE);
        }
    }
    find_moves(&generations);
    find_replacements(&generations);
    return result;
}

void evo_correspondence_free(EvoCorrespondence *correspondence)
{
    g_free(correspondence->counterparts);
    g_free(correspondence->inherited);
    g_free(correspondence->grafted);
    g_free(correspondence);
}
