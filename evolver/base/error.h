/* The program's errors. Each message names the cause and the remedy; main prints it once. */
#pragma once

#include <glib.h>

#define EVO_ERROR (evo_error_quark())
GQuark evo_error_quark(void);

/* The codes are the exit statuses. */
typedef enum { EVO_ERROR_FAILED = 1, EVO_ERROR_USAGE = 2, EVO_ERROR_INPUT = 3 } EvoError;

/* Sets the error and returns FALSE. */
gboolean evo_fail(GError **error, EvoError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Option and rules errors are bad usage, other mars errors bad input, and the rest failures. */
int evo_exit_status(const GError *error);
