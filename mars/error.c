#include "mars/error.h"

GQuark mars_error_quark(void)
{
    return g_quark_from_static_string("mars-error");
}
