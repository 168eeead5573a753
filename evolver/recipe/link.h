/* Joins a recipe's components into one warrior. They run in this order:
 *
 *     quickscan -> decoy (if it runs) -> boot -> boot2 -> body and body2 together
 *                                     -> switch -> boot -> body, or the same for
 *                                                  body2 or body3
 *
 * Each is assembled alone, so labels are private, and learns where the others are through its
 * ;@given EQUs. */
#pragma once

#include "evolver/recipe/recipe.h"

/* The blueprint whose genes say in which order the components lie, and how far apart. */
EvoBlueprint *evo_layout_new(void);

/* Fails unless the blueprint has the EQUs that its role needs, and only ;@given ones of that role.
 */
gboolean evo_link_check(const EvoBlueprint *blueprint, GError **error);

MarsWarrior *evo_link(const EvoRecipe *recipe, GError **error);

/* The pieces are the slots' components, and then the SPL that starts the first of two bodies. */
enum { EVO_PIECE_FORK = EVO_SLOT_LAYOUT, EVO_PIECE_COUNT };

/* Where a process goes: to a piece's entry, or to that of its copy `away` cells further on. */
typedef struct {
    int piece;
    int64_t away;
} EvoLinkTarget;

typedef struct {
    MarsWarrior *code; /* only while link.c works on the plan */
    guint block;       /* the pieces of one block lie side by side */
    uint32_t position;
    uint32_t length;    /* 0 if the piece is absent */
    uint32_t start;     /* from its position */
    EvoLinkTarget next; /* where it goes on to */
    gboolean jumps;     /* whether a JMP is put after it, to go there */
} EvoLinkPiece;

/* Where evo_link puts everything. */
typedef struct {
    EvoRecipe recipe; /* with the values of its ;@given EQUs */
    EvoLinkPiece pieces[EVO_PIECE_COUNT];
    EvoLinkTarget start;
    EvoLinkTarget bodies[EVO_MOST_BODIES]; /* where a switch or the fork sends a process */
    uint32_t length;
} EvoLinkPlan;

/* The EQUs in which a switch is given each body's address. */
extern const char *const evo_link_body_names[EVO_MOST_BODIES];

/* Completes a plan that has its recipe. FALSE if that does not build. */
gboolean evo_link_plan(EvoLinkPlan *plan);

/* Sets a component's ;@given EQU, if it has that one. */
void evo_link_give(EvoGenes *genes, const char *name, int64_t value);

/* Gives a boot the size and the shape of its body. */
void evo_link_describe_body(EvoGenes *boot, const MarsWarrior *body);

/* Whether a process can run off a component's end. */
gboolean evo_link_runs_on(const MarsWarrior *code);

/* A JMP or an SPL. */
MarsInstruction evo_link_branch(MarsOpcode opcode, int64_t distance, const MarsRules *rules);
