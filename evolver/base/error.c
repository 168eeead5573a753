#include "evolver/base/error.h"

#include "mars/error.h"

GQuark evo_error_quark(void)
{
    return g_quark_from_static_string("evo-error");
}

gboolean evo_fail(GError **error, EvoError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(EVO_ERROR, (gint)code, format, arguments));
    va_end(arguments);
    return FALSE;
}

int evo_exit_status(const GError *error)
{
    if (error->domain == EVO_ERROR) {
        return error->code;
    }
    if (error->domain == G_OPTION_ERROR || g_error_matches(error, MARS_ERROR, MARS_ERROR_RULES)) {
        return EVO_ERROR_USAGE;
    }
    return error->domain == MARS_ERROR ? EVO_ERROR_INPUT : EVO_ERROR_FAILED;
}
