#include "mars/gpu/parcel.h"

#include "mars/engine/program.h"

/* Short rounds share a task, which is larger than they are, up to so many cycles. */
enum { TASK_CYCLES = 4000 };

static uint32_t reserve(MarsParcel *parcel, uint32_t words)
{
    const uint32_t at = parcel->data->len;
    g_array_set_size(parcel->data, at + words);
    return at;
}

MarsParcel *mars_parcel_new(const MarsPacking *packing)
{
    MarsParcel *parcel = g_new(MarsParcel, 1);
    *parcel =
        (MarsParcel){packing, g_array_new(FALSE, TRUE, sizeof(uint32_t)),
                     g_array_new(FALSE, FALSE, sizeof(MarsTask)), g_hash_table_new(NULL, NULL)};
    reserve(parcel, 1); /* so that nothing lies at 0 */
    return parcel;
}

void mars_parcel_free(MarsParcel *parcel)
{
    g_array_unref(parcel->data);
    g_array_unref(parcel->tasks);
    g_hash_table_unref(parcel->programs);
    g_free(parcel);
}

gsize mars_parcel_size(const MarsParcel *parcel)
{
    return parcel->data->len + parcel->tasks->len * (sizeof(MarsTask) / sizeof(uint32_t));
}

/* Returns the number of forms. */
static uint32_t append_narrow(MarsParcel *parcel, const MarsProgram *program)
{
    const guint bits = parcel->packing->field_bits;
    const uint32_t forms_at = parcel->data->len;
    g_autofree uint32_t *cells = g_new(uint32_t, program->length);
    for (uint32_t i = 0; i < program->length; i++) {
        const uint32_t control = program->lane_code[i].control;
        uint32_t at = forms_at;
        while (at < parcel->data->len && *mars_parcel_at(parcel, at) != control) {
            at++;
        }
        g_array_append_vals(parcel->data, &control, at == parcel->data->len);
        cells[i] =
            program->code[i].a | program->code[i].b << bits | (at - forms_at + 1) << 2 * bits;
    }
    const uint32_t forms = parcel->data->len - forms_at;
    g_array_append_vals(parcel->data, cells, program->length);
    return forms;
}

static uint32_t place_program(MarsParcel *parcel, const MarsProgram *program)
{
    uint32_t at = GPOINTER_TO_UINT(g_hash_table_lookup(parcel->programs, program));
    if (at != 0) {
        return at;
    }
    at = reserve(parcel, MARS_PROGRAM_HEADER);
    uint32_t forms = 0;
    if (parcel->packing->forms > 0) {
        forms = append_narrow(parcel, program);
    } else {
        g_array_append_vals(parcel->data, program->lane_code, 2 * program->length);
    }
    uint32_t *header = mars_parcel_at(parcel, at);
    header[MARS_PROGRAM_LENGTH] = program->length;
    header[MARS_PROGRAM_START] = program->start;
    header[MARS_PROGRAM_FORMS] = forms;
    g_hash_table_insert(parcel->programs, (gpointer)program, GUINT_TO_POINTER(at));
    return at;
}

gboolean mars_parcel_add(MarsParcel *parcel, const MarsProgram *const programs[2],
                         gboolean wants_digest, MarsTask *task)
{
    const MarsPacking *packing = parcel->packing;
    *task = (MarsTask){.rounds = task->rounds, .max_cycles = task->max_cycles};
    uint32_t forms = 0;
    for (guint seat = 0; seat < 2; seat++) {
        task->programs_at[seat] = place_program(parcel, programs[seat]);
        forms += *mars_parcel_at(parcel, task->programs_at[seat] + MARS_PROGRAM_FORMS);
    }
    if (packing->forms > 0 && forms >= packing->forms) {
        return FALSE;
    }
    task->rounds_at = reserve(parcel, task->rounds);
    if (programs[0]->reads_pspace || programs[1]->reads_pspace) {
        task->pspace_at = reserve(parcel, (packing->is_alone ? 1 : 2) * packing->rules.pspace_size);
        task->shares_pspace =
            mars_pspace_owner((const MarsPin[]){programs[0]->pin, programs[1]->pin}, 1) == 0;
    }
    if (packing->is_alone || wants_digest) {
        task->report_at =
            reserve(parcel, packing->is_alone ? sizeof(MarsCensus) / sizeof(uint32_t) : 1);
    }
    const gboolean is_series = task->pspace_at != 0 || task->report_at != 0;
    const uint32_t step = is_series ? task->rounds : MAX(TASK_CYCLES / task->max_cycles, 1);
    for (uint32_t done = 0; done < task->rounds; done += step) {
        MarsTask part = *task;
        part.rounds_at += done;
        part.rounds = MIN(step, task->rounds - done);
        g_array_append_val(parcel->tasks, part);
    }
    return TRUE;
}

gboolean mars_parcel_is_played(const MarsParcel *parcel)
{
    for (guint i = 0; i < parcel->tasks->len; i++) {
        const MarsTask *task = &g_array_index(parcel->tasks, MarsTask, i);
        const uint32_t *rounds = mars_parcel_at(parcel, task->rounds_at);
        for (uint32_t k = 0; k < task->rounds; k++) {
            if ((rounds[k] & MARS_ROUND_ENDING) == 0 ||
                (rounds[k] >> MARS_ROUND_CYCLES) - 1 >= task->max_cycles) {
                return FALSE;
            }
        }
    }
    return TRUE;
}
