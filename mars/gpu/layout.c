#include "mars/gpu/layout.h"

#include "mars/engine/lane-cell.h"

enum {
    WARP = 32,
    LEAST_FORM_BITS = 4,
    RESERVED_LOCAL_BYTES = 1024, /* some drivers keep a little for themselves */
    LEAST_LOCAL_GROUP = 8,       /* below this, global memory's many lanes are thought to win */
    /* OpenCL does not say how many work-groups a unit holds at once. These fill an H100's, and
     * smaller units take them in turns. */
    LOCAL_MEMORIES_PER_UNIT = 4,
    GLOBAL_LANES_PER_UNIT = 768,
    PROCESSOR_GROUP = 4,
    PROCESSOR_LANES_PER_UNIT = 8,
    MOST_LANES_PER_UNIT = 4096,
    /* The shares of the device's memory that are used, as divisors. */
    DUEL_MEMORY_SHARE = 4,
    ALONE_MEMORY_SHARE = 16,
    ARENA_WORDS = 1 << 25,
};

static const char *const names[] = {"local", "narrow", "wide"};
typedef enum { LOCAL, NARROW, WIDE, KINDS } Kind;

/* Returns FALSE if the rules do not fit. */
static gboolean arrange(const MarsGpu *gpu, Kind kind, MarsLayout *layout)
{
    MarsPacking *packing = &layout->packing;
    const MarsRules *rules = &packing->rules;
    packing->field_bits = g_bit_storage(rules->core_size - 1);
    const guint form_bits = MIN(32 - 2 * packing->field_bits, 16);
    packing->forms = kind == WIDE ? 0 : MIN(1U << form_bits, 2 * rules->max_length + 1);
    layout->name = names[kind];
    layout->is_local = kind == LOCAL;
    layout->has_local_queues = kind == LOCAL && MAX(rules->core_size, rules->max_processes) <= 256;
    layout->core_bytes = (gsize)(rules->core_size + packing->forms) * (kind == WIDE ? 8 : 4);
    layout->queue_bytes = (gsize)rules->max_processes * (packing->is_alone ? 1 : 2) *
                          (layout->has_local_queues ? 1 : 2);
    layout->mark_bytes = packing->is_alone ? rules->core_size : 1;
    layout->group = gpu->is_processor ? PROCESSOR_GROUP : 2 * WARP;
    layout->lanes = GLOBAL_LANES_PER_UNIT;
    if (kind == LOCAL) {
        const gsize bytes =
            layout->core_bytes + (layout->has_local_queues ? layout->queue_bytes : 0);
        const gsize room = gpu->local_memory - MIN(gpu->local_memory, RESERVED_LOCAL_BYTES);
        layout->group = MIN(MIN(layout->group, WARP), room / bytes);
        layout->lanes = MIN(LOCAL_MEMORIES_PER_UNIT * room / bytes, MOST_LANES_PER_UNIT);
    }
    layout->lanes = gpu->is_processor ? PROCESSOR_LANES_PER_UNIT : layout->lanes;
    return layout->group > 0 && (kind == WIDE || form_bits >= LEAST_FORM_BITS);
}

static gboolean parse(const char *wish, Kind *kind, guint64 *lanes, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(wish, ":", 2);
    for (*kind = LOCAL; *kind < KINDS && g_strcmp0(parts[0], names[*kind]) != 0;) {
        ++*kind;
    }
    if (*kind < KINDS &&
        (parts[1] == NULL ||
         g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_LANES_PER_UNIT, lanes, NULL))) {
        return TRUE;
    }
    return mars_fail(
        error, MARS_ERROR_DEVICE,
        "'%s' is no layout; set REDBREED_GPU_LAYOUT to local, narrow or wide, or such as "
        "wide:512",
        wish);
}

gboolean mars_layout_choose(const MarsGpu *gpu, const MarsRules *rules, gboolean is_alone,
                            const char *wish, MarsLayout *layout, GError **error)
{
    *layout = (MarsLayout){.packing = {.rules = *rules, .is_alone = is_alone},
                           .arena_words = MIN(ARENA_WORDS, gpu->largest_buffer / sizeof(uint32_t))};
    wish = wish != NULL ? wish : g_getenv("REDBREED_GPU_LAYOUT");
    Kind kind = WIDE;
    guint64 lanes_per_unit = 0;
    if (!is_alone && wish != NULL && *wish != '\0') {
        if (!parse(wish, &kind, &lanes_per_unit, error)) {
            return FALSE;
        }
    } else if (!is_alone && gpu->has_local_memory && rules->core_size <= MARS_GPU_MAX_CORE_SIZE &&
               arrange(gpu, LOCAL, layout) && layout->group >= LEAST_LOCAL_GROUP) {
        kind = LOCAL;
    }
    if (rules->core_size > MARS_GPU_MAX_CORE_SIZE || !arrange(gpu, kind, layout)) {
        return mars_fail(error, MARS_ERROR_DEVICE, "a core of %u cells does not fit its %s layout",
                         rules->core_size, names[kind]);
    }
    const uint64_t memory =
        MIN(gpu->memory / (is_alone ? ALONE_MEMORY_SHARE : DUEL_MEMORY_SHARE), gpu->largest_buffer);
    const uint64_t groups_per_unit =
        (lanes_per_unit > 0 ? lanes_per_unit : layout->lanes) / layout->group;
    const uint64_t groups = MIN(
        MAX(groups_per_unit, 1) * gpu->units,
        memory / (layout->core_bytes + layout->queue_bytes + layout->mark_bytes) / layout->group);
    layout->lanes = (guint)MAX(groups, 1) * layout->group;
    return TRUE;
}

char *mars_layout_options(const MarsLayout *layout)
{
    const MarsPacking *packing = &layout->packing;
    const MarsRules *rules = &packing->rules;
    const MarsInstruction empty = mars_rules_empty_cell(rules);
    const gboolean has_limits = mars_rules_have_limits(rules);
    return g_strdup_printf(
        "-cl-std=CL1.2 -w -DCORE_SIZE=%uU -DMAX_PROCESSES=%uU -DPSPACE_SIZE=%uU -DREAD_LIMIT=%uU "
        "-DWRITE_LIMIT=%uU -DKEEPS_IMMEDIATE=%d -DEMPTY_A=%uU -DEMPTY_B=%uU -DEMPTY_CONTROL=%uU "
        "-DIS_ALONE=%d -DFIELD_BITS=%u -DFORMS=%u -DIS_LOCAL=%d -DHAS_LOCAL_QUEUES=%d -DGROUP=%u",
        rules->core_size, rules->max_processes, rules->pspace_size,
        has_limits ? rules->read_limit : 0, has_limits ? rules->write_limit : 0,
        mars_rules_dialect(rules) == MARS_PMARS_092, empty.a, empty.b,
        mars_lane_cell_encode(&empty).control, packing->is_alone, packing->field_bits,
        packing->forms, layout->is_local, layout->has_local_queues, layout->group);
}
