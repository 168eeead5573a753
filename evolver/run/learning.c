#include "evolver/run/learning.h"

#include <glib/gstdio.h>

#include "evolver/base/error.h"
#include "evolver/base/record.h"
#include "evolver/collection/finding.h"
#include "evolver/rewrite/ancestor.h"
#include "evolver/search/checkpoint.h"
#include "evolver/search/experience.h"
#include "evolver/storage/archive.h"

/* What passes from the other run, the teacher, to the learner. */
typedef struct {
    const EvoLearner *learner;
    const EvoProblem *teacher;
    const EvoLibrary *library; /* the learner's */
    const EvoLibrary *teachers_library;
    GHashTable *heirs; /* the code of each line so far */
    GStrv credits;     /* of all of them */
    guint plain_lines; /* that have lost their recipe */
} Transfer;

static gboolean is_same_folder(const char *one, const char *other)
{
    GStatBuf a;
    GStatBuf b;
    return one != NULL && g_stat(one, &a) == 0 && g_stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* Why there is nothing to learn from that run, or NULL. */
static const char *find_objection(const EvoLearner *learner, const char *directory,
                                  const EvoRunState *state)
{
    const EvoProblem *problem = learner->problem;
    const EvoProblem *teacher = state->problem;
    if (is_same_folder(learner->directory, directory)) {
        return "it is this run; name another";
    }
    if (teacher->task != NULL) {
        return "it breeds a program for a task, and no warriors; leave it out";
    }
    if (teacher->tuning) {
        return "it is a tuning; give the tuned source with --seeds";
    }
    if (!mars_rules_equal(&problem->rules, &teacher->rules)) {
        return "it has other rules than this run; give the same rules, or its champions with "
               "--seeds";
    }
    if (problem->parameters.from_scratch && !teacher->parameters.from_scratch) {
        return "this run is --from-scratch, and that one is not; leave one flag out";
    }
    if (problem->parameters.untuned && !teacher->parameters.untuned &&
        !teacher->parameters.from_scratch) {
        return "this run is --untuned, and that one is not; leave one flag out";
    }
    return state->latest.figures.generation == 0 ? "it has saved no generation yet; let it run on"
                                                 : NULL;
}

/* Two runs may have different blueprints, even under one name. */
static gboolean builds_alike(const Transfer *transfer, const char *recipe)
{
    g_autoptr(MarsWarrior) here = evo_recipe_build(transfer->library, recipe, NULL);
    g_autoptr(MarsWarrior) there = evo_recipe_build(transfer->teachers_library, recipe, NULL);
    return here != NULL && there != NULL && mars_warrior_same_code(here, there);
}

/* The scheduler compares work with the whole run's, so the teacher's does not count. Takes over
 * `ancestry`, which may be NULL. */
static GVariant *without_work(GVariant *record, GVariant *ancestry)
{
    g_autoptr(GVariantDict) fields = g_variant_dict_new(record);
    g_variant_dict_remove(fields, "work");
    if (ancestry != NULL) {
        g_variant_dict_insert_value(fields, "ancestry", ancestry);
    }
    return g_variant_dict_end(fields);
}

static void add_line(Transfer *transfer, GVariant *line, GVariantBuilder *lines)
{
    g_autoptr(GPtrArray) ancestry = evo_ancestry_read(line, &transfer->teacher->rules);
    if (ancestry == NULL ||
        g_hash_table_contains(transfer->heirs, evo_ancestry_heir(ancestry)->warrior)) {
        return;
    }
    g_hash_table_add(transfer->heirs, mars_warrior_ref(evo_ancestry_heir(ancestry)->warrior));
    for (guint i = 0; i < ancestry->len; i++) {
        EvoIndividual *milestone = ancestry->pdata[i];
        milestone->generation = transfer->learner->generation + 1;
        evo_names_merge(&transfer->credits, milestone->credits);
        if (milestone->recipe != NULL && !builds_alike(transfer, milestone->recipe)) {
            g_clear_pointer(&milestone->recipe, g_free);
            transfer->plain_lines += i + 1 == ancestry->len;
        }
    }
    g_variant_builder_add_value(lines, without_work(line, evo_ancestry_encode(ancestry)));
}

static GVariant *adapt_experience(Transfer *transfer, GVariant *experience, const char *digest)
{
    g_autoptr(GPtrArray) lines = evo_records_get(experience, "lines");
    g_autoptr(GPtrArray) families = evo_records_get(experience, "families");
    GVariantBuilder record;
    GVariantBuilder list;
    evo_record_begin(&record, NULL, NULL);
    evo_record_add(&record, "digest", g_variant_new_string(digest));
    g_variant_builder_init(&list, G_VARIANT_TYPE(EVO_RECORDS_TYPE));
    for (guint i = 0; i < lines->len; i++) {
        add_line(transfer, lines->pdata[i], &list);
    }
    evo_record_add(&record, "lines", g_variant_builder_end(&list));
    g_variant_builder_init(&list, G_VARIANT_TYPE(EVO_RECORDS_TYPE));
    for (guint i = 0; i < families->len; i++) {
        g_variant_builder_add_value(&list, without_work(families->pdata[i], NULL));
    }
    evo_record_add(&record, "families", g_variant_builder_end(&list));
    return g_variant_ref_sink(g_variant_builder_end(&record));
}

/* Entries credit, and --original avoids, only warriors that are among a run's seeds. */
static void adopt_seeds(const Transfer *transfer)
{
    EvoProblem *problem = transfer->learner->problem;
    const EvoProblem *teacher = transfer->teacher;
    for (guint i = 0; i < teacher->seeds->len; i++) {
        const MarsWarrior *seed = teacher->seeds->pdata[i];
        if (evo_seed_is_named(seed, transfer->credits) &&
            !g_ptr_array_find_with_equal_func(problem->seeds, seed,
                                              (GEqualFunc)mars_warrior_same_code, NULL)) {
            g_ptr_array_add(problem->seeds, mars_warrior_ref(seed));
            g_ptr_array_add(problem->seed_texts, g_strdup(teacher->seed_texts->pdata[i]));
        }
    }
}

static gboolean has_learnt(const EvoProblem *problem, const char *digest)
{
    for (guint i = 0; i < problem->experience->len; i++) {
        const char *known = NULL;
        if (g_variant_lookup(problem->experience->pdata[i], "digest", "&s", &known) &&
            g_str_equal(known, digest)) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean take_in(const EvoLearner *learner, const char *directory, EvoArchive *archive,
                        guint *lines, GError **error)
{
    const EvoRunState *state = evo_archive_state(archive);
    const char *objection = find_objection(learner, directory, state);
    g_autoptr(GBytes) checkpoint = NULL;
    if (objection != NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "%s", objection);
    }
    if (!evo_archive_checkpoint(archive, &checkpoint, error)) {
        return FALSE;
    }
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, checkpoint);
    if (has_learnt(learner->problem, digest)) {
        g_ptr_array_add(learner->warnings,
                        g_strdup_printf("note: %s has nothing new to learn from", directory));
        return TRUE;
    }
    g_autoptr(GVariant) record = evo_checkpoint_unpack(checkpoint, error);
    g_autoptr(EvoLibrary) library =
        record != NULL ? evo_problem_library(learner->problem, error) : NULL;
    g_autoptr(EvoLibrary) teachers_library =
        library != NULL ? evo_problem_library(state->problem, error) : NULL;
    if (teachers_library == NULL) {
        return FALSE;
    }
    g_autoptr(GVariant) experience = evo_experience_of(record);
    g_autoptr(GHashTable) heirs = evo_code_table_new((GDestroyNotify)mars_warrior_unref, NULL);
    Transfer transfer = {learner, state->problem,    library, teachers_library,
                         heirs,   g_new0(char *, 1), 0};
    g_ptr_array_add(learner->problem->experience, adapt_experience(&transfer, experience, digest));
    adopt_seeds(&transfer);
    g_strfreev(transfer.credits);
    *lines = g_hash_table_size(heirs);
    if (transfer.plain_lines > 0) {
        g_ptr_array_add(learner->warnings,
                        g_strdup_printf("note: this run lacks the blueprints of %u of the %u lines "
                                        "of %s, so those go on as plain code",
                                        transfer.plain_lines, *lines, directory));
    }
    return TRUE;
}

gboolean evo_learn_from(const EvoLearner *learner, const char *directory, guint *lines,
                        GError **error)
{
    *lines = 0;
    g_autoptr(EvoArchive) archive = evo_archive_open(directory, error);
    if (archive == NULL) {
        g_prefix_error(error, "--learn-from: ");
        return FALSE;
    }
    if (!take_in(learner, directory, archive, lines, error)) {
        g_prefix_error(error, "cannot learn from %s: ", directory);
        return FALSE;
    }
    return TRUE;
}
