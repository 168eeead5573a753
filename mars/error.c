#include "mars/error.h"

GQuark mars_error_quark(void)
{
    return g_quark_from_static_string("mars-error");
}

gboolean mars_fail(GError **error, MarsError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(MARS_ERROR, (gint)code, format, arguments));
    va_end(arguments);
    return FALSE;
}
