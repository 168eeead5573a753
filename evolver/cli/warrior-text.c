#include "evolver/cli/warrior-text.h"

#include <stdio.h>

#include "evolver/base/format.h"
#include "mars/text.h"

char *evo_warrior_label(const MarsWarrior *warrior)
{
    g_autofree char *file = g_path_get_basename(warrior->source);
    return g_str_equal(warrior->name, "Unknown") ? mars_printable(file)
                                                 : evo_printable("%s (%s)", warrior->name, file);
}

char *evo_warrior_title(const MarsWarrior *warrior)
{
    return evo_printable("%s by %s (%s)", warrior->name, warrior->author, warrior->source);
}

void evo_json_set_warrior(JsonObject *object, const MarsWarrior *warrior)
{
    g_autofree char *file = g_filename_display_name(warrior->source);
    g_autofree char *name = mars_printable(warrior->name);
    g_autofree char *author = mars_printable(warrior->author);
    json_object_set_string_member(object, "file", file);
    json_object_set_string_member(object, "name", name);
    json_object_set_string_member(object, "author", author);
}

void evo_json_set_class(JsonObject *object, const EvoClass *class)
{
    json_object_set_string_member(object, "class", evo_class_name(class));
    json_object_set_boolean_member(object, "quickscan", class->has_quickscan);
    json_object_set_boolean_member(object, "pspace", class->has_pspace);
}

void evo_json_set_score(JsonObject *object, const EvoScore *score)
{
    json_object_set_double_member(object, "score", score->score);
    json_object_set_double_member(object, "margin", score->margin);
}

void evo_json_print(const char *before, JsonObject *object, const char *after)
{
    g_autofree char *text = evo_json_text(object, FALSE);
    printf("%s%s%s", before, text, after);
}

void evo_json_set_measure(JsonObject *object, const EvoMeasure *measure)
{
    json_object_set_int_member(object, "cases", measure->cases);
    json_object_set_int_member(object, "solved", measure->solved);
    json_object_set_int_member(object, "length", measure->length);
    json_object_set_double_member(object, "cycles", measure->cycles);
    json_object_set_double_member(object, "cost", measure->cost);
}
