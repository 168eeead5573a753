#include "evolver/genetics/splice.h"

enum { ABSENT = -1 };

static gboolean reads_pointer(MarsMode mode, guint field)
{
    return field == 0 ? mode >= MARS_A_INDIRECT
                      : mode >= MARS_B_INDIRECT && mode <= MARS_B_INCREMENT;
}

/* An immediate number is a reference only when some operand goes through it. */
static gboolean serves_as_pointer(const MarsWarrior *warrior, uint32_t cell, guint field,
                                  uint32_t core_size)
{
    for (uint32_t i = 0; i < warrior->length; i++) {
        const MarsInstruction *user = &warrior->code[i];
        if ((reads_pointer(user->a_mode, field) && (i + user->a) % core_size == cell) ||
            (reads_pointer(user->b_mode, field) && (i + user->b) % core_size == cell)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean evo_field_target(const MarsWarrior *warrior, uint32_t cell, guint field,
                          uint32_t core_size, int32_t *target)
{
    const MarsInstruction *instruction = &warrior->code[cell];
    /* Gates and clear pointers sit a few cells outside the code. */
    const int32_t margin = (int32_t)MIN(warrior->length, core_size / 64);
    *target =
        (int32_t)cell + mars_field_signed(field == 0 ? instruction->a : instruction->b, core_size);
    if (*target < -margin || *target >= (int32_t)warrior->length + margin) {
        return FALSE;
    }
    return (field == 0 ? instruction->a_mode : instruction->b_mode) != MARS_IMMEDIATE ||
           serves_as_pointer(warrior, cell, field, core_size);
}

/* For each cell of one source, its new place or ABSENT. */
static int32_t *new_places(uint32_t length, gboolean guest, const EvoPick *picks, uint32_t count)
{
    int32_t *places = g_new(int32_t, length + 1);
    for (uint32_t i = 0; i <= length; i++) {
        places[i] = ABSENT;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (picks[i].guest == guest) {
            places[picks[i].index] = (int32_t)i;
        }
    }
    return places;
}

static int32_t place_in_host(const int32_t *places, uint32_t length, uint32_t count, int32_t target)
{
    if (target < 0) {
        return target;
    }
    for (int32_t i = target; i < (int32_t)length; i++) {
        if (places[i] != ABSENT) {
            return places[i];
        }
    }
    return (int32_t)count + MAX(target - (int32_t)length, 0);
}

void evo_splice(MarsWarrior *host, const MarsWarrior *guest, const EvoPick *picks, uint32_t count,
                uint32_t core_size)
{
    const MarsWarrior *other = guest != NULL ? guest : host;
    g_autofree int32_t *host_places = new_places(host->length, FALSE, picks, count);
    g_autofree int32_t *guest_places = new_places(other->length, TRUE, picks, count);
    MarsInstruction *code = g_new(MarsInstruction, count);
    for (uint32_t i = 0; i < count; i++) {
        const MarsWarrior *source = picks[i].guest ? other : host;
        code[i] = source->code[picks[i].index];
        for (guint field = 0; field < 2; field++) {
            int32_t target = 0;
            if (!evo_field_target(source, picks[i].index, field, core_size, &target)) {
                continue;
            }
            if (picks[i].guest && target >= 0 && target < (int32_t)source->length &&
                guest_places[target] != ABSENT) {
                target = guest_places[target];
            } else if (source == host) {
                target = place_in_host(host_places, host->length, count, target);
            } else {
                continue;
            }
            *(field == 0 ? &code[i].a : &code[i].b) =
                mars_field_wrap(target - (int32_t)i, core_size);
        }
    }
    const int32_t start = place_in_host(host_places, host->length, count,
                                        (int32_t)MIN(host->start, host->length - 1));
    g_free(host->code);
    host->code = code;
    host->length = count;
    host->start = MIN((uint32_t)start, count - 1);
}
