#include "evolver/collection/collection.h"

#include "evolver/base/error.h"
#include "evolver/base/format.h"
#include "evolver/collection/walk.h"
#include "mars/text.h"

gboolean evo_collection_survey(const char *path, EvoExtractor *extractor, GError **error)
{
    return evo_walk(path, evo_extract, extractor, error);
}

typedef struct {
    const char *role;
    EvoBadFiles bad_files;
    GPtrArray *warnings;
    GPtrArray *taken;
} Selection;

static void add_warning(const Selection *selection, const EvoFinding *finding)
{
    if (selection->warnings == NULL) {
        return;
    }
    g_autofree char *source = mars_printable(finding->source);
    g_ptr_array_add(selection->warnings,
                    finding->warrior != NULL
                        ? g_strdup_printf("%s: warning: %s", source, finding->remark)
                        : g_strdup_printf("%s: warning: left out of the %s:\n%s", source,
                                          selection->role, finding->remark));
}

static gboolean fail_on_bad(const Selection *selection, const GPtrArray *findings, GError **error)
{
    const EvoFinding *first = NULL;
    guint count = 0;
    for (guint i = 0; i < findings->len; i++) {
        const EvoFinding *finding = findings->pdata[i];
        if (finding->bad && count++ == 0) {
            first = finding;
        }
    }
    if (first == NULL || selection->bad_files == EVO_BAD_FILES_SKIP) {
        return TRUE;
    }
    if (count == 1) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "%s\nMend or remove it, or leave it out of the %s with --skip-bad.",
                        first->remark, selection->role);
    }
    return evo_fail(error, EVO_ERROR_INPUT,
                    "%s\nThis is the first of %u that cannot be used. Check --rules, or leave them "
                    "out of the %s with --skip-bad.",
                    first->remark, count, selection->role);
}

static gboolean select_from(const Selection *selection, const char *path, GPtrArray *findings,
                            GError **error)
{
    if (!fail_on_bad(selection, findings, error)) {
        return FALSE;
    }
    const guint before = selection->taken->len;
    const char *cause = NULL;
    for (guint i = 0; i < findings->len; i++) {
        EvoFinding *finding = findings->pdata[i];
        if (finding->bad || finding->warn) {
            add_warning(selection, finding);
            cause = cause != NULL ? cause : finding->remark;
        }
        if (finding->warrior != NULL) {
            g_ptr_array_add(selection->taken, g_steal_pointer(&findings->pdata[i]));
        }
    }
    if (selection->taken->len > before) {
        return TRUE;
    }
    g_autofree char *shown = mars_printable(path);
    if (cause != NULL) {
        return evo_fail(error, EVO_ERROR_INPUT, "%s holds no usable warriors for the %s:\n%s",
                        shown, selection->role, cause);
    }
    return evo_fail(error, EVO_ERROR_INPUT,
                    "%s holds no warriors for the %s; name a Redcode file, or a folder or archive "
                    "of them that is not empty",
                    shown, selection->role);
}

/* Equal code under two names is two entrants, as it would be on a hill. */
static gboolean is_same_entrant(gconstpointer earlier, gconstpointer later)
{
    const MarsWarrior *a = ((const EvoFinding *)earlier)->warrior;
    const MarsWarrior *b = ((const EvoFinding *)later)->warrior;
    return g_str_equal(a->name, b->name)
               ? g_str_equal(a->author, b->author) || g_str_equal(b->author, "Anonymous")
               : g_str_equal(b->name, "Unknown");
}

/* Leaves out a second copy of a warrior, such as the load file beside its source. */
static void drop_copies(const Selection *selection)
{
    GPtrArray *taken = selection->taken;
    evo_findings_put_best_copies_first(taken);
    g_autoptr(GPtrArray) copies = evo_finding_array_new();
    gsize count = 0;
    g_autofree gpointer *findings = g_ptr_array_steal(taken, &count);
    /* From code to the findings that were taken with it. */
    g_autoptr(GHashTable) entrants = evo_code_table_new(NULL, (GDestroyNotify)g_ptr_array_unref);
    for (gsize i = 0; i < count; i++) {
        EvoFinding *finding = findings[i];
        GPtrArray *alike = g_hash_table_lookup(entrants, finding->warrior);
        if (alike == NULL) {
            alike = g_ptr_array_new();
            g_hash_table_insert(entrants, finding->warrior, alike);
        }
        guint original = 0;
        if (g_ptr_array_find_with_equal_func(alike, finding, is_same_entrant, &original)) {
            g_free(finding->remark);
            finding->remark = evo_printable("this is the same warrior as %s, so it counts once",
                                            ((const EvoFinding *)alike->pdata[original])->source);
            add_warning(selection, finding);
            g_ptr_array_add(copies, finding);
        } else {
            g_ptr_array_add(alike, finding);
            g_ptr_array_add(taken, finding);
        }
    }
}

GPtrArray *evo_collection_read(const char *const *paths, const MarsRules *rules, const char *role,
                               EvoBadFiles bad_files, GPtrArray *warnings, GError **error)
{
    g_autoptr(GPtrArray) taken = evo_finding_array_new();
    const Selection selection = {role, bad_files, warnings, taken};
    const gboolean are_opponents = g_str_equal(role, "hill") || g_str_equal(role, "holdout");
    for (; paths != NULL && *paths != NULL; paths++) {
        g_autoptr(GPtrArray) findings = evo_finding_array_new();
        EvoExtractor extractor = {
            .rules = rules,
            .opponents = are_opponents,
            .findings = findings,
        };
        if (!evo_collection_survey(*paths, &extractor, error)) {
            g_prefix_error(error, "%s: ", role);
            return NULL;
        }
        if (!select_from(&selection, *paths, findings, error)) {
            return NULL;
        }
    }
    if (are_opponents) {
        drop_copies(&selection);
    } else if (g_str_equal(role, "seeds")) {
        /* A run keeps the first of equal seeds, and credits it by name. */
        evo_findings_put_best_copies_first(taken);
    }
    return g_steal_pointer(&taken);
}

GPtrArray *evo_collection_load(const char *const *paths, const MarsRules *rules, const char *role,
                               EvoBadFiles bad_files, GPtrArray *warnings, GError **error)
{
    g_autoptr(GPtrArray) findings =
        evo_collection_read(paths, rules, role, bad_files, warnings, error);
    if (findings == NULL) {
        return NULL;
    }
    GPtrArray *warriors = mars_warrior_array_new();
    for (guint i = 0; i < findings->len; i++) {
        const EvoFinding *finding = findings->pdata[i];
        g_ptr_array_add(warriors, mars_warrior_ref(finding->warrior));
    }
    return warriors;
}
