/* What the sections of the report share: the page being written, and its common markup. */
#pragma once

#include <glib.h>

#include "evolver/report/gains.h"
#include "evolver/report/page-request.h"
#include "evolver/storage/archive.h"

/* Borrows all that it points at. */
typedef struct {
    GString *out;
    const MarsRules *rules;
    const EvoRunState *state;
    const EvoArchivedChampion *reigning;
    const EvoArchivedChampion *first; /* the run's first champion on the present hill */
    const GArray *history;            /* EvoHistoryPoint */
    const EvoGains *gains;
    const GArray *designs; /* EvoDesignRow */
    const EvoPageRequest *request;
    const GArray *rival_history; /* NULL without a rival */
    const char *rival_note;      /* whether its scores can be compared */
} EvoPage;

/* Starts a section with its title and a line on how to read it. */
void evo_section_open(const EvoPage *page, const char *id, const char *title, const char *note);
void evo_section_close(const EvoPage *page);

/* Appends text from outside, such as a name, so that it stays text and stays short. */
void evo_page_words(const EvoPage *page, const char *text);

/* Appends Redcode, with its comments set off. */
void evo_page_source(const EvoPage *page, const char *text);

/* Such as "3.5 h". The caller frees it. */
char *evo_page_duration(double seconds);

/* Appends a legend's entry. `style` colours its swatch. */
void evo_page_key(const EvoPage *page, const char *style, const char *label);

/* A path as a page may show it: only its last part, unless it leads down from the current folder.
 * The second does that to each path in a command line. The caller frees the printable result. */
char *evo_page_path(const char *path);
char *evo_page_command(const char *command);
