/* The parts of the report, for page.c to put in order. */
#pragma once

#include <glib.h>

#include "evolver/storage/archive.h"

/* Borrows all that it points at. */
typedef struct {
    GString *out;
    const MarsRules *rules;
    const EvoRunState *state;
    const EvoArchivedChampion *reigning;
    const GArray *history; /* EvoHistoryPoint */
} EvoPage;

extern const char EVO_PAGE_STYLE[];

/* Starts a section with its title and a line on how to read it. */
void evo_section_open(const EvoPage *page, const char *id, const char *title, const char *note);
void evo_section_close(const EvoPage *page);

/* Appends text from outside, such as a name, so that it stays text and stays short. */
void evo_page_words(const EvoPage *page, const char *text);

/* Appends a legend's entry. `style` colours its swatch. */
void evo_page_key(const EvoPage *page, const char *style, const char *label);

void evo_section_scores(const EvoPage *page);
void evo_section_battles(const EvoPage *page);
void evo_section_opponents(const EvoPage *page);
void evo_section_source(const EvoPage *page);
void evo_section_ancestry(const EvoPage *page);
void evo_section_elites(const EvoPage *page);
void evo_section_operators(const EvoPage *page);
