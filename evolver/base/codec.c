#include "evolver/base/codec.h"

enum { WORDS = 3 };

GVariant *evo_rules_encode(const MarsRules *rules)
{
    return g_variant_new(EVO_RULES_TYPE, rules->name, rules->core_size, rules->max_cycles,
                         rules->max_processes, rules->max_length, rules->min_distance,
                         rules->pspace_size, rules->warriors, rules->icws88, rules->pspace_allowed);
}

MarsRules evo_rules_decode(GVariant *variant)
{
    MarsRules rules = {0};
    g_autofree char *name = NULL;
    g_variant_get(variant, EVO_RULES_TYPE, &name, &rules.core_size, &rules.max_cycles,
                  &rules.max_processes, &rules.max_length, &rules.min_distance, &rules.pspace_size,
                  &rules.warriors, &rules.icws88, &rules.pspace_allowed);
    g_strlcpy(rules.name, name, sizeof rules.name);
    return rules;
}

static void encode_cell(const MarsInstruction *cell, uint32_t *words)
{
    words[0] = (uint32_t)cell->opcode << 24 | (uint32_t)cell->modifier << 16 |
               (uint32_t)cell->a_mode << 8 | cell->b_mode;
    words[1] = cell->a;
    words[2] = cell->b;
}

static MarsInstruction decode_cell(const uint32_t *words, const MarsRules *rules)
{
    return (MarsInstruction){
        .opcode = (words[0] >> 24) % MARS_OPCODE_COUNT,
        .modifier = (words[0] >> 16 & 0xff) % MARS_MODIFIER_COUNT,
        .a_mode = (words[0] >> 8 & 0xff) % MARS_MODE_COUNT,
        .b_mode = (words[0] & 0xff) % MARS_MODE_COUNT,
        .a = words[1] % rules->core_size,
        .b = words[2] % rules->core_size,
    };
}

GVariant *evo_tournament_encode(const MarsRules *rules)
{
    g_autofree char *bans = mars_bans_text(&rules->bans);
    uint32_t words[WORDS];
    encode_cell(&rules->empty_cell, words);
    GVariant *cell = g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, words,
                                               rules->has_empty_cell ? WORDS : 0, sizeof *words);
    return g_variant_new("(suu@au^ayu)", bans, rules->read_limit, rules->write_limit, cell,
                         rules->score_formula, (guint32)rules->dialect);
}

void evo_tournament_decode(GVariant *variant, MarsRules *rules)
{
    g_autofree char *bans = NULL;
    g_autoptr(GVariant) cell = NULL;
    g_autofree char *formula = NULL;
    guint32 dialect = 0;
    g_variant_get(variant, "(suu@au^ayu)", &bans, &rules->read_limit, &rules->write_limit, &cell,
                  &formula, &dialect);
    mars_bans_add(&rules->bans, bans, NULL);
    gsize count = 0;
    const uint32_t *words = g_variant_get_fixed_array(cell, &count, sizeof *words);
    rules->has_empty_cell = count == WORDS && rules->core_size > 0;
    if (rules->has_empty_cell) {
        rules->empty_cell = decode_cell(words, rules);
    }
    g_strlcpy(rules->score_formula, formula, sizeof rules->score_formula);
    rules->dialect = dialect == MARS_PMARS_094 ? MARS_PMARS_094 : MARS_PMARS_092;
}

GVariant *evo_warrior_encode(const MarsWarrior *warrior)
{
    const gsize count = (gsize)warrior->length * WORDS;
    g_autofree uint32_t *words = g_new(uint32_t, count + 1);
    for (gsize i = 0; i < warrior->length; i++) {
        encode_cell(&warrior->code[i], &words[i * WORDS]);
    }
    return g_variant_new(
        "(^ay^ay^ay@auumx)", warrior->name, warrior->author,
        warrior->source != NULL ? warrior->source : "",
        g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, words, count, sizeof *words),
        warrior->start, warrior->has_pin, (gint64)warrior->pin);
}

MarsWarrior *evo_warrior_decode(GVariant *variant, const MarsRules *rules)
{
    MarsWarrior *warrior = mars_warrior_new(NULL, 0, 0);
    g_free(warrior->name);
    g_free(warrior->author);
    g_autoptr(GVariant) code = NULL;
    g_variant_get(variant, "(^ay^ay^ay@auumx)", &warrior->name, &warrior->author, &warrior->source,
                  &code, &warrior->start, &warrior->has_pin, &warrior->pin);
    if (*warrior->source == '\0') {
        g_clear_pointer(&warrior->source, g_free);
    }
    gsize count = 0;
    const uint32_t *words = g_variant_get_fixed_array(code, &count, sizeof *words);
    warrior->start %= rules->core_size;
    warrior->length = MIN(count / WORDS, rules->max_length);
    warrior->code = g_new(MarsInstruction, warrior->length);
    for (gsize i = 0; i < warrior->length; i++) {
        warrior->code[i] = decode_cell(&words[i * WORDS], rules);
    }
    return warrior;
}

GVariant *evo_warriors_encode(const GPtrArray *warriors)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE(EVO_WARRIORS_TYPE));
    for (guint i = 0; i < warriors->len; i++) {
        g_variant_builder_add_value(&builder, evo_warrior_encode(warriors->pdata[i]));
    }
    return g_variant_builder_end(&builder);
}

GPtrArray *evo_warriors_decode(GVariant *variant, const MarsRules *rules)
{
    GPtrArray *warriors = mars_warrior_array_new();
    for (gsize i = 0; i < g_variant_n_children(variant); i++) {
        g_autoptr(GVariant) child = g_variant_get_child_value(variant, i);
        g_ptr_array_add(warriors, evo_warrior_decode(child, rules));
    }
    return warriors;
}

GVariant *evo_array_encode(const char *element_type, GArray *array)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE(element_type), array->data, array->len,
                                     g_array_get_element_size(array));
}

GArray *evo_array_decode(GVariant *variant, GArray *array)
{
    gsize count = 0;
    gconstpointer data =
        g_variant_get_fixed_array(variant, &count, g_array_get_element_size(array));
    return g_array_append_vals(array, data, count);
}

GVariant *evo_maybe_bytes_encode(GBytes *bytes)
{
    return g_variant_new_maybe(
        G_VARIANT_TYPE_BYTESTRING,
        bytes != NULL ? g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE) : NULL);
}

GBytes *evo_maybe_bytes_decode(GVariant *variant)
{
    g_autoptr(GVariant) bytes = g_variant_get_maybe(variant);
    return bytes != NULL ? g_bytes_new(g_variant_get_data(bytes), g_variant_get_size(bytes)) : NULL;
}

static GVariant *in_little_endian(GVariant *variant)
{
    return G_BYTE_ORDER == G_BIG_ENDIAN ? g_variant_byteswap(variant) : g_variant_ref(variant);
}

GBytes *evo_variant_pack(GVariant *variant)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(variant);
    g_autoptr(GVariant) ordered = in_little_endian(owned);
    return g_variant_get_data_as_bytes(ordered);
}

GVariant *evo_variant_unpack(const char *type, GBytes *bytes)
{
    g_autoptr(GVariant) stored =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, FALSE));
    return in_little_endian(stored);
}

GVariant *evo_variant_flatten(GVariant *variant)
{
    g_variant_get_data(variant);
    return variant;
}
