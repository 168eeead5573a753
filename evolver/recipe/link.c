#include "evolver/recipe/link.h"

#include <string.h>

#include "evolver/base/error.h"
#include "evolver/blueprint/parser.h"
#include "evolver/blueprint/part.h"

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

typedef struct {
    EvoGenes *genes;
    MarsWarrior *code; /* NULL if the piece is absent */
    Block block;
    EvoLinkTarget next; /* where it goes on to */
    gboolean jumps;     /* whether a JMP is put after it, to go there */
    uint32_t position;
} Piece;

typedef struct {
    EvoRecipe recipe;
    const MarsRules *rules;
    Piece pieces[EVO_PIECE_COUNT];
    EvoLinkTarget start;
    EvoLinkTarget bodies[EVO_MOST_BODIES]; /* where a switch or the fork sends a process */
    uint32_t length;
} Linker;

static void clear_linker(Linker *linker)
{
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        g_clear_pointer(&linker->pieces[i].code, mars_warrior_unref);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Linker, clear_linker)

EvoBlueprint *evo_layout_new(void)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(layout_source, strlen(layout_source));
    EvoBlueprint *layout = evo_blueprint_parse("the layout", bytes, NULL);
    layout->name = g_strdup("layout");
    layout->role = EVO_ROLE_LAYOUT;
    return layout;
}

/* The index of a blueprint's EQU, or -1. */
static int find_equ(const EvoBlueprint *blueprint, const char *name, gboolean given)
{
    for (guint i = 0; i < blueprint->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(blueprint, i);
        if (g_str_equal(gene->name, name) && !evo_gene_is_group(gene) && gene->parent < 0 &&
            (gene->kind == EVO_GENE_GIVEN) == given) {
            return (int)i;
        }
    }
    return -1;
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
        if (gene->kind == EVO_GENE_GIVEN && (!g_strv_contains(names, gene->name) ||
                                             find_equ(blueprint, gene->name, TRUE) != (int)i)) {
            g_autofree char *list = g_strjoinv(", ", (char **)names);
            return evo_blueprint_fail(blueprint, gene->line, error,
                                      "\"%s\" cannot be given here; a %s is given these, once "
                                      "each and outside any choice: %s",
                                      gene->name, evo_role_name(blueprint->role),
                                      *list != '\0' ? list : "none");
        }
    }
    return blueprint->role != EVO_ROLE_BOOT || find_equ(blueprint, "away", FALSE) >= 0 ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "%s: a boot must say how far it moves the body; add an EQU named \"away\", "
                    "outside any choice",
                    blueprint->path);
}

void evo_link_give(EvoGenes *genes, const char *name, int64_t value)
{
    const int index = find_equ(genes->blueprint, name, TRUE);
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
        run = memcmp(&body->code[i], &MARS_EMPTY_CELL, sizeof body->code[i]) == 0 ? run + 1 : 0;
        if (run > hole) {
            hole = run;
            head = i + 1 - run;
        }
    }
    evo_link_give(boot, "size", body->length);
    evo_link_give(boot, "head", head);
    evo_link_give(boot, "hole", hole);
}

/* A first assembly, for the pieces' lengths and entries. */
static gboolean measure(Linker *linker, GError **error)
{
    static const Block blocks[EVO_PIECE_COUNT] = {
        BLOCK_BODY,   BLOCK_BODY2,     BLOCK_BODY2, BLOCK_LAUNCH, BLOCK_LAUNCH,
        BLOCK_LAUNCH, BLOCK_QUICKSCAN, BLOCK_DECOY, BLOCK_LAUNCH, BLOCK_LAUNCH};
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        Piece *piece = &linker->pieces[i];
        *piece = (Piece){.block = blocks[i], .next.piece = NOWHERE};
        if (i == EVO_PIECE_FORK || !evo_recipe_has(&linker->recipe, i)) {
            continue;
        }
        piece->genes = &linker->recipe.slots[i];
        if (evo_slot_role(i) == EVO_ROLE_BOOT) {
            evo_link_describe_body(piece->genes, linker->pieces[evo_slot_body_of(i)].code);
        }
        piece->code = evo_part_assemble(linker->recipe.library->cache, piece->genes, error);
        if (piece->code == NULL) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Makes a piece, if it is there, run just before `next`. Returns where to go for both. */
static EvoLinkTarget put_before(Linker *linker, int piece, EvoLinkTarget next)
{
    if (linker->pieces[piece].code == NULL) {
        return next;
    }
    linker->pieces[piece].next = next;
    return (EvoLinkTarget){piece, 0};
}

static EvoLinkTarget running_body(const Linker *linker, EvoSlot body)
{
    const EvoGenes *boot = linker->pieces[evo_slot_boot_of(body)].genes;
    const int64_t away = boot != NULL ? boot->values[find_equ(boot->blueprint, "away", FALSE)] : 0;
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
static void route(Linker *linker)
{
    Piece *pieces = linker->pieces;
    EvoLinkTarget next = linker->bodies[0] = running_body(linker, EVO_SLOT_BODY);
    const EvoLinkTarget second = running_body(linker, EVO_SLOT_BODY2);
    if (pieces[EVO_SLOT_SWITCH].code != NULL) {
        for (EvoSlot body = EVO_SLOT_BODY; body <= EVO_SLOT_BODY3; body++) {
            linker->bodies[body] =
                put_before(linker, (int)evo_slot_boot_of(body), running_body(linker, body));
        }
        next = (EvoLinkTarget){EVO_SLOT_SWITCH, 0};
    } else {
        /* Both are copied before either runs: a body that splits would starve the other's boot. */
        if (pieces[EVO_SLOT_BODY2].code != NULL) {
            const MarsInstruction split = evo_link_branch(MARS_SPL, 0, linker->rules);
            pieces[EVO_PIECE_FORK].code = mars_warrior_new(&split, 1, 0);
            next = put_before(linker, EVO_PIECE_FORK, second);
        }
        next = put_before(linker, EVO_SLOT_BOOT, put_before(linker, EVO_SLOT_BOOT2, next));
    }
    Piece *decoy = &pieces[EVO_SLOT_DECOY];
    if (decoy->code != NULL && find_equ(decoy->genes->blueprint, "next", TRUE) >= 0) {
        decoy->block = BLOCK_LAUNCH;
        next = put_before(linker, EVO_SLOT_DECOY, next);
    }
    linker->start = put_before(linker, EVO_SLOT_QUICKSCAN, next);
}

/* Fills `row` with the pieces that are there, from the top of the warrior down, and counts them. */
static guint line_up(const Linker *linker, int *row)
{
    static const int within_block[EVO_PIECE_COUNT] = {
        EVO_SLOT_QUICKSCAN, EVO_SLOT_DECOY, EVO_SLOT_SWITCH, EVO_SLOT_BOOT,  EVO_SLOT_BOOT2,
        EVO_SLOT_BOOT3,     EVO_PIECE_FORK, EVO_SLOT_BODY,   EVO_SLOT_BODY2, EVO_SLOT_BODY3};
    guint order[BLOCK_COUNT];
    evo_order_decode(linker->recipe.slots[EVO_SLOT_LAYOUT].values[LAYOUT_ORDER], BLOCK_COUNT,
                     order);
    guint count = 0;
    for (guint place = 0; place < BLOCK_COUNT; place++) {
        for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
            const Piece *piece = &linker->pieces[within_block[i]];
            if (piece->code != NULL && piece->block == order[place]) {
                row[count++] = within_block[i];
            }
        }
    }
    return count;
}

gboolean evo_link_runs_on(const MarsWarrior *code)
{
    const MarsOpcode last = code->code[code->length - 1].opcode;
    return last != MARS_JMP && last != MARS_DAT;
}

/* `below` is the piece that touches its end, or NOWHERE. */
static gboolean needs_jump(const Linker *linker, const Piece *piece, int below)
{
    if (piece->next.piece == NOWHERE || !evo_link_runs_on(piece->code)) {
        return FALSE;
    }
    return piece->next.piece != below || piece->next.away != 0 ||
           linker->pieces[below].code->start != 0;
}

static gboolean place(Linker *linker, GError **error)
{
    const int64_t *layout = linker->recipe.slots[EVO_SLOT_LAYOUT].values;
    /* '88 source cannot write an empty cell, and any other padding would only draw scanners. */
    const int64_t fill =
        !mars_rules_allow(linker->rules, &MARS_EMPTY_CELL) ? 0 : layout[LAYOUT_FILL];
    int row[EVO_PIECE_COUNT + 1];
    const guint count = line_up(linker, row);
    row[count] = NOWHERE;

    int64_t shares[EVO_PIECE_COUNT] = {0};
    int64_t all_shares = 0;
    uint32_t used = 0;
    for (guint i = 0, gap = 0; i < count; i++) {
        Piece *piece = &linker->pieces[row[i]];
        if (fill > 0 && i + 1 < count && linker->pieces[row[i + 1]].block != piece->block) {
            shares[i] = layout[LAYOUT_GAPS + gap++];
        }
        all_shares += shares[i];
        piece->jumps = needs_jump(linker, piece, shares[i] == 0 ? row[i + 1] : NOWHERE);
        used += piece->code->length + (piece->jumps ? 1 : 0);
    }
    if (used > linker->rules->max_length) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "the components take %u instructions, and the rules allow %u; drop one, or "
                        "choose shorter ones",
                        used, linker->rules->max_length);
    }
    const int64_t spare = (linker->rules->max_length - used) * fill / 100;
    for (guint i = 0; i < count; i++) {
        Piece *piece = &linker->pieces[row[i]];
        piece->position = linker->length;
        linker->length += piece->code->length + (piece->jumps ? 1 : 0);
        linker->length += (uint32_t)(spare * shares[i] / MAX(all_shares, 1));
    }
    return TRUE;
}

/* From the warrior's first cell. */
static int64_t address(const Linker *linker, EvoLinkTarget target)
{
    const Piece *piece = &linker->pieces[target.piece];
    return piece->position + (int64_t)piece->code->start + target.away;
}

/* Assembles a piece again, now that it can be told where the others are. */
static gboolean resolve(Linker *linker, EvoSlot slot, GError **error)
{
    Piece *piece = &linker->pieces[slot];
    const int64_t top = piece->position;
    if (slot == EVO_SLOT_SWITCH) {
        for (EvoSlot body = EVO_SLOT_BODY;
             body <= EVO_SLOT_BODY3 && linker->pieces[body].code != NULL; body++) {
            evo_link_give(piece->genes, evo_link_body_names[body],
                          address(linker, linker->bodies[body]) - top);
        }
    } else if (evo_slot_role(slot) == EVO_ROLE_BOOT) {
        evo_link_give(piece->genes, "source",
                      linker->pieces[evo_slot_body_of(slot)].position - top);
    } else if (piece->next.piece != NOWHERE) {
        evo_link_give(piece->genes, "next", address(linker, piece->next) - top);
    } else {
        return TRUE;
    }
    g_autoptr(MarsWarrior) measured = piece->code;
    piece->code = evo_part_assemble(linker->recipe.library->cache, piece->genes, error);
    return piece->code != NULL &&
           ((piece->code->length == measured->length && piece->code->start == measured->start) ||
            evo_fail(error, EVO_ERROR_INPUT,
                     "%s: its length or entry depends on a given address; use those only in "
                     "operands",
                     piece->genes->blueprint->path));
}

static MarsWarrior *emit(const Linker *linker)
{
    g_autofree MarsInstruction *code = g_new(MarsInstruction, linker->length);
    for (uint32_t i = 0; i < linker->length; i++) {
        code[i] = MARS_EMPTY_CELL;
    }
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        const Piece *piece = &linker->pieces[i];
        if (piece->code == NULL) {
            continue;
        }
        const uint32_t end = piece->position + piece->code->length;
        memcpy(&code[piece->position], piece->code->code, piece->code->length * sizeof *code);
        if (i == EVO_PIECE_FORK) {
            code[piece->position] = evo_link_branch(
                MARS_SPL, address(linker, linker->bodies[0]) - piece->position, linker->rules);
        }
        if (piece->jumps) {
            code[end] =
                evo_link_branch(MARS_JMP, address(linker, piece->next) - end, linker->rules);
        }
    }
    const uint32_t start =
        mars_field_wrap(address(linker, linker->start), linker->rules->core_size);
    return mars_warrior_new(code, linker->length, start);
}

/* Gives a quickscan that asks for `room` the most that lets everything fit. The jumps between the
 * pieces are known only once these are placed, so it tries a few lengths. */
static gboolean place_in_room(Linker *linker, GError **error)
{
    Piece *opening = &linker->pieces[EVO_SLOT_QUICKSCAN];
    if (opening->code == NULL || find_equ(opening->genes->blueprint, "room", TRUE) < 0) {
        return place(linker, error);
    }
    int64_t room = linker->rules->max_length;
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        const MarsWarrior *code = linker->pieces[i].code;
        room -= code != NULL && i != EVO_SLOT_QUICKSCAN ? code->length : 0;
    }
    for (int64_t jumps = 0; jumps < MOST_JUMPS && room - jumps > 0; jumps++) {
        evo_link_give(opening->genes, "room", room - jumps);
        MarsWarrior *code = evo_part_assemble(linker->recipe.library->cache, opening->genes, NULL);
        if (code == NULL) {
            break;
        }
        mars_warrior_unref(opening->code);
        opening->code = code;
        if (place(linker, NULL)) {
            return TRUE;
        }
    }
    return evo_fail(error, EVO_ERROR_INPUT,
                    "the other components leave no room for \"%s\"; drop one, or choose shorter "
                    "ones",
                    opening->genes->blueprint->name);
}

static gboolean arrange(Linker *linker, GError **error)
{
    if (!measure(linker, error)) {
        return FALSE;
    }
    route(linker);
    if (!place_in_room(linker, error)) {
        return FALSE;
    }
    for (EvoSlot slot = 0; slot < EVO_SLOT_LAYOUT; slot++) {
        if (linker->pieces[slot].code != NULL && !resolve(linker, slot, error)) {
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
    g_auto(Linker) linker = {.recipe = *recipe, .rules = &recipe->library->rules};
    g_autoptr(MarsWarrior) warrior = arrange(&linker, error) ? emit(&linker) : NULL;
    /* The components are legal, but the SPL and the jumps that join them may be banned. */
    return warrior != NULL && mars_rules_check_bans(linker.rules, warrior, error)
               ? g_steal_pointer(&warrior)
               : NULL;
}

gboolean evo_link_plan(EvoLinkPlan *plan)
{
    g_auto(Linker) linker = {.recipe = plan->recipe, .rules = &plan->recipe.library->rules};
    if (!arrange(&linker, NULL)) {
        return FALSE;
    }
    *plan = (EvoLinkPlan){.recipe = linker.recipe,
                          .start = linker.start,
                          .bodies = {linker.bodies[0], linker.bodies[1], linker.bodies[2]}};
    for (guint i = 0; i < EVO_PIECE_COUNT; i++) {
        const Piece *piece = &linker.pieces[i];
        if (piece->code != NULL) {
            plan->pieces[i] = (EvoLinkPiece){piece->position, piece->code->length,
                                             piece->code->start, piece->next, piece->jumps};
        }
    }
    return TRUE;
}

MarsWarrior *evo_recipe_build(const EvoLibrary *library, const char *recipe, GError **error)
{
    EvoRecipe parsed;
    return evo_recipe_parse(&parsed, library, recipe, error) ? evo_link(&parsed, error) : NULL;
}
