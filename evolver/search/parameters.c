#include "evolver/search/parameters.h"

const EvoParameters evo_default_parameters = {
#define EVO_GROUP(title)
#define EVO_COUNT(field, fallback, least, most, help) .field = (fallback),
#define EVO_NUMBER(field, fallback, least, most, help) .field = (fallback),
#define EVO_CHANCE(field, fallback, help) .field = (fallback),
#define EVO_CLASSES(field, help) .field = 0,
#define EVO_SWITCH(field, command, help) .field = FALSE,
#include "evolver/search/parameters.def"
};
