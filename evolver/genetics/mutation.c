/* Operators that change one warrior's instructions. */
#include "evolver/genetics/operators.h"

/* Chance that a new opcode gets a new modifier too. */
static const double NEW_MODIFIER_CHANCE = 0.7;
/* Chance that every far number counts as linked. */
static const double SHIFT_ALL_CHANCE = 0.3;
/* Chance that two or three instructions are duplicated, and not one. */
static const double LONG_DUPLICATE_CHANCE = 0.25;
/* Chance that a swap is with the next instruction. */
static const double ADJACENT_SWAP_CHANCE = 0.6;
/* Chance that a swap leaves references pointing at the places, and not the instructions. */
static const double PLAIN_SWAP_CHANCE = 0.5;

static MarsInstruction *pick_instruction(EvoDraft *draft)
{
    return &draft->child->warrior->code[evo_draft_pick_cell(draft)];
}

static uint32_t *pick_field(EvoDraft *draft)
{
    MarsInstruction *instruction = pick_instruction(draft);
    return evo_rng_chance(draft->rng, 0.5) ? &instruction->a : &instruction->b;
}

static void add_to_field(const EvoDraft *draft, uint32_t *field, int64_t step)
{
    *field = mars_field_wrap(*field + step, draft->rules->core_size);
}

gboolean evo_change_opcode(EvoDraft *draft)
{
    MarsInstruction *instruction = pick_instruction(draft);
    instruction->opcode = evo_random_opcode(draft->rules, draft->rng);
    if (evo_rng_chance(draft->rng, NEW_MODIFIER_CHANCE)) {
        instruction->modifier = evo_random_modifier(instruction->opcode, draft->rng);
    }
    evo_make_legal(draft->rules, instruction, draft->rng);
    return TRUE;
}

gboolean evo_change_modifier(EvoDraft *draft)
{
    MarsInstruction *instruction = pick_instruction(draft);
    const MarsOpcode opcode = instruction->opcode;
    if (draft->rules->icws88 || opcode == MARS_DAT || opcode == MARS_SPL || opcode == MARS_JMP ||
        opcode == MARS_NOP) {
        return FALSE;
    }
    instruction->modifier = evo_rng_below(draft->rng, MARS_MODIFIER_COUNT);
    evo_make_legal(draft->rules, instruction, draft->rng);
    return TRUE;
}

static gboolean redraw_operand(EvoDraft *draft, gboolean mode, gboolean number)
{
    MarsWarrior *warrior = draft->child->warrior;
    const uint32_t cell = evo_draft_pick_cell(draft);
    MarsInstruction *instruction = &warrior->code[cell];
    const gboolean first = evo_rng_chance(draft->rng, 0.5);
    if (mode) {
        *(first ? &instruction->a_mode : &instruction->b_mode) =
            evo_random_mode(draft->rules, draft->rng);
        evo_make_legal(draft->rules, instruction, draft->rng);
    }
    if (number) {
        *(first ? &instruction->a : &instruction->b) =
            evo_random_field(draft->rules, cell, warrior->length, draft->rng);
    }
    return TRUE;
}

gboolean evo_change_mode(EvoDraft *draft)
{
    return redraw_operand(draft, TRUE, FALSE);
}

gboolean evo_redraw_number(EvoDraft *draft)
{
    return redraw_operand(draft, FALSE, TRUE);
}

gboolean evo_change_operand(EvoDraft *draft)
{
    return redraw_operand(draft, TRUE, TRUE);
}

gboolean evo_nudge_number(EvoDraft *draft)
{
    uint32_t *field = pick_field(draft);
    add_to_field(draft, field, evo_random_nudge(draft->rng));
    return TRUE;
}

/* Constants that were one EQU, or that aim at one far place, work only if they move together. */
gboolean evo_shift_numbers(EvoDraft *draft)
{
    MarsWarrior *warrior = draft->child->warrior;
    const uint32_t core_size = draft->rules->core_size;
    const int32_t near = (int32_t)MIN(warrior->length, core_size / 8);
    const int32_t chosen = mars_field_signed(*pick_field(draft), core_size);
    if (ABS(chosen) <= near) {
        return FALSE;
    }
    const int64_t step = evo_rng_chance(draft->rng, EVO_JOINT_NUDGE_CHANCE)
                             ? evo_random_nudge(draft->rng)
                             : (int64_t)evo_rng_below(draft->rng, core_size);
    const int32_t tolerance =
        evo_rng_chance(draft->rng, SHIFT_ALL_CHANCE) ? (int32_t)core_size : 2 * near;
    guint moved = 0;
    for (uint32_t i = 0; i < 2 * warrior->length; i++) {
        uint32_t *field = i % 2 == 0 ? &warrior->code[i / 2].a : &warrior->code[i / 2].b;
        const int32_t value = mars_field_signed(*field, core_size);
        if (ABS(value) > near && (value == -chosen || ABS(value - chosen) <= tolerance)) {
            add_to_field(draft, field, value == -chosen ? -step : step);
            moved++;
        }
    }
    return moved > 0;
}

gboolean evo_replace_instruction(EvoDraft *draft)
{
    MarsWarrior *warrior = draft->child->warrior;
    const uint32_t cell = evo_draft_pick_cell(draft);
    warrior->code[cell] = evo_random_instruction(draft->rules, cell, warrior->length, draft->rng);
    return TRUE;
}

gboolean evo_move_start(EvoDraft *draft)
{
    draft->child->warrior->start = evo_draft_pick_cell(draft);
    return TRUE;
}

/* Puts `count` cells of `guest`, from `first`, before cell `at`; a full warrior loses as many. */
static void insert_cells(EvoDraft *draft, const MarsWarrior *guest, uint32_t first, uint32_t count,
                         uint32_t at)
{
    MarsWarrior *warrior = draft->child->warrior;
    const uint32_t excess =
        MAX(warrior->length + count, draft->rules->max_length) - draft->rules->max_length;
    const uint32_t dropped = evo_rng_below(draft->rng, warrior->length - excess + 1);
    g_autofree EvoPick *picks = g_new(EvoPick, warrior->length + count);
    uint32_t total = 0;
    for (uint32_t i = 0; i <= warrior->length; i++) {
        for (uint32_t k = 0; i == at && k < count; k++) {
            picks[total++] = (EvoPick){TRUE, first + k};
        }
        if (i < warrior->length && (i < dropped || i >= dropped + excess)) {
            picks[total++] = (EvoPick){FALSE, i};
        }
    }
    evo_draft_splice(draft, guest, picks, total);
}

gboolean evo_insert_instruction(EvoDraft *draft)
{
    if (draft->rules->max_length < 2) {
        return FALSE;
    }
    const uint32_t length = draft->child->warrior->length;
    const uint32_t beside = evo_draft_pick_cell(draft);
    const uint32_t at = beside + evo_rng_below(draft->rng, 2);
    const MarsInstruction added = evo_random_instruction(draft->rules, at, length + 1, draft->rng);
    g_autoptr(MarsWarrior) guest = mars_warrior_new(&added, 1, 0);
    insert_cells(draft, guest, 0, 1, at);
    return TRUE;
}

gboolean evo_duplicate_instructions(EvoDraft *draft)
{
    const MarsWarrior *warrior = draft->child->warrior;
    const uint32_t first = evo_draft_pick_cell(draft);
    const uint32_t wanted =
        evo_rng_chance(draft->rng, LONG_DUPLICATE_CHANCE) ? 2 + evo_rng_below(draft->rng, 2) : 1;
    const uint32_t count = MIN(wanted, warrior->length - first);
    if (count >= draft->rules->max_length) {
        return FALSE;
    }
    insert_cells(draft, warrior, first, count, first + count);
    return TRUE;
}

static EvoPick *pick_all(const MarsWarrior *warrior)
{
    EvoPick *picks = g_new(EvoPick, warrior->length);
    for (uint32_t i = 0; i < warrior->length; i++) {
        picks[i] = (EvoPick){FALSE, i};
    }
    return picks;
}

gboolean evo_delete_instruction(EvoDraft *draft)
{
    MarsWarrior *warrior = draft->child->warrior;
    if (warrior->length < 2) {
        return FALSE;
    }
    g_autofree EvoPick *picks = pick_all(warrior);
    const uint32_t cell = evo_rng_below(draft->rng, warrior->length);
    memmove(&picks[cell], &picks[cell + 1], (warrior->length - cell - 1) * sizeof *picks);
    evo_draft_splice(draft, NULL, picks, warrior->length - 1);
    return TRUE;
}

gboolean evo_swap_instructions(EvoDraft *draft)
{
    MarsWarrior *warrior = draft->child->warrior;
    const uint32_t one = evo_draft_pick_cell(draft);
    const uint32_t two = evo_rng_chance(draft->rng, ADJACENT_SWAP_CHANCE)
                             ? (one + 1) % warrior->length
                             : evo_draft_pick_cell(draft);
    /* References either follow the cells, or stay with the places, as a loop's jump should. */
    if (evo_rng_chance(draft->rng, PLAIN_SWAP_CHANCE)) {
        const MarsInstruction held = warrior->code[one];
        warrior->code[one] = warrior->code[two];
        warrior->code[two] = held;
        evo_draft_note_move(draft);
        return TRUE;
    }
    g_autofree EvoPick *picks = pick_all(warrior);
    picks[one].index = two;
    picks[two].index = one;
    evo_draft_splice(draft, NULL, picks, warrior->length);
    return TRUE;
}
