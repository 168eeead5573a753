#include "evolver/cli/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

#include "evolver/base/error.h"

static gboolean is_database(const char *path)
{
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic] = {0};
    FILE *file = g_fopen(path, "rb");
    if (file == NULL) {
        return FALSE;
    }
    const gsize length = fread(start, 1, sizeof start, file);
    fclose(file);
    return length == sizeof magic && memcmp(start, magic, sizeof magic) == 0;
}

static gboolean write_in_place(const char *path, const char *data, gsize size)
{
    FILE *file = g_fopen(path, "wb");
    if (file == NULL) {
        return FALSE;
    }
    const gboolean written = fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

gboolean evo_write_output_bytes(const char *path, const char *data, gsize size, GError **error)
{
    if (path == NULL || g_str_equal(path, "-")) {
        fwrite(data, 1, size, stdout);
        return TRUE;
    }
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && is_database(path)) {
        return evo_fail(error, EVO_ERROR_USAGE, "%s is a database; give -o another name", path);
    }
    GStatBuf old;
    if (g_lstat(path, &old) == 0 && S_ISREG(old.st_mode) && g_access(path, W_OK) == 0) {
        const int mode = (int)(old.st_mode & 0777);
        if (!g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                      mode, error)) {
            return FALSE;
        }
        /* The umask may have taken some permissions away. Not every file system has them. */
        g_chmod(path, mode);
        return TRUE;
    }
    /* A new file is written in place too, so that an error names it and not a temporary one. */
    return write_in_place(path, data, size) ||
           evo_fail(error, EVO_ERROR_FAILED, "cannot write %s: %s; choose another place with -o",
                    path, g_strerror(errno));
}

gboolean evo_write_output(const char *path, const char *text, GError **error)
{
    return evo_write_output_bytes(path, text, strlen(text), error);
}
