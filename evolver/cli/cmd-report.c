#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/rank.h"
#include "evolver/report/page.h"
#include "evolver/storage/schema.h"

static const EvoUsage USAGE = {
    "RUN [OTHER-RUN]", 1, 2,
    "Writes one self-contained web page about a run, which may still be going.\n"
    "A second run's scores are plotted beside it.",
    "redbreed report myrun -o report.html"};

gboolean evo_cmd_report(char **argv, GError **error)
{
    char *named = NULL;
    const EvoOption table[] = {
        {"output", 'o', "FILE",
         "Where to write it; - for standard output (default RUN/report.html)", .text = &named},
        {0},
    };
    if (!evo_options_parse(argv, &USAGE, table, NULL, NULL, error)) {
        return FALSE;
    }
    g_autofree char *database = evo_run_database_path(argv[1], error);
    if (database == NULL) {
        return FALSE;
    }
    g_autofree char *output =
        named != NULL ? g_strdup(named) : evo_page_default_path(argv[1], error);
    if (output == NULL || !evo_check_output(output, EVO_OUTPUT_PAGE, error)) {
        return FALSE;
    }
    g_autoptr(EvoPairCache) cache = evo_pair_cache_open();
    evo_progress_begin();
    g_autofree char *page = evo_page_text(&(EvoPageRequest){argv[1], argv[2], cache}, error);
    evo_progress_clear();
    evo_warn_of_cache(cache);
    return page != NULL && evo_write_page(output, page, error);
}
