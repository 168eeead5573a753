#include "evolver/cli/watch-inputs.h"

#include "evolver/base/error.h"
#include "evolver/cli/rules-choice.h"
#include "evolver/collection/collection.h"
#include "evolver/report/champion-entry.h"
#include "evolver/storage/archive.h"

void evo_watch_sources_clear(EvoWatchSources *sources)
{
    evo_rules_options_clear(&sources->rules);
    g_free(sources->run);
    g_free(sources->generation);
    g_free(sources->opponents);
}

void evo_watch_inputs_clear(EvoWatchInputs *inputs)
{
    g_clear_pointer(&inputs->warriors, g_ptr_array_unref);
    g_clear_pointer(&inputs->texts, g_ptr_array_unref);
}

/* Takes over both. */
static void add(const EvoWatchInputs *inputs, MarsWarrior *warrior, char *text)
{
    g_ptr_array_add(inputs->warriors, warrior);
    g_ptr_array_add(inputs->texts, text);
}

static void add_champion(const EvoWatchInputs *inputs, const EvoProblem *problem,
                         const EvoArchivedChampion *champion)
{
    const EvoEntry entry = evo_entry_to_send(problem, champion);
    MarsWarrior *named = mars_warrior_copy(entry.warrior);
    g_free(named->name);
    named->name = evo_entry_name(&entry);
    add(inputs, named, evo_entry_text(&entry));
}

static gboolean read_run(const EvoWatchSources *sources, EvoWatchInputs *inputs, GError **error)
{
    guint64 generation = 0;
    if (evo_rules_options_are_given(&sources->rules)) {
        return evo_fail(error, EVO_ERROR_USAGE, "--run gives the rules; leave out the others");
    }
    if (!evo_parse_count("--generation", sources->generation, 1, G_MAXINT64, &generation, error)) {
        return FALSE;
    }
    g_autoptr(EvoArchive) archive = evo_archive_open(sources->run, error);
    g_autoptr(EvoArchivedChampion) found =
        archive != NULL ? evo_archive_champion(archive, generation, error) : NULL;
    if (found == NULL) {
        return FALSE;
    }
    const EvoProblem *problem = evo_archive_state(archive)->problem;
    inputs->rules = problem->rules;
    add_champion(inputs, problem, found);
    g_auto(GStrv) numbers =
        g_strsplit(sources->opponents != NULL ? sources->opponents : "", ",", -1);
    for (char **number = numbers; *number != NULL; number++) {
        guint64 place = 0;
        if (!evo_parse_count("--opponents", g_strstrip(*number), 1, found->hill->len, &place,
                             error)) {
            return FALSE;
        }
        add(inputs, mars_warrior_ref(found->hill->pdata[place - 1]), NULL);
    }
    return TRUE;
}

static gboolean read_file(const char *path, const EvoWatchInputs *inputs, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) findings =
        evo_collection_read((const char *[]){path, NULL}, &inputs->rules, "warriors",
                            EVO_BAD_FILES_FAIL, warnings, error);
    evo_print_warnings(warnings);
    if (findings == NULL) {
        return FALSE;
    }
    if (findings->len > 1) {
        return evo_fail(
            error, EVO_ERROR_INPUT,
            "%s holds %u warriors; name a file for each one to watch ('redbreed import' "
            "writes them out)",
            path, findings->len);
    }
    const EvoFinding *finding = findings->pdata[0];
    add(inputs, mars_warrior_ref(finding->warrior), g_strdup(finding->text));
    return TRUE;
}

static gboolean choose_rules(const EvoWatchSources *sources, char *const *files,
                             EvoWatchInputs *inputs, GError **error)
{
    if (sources->generation != NULL || sources->opponents != NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "--generation and --opponents need --run RUN");
    }
    if (*files == NULL) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "there is nothing to watch; name the warriors' files");
    }
    return evo_rules_options_resolve(&sources->rules, (const char *const *)files, &inputs->rules,
                                     error);
}

gboolean evo_watch_inputs_read(const EvoWatchSources *sources, char *const *files,
                               EvoWatchInputs *inputs, GError **error)
{
    inputs->warriors = mars_warrior_array_new();
    inputs->texts = g_ptr_array_new_with_free_func(g_free);
    if (!(sources->run != NULL ? read_run(sources, inputs, error)
                               : choose_rules(sources, files, inputs, error))) {
        return FALSE;
    }
    inputs->rules.warriors = inputs->warriors->len + g_strv_length((char **)files);
    if (!mars_rules_check(&inputs->rules, error)) {
        return FALSE;
    }
    for (; *files != NULL; files++) {
        if (!read_file(*files, inputs, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
