/* The errors that the mars library reports. */
#pragma once

#include <glib.h>

#define MARS_ERROR (mars_error_quark())
GQuark mars_error_quark(void);

typedef enum {
    MARS_ERROR_RULES,    /* settings under which no battle can be played */
    MARS_ERROR_ASSEMBLY, /* source that does not assemble */
    MARS_ERROR_ILLEGAL,  /* code that the rules forbid */
    MARS_ERROR_LIMIT,    /* input past one of the stated limits */
    MARS_ERROR_DEVICE,   /* a GPU that is missing or fails */
} MarsError;

/* Sets the error and returns FALSE. */
gboolean mars_fail(GError **error, MarsError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
