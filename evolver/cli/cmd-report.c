#include <stdio.h>

#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/rank-output.h"
#include "evolver/report/page.h"
#include "evolver/storage/schema.h"

gboolean evo_cmd_report(int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         "Where to write it; - for standard output (default RUN/report.html)", "FILE"},
        {0},
    };
    g_autoptr(GOptionContext) context = evo_options_new(
        "RUN [OTHER-RUN]",
        "Writes one self-contained web page about a run, which may still be going.\n"
        "A second run's scores are plotted beside it.",
        "redbreed report myrun -o report.html", entries, NULL);
    if (!evo_options_parse(context, &argc, &argv, 1, 2, error)) {
        return FALSE;
    }
    g_autofree char *database = evo_run_database_path(argv[1], error);
    if (database != NULL && output == NULL) {
        output = evo_page_default_path(argv[1], error);
    }
    if (database == NULL || output == NULL || !evo_check_output(output, EVO_OUTPUT_PAGE, error)) {
        return FALSE;
    }
    g_autoptr(EvoPairCache) cache = evo_pair_cache_open();
    evo_progress_begin();
    g_autofree char *page =
        evo_page_text(&(EvoPageRequest){argv[1], argc > 2 ? argv[2] : NULL, TRUE, cache}, error);
    evo_progress_clear();
    evo_warn_of_cache(cache);
    if (page == NULL || !evo_write_output(output, page, error)) {
        return FALSE;
    }
    if (!g_str_equal(output, "-")) {
        fprintf(stderr, "Wrote %s; open it in a browser.\n", output);
    }
    return TRUE;
}
