/* Makes source fit to be mailed to a hill. Mail programs wrap long lines, and a hill then reads the
 * rest of a comment as code. The caller frees each string. */
#pragma once

#include <glib.h>

#include "mars/rules.h"

/* No line that is written for a hill has more bytes than this. */
enum { EVO_MAIL_WIDTH = 72 };

/* Appends printable `words` as lines that each start with `lead`, such as ";strategy ". */
void evo_mail_append_wrapped(GString *text, const char *lead, const char *words);

/* Whether a comment is a line in which an export gave its scores or said how it came about. */
gboolean evo_is_heading(const char *comment);

/* The code and comments of a source up to END, in lines that fit. It leaves out the ;redcode, ;name
 * and ;author lines, orders to the hill such as ;kill, private comments, and an earlier export's
 * heading. */
char *evo_mail_body(GBytes *source, const MarsRules *rules);
