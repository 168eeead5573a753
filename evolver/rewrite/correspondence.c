#include "evolver/rewrite/correspondence.h"

#include "evolver/analysis/alignment.h"
#include "evolver/analysis/anatomy.h"
#include "evolver/analysis/instruction.h"

/* A field that points past an added or dropped instruction shifts by a few cells. */
enum { MOST_SHIFT = 4 };

/* So many new instructions in a row are new code, not changes to what stood there. */
enum { SHORTEST_NEW_CODE = 4 };

static guint field_value(uint32_t old, uint32_t changed, uint32_t core_size)
{
    return old == changed ? 3 : 2 * (evo_distance(old, changed, core_size) <= MOST_SHIFT);
}

/* Marks the instructions that serve only a quickscan. Returns whether it lies above the body. */
static gboolean mark_quickscan(const MarsWarrior *warrior, const MarsRules *rules, gboolean *marks)
{
    g_autoptr(EvoAnatomy) anatomy = evo_anatomy_new(rules, warrior);
    for (uint32_t i = 0; i < warrior->length; i++) {
        marks[i] = anatomy->parts[i] == EVO_PART_QUICKSCAN && !evo_is_empty(&warrior->code[i]);
    }
    return anatomy->has_quickscan && warrior->start < anatomy->entry;
}

/* Whether most of the descendant's scans look where a scan of the ancestor did. */
static gboolean keeps_scans(const EvoCorrespondence *pairs)
{
    guint scans = 0;
    guint kept = 0;
    for (uint32_t j = 0; j < pairs->after->length; j++) {
        const MarsInstruction *scan = &pairs->after->code[j];
        if (!pairs->grafted[j] ||
            (scan->opcode != MARS_SEQ && scan->opcode != MARS_SNE && scan->opcode != MARS_CMP)) {
            continue;
        }
        gboolean found = FALSE;
        for (uint32_t i = 0; i < pairs->before->length; i++) {
            const MarsInstruction *old = &pairs->before->code[i];
            found |= old->opcode == scan->opcode &&
                     evo_distance(old->b, scan->b, pairs->core_size) <= MOST_SHIFT;
        }
        scans++;
        kept += found;
    }
    return 2 * kept >= scans;
}

static gboolean keeps_opcodes(const EvoCorrespondence *pairs)
{
    gboolean same = pairs->before->length == pairs->after->length;
    for (uint32_t i = 0; same && i < pairs->after->length; i++) {
        same = !pairs->grafted[i] || pairs->before->code[i].opcode == pairs->after->code[i].opcode;
    }
    return same;
}

/* All quickscans have much the same opcodes, so a new one would line up with the old one, and take
 * over names and formulas that no longer hold. */
static void find_new_quickscan(EvoCorrespondence *pairs, const MarsRules *rules)
{
    gboolean *grafted = pairs->grafted;
    const gboolean was_above = mark_quickscan(pairs->before, rules, pairs->retired);
    const gboolean is_above = mark_quickscan(pairs->after, rules, grafted);
    gboolean has_quickscan = FALSE;
    for (uint32_t i = 0; i < pairs->after->length; i++) {
        has_quickscan |= grafted[i];
    }
    if (!has_quickscan || (was_above == is_above && (keeps_scans(pairs) || keeps_opcodes(pairs)))) {
        memset(pairs->grafted, 0, sizeof pairs->grafted);
        memset(pairs->retired, 0, sizeof pairs->retired);
    }
}

/* Instructions are akin if they share their opcode, or all else. */
static guint pair_value(guint i, guint j, gconstpointer data)
{
    const EvoCorrespondence *pairs = data;
    const MarsInstruction *old = &pairs->before->code[i];
    const MarsInstruction *changed = &pairs->after->code[j];
    if (pairs->retired[i] || pairs->grafted[j]) {
        return 0;
    }
    if (evo_is_empty(old) || evo_is_empty(changed)) {
        return evo_is_empty(old) && evo_is_empty(changed) ? 4 + (i == j) : 0;
    }
    const guint operands = (old->a_mode == changed->a_mode) + (old->b_mode == changed->b_mode) +
                           field_value(old->a, changed->a, pairs->core_size) +
                           field_value(old->b, changed->b, pairs->core_size);
    if (old->opcode != changed->opcode) {
        return operands == 8 ? 2 * operands : 0;
    }
    return 2 * (4 + (old->modifier == changed->modifier) + operands) + (i == j);
}

static gboolean is_free(const EvoCorrespondence *pairs, uint32_t cell)
{
    return cell < pairs->after->length && !pairs->inherited[cell] && !pairs->grafted[cell];
}

static gboolean is_unpaired(const EvoCorrespondence *pairs, uint32_t old)
{
    return pairs->counterparts[old].cell < 0 && !pairs->retired[old];
}

static void pair(EvoCorrespondence *pairs, uint32_t old, uint32_t cell, gboolean moved)
{
    pairs->counterparts[old] = (EvoCounterpart){(int)cell, moved};
    pairs->inherited[cell] = TRUE;
}

static void find_moves(EvoCorrespondence *pairs)
{
    for (uint32_t i = 0; i < pairs->before->length; i++) {
        const MarsInstruction *old = &pairs->before->code[i];
        for (uint32_t j = 0; is_unpaired(pairs, i) && j < pairs->after->length; j++) {
            const MarsInstruction *changed = &pairs->after->code[j];
            if (is_free(pairs, j) && !evo_is_empty(old) && evo_same_form(old, changed) &&
                (old->opcode != MARS_DAT || old->a == changed->a || old->b == changed->b)) {
                pair(pairs, i, j, TRUE);
            }
        }
    }
}

static gboolean starts_new_code(const EvoCorrespondence *pairs, uint32_t cell)
{
    uint32_t end = cell;
    while (is_free(pairs, end)) {
        end++;
    }
    return end - cell >= SHORTEST_NEW_CODE;
}

/* A new instruction in the place of a dropped one inherits its line, and so its label. */
static void find_replacements(EvoCorrespondence *pairs)
{
    const EvoCounterpart *counterparts = pairs->counterparts;
    uint32_t next = 0;
    for (uint32_t i = 0; i < pairs->before->length; i++) {
        if (is_unpaired(pairs, i) && is_free(pairs, next) && !starts_new_code(pairs, next)) {
            pair(pairs, i, next, FALSE);
        }
        if (counterparts[i].cell >= 0 && !counterparts[i].moved) {
            next = (uint32_t)counterparts[i].cell + 1;
        }
    }
}

EvoCorrespondence evo_correspondence_of(const MarsWarrior *before, const MarsWarrior *after,
                                        const MarsRules *rules)
{
    EvoCorrespondence pairs = {.before = before, .after = after, .core_size = rules->core_size};
    find_new_quickscan(&pairs, rules);
    g_autofree int *partners = evo_align(before->length, after->length, pair_value, &pairs, NULL);
    for (uint32_t i = 0; i < before->length; i++) {
        pairs.counterparts[i].cell = -1;
        if (partners[i] >= 0) {
            pair(&pairs, i, (uint32_t)partners[i], FALSE);
        }
    }
    find_moves(&pairs);
    find_replacements(&pairs);
    return pairs;
}
