#include "evolver/ranking/pair-table.h"

#include "evolver/base/codec.h"
#include "evolver/base/rng.h"
#include "evolver/evaluation/bout-list.h"
#include "evolver/evaluation/objectives.h"

enum { MOST_BOUTS = 65536, MOST_BOUT_ROUNDS = 512 };

/* Results are saved after at most this much work a thread, so Ctrl-C loses only some seconds. */
static const double TURNS_PER_SAVE = 2e9;
static const double WIDE_TURNS_PER_SAVE = 1e11; /* more, for a GPU */

/* A cached result that has more rounds than its pair has been asked for so far. */
typedef struct {
    guint warrior;
    guint opponent;
    EvoPairResult result;
} Reserve;

/* A pair whose bouts wait to be played. */
typedef struct {
    guint warrior;
    guint opponent;
    guint bouts[2]; /* how many are for each side as the fighter */
} Request;

/* One call of evo_pair_table_fill. */
typedef struct {
    EvoPairTable *table;
    EvoPairGoal goal;
    gconstpointer data;
    EvoBatch batch;
    GArray *requests;   /* Request, in the order of their bouts */
    double batch_turns; /* at most */
} Filling;

static gboolean is_melee(const EvoPairTable *table)
{
    return table->field->rules.warriors > 2;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text != '\0'; text++) {
        hash = evo_seed_derive(hash, (guchar)*text);
    }
    return hash;
}

/* The version counts, since another may play other positions. */
static uint64_t hash_setting(const EvoPairTable *table)
{
    const EvoObjective *field = table->field;
    MarsRules rules = field->rules;
    *rules.name = '\0';
    g_autoptr(GVariant) encoded = g_variant_ref_sink(evo_rules_encode(&rules));
    g_autofree char *text = g_variant_print(encoded, FALSE);
    uint64_t hash = hash_text(hash_text(table->source.seed, text), PACKAGE_VERSION);
    if (mars_rules_are_for_tournament(&rules)) {
        g_autoptr(GVariant) tournament = g_variant_ref_sink(evo_tournament_encode(&rules));
        g_autofree char *more = g_variant_print(tournament, FALSE);
        hash = hash_text(hash, more);
    }
    if (field->reads_pspace) {
        hash = evo_seed_derive(hash, field->match_rounds);
    }
    /* A melee's other seats are filled from the field. */
    for (guint i = 0; i < field->size && is_melee(table); i++) {
        hash = evo_seed_derive(hash, table->hashes[i]);
    }
    return hash;
}

EvoPairTable *evo_pair_table_new(const MarsRules *rules, const GPtrArray *field,
                                 const EvoPairSource *source)
{
    g_assert(field->len <= EVO_MAX_FIELD);
    EvoPairTable *table = g_new(EvoPairTable, 1);
    *table = (EvoPairTable){
        .field = evo_objective_new(rules, field, NULL, source->match_rounds),
        .source = *source,
        .hashes = g_new0(uint64_t, field->len),
        .originals = g_hash_table_new(g_int64_hash, g_int64_equal),
        .original = g_new0(guint, field->len),
        .rows = g_new0(EvoPairResult *, field->len),
    };
    for (guint i = 0; i < field->len; i++) {
        table->hashes[i] = mars_warrior_hash(field->pdata[i]);
        const guint *earlier = g_hash_table_lookup(table->originals, &table->hashes[i]);
        table->original[i] = earlier != NULL ? *earlier : i;
        if (earlier == NULL) {
            g_hash_table_insert(table->originals, &table->hashes[i], &table->original[i]);
            table->rows[i] = g_new0(EvoPairResult, i + 1);
        }
    }
    table->setting = hash_setting(table);
    return table;
}

void evo_pair_table_free(EvoPairTable *table)
{
    for (guint i = 0; i < table->field->size; i++) {
        g_free(table->rows[i]);
    }
    g_clear_pointer(&table->reserves, g_array_unref);
    g_hash_table_unref(table->originals);
    g_free(table->rows);
    g_free(table->original);
    g_free(table->hashes);
    evo_objective_unref(table->field);
    g_free(table);
}

static EvoPairResult *result_of(const EvoPairTable *table, guint warrior, guint opponent)
{
    const guint one = table->original[warrior];
    const guint two = table->original[opponent];
    return &table->rows[MAX(one, two)][MIN(one, two)];
}

static guint side_of(const EvoPairTable *table, guint warrior, guint opponent)
{
    return table->hashes[warrior] > table->hashes[opponent];
}

const EvoPairResult *evo_pair_table_get(const EvoPairTable *table, guint warrior, guint opponent,
                                        guint *side)
{
    if (side != NULL) {
        *side = side_of(table, warrior, opponent);
    }
    return result_of(table, warrior, opponent);
}

/* Takes a cached result if it brings the pair nearer to its goal. Returns FALSE if it has too many
 * rounds: taking those would make the answer depend on earlier questions. */
static gboolean offer(const Filling *filling, const Reserve *cached)
{
    if (cached->result.rounds > filling->goal(cached->warrior, cached->opponent, filling->data)) {
        return FALSE;
    }
    EvoPairResult *result = result_of(filling->table, cached->warrior, cached->opponent);
    if (cached->result.rounds > result->rounds) {
        filling->table->turns += cached->result.turns - result->turns;
        filling->table->rounds += cached->result.rounds - result->rounds;
        *result = cached->result;
    }
    return TRUE;
}

static void offer_record(const EvoPairRecord *record, gpointer data)
{
    const Filling *filling = data;
    const guint *warrior = g_hash_table_lookup(filling->table->originals, &record->owner);
    const guint *opponent = g_hash_table_lookup(filling->table->originals, &record->other);
    if (opponent != NULL) {
        const Reserve cached = {*warrior, *opponent, record->result};
        if (!offer(filling, &cached)) {
            g_array_append_val(filling->table->reserves, cached);
        }
    }
}

static void take_from_cache(Filling *filling)
{
    EvoPairTable *table = filling->table;
    if (table->reserves == NULL) {
        table->reserves = g_array_new(FALSE, FALSE, sizeof(Reserve));
        g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(uint64_t));
        for (guint i = 0; i < table->field->size; i++) {
            g_array_append_vals(owners, &table->hashes[i], table->original[i] == i);
        }
        evo_pair_cache_read(table->source.cache, table->setting, (const uint64_t *)owners->data,
                            owners->len, offer_record, filling);
        return;
    }
    for (guint i = table->reserves->len; i-- > 0;) {
        if (offer(filling, &g_array_index(table->reserves, Reserve, i))) {
            g_array_remove_index_fast(table->reserves, i);
        }
    }
}

/* Adds the bouts in which `fighter` plays the rounds from `first` to `end`, and counts them. */
static guint add_bouts(Filling *filling, guint fighter, guint opponent, uint32_t first,
                       uint32_t end)
{
    const EvoPairTable *table = filling->table;
    const EvoObjective *field = table->field;
    const uint32_t match = evo_objective_match_rounds(field, field->opponents[fighter], opponent);
    const uint32_t length = match > 1 ? match : MOST_BOUT_ROUNDS;
    const uint64_t seed = evo_seed_derive(
        evo_seed_derive(table->source.seed, table->hashes[fighter]), table->hashes[opponent]);
    guint count = 0;
    for (uint32_t round = first; round < end; round += length, count++) {
        *evo_batch_add(&filling->batch, 1) = (EvoBout){
            .fighter = field->opponents[fighter],
            .seed = seed,
            .seed_names_pair = TRUE,
            .opponent = opponent,
            .first_round = round,
            .rounds = MIN(length, end - round),
        };
    }
    filling->batch_turns += (double)(end - first) * (double)evo_longest_round_turns(&field->rules);
    return count;
}

static void request(Filling *filling, guint warrior, guint opponent)
{
    const EvoPairTable *table = filling->table;
    const uint32_t first = result_of(table, warrior, opponent)->rounds;
    const uint32_t end = filling->goal(warrior, opponent, filling->data);
    if (first >= end) {
        return;
    }
    const guint pair[] = {warrior, opponent};
    const guint side = side_of(table, warrior, opponent);
    Request pending = {
        warrior, opponent, {add_bouts(filling, pair[side], pair[!side], first, end)}};
    if (is_melee(table) && warrior != opponent) {
        pending.bouts[1] = add_bouts(filling, pair[!side], pair[side], first, end);
    }
    g_array_append_val(filling->requests, pending);
}

static void count_side(EvoPairResult *result, guint side, const EvoTally *tally, gboolean is_match)
{
    result->wins[side] += tally->wins;
    result->ties[side] += tally->ties;
    result->points[side] += tally->points;
    result->squares[side] += is_match ? tally->points * tally->points : tally->squares;
}

static void count_bout(EvoPairTable *table, EvoPairResult *result, guint side, const EvoBout *bout)
{
    const gboolean is_match =
        evo_objective_match_rounds(table->field, bout->fighter, bout->opponent) > 1;
    count_side(result, side, &bout->tally, is_match);
    if (!is_melee(table)) {
        EvoTally opposing = {0};
        evo_tally_count(&opposing, &table->field->points, 1, bout->tally.losses);
        evo_tally_count(&opposing, &table->field->points, 2, bout->tally.ties);
        count_side(result, 1, &opposing, is_match);
    }
    result->rounds += side == 0 ? bout->rounds : 0;
    result->turns += bout->turns;
    table->turns += bout->turns;
    table->rounds += bout->rounds;
    table->played += bout->rounds;
}

static void play_requests(Filling *filling)
{
    EvoPairTable *table = filling->table;
    const guint count = filling->requests->len;
    if (count == 0) {
        return;
    }
    filling->batch.objective = table->field;
    filling->batch.round_turns = evo_pair_table_round_turns(table);
    evo_bout_list_play(&filling->batch, table->source.executor);
    g_autofree EvoPairRecord *records = g_new(EvoPairRecord, count);
    const EvoBout *bout = filling->batch.bouts;
    for (guint i = 0; i < count; i++) {
        const Request *done = &g_array_index(filling->requests, Request, i);
        EvoPairResult *result = result_of(table, done->warrior, done->opponent);
        for (guint k = 0; k < done->bouts[0] + done->bouts[1]; k++) {
            count_bout(table, result, k >= done->bouts[0], bout++);
        }
        records[i] =
            (EvoPairRecord){table->hashes[done->warrior], table->hashes[done->opponent], *result};
    }
    if (table->source.cache != NULL) {
        evo_pair_cache_write(table->source.cache, table->setting, records, count);
    }
    evo_batch_empty(&filling->batch);
    g_array_set_size(filling->requests, 0);
    filling->batch_turns = 0;
}

static gboolean is_full(const Filling *filling)
{
    const EvoExecutor *executor = filling->table->source.executor;
    return filling->batch.count >=
               (executor->is_wide ? (guint)EVO_WIDE_BATCH_BOUTS : (guint)MOST_BOUTS) ||
           filling->batch_turns >=
               TURNS_PER_SAVE * executor->threads + (executor->is_wide ? WIDE_TURNS_PER_SAVE : 0);
}

void evo_pair_table_fill(EvoPairTable *table, const guint *warriors, guint count, EvoPairGoal goal,
                         gconstpointer data)
{
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(Request));
    Filling filling = {.table = table, .goal = goal, .data = data, .requests = requests};
    if (table->source.cache != NULL) {
        take_from_cache(&filling);
    }
    g_autofree gboolean *filled = g_new0(gboolean, table->field->size);
    for (guint i = count; i-- > 0;) {
        for (guint opponent = 0; opponent < table->field->size; opponent++) {
            if (table->original[opponent] == opponent && !filled[opponent]) {
                request(&filling, warriors[i], opponent);
            }
            if (is_full(&filling)) {
                play_requests(&filling);
            }
        }
        filled[warriors[i]] = TRUE;
    }
    play_requests(&filling);
    evo_batch_clear(&filling.batch);
}

double evo_pair_table_round_turns(const EvoPairTable *table)
{
    return table->rounds > 0 ? (double)table->turns / (double)table->rounds
                             : (double)evo_longest_round_turns(&table->field->rules) / 2;
}
