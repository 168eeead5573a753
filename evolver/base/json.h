/* JSON output. */
#pragma once

#include <json-glib/json-glib.h>

/* Each adds an empty value to its parent, which owns it, and returns it to be filled. */
JsonObject *evo_json_set_object(JsonObject *parent, const char *key);
JsonArray *evo_json_set_array(JsonObject *parent, const char *key);
JsonObject *evo_json_add_object(JsonArray *parent);

/* Use this in place of json_to_string. It unrefs the object. The caller frees the text. */
char *evo_json_text(JsonObject *object, gboolean pretty);
