#include "evolver/cli/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "evolver/base/error.h"

/* `cause` is an errno, or 0 if it is no longer known. */
static gboolean fail_to_print(int cause, GError **error)
{
    return evo_fail(error, EVO_ERROR_FAILED,
                    "cannot write the output%s%s; check the file, pipe or device that it goes to",
                    cause != 0 ? ": " : "", cause != 0 ? g_strerror(cause) : "");
}

gboolean evo_flush_output(GError **error)
{
    if (fflush(stdout) != 0) {
        return fail_to_print(errno, error);
    }
    /* After an earlier failure, errno has been overwritten by unrelated calls. */
    return !ferror(stdout) || fail_to_print(0, error);
}

static gboolean print_bytes(const char *data, gsize size, GError **error)
{
    return fwrite(data, 1, size, stdout) == size ? evo_flush_output(error)
                                                 : fail_to_print(errno, error);
}

/* As /dev/stdout is. Replacing that file would lose whatever else is sent to it. */
static gboolean is_standard_output(const GStatBuf *file)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

static gboolean check_kind(const char *path, EvoOutputKind kind, GError **error)
{
    /* A file is of a kind if its name ends so, or its text begins so. */
    static const struct {
        const char *noun;
        const char *ending;
        const char *beginning;
    } kinds[] = {
        [EVO_OUTPUT_SOURCE] = {"a source", NULL, "^"},
        [EVO_OUTPUT_PAGE] = {"a web page", "\\.(html?|svg)$", "^<!DOCTYPE html"},
        [EVO_OUTPUT_PICTURE] = {"an SVG picture", "\\.svg$", "^<svg"},
        [EVO_OUTPUT_WEIGHTS] = {"a file of weights", NULL, "^[^;\t\n]+\t[0-9][0-9.e+-]*\n"},
        [EVO_OUTPUT_CSV] = {"a CSV table", "\\.csv$", "^[^\n]*,score,margin,"},
    };
    char start[1024] = {0};
    FILE *file = g_fopen(path, "rb");
    if (file != NULL) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    if (g_str_equal(start, "SQLite format 3")) {
        return evo_fail(error, EVO_ERROR_USAGE, "%s is a database; choose another name", path);
    }
    const char *ending = kinds[kind].ending;
    return g_regex_match_simple(kinds[kind].beginning, start, G_REGEX_RAW, 0) ||
           (ending != NULL &&
            g_regex_match_simple(ending, path, G_REGEX_RAW | G_REGEX_CASELESS, 0)) ||
           evo_fail(error, EVO_ERROR_USAGE,
                    "%s would be replaced by %s, and holds something else; choose another name, or "
                    "remove it",
                    path, kinds[kind].noun);
}

/* A file is replaced by way of a new one in its folder. Returns 0 or an errno. */
static int find_obstacle(const char *path)
{
    GStatBuf old;
    const gboolean exists = g_stat(path, &old) == 0;
    if (exists ? g_access(path, W_OK) != 0 : errno != ENOENT || *path == '\0') {
        return errno;
    }
    if (exists && !S_ISREG(old.st_mode)) {
        return S_ISDIR(old.st_mode) ? EISDIR : 0;
    }
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(target != NULL ? target : path);
    return g_access(folder, W_OK | X_OK) == 0 ? 0 : errno;
}

static gboolean fail_to_write(const char *path, int cause, GError **error)
{
    return evo_fail(error, EVO_ERROR_FAILED, "cannot write %s: %s; choose another place", path,
                    g_strerror(cause));
}

gboolean evo_check_output(const char *path, EvoOutputKind kind, GError **error)
{
    if (path == NULL || g_str_equal(path, "-")) {
        return TRUE;
    }
    GStatBuf old;
    if (g_stat(path, &old) == 0 && S_ISREG(old.st_mode) && old.st_size > 0 &&
        !is_standard_output(&old) && !check_kind(path, kind, error)) {
        return FALSE;
    }
    const int cause = g_stat(path, &old) == 0 && is_standard_output(&old) ? 0 : find_obstacle(path);
    return cause == 0 || fail_to_write(path, cause, error);
}

/* Returns 0 or an errno. */
static int write_in_place(const char *path, const char *data, gsize size)
{
    FILE *file = g_fopen(path, "wb");
    if (file == NULL) {
        return errno;
    }
    const int cause = fwrite(data, 1, size, file) == size ? 0 : errno;
    return fclose(file) != 0 && cause == 0 ? errno : cause;
}

/* `target` is `path` with its links followed. */
static gboolean replace_file(const char *path, const char *target, int mode, const char *data,
                             gsize size, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(target, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, mode,
                                  &cause)) {
        return evo_fail(error, EVO_ERROR_FAILED,
                        "cannot write %s, which is left as it was: %s; choose another place", path,
                        cause->message);
    }
    /* The umask may have taken some permissions away. Not every file system has them. */
    g_chmod(target, mode);
    return TRUE;
}

static void remove_link_target(const char *path)
{
    g_autofree char *target = realpath(path, NULL);
    if (target != NULL) {
        g_unlink(target);
    }
}

gboolean evo_write_output_bytes(const char *path, const char *data, gsize size, GError **error)
{
    if (path == NULL || g_str_equal(path, "-")) {
        return print_bytes(data, size, error);
    }
    GStatBuf old;
    const gboolean existed = g_stat(path, &old) == 0;
    if (existed && S_ISREG(old.st_mode)) {
        if (is_standard_output(&old)) {
            return print_bytes(data, size, error);
        }
        g_autofree char *target = realpath(path, NULL);
        if (target != NULL && g_access(target, W_OK) == 0) {
            return replace_file(path, target, (int)(old.st_mode & 0777), data, size, error);
        }
    }
    /* A new file is written in place too, so that an error names it and not a temporary one. */
    const int cause = write_in_place(path, data, size);
    if (cause != 0 && !existed) {
        remove_link_target(path);
    }
    return cause == 0 || fail_to_write(path, cause, error);
}

gboolean evo_write_output(const char *path, const char *text, GError **error)
{
    return evo_write_output_bytes(path, text, strlen(text), error);
}

gboolean evo_write_page(const char *path, const char *page, GError **error)
{
    const gboolean is_written = evo_write_output(path, page, error);
    if (is_written && !g_str_equal(path, "-")) {
        fprintf(stderr, "Wrote %s; open it in a browser.\n", path);
    }
    return is_written;
}

void evo_print_warnings(const GPtrArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++) {
        fprintf(stderr, "%s\n", (const char *)warnings->pdata[i]);
    }
}
