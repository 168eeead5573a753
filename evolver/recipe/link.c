#include "evolver/recipe/link.h"

#include <string.h>

#include "evolver/analysis/instruction.h"
#include "evolver/base/error.h"
#include "evolver/blueprint/parser.h"

/* What the layout orders. A block's pieces lie side by side. */
typedef enum {
    BLOCK_QUICKSCAN,
    BLOCK_LAUNCH,
    BLOCK_BODY,
    BLOCK_BODY2, /* with any third body */
    BLOCK_DECOY,
    BLOCK_COUNT
} Block;

/* The indices of the layout's genes. */
enum { LAYOUT_ORDER, LAYOUT_FILL, LAYOUT_GAPS };

/* `fill` is the percentage of the spare length that goes between blocks; the gaps share it out. */
static const char layout_source[] = ";@order\n;@next\n;@next\n;@next\n;@next\n;@end\n"
                                    "fill equ 100*(MAXLENGTH>=50) ;@oneof 0 20 40 60 80 100\n"
                                    "gap1 equ 8 ;@range 0 .. 8\n"
                                    "gap2 equ 1 ;@range 0 .. 8\n"
                                    "gap3 equ 1 ;@range 0 .. 8\n"
                                    "gap4 equ 1 ;@range 0 .. 8\n";

const char *const evo_link_body_names[EVO_MOST_BODIES] = {"first", "second", "third"};

enum { NOWHERE = -1, MOST_JUMPS = 4 };

static void drop_code(EvoLinkPlan *plan)
{
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        g_clear_pointer(&plan->pieces[i].code, mars_warrior_unref);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EvoLinkPlan, drop_code)

EvoBlueprint *evo_layout_new(void)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(layout_source, strlen(layout_source));
    EvoBlueprint *layout = evo_blueprint_parse("the layout", bytes, NULL);
    layout->name = g_strdup("layout");
    layout->role = EVO_ROLE_LAYOUT;
    return layout;
}

gboolean evo_link_check(const EvoBlueprint *blueprint, GError **error)
{
    static const char *const givens[EVO_ROLE_COUNT][5] = {
        [EVO_ROLE_QUICKSCAN] = {"next", "room"},
        [EVO_ROLE_BOOT] = {"source", "size", "head", "hole"},
        [EVO_ROLE_DECOY] = {"next"},
        [EVO_ROLE_SWITCH] = {"first", "second", "third"},
    };
    const char *const *names = givens[blueprint->role];
    for (guint i = 0; i < blueprint->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(blueprint, i);
        if (gene->kind == EVO_GENE_GIVEN &&
            (!g_strv_contains(names, gene->name) ||
             evo_blueprint_find_equ(blueprint, gene->name, TRUE) != (int)i)) {
            g_autofree char *list = g_strjoinv(", ", (char **)names);
            return evo_blueprint_fail(blueprint, gene->line, error,
                                      "\"%s\" cannot be given here; a %s is given these, once "
                                      "each and outside any choice: %s",
                                      gene->name, evo_role_name(blueprint->role),
                                      *list != '\0' ? list : "none");
        }
    }
    return blueprint->role != EVO_ROLE_BOOT ||
           evo_blueprint_find_equ(blueprint, "away", FALSE) >= 0 ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "%s: a boot must say how far it moves the body; add an EQU named \"away\", "
                    "outside any choice",
                    blueprint->path);
}

void evo_link_give(EvoGenes *genes, const char *name, int64_t value)
{
    const int index = evo_blueprint_find_equ(genes->blueprint, name, TRUE);
    if (index >= 0) {
        genes->values[index] = value;
    }
}

/* Empty cells need no copying, so a boot learns of the body's longest run of them. */
void evo_link_describe_body(EvoGenes *boot, const MarsWarrior *body)
{
    g_assert(body != NULL);
    uint32_t head = body->length;
    uint32_t hole = 0;
    uint32_t run = 0;
    for (uint32_t i = 0; i < body->length; i++) {
        run = evo_is_empty(&body->code[i]) ? run + 1 : 0;
        if (run > hole) {
            hole = run;
            head = i + 1 - run;
        }
    }
    evo_link_give(boot, "size", body->length);
    evo_link_give(boot, "head", head);
    evo_link_give(boot, "hole", hole);
}

static const MarsRules *rules_of(const EvoLinkPlan *plan)
{
    return &plan->recipe.library->rules;
}

/* A first assembly, for the pieces' lengths and entries. */
static gboolean measure(EvoLinkPlan *plan, GError **error)
{
    static const Block blocks[EVO_PIECE_COUNT] = {
        BLOCK_BODY,   BLOCK_BODY2,     BLOCK_BODY2, BLOCK_LAUNCH, BLOCK_LAUNCH,
        BLOCK_LAUNCH, BLOCK_QUICKSCAN, BLOCK_DECOY, BLOCK_LAUNCH, BLOCK_LAUNCH};
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        EvoLinkPiece *piece = &plan->pieces[i];
        *piece = (EvoLinkPiece){.block = blocks[i], .next.piece = NOWHERE};
        if (i == EVO_PIECE_FORK || !evo_recipe_has(&plan->recipe, i)) {
            continue;
        }
        EvoGenes *genes = &plan->recipe.slots[i];
        if (evo_slot_role(i) == EVO_ROLE_BOOT) {
            evo_link_describe_body(genes, plan->pieces[evo_slot_body_of(i)].code);
        }
        piece->code = evo_part_assemble(plan->recipe.library->cache, genes, error);
        if (piece->code == NULL) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Makes a piece, if it is there, run just before `next`. Returns where to go for both. */
static EvoLinkTarget put_before(EvoLinkPlan *plan, int piece, EvoLinkTarget next)
{
    if (plan->pieces[piece].code == NULL) {
        return next;
    }
    plan->pieces[piece].next = next;
    return (EvoLinkTarget){piece, 0};
}

static EvoLinkTarget running_body(const EvoLinkPlan *plan, EvoSlot body)
{
    const EvoGenes *boot = &plan->recipe.slots[evo_slot_boot_of(body)];
    const int64_t away = boot->blueprint != NULL
                             ? boot->values[evo_blueprint_find_equ(boot->blueprint, "away", FALSE)]
                             : 0;
    return (EvoLinkTarget){(int)body, away != EVO_UNSET ? away : 0};
}

MarsInstruction evo_link_branch(MarsOpcode opcode, int64_t distance, const MarsRules *rules)
{
    return (MarsInstruction){.opcode = opcode,
                             .modifier = MARS_MOD_B,
                             .a_mode = MARS_DIRECT,
                             .b_mode = MARS_DIRECT,
                             .a = mars_field_wrap(distance, rules->core_size)};
}

/* Decides what runs after what, from the bodies backwards. */
static void route(EvoLinkPlan *plan)
{
    EvoLinkPiece *pieces = plan->pieces;
    EvoLinkTarget next = plan->bodies[0] = running_body(plan, EVO_SLOT_BODY);
    const EvoLinkTarget second = running_body(plan, EVO_SLOT_BODY2);
    if (pieces[EVO_SLOT_SWITCH].code != NULL) {
        for (EvoSlot body = EVO_SLOT_BODY; body <= EVO_SLOT_BODY3; body++) {
            plan->bodies[body] =
                put_before(plan, (int)evo_slot_boot_of(body), running_body(plan, body));
        }
        next = (EvoLinkTarget){EVO_SLOT_SWITCH, 0};
    } else {
        /* Both are copied before either runs: a body that splits would starve the other's boot. */
        if (pieces[EVO_SLOT_BODY2].code != NULL) {
            const MarsInstruction split = evo_link_branch(MARS_SPL, 0, rules_of(plan));
            pieces[EVO_PIECE_FORK].code = mars_warrior_new(&split, 1, 0);
            next = put_before(plan, EVO_PIECE_FORK, second);
        }
        next = put_before(plan, EVO_SLOT_BOOT, put_before(plan, EVO_SLOT_BOOT2, next));
    }
    EvoLinkPiece *decoy = &pieces[EVO_SLOT_DECOY];
    if (decoy->code != NULL &&
        evo_blueprint_is_given(plan->recipe.slots[EVO_SLOT_DECOY].blueprint, "next")) {
        decoy->block = BLOCK_LAUNCH;
        next = put_before(plan, EVO_SLOT_DECOY, next);
    }
    plan->start = put_before(plan, EVO_SLOT_QUICKSCAN, next);
}

/* Fills `row` with the pieces that are there, from the top of the warrior down, and counts them. */
static guint line_up(const EvoLinkPlan *plan, int *row)
{
    static const int within_block[EVO_PIECE_COUNT] = {
        EVO_SLOT_QUICKSCAN, EVO_SLOT_DECOY, EVO_SLOT_SWITCH, EVO_SLOT_BOOT,  EVO_SLOT_BOOT2,
        EVO_SLOT_BOOT3,     EVO_PIECE_FORK, EVO_SLOT_BODY,   EVO_SLOT_BODY2, EVO_SLOT_BODY3};
    guint order[BLOCK_COUNT];
    evo_order_decode(plan->recipe.slots[EVO_SLOT_LAYOUT].values[LAYOUT_ORDER], BLOCK_COUNT, order);
    guint count = 0;
    for (guint place = 0; place < BLOCK_COUNT; place++) {
        for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
            const EvoLinkPiece *piece = &plan->pieces[within_block[i]];
            if (piece->code != NULL && piece->block == order[place]) {
                row[count++] = within_block[i];
            }
        }
    }
    return count;
}

gboolean evo_link_runs_on(const MarsWarrior *code)
{
    return evo_opcode_runs_on(code->code[code->length - 1].opcode);
}

/* `below` is the piece that touches its end, or NOWHERE. */
static gboolean needs_jump(const EvoLinkPlan *plan, const EvoLinkPiece *piece, int below)
{
    if (piece->next.piece == NOWHERE || !evo_link_runs_on(piece->code)) {
        return FALSE;
    }
    return piece->next.piece != below || piece->next.away != 0 ||
           plan->pieces[below].code->start != 0;
}

static gboolean place(EvoLinkPlan *plan, GError **error)
{
    const int64_t *layout = plan->recipe.slots[EVO_SLOT_LAYOUT].values;
    /* '88 source cannot write an empty cell, and any other padding would only draw scanners. */
    const int64_t fill =
        !mars_rules_allow(rules_of(plan), &MARS_EMPTY_CELL) ? 0 : layout[LAYOUT_FILL];
    int row[EVO_PIECE_COUNT + 1];
    const guint count = line_up(plan, row);
    row[count] = NOWHERE;

    int64_t shares[EVO_PIECE_COUNT] = {0};
    int64_t all_shares = 0;
    uint32_t used = 0;
    for (guint i = 0, gap = 0; i < count; i++) {
        EvoLinkPiece *piece = &plan->pieces[row[i]];
        if (fill > 0 && i + 1 < count && plan->pieces[row[i + 1]].block != piece->block) {
            shares[i] = layout[LAYOUT_GAPS + gap++];
        }
        all_shares += shares[i];
        piece->jumps = needs_jump(plan, piece, shares[i] == 0 ? row[i + 1] : NOWHERE);
        used += piece->code->length + (piece->jumps ? 1 : 0);
    }
    if (used > rules_of(plan)->max_length) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "the components take %u instructions, and the rules allow %u; drop one, or "
                        "choose shorter ones",
                        used, rules_of(plan)->max_length);
    }
    const int64_t spare = (rules_of(plan)->max_length - used) * fill / 100;
    for (guint i = 0; i < count; i++) {
        EvoLinkPiece *piece = &plan->pieces[row[i]];
        piece->position = plan->length;
        plan->length += piece->code->length + (piece->jumps ? 1 : 0);
        plan->length += (uint32_t)(spare * shares[i] / MAX(all_shares, 1));
    }
    return TRUE;
}

/* From the warrior's first cell. */
static int64_t address(const EvoLinkPlan *plan, EvoLinkTarget target)
{
    const EvoLinkPiece *piece = &plan->pieces[target.piece];
    return piece->position + (int64_t)piece->code->start + target.away;
}

/* Assembles a piece again, now that it can be told where the others are. */
static gboolean resolve(EvoLinkPlan *plan, EvoSlot slot, GError **error)
{
    EvoLinkPiece *piece = &plan->pieces[slot];
    EvoGenes *genes = &plan->recipe.slots[slot];
    const int64_t top = piece->position;
    if (slot == EVO_SLOT_SWITCH) {
        for (EvoSlot body = EVO_SLOT_BODY;
             body <= EVO_SLOT_BODY3 && plan->pieces[body].code != NULL; body++) {
            evo_link_give(genes, evo_link_body_names[body],
                          address(plan, plan->bodies[body]) - top);
        }
    } else if (evo_slot_role(slot) == EVO_ROLE_BOOT) {
        evo_link_give(genes, "source", plan->pieces[evo_slot_body_of(slot)].position - top);
    } else if (piece->next.piece != NOWHERE) {
        evo_link_give(genes, "next", address(plan, piece->next) - top);
    } else {
        return TRUE;
    }
    g_autoptr(MarsWarrior) measured = piece->code;
    piece->code = evo_part_assemble(plan->recipe.library->cache, genes, error);
    return piece->code != NULL &&
           ((piece->code->length == measured->length && piece->code->start == measured->start) ||
            evo_fail(error, EVO_ERROR_INPUT,
                     "%s: its length or entry depends on a given address; use those only in "
                     "operands",
                     genes->blueprint->path));
}

static MarsWarrior *emit(const EvoLinkPlan *plan)
{
    g_autofree MarsInstruction *code = g_new(MarsInstruction, plan->length);
    for (uint32_t i = 0; i < plan->length; i++) {
        code[i] = MARS_EMPTY_CELL;
    }
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        const EvoLinkPiece *piece = &plan->pieces[i];
        if (piece->code == NULL) {
            continue;
        }
        const uint32_t end = piece->position + piece->code->length;
        memcpy(&code[piece->position], piece->code->code, piece->code->length * sizeof *code);
        if (i == EVO_PIECE_FORK) {
            code[piece->position] = evo_link_branch(
                MARS_SPL, address(plan, plan->bodies[0]) - piece->position, rules_of(plan));
        }
        if (piece->jumps) {
            code[end] = evo_link_branch(MARS_JMP, address(plan, piece->next) - end, rules_of(plan));
        }
    }
    const uint32_t start = mars_field_wrap(address(plan, plan->start), rules_of(plan)->core_size);
    return mars_warrior_new(code, plan->length, start);
}

/* Gives a quickscan that asks for `room` the most that lets everything fit. The jumps between the
 * pieces are known only once these are placed, so it tries a few lengths. */
static gboolean place_in_room(EvoLinkPlan *plan, GError **error)
{
    EvoLinkPiece *opening = &plan->pieces[EVO_SLOT_QUICKSCAN];
    EvoGenes *genes = &plan->recipe.slots[EVO_SLOT_QUICKSCAN];
    if (opening->code == NULL || !evo_blueprint_is_given(genes->blueprint, "room")) {
        return place(plan, error);
    }
    int64_t room = rules_of(plan)->max_length;
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        const MarsWarrior *code = plan->pieces[i].code;
        room -= code != NULL && i != EVO_SLOT_QUICKSCAN ? code->length : 0;
    }
    for (int64_t jumps = 0; jumps < MOST_JUMPS && room - jumps > 0; jumps++) {
        evo_link_give(genes, "room", room - jumps);
        MarsWarrior *code = evo_part_assemble(plan->recipe.library->cache, genes, NULL);
        if (code == NULL) {
            break;
        }
        mars_warrior_unref(opening->code);
        opening->code = code;
        if (place(plan, NULL)) {
            return TRUE;
        }
    }
    return evo_fail(error, EVO_ERROR_INPUT,
                    "the other components leave no room for \"%s\"; drop one, or choose shorter "
                    "ones",
                    genes->blueprint->name);
}

static gboolean arrange(EvoLinkPlan *plan, GError **error)
{
    if (!measure(plan, error)) {
        return FALSE;
    }
    route(plan);
    if (!place_in_room(plan, error)) {
        return FALSE;
    }
    for (EvoSlot slot = 0; slot < EVO_SLOT_LAYOUT; slot++) {
        if (plan->pieces[slot].code != NULL && !resolve(plan, slot, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

MarsWarrior *evo_link(const EvoRecipe *recipe, GError **error)
{
    if (recipe->library->tuning) {
        return evo_part_assemble(recipe->library->cache, &recipe->slots[EVO_SLOT_BODY], error);
    }
    g_auto(EvoLinkPlan) plan = {.recipe = *recipe};
    g_autoptr(MarsWarrior) warrior = arrange(&plan, error) ? emit(&plan) : NULL;
    /* The components are legal, but the SPL and the jumps that join them may be banned. */
    return warrior != NULL && mars_rules_check_bans(&recipe->library->rules, warrior, error)
               ? g_steal_pointer(&warrior)
               : NULL;
}

gboolean evo_link_plan(EvoLinkPlan *plan)
{
    const gboolean is_linked = arrange(plan, NULL);
    for (EvoLinkPiece *piece = plan->pieces; piece < plan->pieces + EVO_PIECE_COUNT; piece++) {
        piece->length = piece->code != NULL ? piece->code->length : 0;
        piece->start = piece->code != NULL ? piece->code->start : 0;
    }
    drop_code(plan);
    return is_linked;
}

MarsWarrior *evo_recipe_build(const EvoLibrary *library, const char *recipe, GError **error)
{
    EvoRecipe parsed;
    return evo_recipe_parse(&parsed, library, recipe, error) ? evo_link(&parsed, error) : NULL;
}
