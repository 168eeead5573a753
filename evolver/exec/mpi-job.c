#include "evolver/exec/mpi-job.h"

#include "evolver/base/codec.h"
#include "evolver/evaluation/objectives.h"

/* A job has thousands of bouts, so they travel as arrays of structs that match these types. */
typedef struct {
    uint64_t seed;
    uint32_t fighter; /* its place in the message's list */
    uint32_t opponent;
    uint32_t first_round;
    uint32_t rounds;
    uint32_t follows;
} SentBout;
#define SENT_BOUT_TYPE "(tuuuuu)"

typedef struct {
    EvoTally tally;
    uint64_t turns;
} SentResult;
#define SENT_RESULT_TYPE "(tttttt)"

GVariant *evo_objective_encode(const EvoObjective *objective)
{
    g_autoptr(GPtrArray) opponents = g_ptr_array_new();
    for (guint i = 0; i < objective->size; i++) {
        g_ptr_array_add(opponents, objective->opponents[i]->warrior);
    }
    return g_variant_new(
        "(uuums*)", objective->kind, objective->rules.max_cycles, objective->match_rounds,
        objective->task != NULL ? objective->task->text : NULL, evo_warriors_encode(opponents));
}

EvoObjective *evo_objective_decode(GVariant *variant, MarsRules rules)
{
    guint32 kind = 0;
    guint32 match_rounds = 0;
    g_autofree char *task_text = NULL;
    g_autoptr(GVariant) sent = NULL;
    g_variant_get(variant, "(uuums*)", &kind, &rules.max_cycles, &match_rounds, &task_text, &sent);
    if (task_text != NULL) {
        g_autoptr(EvoTask) task = evo_task_parse(task_text, "task", &rules, NULL);
        return evo_objective_of_task(task);
    }
    g_autoptr(GPtrArray) opponents = evo_warriors_decode(sent, &rules);
    return evo_objective_of_kind(kind, &rules, opponents, NULL, match_rounds);
}

/* A bout's number and P-space, for those that have one. */
static GVariant *encode_pspaces(const EvoBout *bouts, guint count)
{
    GVariantBuilder pspaces;
    g_variant_builder_init(&pspaces, G_VARIANT_TYPE("a(umay)"));
    for (guint i = 0; i < count; i++) {
        if (bouts[i].pspace != NULL) {
            g_variant_builder_add(&pspaces, "(u@may)", i, evo_maybe_bytes_encode(bouts[i].pspace));
        }
    }
    return g_variant_builder_end(&pspaces);
}

static void decode_pspaces(GVariant *pspaces, EvoBout *bouts, guint count)
{
    for (gsize i = 0; i < g_variant_n_children(pspaces); i++) {
        guint32 number = 0;
        g_autoptr(GVariant) pspace = NULL;
        g_variant_get_child(pspaces, i, "(u@may)", &number, &pspace);
        g_assert(number < count);
        bouts[number].pspace = evo_maybe_bytes_decode(pspace);
    }
}

GVariant *evo_bouts_encode(const EvoBout *bouts, guint count)
{
    g_autoptr(GPtrArray) warriors = g_ptr_array_new();
    g_autofree SentBout *sent = g_new0(SentBout, count);
    for (guint i = 0; i < count; i++) {
        const EvoBout *bout = &bouts[i];
        if (i == 0 || bout->fighter != bouts[i - 1].fighter) {
            g_ptr_array_add(warriors, bout->fighter->warrior);
        }
        sent[i] = (SentBout){bout->seed,        warriors->len - 1, bout->opponent,
                             bout->first_round, bout->rounds,      bout->follows};
    }
    return g_variant_new(
        "(***)", evo_warriors_encode(warriors),
        g_variant_new_fixed_array(G_VARIANT_TYPE(SENT_BOUT_TYPE), sent, count, sizeof *sent),
        encode_pspaces(bouts, count));
}

GPtrArray *evo_bouts_decode(GVariant *variant, EvoBatch *batch)
{
    const MarsRules *rules = &batch->objective->rules;
    g_autoptr(GVariant) sent_warriors = NULL;
    g_autoptr(GVariant) sent_bouts = NULL;
    g_autoptr(GVariant) pspaces = NULL;
    g_variant_get(variant, "(***)", &sent_warriors, &sent_bouts, &pspaces);
    g_autoptr(GPtrArray) warriors = evo_warriors_decode(sent_warriors, rules);
    GPtrArray *fighters = evo_fighter_array_new();
    for (guint i = 0; i < warriors->len; i++) {
        g_ptr_array_add(fighters, evo_fighter_new(rules, warriors->pdata[i]));
    }
    gsize count = 0;
    const SentBout *sent = g_variant_get_fixed_array(sent_bouts, &count, sizeof *sent);
    EvoBout *bouts = evo_batch_add(batch, count);
    for (gsize i = 0; i < count; i++) {
        g_assert(sent[i].fighter < fighters->len && sent[i].opponent < batch->objective->size);
        bouts[i] = (EvoBout){.fighter = fighters->pdata[sent[i].fighter],
                             .seed = sent[i].seed,
                             .opponent = sent[i].opponent,
                             .first_round = sent[i].first_round,
                             .rounds = sent[i].rounds,
                             .follows = sent[i].follows != 0};
    }
    decode_pspaces(pspaces, bouts, count);
    return fighters;
}

GVariant *evo_results_encode(const EvoBout *bouts, guint count)
{
    g_autofree SentResult *sent = g_new(SentResult, count);
    for (guint i = 0; i < count; i++) {
        sent[i] = (SentResult){bouts[i].tally, bouts[i].turns};
    }
    GByteArray *behaviours = g_byte_array_new();
    for (guint i = 0; i < count && bouts[i].behaviour != NULL; i++) {
        g_byte_array_append(behaviours, (const guint8 *)bouts[i].behaviour, sizeof(EvoBehaviour));
    }
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(behaviours);
    return g_variant_new(
        "(***)", g_variant_new_from_bytes(G_VARIANT_TYPE("au"), bytes, TRUE),
        g_variant_new_fixed_array(G_VARIANT_TYPE(SENT_RESULT_TYPE), sent, count, sizeof *sent),
        encode_pspaces(bouts, count));
}

void evo_results_decode(GVariant *variant, EvoBout *bouts, guint count)
{
    g_autoptr(GVariant) results = NULL;
    g_autoptr(GVariant) pspaces = NULL;
    g_autoptr(GVariant) behaviours = NULL;
    g_variant_get(variant, "(***)", &behaviours, &results, &pspaces);
    const EvoBehaviour *seen = g_variant_get_data(behaviours);
    for (gsize i = 0; i < MIN(g_variant_get_size(behaviours) / sizeof *seen, count); i++) {
        *bouts[i].behaviour = seen[i];
    }
    gsize received = 0;
    const SentResult *sent = g_variant_get_fixed_array(results, &received, sizeof *sent);
    g_assert(received == count);
    for (guint i = 0; i < count; i++) {
        bouts[i].tally = sent[i].tally;
        bouts[i].turns = sent[i].turns;
        g_clear_pointer(&bouts[i].pspace, g_bytes_unref);
    }
    decode_pspaces(pspaces, bouts, count);
}
