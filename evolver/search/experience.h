/* What one run hands to another: a record with its lines and its surrogate models. */
#pragma once

#include <glib.h>

/* From the record of a checkpoint, as a full reference. Earlier releases had other strategies,
 * which kept their warriors in other places. Wherever an ancestry is, it becomes a line. */
GVariant *evo_experience_of(GVariant *checkpoint);
