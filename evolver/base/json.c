#include "evolver/base/json.h"

JsonObject *evo_json_set_object(JsonObject *parent, const char *key)
{
    json_object_set_object_member(parent, key, json_object_new());
    return json_object_get_object_member(parent, key);
}

JsonArray *evo_json_set_array(JsonObject *parent, const char *key)
{
    json_object_set_array_member(parent, key, json_array_new());
    return json_object_get_array_member(parent, key);
}

JsonObject *evo_json_add_object(JsonArray *parent)
{
    JsonObject *object = json_object_new();
    json_array_add_object_element(parent, object);
    return object;
}

char *evo_json_text(JsonObject *object, gboolean pretty)
{
    g_autoptr(JsonNode) node = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(node, object);
    g_autofree char *generated = json_to_string(node, pretty);
    GString *text = g_string_new(generated);
    /* JSON-GLib 1.6 escapes every control character but this one. */
    g_string_replace(text, "\x1f", "\\u001f", 0);
    return g_string_free(text, FALSE);
}
