/* The numbers that shape a search, as listed in parameters.def. A plain value. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
#define EVO_GROUP(title)
#define EVO_COUNT(field, fallback, least, most, help) uint64_t field;
#define EVO_NUMBER(field, fallback, least, most, help) double field;
#define EVO_CHANCE(field, fallback, help) double field;
#define EVO_CLASSES(field, help) guint field;
#define EVO_SWITCH(field, command, help) gboolean field;
#include "evolver/search/parameters.def"
} EvoParameters;

extern const EvoParameters evo_default_parameters;
