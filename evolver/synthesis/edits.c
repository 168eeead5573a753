#include "evolver/synthesis/edits.h"

#include <string.h>

#include "evolver/blueprint/alleles.h"

enum { FIRST_LENGTH = 4, SMALL_NUMBER = 3 };

static const double ANOTHER_EDIT_CHANCE = 0.55;

/* Edits that belong together are mostly close together. */
static const double NEARBY_EDIT_CHANCE = 0.6;

struct EvoEditor {
    const MarsRules *rules;
    GArray *landmarks; /* uint32_t: where the task's rows begin */
    GArray *opcodes;   /* MarsOpcode: the legal ones that are of use */
};

/* A program that is being changed, at one cell. */
typedef struct {
    const EvoEditor *editor;
    MarsWarrior *program;
    EvoRng *rng;
    uint32_t cell;
} Edit;

EvoEditor *evo_editor_new(const EvoTask *task)
{
    EvoEditor *editor = g_new(EvoEditor, 1);
    *editor = (EvoEditor){&task->rules, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                          g_array_new(FALSE, FALSE, sizeof(MarsOpcode))};
    for (guint i = 0; i < task->kinds->len; i++) {
        const GArray *rows = evo_task_kind(task, i)->rows;
        for (guint k = 0; k < rows->len; k++) {
            g_array_append_val(editor->landmarks, g_array_index(rows, EvoRow, k).address);
        }
    }
    for (MarsOpcode opcode = 0; opcode < MARS_OPCODE_COUNT; opcode++) {
        const gboolean is_pspace = opcode == MARS_LDP || opcode == MARS_STP;
        if ((!is_pspace || editor->opcodes->len == 0) &&
            mars_rules_allow_opcode(&task->rules, opcode)) {
            g_array_append_val(editor->opcodes, opcode);
        }
    }
    return editor;
}

void evo_editor_free(EvoEditor *editor)
{
    g_array_unref(editor->landmarks);
    g_array_unref(editor->opcodes);
    g_free(editor);
}

/* A small number, a cell of the program, or a row of the task or the cell before it. */
static uint32_t draw_field(const Edit *edit)
{
    const GArray *landmarks = edit->editor->landmarks;
    EvoRng *rng = edit->rng;
    int64_t field = 0;
    switch (evo_rng_below(rng, 3)) {
    case 0:
        field = evo_rng_between(rng, -SMALL_NUMBER, SMALL_NUMBER);
        break;
    case 1:
        field = (int64_t)evo_rng_below(rng, edit->program->length + 1) - edit->cell;
        break;
    default:
        field = (int64_t)g_array_index(landmarks, uint32_t, evo_rng_below(rng, landmarks->len)) -
                edit->cell;
        field -= evo_rng_below(rng, 4) == 0;
    }
    return mars_field_wrap(field, edit->editor->rules->core_size);
}

static void draw_operand(const Edit *edit, gboolean is_a, gboolean mode, gboolean field)
{
    MarsInstruction *instruction = &edit->program->code[edit->cell];
    if (mode) {
        *(is_a ? &instruction->a_mode : &instruction->b_mode) =
            evo_rng_chance(edit->rng, 0.3) ? MARS_DIRECT
                                           : evo_rng_below(edit->rng, MARS_MODE_COUNT);
    }
    if (field) {
        *(is_a ? &instruction->a : &instruction->b) = draw_field(edit);
    }
}

static void change_opcode(const Edit *edit)
{
    const GArray *opcodes = edit->editor->opcodes;
    edit->program->code[edit->cell].opcode =
        g_array_index(opcodes, MarsOpcode, evo_rng_below(edit->rng, opcodes->len));
}

static void change_modifier(const Edit *edit)
{
    edit->program->code[edit->cell].modifier = evo_rng_below(edit->rng, MARS_MODIFIER_COUNT);
}

static void change_mode(const Edit *edit)
{
    draw_operand(edit, evo_rng_chance(edit->rng, 0.5), TRUE, FALSE);
}

static void change_field(const Edit *edit)
{
    draw_operand(edit, evo_rng_chance(edit->rng, 0.5), FALSE, TRUE);
}

static void change_operand(const Edit *edit)
{
    draw_operand(edit, evo_rng_chance(edit->rng, 0.5), TRUE, TRUE);
}

static void nudge_field(const Edit *edit)
{
    MarsInstruction *instruction = &edit->program->code[edit->cell];
    uint32_t *field = evo_rng_chance(edit->rng, 0.5) ? &instruction->a : &instruction->b;
    *field = mars_field_wrap((int64_t)*field + (evo_rng_chance(edit->rng, 0.5) ? 1 : -1),
                             edit->editor->rules->core_size);
}

static void replace(const Edit *edit)
{
    change_opcode(edit);
    change_modifier(edit);
    draw_operand(edit, TRUE, TRUE, TRUE);
    draw_operand(edit, FALSE, TRUE, TRUE);
}

/* Makes a direct operand reach the same cell through a pointer in some field of the program. It
 * then does what it did, but can come to step through a list. */
static void add_pointer(const Edit *edit)
{
    static const MarsMode modes[][2] = {{MARS_A_INDIRECT, MARS_A_INCREMENT},
                                        {MARS_B_INDIRECT, MARS_B_INCREMENT}};
    const uint32_t size = edit->editor->rules->core_size;
    MarsInstruction *user = &edit->program->code[edit->cell];
    const gboolean is_a = evo_rng_chance(edit->rng, 0.5);
    uint8_t *mode = is_a ? &user->a_mode : &user->b_mode;
    uint32_t *field = is_a ? &user->a : &user->b;
    const uint32_t holder = evo_rng_below(edit->rng, edit->program->length);
    const gboolean in_b = evo_rng_chance(edit->rng, 0.5);
    const int64_t distance = (int64_t)holder - edit->cell;
    if (*mode == MARS_DIRECT) {
        MarsInstruction *pointer = &edit->program->code[holder];
        *(in_b ? &pointer->b : &pointer->a) = mars_field_wrap(*field - distance, size);
        *field = mars_field_wrap(distance, size);
        *mode = modes[in_b][evo_rng_below(edit->rng, 2)];
    }
}

/* The cell from which an operand of the instruction at `cell` counts. That is the cell itself, but
 * a number that the instruction stores in another cell will be used as a pointer from there. */
static uint32_t base_of(const MarsInstruction *code, uint32_t cell, gboolean is_a, uint32_t size)
{
    const MarsInstruction *instruction = &code[cell];
    const gboolean is_stored = is_a && instruction->opcode == MARS_MOV &&
                               instruction->a_mode == MARS_IMMEDIATE &&
                               instruction->b_mode == MARS_DIRECT;
    return is_stored ? (cell + instruction->b) % size : cell;
}

/* A small immediate number is taken for a count, and any other operand for an address. */
static gboolean is_address(const Edit *edit, const MarsInstruction *instruction, gboolean is_a)
{
    const int32_t number =
        mars_field_signed(is_a ? instruction->a : instruction->b, edit->editor->rules->core_size);
    return (is_a ? instruction->a_mode : instruction->b_mode) != MARS_IMMEDIATE ||
           (uint32_t)ABS(number) > edit->program->length;
}

/* Makes the addresses in `instruction`, which stood at `cell`, name from `place` what they named
 * from there, when each cell i is found at `places[i]`. That holds for the cell after the last too.
 * Without `places`, no cell has moved. */
static void readdress(const Edit *edit, MarsInstruction *instruction, uint32_t cell, uint32_t place,
                      const uint32_t *places)
{
    const uint32_t size = edit->editor->rules->core_size;
    const uint32_t known = places != NULL ? edit->program->length + 1 : 0;
    for (guint operand = 0; operand < 2; operand++) {
        const gboolean is_a = operand == 0;
        uint32_t *field = is_a ? &instruction->a : &instruction->b;
        const uint32_t base = base_of(edit->program->code, cell, is_a, size);
        const uint32_t target = (base + *field) % size;
        if (is_address(edit, instruction, is_a)) {
            const uint32_t new_base = base == cell ? place : (base < known ? places[base] : base);
            *field = mars_field_wrap((int64_t)(target < known ? places[target] : target) - new_base,
                                     size);
        }
    }
}

/* Moves each cell i to `places[i]`, and changes the addresses so that they name the same cells. */
static void relocate(const Edit *edit, uint32_t *places, uint32_t new_length)
{
    MarsWarrior *program = edit->program;
    const uint32_t length = program->length;
    places[length] = new_length;
    MarsInstruction moved[MARS_MAX_LENGTH];
    for (uint32_t i = 0; i < length; i++) {
        moved[i] = program->code[i];
        readdress(edit, &moved[i], i, places[i], places);
    }
    /* Where two cells get one place, the later one stays. */
    for (uint32_t i = 0; i < length; i++) {
        program->code[places[i]] = moved[i];
    }
    program->start = program->start < length ? MIN(places[program->start], new_length - 1) : 0;
    program->length = new_length;
}

/* Makes every operand that names a cell name another one, such as one with a field to spare. */
static void move_variable(const Edit *edit)
{
    MarsWarrior *program = edit->program;
    uint32_t places[MARS_MAX_LENGTH + 1];
    for (uint32_t i = 0; i <= program->length; i++) {
        places[i] = i;
    }
    places[edit->cell] = evo_rng_below(edit->rng, program->length + 1);
    for (uint32_t i = 0; i < program->length; i++) {
        MarsInstruction changed = program->code[i];
        readdress(edit, &changed, i, i, places);
        program->code[i] = changed;
    }
}

/* Puts here an instruction that does what another one of the program does. */
static void imitate(const Edit *edit)
{
    const uint32_t model = evo_rng_below(edit->rng, edit->program->length);
    MarsInstruction copy = edit->program->code[model];
    readdress(edit, &copy, model, edit->cell, NULL);
    edit->program->code[edit->cell] = copy;
}

/* Gives an operand the mode and the cell of another one, which is mostly close by. */
static void borrow_operand(const Edit *edit)
{
    MarsWarrior *program = edit->program;
    const uint32_t lender =
        evo_rng_chance(edit->rng, NEARBY_EDIT_CHANCE)
            ? (uint32_t)(edit->cell + 2 * program->length + evo_rng_between(edit->rng, -2, 2)) %
                  program->length
            : evo_rng_below(edit->rng, program->length);
    const MarsInstruction model = program->code[lender];
    const gboolean from_a = evo_rng_chance(edit->rng, 0.5);
    const gboolean to_a = evo_rng_chance(edit->rng, 0.5);
    MarsInstruction *instruction = &program->code[edit->cell];
    *(to_a ? &instruction->a : &instruction->b) =
        mars_field_wrap((int64_t)(from_a ? model.a : model.b) + lender - edit->cell,
                        edit->editor->rules->core_size);
    if (evo_rng_chance(edit->rng, 0.5)) {
        *(to_a ? &instruction->a_mode : &instruction->b_mode) =
            from_a ? model.a_mode : model.b_mode;
    }
}

static void insert(const Edit *edit)
{
    const uint32_t length = edit->program->length;
    if (length == edit->editor->rules->max_length) {
        return;
    }
    Edit at = *edit;
    at.cell += evo_rng_below(edit->rng, 2);
    uint32_t places[MARS_MAX_LENGTH + 1];
    for (uint32_t i = 0; i < length; i++) {
        places[i] = i + (i >= at.cell);
    }
    relocate(edit, places, length + 1);
    replace(&at);
    if (evo_rng_chance(edit->rng, 0.5)) {
        imitate(&at);
    }
}

static void delete (const Edit *edit)
{
    const uint32_t length = edit->program->length;
    uint32_t places[MARS_MAX_LENGTH + 1];
    for (uint32_t i = 0; i < length; i++) {
        places[i] = i - (i > edit->cell);
    }
    if (length > 1) {
        relocate(edit, places, length - 1);
    }
}

/* Takes one instruction out and puts it in elsewhere. */
static void move(const Edit *edit)
{
    const uint32_t length = edit->program->length;
    const uint32_t to = evo_rng_below(edit->rng, length);
    uint32_t places[MARS_MAX_LENGTH + 1];
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t closed = i - (i > edit->cell);
        places[i] = i == edit->cell ? to : closed + (closed >= to);
    }
    relocate(edit, places, length);
}

static void move_start(const Edit *edit)
{
    edit->program->start = edit->cell;
}

static void make_legal(const Edit *edit)
{
    for (uint32_t i = 0; i < edit->program->length; i++) {
        evo_make_legal(edit->editor->rules, &edit->program->code[i], edit->rng);
    }
}

void evo_editor_mutate(const EvoEditor *editor, MarsWarrior *program, EvoRng *rng)
{
    /* An edit that is listed twice is drawn twice as often. */
    static void (*const edits[])(const Edit *) = {
        change_opcode,  change_modifier, change_mode,    change_mode,    change_field, change_field,
        change_operand, change_operand,  nudge_field,    replace,        replace,      add_pointer,
        insert,         insert,          delete,         delete,         move,         move_start,
        move_variable,  imitate,         borrow_operand, borrow_operand,
    };
    Edit edit = {editor, program, rng, evo_rng_below(rng, program->length)};
    do {
        edits[evo_rng_below(rng, G_N_ELEMENTS(edits))](&edit);
        const uint32_t cell = evo_rng_chance(rng, NEARBY_EDIT_CHANCE)
                                  ? edit.cell + program->length + evo_rng_between(rng, -1, 1)
                                  : evo_rng_next(rng);
        edit.cell = cell % program->length;
    } while (evo_rng_chance(rng, ANOTHER_EDIT_CHANCE));
    make_legal(&edit);
}

MarsWarrior *evo_editor_random_program(const EvoEditor *editor, EvoRng *rng)
{
    const MarsInstruction blank[FIRST_LENGTH] = {0};
    MarsWarrior *program = mars_warrior_new(blank, MIN(FIRST_LENGTH, editor->rules->max_length), 0);
    Edit edit = {editor, program, rng, 0};
    for (; edit.cell < program->length; edit.cell++) {
        replace(&edit);
    }
    make_legal(&edit);
    return program;
}
