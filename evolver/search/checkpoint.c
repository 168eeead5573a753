/* A search as bytes: a version, a digest and the state. A change to any type in the state needs a
 * new version, and a way up from the old one. */
#include "evolver/base/error.h"
#include "evolver/search/state.h"

enum { VERSION_OF_STATE = 1 };

#define ENVELOPE_TYPE "(usay)"
#define FIGURES_TYPE "(tttdd)"
#define FINGERPRINT_TYPE "(ttt)"
#define YIELD_TYPE "(dddd)"
#define OPERATOR_TYPE "(s" YIELD_TYPE YIELD_TYPE ")"
#define OPERATOR_FORMAT "(s@" YIELD_TYPE "@" YIELD_TYPE ")"
#define STATE_TYPE                                                                                 \
    "(" FINGERPRINT_TYPE FIGURES_TYPE                                                              \
    "a" EVO_ISLAND_TYPE EVO_ELITES_TYPE EVO_WARRIORS_TYPE EVO_JUDGE_TYPE "a" OPERATOR_TYPE ")"
#define STATE_FORMAT "(*******)"

static uint64_t hash_of_all(const GPtrArray *warriors)
{
    uint64_t hash = warriors->len;
    for (guint i = 0; i < warriors->len; i++) {
        hash = hash * UINT64_C(0x100000001b3) + mars_warrior_hash(warriors->pdata[i]);
    }
    return hash;
}

EvoFingerprint evo_fingerprint_of(const EvoProblem *problem)
{
    return (EvoFingerprint){hash_of_all(problem->hill), hash_of_all(problem->holdout),
                            problem->seeds->len};
}

static GVariant *encode_operators(const EvoSearch *search)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE("a" OPERATOR_TYPE));
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        g_variant_builder_add(
            &builder, OPERATOR_FORMAT, evo_operator_name(i),
            evo_struct_encode(YIELD_TYPE, &search->yields[i], sizeof(EvoOperatorYield)),
            evo_struct_encode(YIELD_TYPE, &search->recent_yields[i], sizeof(EvoOperatorYield)));
    }
    return g_variant_builder_end(&builder);
}

static void decode_operators(EvoSearch *search, GVariant *operators)
{
    for (gsize i = 0; i < g_variant_n_children(operators); i++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) all = NULL;
        g_autoptr(GVariant) recent = NULL;
        g_variant_get_child(operators, i, OPERATOR_FORMAT, &name, &all, &recent);
        for (guint k = 0; k < EVO_OPERATOR_COUNT; k++) {
            if (g_str_equal(name, evo_operator_name(k))) {
                evo_bytes_decode(all, &search->yields[k], sizeof(EvoOperatorYield));
                evo_bytes_decode(recent, &search->recent_yields[k], sizeof(EvoOperatorYield));
            }
        }
    }
}

static GBytes *pack_state(const EvoSearch *search)
{
    GVariantBuilder islands;
    g_variant_builder_init(&islands, G_VARIANT_TYPE("a" EVO_ISLAND_TYPE));
    for (guint i = 0; i < search->islands->len; i++) {
        g_variant_builder_add_value(&islands, evo_island_encode(search->islands->pdata[i]));
    }
    const EvoFingerprint fingerprint = evo_fingerprint_of(search->problem);
    return evo_variant_pack(g_variant_new(
        STATE_FORMAT, evo_struct_encode(FINGERPRINT_TYPE, &fingerprint, sizeof fingerprint),
        evo_struct_encode(FIGURES_TYPE, &search->figures, sizeof search->figures),
        g_variant_builder_end(&islands), evo_elites_encode(search->elites),
        evo_warriors_encode(search->rivals), evo_judge_encode(search->judge),
        encode_operators(search)));
}

GBytes *evo_search_checkpoint(const EvoSearch *search)
{
    g_autoptr(GBytes) state = pack_state(search);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, state);
    return evo_variant_pack(
        g_variant_new("(us@ay)", VERSION_OF_STATE, digest,
                      g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, state, TRUE)));
}

static GVariant *unpack_state(GBytes *checkpoint, GError **error)
{
    g_autoptr(GVariant) envelope = evo_variant_unpack(ENVELOPE_TYPE, checkpoint);
    guint32 version = 0;
    g_autofree char *digest = NULL;
    g_autoptr(GVariant) content = NULL;
    g_variant_get(envelope, "(us@ay)", &version, &digest, &content);
    g_autoptr(GBytes) state = g_bytes_new(g_variant_get_data(content), g_variant_get_size(content));
    g_autofree char *found = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, state);
    if (!g_str_equal(digest, found)) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "the checkpoint is damaged; restore the run from a copy, or start a new one with "
                 "its champions/ as --seeds");
        return NULL;
    }
    if (version != VERSION_OF_STATE) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "the checkpoint has format %u and this redbreed reads %d; install a newer release",
                 version, VERSION_OF_STATE);
        return NULL;
    }
    return evo_variant_unpack(STATE_TYPE, state);
}

gboolean evo_search_restore(EvoSearch *search, GBytes *checkpoint, EvoFingerprint *fingerprint,
                            GError **error)
{
    g_autoptr(GVariant) state = unpack_state(checkpoint, error);
    if (state == NULL) {
        return FALSE;
    }
    g_autoptr(GVariant) print = NULL;
    g_autoptr(GVariant) figures = NULL;
    g_autoptr(GVariant) islands = NULL;
    g_autoptr(GVariant) elites = NULL;
    g_autoptr(GVariant) rivals = NULL;
    g_autoptr(GVariant) judge = NULL;
    g_autoptr(GVariant) operators = NULL;
    g_variant_get(state, STATE_FORMAT, &print, &figures, &islands, &elites, &rivals, &judge,
                  &operators);
    const MarsRules *rules = &search->problem->rules;
    evo_bytes_decode(print, fingerprint, sizeof *fingerprint);
    evo_bytes_decode(figures, &search->figures, sizeof search->figures);
    for (gsize i = 0; i < g_variant_n_children(islands); i++) {
        g_autoptr(GVariant) island = g_variant_get_child_value(islands, i);
        g_ptr_array_add(search->islands, evo_island_decode(island, rules));
    }
    search->elites = evo_elites_decode(elites, rules);
    search->rivals = evo_warriors_decode(rivals, rules);
    search->judge = evo_judge_decode(judge, rules);
    decode_operators(search, operators);
    return TRUE;
}
