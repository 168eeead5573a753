#include "evolver/analysis/likeness.h"

#include "evolver/analysis/tracer.h"

static const double NEAR = 0.85;
static const double KINDRED_BODIES = 0.7;

enum {
    FULL_MATCH = 2,
    OPENING_CYCLES_PER_CELL = 3, /* of the longest warrior allowed */
    MOST_OPENING_CYCLES = 600,
    WATCHED_OPENINGS = 3,
    SHORTEST_TELLING_BODY = 4, /* a shorter one is found by chance inside larger ones */
};

typedef enum { ROLE_IDLE = 1, ROLE_OPENING = 2, ROLE_BODY = 4, ROLE_ANY = 7 } Role;

typedef struct {
    const MarsInstruction *first;
    const MarsInstruction *second;
} Codes;

static guint match_exactly(guint i, guint j, gconstpointer data)
{
    const Codes *codes = data;
    return evo_same_cell(&codes->first[i], &codes->second[j]);
}

static guint match_form(guint i, guint j, gconstpointer data)
{
    const Codes *codes = data;
    const MarsInstruction *a = &codes->first[i];
    const MarsInstruction *b = &codes->second[j];
    if (a->opcode != b->opcode || a->opcode == MARS_DAT) {
        return 0;
    }
    return evo_same_form(a, b) ? FULL_MATCH : FULL_MATCH / 2;
}

static double count_lined_up(const MarsWarrior *a, const MarsWarrior *b)
{
    guint total = 0;
    g_free(evo_align(a->length, b->length, match_form, &(Codes){a->code, b->code}, &total));
    return (double)total / FULL_MATCH;
}

static guint count_working(const MarsWarrior *warrior)
{
    guint count = 0;
    for (uint32_t i = 0; i < warrior->length; i++) {
        count += warrior->code[i].opcode != MARS_DAT;
    }
    return count;
}

double evo_likeness(const MarsWarrior *a, const MarsWarrior *b)
{
    const guint working = count_working(a) + count_working(b);
    return working > 0 ? 2 * count_lined_up(a, b) / working : 1;
}

/* Whether so many instructions line up. No more can than the two have opcodes in common, and
 * counting those is far cheaper. */
static gboolean line_up(const MarsWarrior *a, const MarsWarrior *b, double least)
{
    guint unmatched[MARS_OPCODE_COUNT] = {0};
    guint shared = 0;
    for (uint32_t i = 0; i < a->length; i++) {
        unmatched[a->code[i].opcode] += a->code[i].opcode != MARS_DAT;
    }
    for (uint32_t i = 0; i < b->length; i++) {
        if (unmatched[b->code[i].opcode] > 0) {
            unmatched[b->code[i].opcode]--;
            shared++;
        }
    }
    return shared >= least && count_lined_up(a, b) >= least;
}

static gboolean are_alike(const MarsWarrior *a, const MarsWarrior *b, double likeness)
{
    return line_up(a, b, likeness * (count_working(a) + count_working(b)) / 2);
}

typedef struct {
    uint8_t *roles;
    uint32_t length;
    uint32_t opening_cycles;
} Casting;

static void observe(const EvoAccess *access, gpointer data)
{
    const Casting *casting = data;
    if (!access->wrecked && access->origin < casting->length) {
        const Role role = access->cycle > casting->opening_cycles ? ROLE_BODY : ROLE_OPENING;
        casting->roles[access->origin] = MAX(casting->roles[access->origin], role);
    }
}

/* Adds what the body does only when it meets an enemy. */
static void complete_body(const MarsWarrior *warrior, uint32_t core_size, uint8_t *roles)
{
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        for (uint32_t i = 0; i < warrior->length; i++) {
            const MarsInstruction *cell = &warrior->code[i];
            const MarsOpcode opcode = cell->opcode;
            const uint32_t leads[] = {
                opcode != MARS_JMP && opcode != MARS_DJN ? i + 1 : i,
                evo_opcode_skips(opcode) ? i + 2 : i,
                evo_opcode_jumps(opcode) && cell->a_mode == MARS_DIRECT ? (i + cell->a) % core_size
                                                                        : i,
            };
            for (guint k = 0; roles[i] == ROLE_BODY && opcode != MARS_DAT && k < 3; k++) {
                if (leads[k] < warrior->length && roles[leads[k]] == ROLE_IDLE) {
                    roles[leads[k]] = ROLE_BODY;
                    grew = TRUE;
                }
            }
        }
    }
}

static MarsWarrior *part_of(const MarsWarrior *warrior, const uint8_t *roles, guint wanted)
{
    MarsWarrior *part = mars_warrior_new(warrior->code, warrior->length, 0);
    part->length = 0;
    for (uint32_t i = 0; i < warrior->length; i++) {
        if (warrior->code[i].opcode != MARS_DAT && (roles[i] & wanted) != 0) {
            part->code[part->length++] = warrior->code[i];
        }
    }
    return part;
}

EvoShape *evo_shape_new(const MarsRules *rules, const MarsWarrior *warrior)
{
    g_autofree uint8_t *roles = g_new(uint8_t, warrior->length + 1);
    memset(roles, ROLE_IDLE, warrior->length);
    Casting casting = {roles, warrior->length,
                       MIN(OPENING_CYCLES_PER_CELL * rules->max_length, MOST_OPENING_CYCLES)};
    evo_tracer_run(rules, warrior, NULL, WATCHED_OPENINGS * casting.opening_cycles, observe,
                   &casting);
    complete_body(warrior, rules->core_size, roles);
    /* One that is spent so soon is all body. */
    const guint body = memchr(roles, ROLE_BODY, warrior->length) != NULL ? ROLE_BODY : ROLE_ANY;
    const EvoShape shape = {
        .warrior = mars_warrior_ref(warrior),
        .body = part_of(warrior, roles, body),
        .opening = part_of(warrior, roles, ROLE_ANY & ~body),
        .used = part_of(warrior, roles, body | ROLE_OPENING),
    };
    return g_memdup2(&shape, sizeof shape);
}

void evo_shape_free(EvoShape *shape)
{
    mars_warrior_unref(shape->warrior);
    mars_warrior_unref(shape->body);
    mars_warrior_unref(shape->opening);
    mars_warrior_unref(shape->used);
    g_free(shape);
}

GPtrArray *evo_shapes_new(const MarsRules *rules, const GPtrArray *warriors)
{
    GPtrArray *shapes = g_ptr_array_new_with_free_func((GDestroyNotify)evo_shape_free);
    for (guint i = 0; i < warriors->len; i++) {
        g_ptr_array_add(shapes, evo_shape_new(rules, warriors->pdata[i]));
    }
    return shapes;
}

/* In a very short warrior, one changed instruction is a large share of the code. */
static gboolean differ_in_one_instruction(const MarsWarrior *a, const MarsWarrior *b)
{
    uint32_t different = 0;
    for (uint32_t i = 0; a->length == b->length && i < a->length && different <= 1; i++) {
        different += !evo_same_cell(&a->code[i], &b->code[i]);
    }
    return a->length == b->length && a->length > 1 && different <= 1;
}

gboolean evo_are_near_copies(const EvoShape *a, const EvoShape *b)
{
    return differ_in_one_instruction(a->warrior, b->warrior) ||
           (are_alike(a->body, b->body, KINDRED_BODIES) &&
            (are_alike(a->used, b->used, NEAR) || are_alike(a->warrior, b->warrior, NEAR)));
}

gboolean evo_holds_body(const EvoShape *holder, const EvoShape *other)
{
    const MarsWarrior *body = other->body;
    /* Opcodes alone line up too easily with those of a longer body. */
    const double share = holder->body->length > 2 * body->length ? 1 : NEAR;
    return (body->length >= SHORTEST_TELLING_BODY
                ? line_up(holder->body, body, share * body->length)
                : are_alike(holder->body, body, NEAR)) ||
           evo_are_near_copies(holder, other);
}

const EvoShape *evo_find_held_body(const EvoShape *holder, const GPtrArray *others)
{
    const EvoShape *found = NULL;
    double best = -1;
    for (guint i = 0; i < others->len; i++) {
        const EvoShape *other = others->pdata[i];
        if (!evo_holds_body(holder, other)) {
            continue;
        }
        /* Among warriors of one design, the numbers tell. */
        g_autoptr(GArray) edits = evo_edits_between(other->warrior, holder->warrior);
        const double merit = evo_likeness(holder->warrior, other->warrior) + 1.0 / (1 + edits->len);
        if (merit > best) {
            best = merit;
            found = other;
        }
    }
    return found;
}

GArray *evo_edits_between(const MarsWarrior *before, const MarsWarrior *after)
{
    const Codes codes = {before->code, after->code};
    g_autofree int *partners =
        evo_align(before->length, after->length, match_exactly, &codes, NULL);
    return evo_alignment_edits(partners, before->length, after->length);
}
