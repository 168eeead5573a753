#include "mars/warrior.h"

#include <string.h>

MarsWarrior *mars_warrior_new(const MarsInstruction *code, uint32_t length, uint32_t start)
{
    MarsWarrior *warrior = g_atomic_rc_box_new0(MarsWarrior);
    warrior->name = g_strdup("Unknown");
    warrior->author = g_strdup("Anonymous");
    warrior->code = g_memdup2(code, length * sizeof *code);
    warrior->length = length;
    warrior->start = start;
    return warrior;
}

MarsWarrior *mars_warrior_copy(const MarsWarrior *warrior)
{
    MarsWarrior *copy = g_atomic_rc_box_dup(sizeof *warrior, (gpointer)warrior);
    copy->name = g_strdup(warrior->name);
    copy->author = g_strdup(warrior->author);
    copy->tag = g_strdup(warrior->tag);
    copy->source = g_strdup(warrior->source);
    copy->code = g_memdup2(warrior->code, warrior->length * sizeof *warrior->code);
    return copy;
}

MarsWarrior *mars_warrior_ref(const MarsWarrior *warrior)
{
    return g_atomic_rc_box_acquire((MarsWarrior *)warrior);
}

static void clear_warrior(gpointer data)
{
    MarsWarrior *warrior = data;
    g_free(warrior->name);
    g_free(warrior->author);
    g_free(warrior->tag);
    g_free(warrior->source);
    g_free(warrior->code);
}

void mars_warrior_unref(MarsWarrior *warrior)
{
    g_atomic_rc_box_release_full(warrior, clear_warrior);
}

GPtrArray *mars_warrior_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)mars_warrior_unref);
}

gboolean mars_warrior_same_code(const MarsWarrior *a, const MarsWarrior *b)
{
    return a->length == b->length && a->start == b->start && a->has_pin == b->has_pin &&
           (!a->has_pin || a->pin == b->pin) &&
           (a->length == 0 || memcmp(a->code, b->code, a->length * sizeof *a->code) == 0);
}

static uint64_t stir(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

uint64_t mars_warrior_hash(const MarsWarrior *warrior)
{
    uint64_t hash = stir((uint64_t)warrior->length << 32, warrior->start);
    if (warrior->has_pin) {
        hash = stir(hash, ~(uint64_t)warrior->pin);
    }
    for (uint32_t i = 0; i < warrior->length; i++) {
        const MarsInstruction *cell = &warrior->code[i];
        hash = stir(hash, (uint64_t)cell->opcode << 24 | (uint64_t)cell->modifier << 16 |
                              (uint64_t)cell->a_mode << 8 | cell->b_mode);
        hash = stir(hash, (uint64_t)cell->a << 32 | cell->b);
    }
    return hash;
}

gboolean mars_warrior_reads_pspace(const MarsWarrior *warrior)
{
    for (uint32_t i = 0; i < warrior->length; i++) {
        if (warrior->code[i].opcode == MARS_LDP) {
            return TRUE;
        }
    }
    return FALSE;
}
