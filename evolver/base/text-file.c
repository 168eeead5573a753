#include "evolver/base/text-file.h"

#include "evolver/base/error.h"
#include "mars/text.h"

char *evo_read_text(const char *path, const char *option, gsize most_bytes, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) bytes = mars_read_file(path, most_bytes, &cause);
    if (bytes == NULL) {
        evo_fail(error, EVO_ERROR_INPUT, "%s: %s", option, cause->message);
        return NULL;
    }
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *decoded = mars_text_decode(size > 0 ? data : "", size);
    return mars_text_to_utf8(decoded);
}
