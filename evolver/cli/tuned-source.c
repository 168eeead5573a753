#include "evolver/cli/invocation.h"

#include <stdio.h>
#include <stdlib.h>

#include "evolver/base/shell.h"
#include "evolver/cli/output.h"
#include "evolver/export/privacy.h"
#include "mars/assembler.h"

/* In the run's folder. */
#define RECEIPT_FILE "output.sha256"

/* NULL for anything but a file with something in it. */
static GBytes *read_regular_file(const char *path)
{
    g_autoptr(GBytes) bytes = path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                  ? mars_read_file(path, G_MAXINT32, NULL)
                                  : NULL;
    return bytes != NULL && g_bytes_get_size(bytes) > 0 ? g_steal_pointer(&bytes) : NULL;
}

/* It covers the run's place, so that a copy of the run has no claim to the file. */
static char *receipt_for(const char *run, GBytes *source)
{
    g_autofree char *place = realpath(run, NULL);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, source);
    g_autofree char *both = g_strconcat(digest, place, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
}

static gboolean was_written_by(const char *run, GBytes *source)
{
    g_autofree char *path = g_build_filename(run, RECEIPT_FILE, NULL);
    g_autofree char *expected = receipt_for(run, source);
    g_autofree char *kept = NULL;
    return g_file_get_contents(path, &kept, NULL, NULL) && g_str_equal(kept, expected);
}

/* Without a receipt, a later start only leaves the file alone. */
static void keep_receipt(const char *run, GBytes *source)
{
    g_autofree char *path = g_build_filename(run, RECEIPT_FILE, NULL);
    g_autofree char *receipt = receipt_for(run, source);
    g_file_set_contents(path, receipt, -1, NULL);
}

/* The file that is tuned, if it is still as the run took it. */
static GBytes *find_original(const EvoProblem *problem)
{
    const char *path = NULL;
    g_autoptr(GVariant) text = NULL;
    g_variant_get_child(problem->blueprints, 0, "(&s@ay)", &path, &text);
    g_autoptr(GBytes) stored = g_variant_get_data_as_bytes(text);
    g_autoptr(GBytes) found = read_regular_file(path);
    g_autoptr(GBytes) withheld = found != NULL ? evo_source_withhold(found) : NULL;
    return withheld != NULL && g_bytes_equal(withheld, stored) ? g_steal_pointer(&found) : NULL;
}

/* Whether a file that is already at the output's place may be better than the trial's source. */
static gboolean is_unproven(const EvoInvocation *invocation, const EvoTrial *trial, gboolean is_own)
{
    if (atomic_load(&invocation->signals->interrupted)) {
        return trial->verdict < (is_own ? EVO_GAIN_UNCHECKED : EVO_GAIN_REAL);
    }
    const EvoRunState *at_start = evo_archive_state(invocation->run->archive);
    return at_start->latest.figures.generation > 0 && trial->verdict < EVO_GAIN_UNCHECKED;
}

gboolean evo_tuned_source_write(const EvoInvocation *invocation, const EvoTrial *trial,
                                GError **error)
{
    const char *run = invocation->run->directory;
    const char *path = invocation->settings->output;
    path = g_strcmp0(path, "-") != 0 ? path : NULL;
    g_autoptr(GBytes) old = read_regular_file(path);
    const gboolean is_own = old != NULL && was_written_by(run, old);
    if (old != NULL && is_unproven(invocation, trial, is_own)) {
        g_autofree char *word = evo_shell_word(run);
        fprintf(stderr,
                "%s is left as it was, since it may hold a gain that a longer check found.\n"
                "For what the search has found: redbreed export %s\n",
                path, word);
        return TRUE;
    }
    if (old != NULL && !is_own && !evo_settings_given(invocation->settings, "output")) {
        fprintf(stderr,
                "warning: %s is not as this run left it, so it stays, and the source goes to "
                "standard output; to replace it, give -o\n",
                path);
        path = NULL;
    }
    g_autoptr(GBytes) original = find_original(evo_run_problem(invocation->run));
    g_autoptr(GBytes) source =
        evo_source_restore(trial->source, original == NULL && is_own ? old : original);
    gsize size = 0;
    const char *data = g_bytes_get_data(source, &size);
    if (!evo_write_output_bytes(path, data, size, error)) {
        return FALSE;
    }
    if (path != NULL) {
        keep_receipt(run, source);
        fprintf(stderr, "Saved as: %s\n", path);
    }
    return TRUE;
}
