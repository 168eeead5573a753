#include "evolver/blueprint/free-line.h"

#include <inttypes.h>
#include <string.h>

#include "evolver/blueprint/expression.h"

/* Chance that a free operand that is marked as a hit is drawn from the whole core. */
static const double FAR_HIT_CHANCE = 0.8;

enum { MAX_COPIES = 32, DRAW_TRIES = 16, MODE_REDRAWS = 5 };

static const char USAGE[] =
    ";@free NAME PARTS [times COUNT], where PARTS are any of line, opcode, "
    "modifier, a, b, a-mode, b-mode, a-number, b-number, a-pointer, b-pointer, "
    "a-hit, b-hit, a-far and b-far";

/* Frees the parts that a word of the mark stands for. FALSE if it is no such word. */
static gboolean read_parts(EvoFreeLine *free_line, const char *word)
{
    static const struct {
        const char *word;
        EvoFreePart first;
        EvoFreePart last;
        EvoFreeReach reach;
    } words[] = {
        {"line", EVO_FREE_OPCODE, EVO_FREE_B_NUMBER, EVO_REACH_ANY},
        {"opcode", EVO_FREE_OPCODE, EVO_FREE_MODIFIER, EVO_REACH_ANY},
        {"modifier", EVO_FREE_MODIFIER, EVO_FREE_MODIFIER, EVO_REACH_ANY},
        {"a", EVO_FREE_A_MODE, EVO_FREE_A_NUMBER, EVO_REACH_ANY},
        {"b", EVO_FREE_B_MODE, EVO_FREE_B_NUMBER, EVO_REACH_ANY},
        {"a-far", EVO_FREE_A_MODE, EVO_FREE_A_NUMBER, EVO_REACH_FAR},
        {"b-far", EVO_FREE_B_MODE, EVO_FREE_B_NUMBER, EVO_REACH_FAR},
        {"a-hit", EVO_FREE_A_MODE, EVO_FREE_A_NUMBER, EVO_REACH_HIT},
        {"b-hit", EVO_FREE_B_MODE, EVO_FREE_B_NUMBER, EVO_REACH_HIT},
        {"a-pointer", EVO_FREE_A_MODE, EVO_FREE_A_MODE, EVO_REACH_POINTER},
        {"b-pointer", EVO_FREE_B_MODE, EVO_FREE_B_MODE, EVO_REACH_POINTER},
        {"a-mode", EVO_FREE_A_MODE, EVO_FREE_A_MODE, EVO_REACH_ANY},
        {"b-mode", EVO_FREE_B_MODE, EVO_FREE_B_MODE, EVO_REACH_ANY},
        {"a-number", EVO_FREE_A_NUMBER, EVO_FREE_A_NUMBER, EVO_REACH_ANY},
        {"b-number", EVO_FREE_B_NUMBER, EVO_FREE_B_NUMBER, EVO_REACH_ANY},
    };
    for (guint i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_str_equal(word, words[i].word)) {
            for (EvoFreePart part = words[i].first; part <= words[i].last; part++) {
                free_line->parts |= 1U << part;
                free_line->reaches[part] = words[i].reach;
            }
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean split_instruction(EvoFreeLine *free_line, const char *code)
{
    const gsize label = evo_starts_with_opcode(code) ? 0 : strcspn(code, " ");
    const char *operation = code + label + strspn(code + label, " ");
    /* The groups are the parts, in the order of EvoFreePart. */
    g_autoptr(GRegex) form = g_regex_new(
        "^([a-z]+)(?:\\.([a-z]+))? +([#$@<>*{}]?) *([^,]+?) *, *([#$@<>*{}]?) *([^,]+)$",
        G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!evo_starts_with_opcode(operation) || !g_regex_match(form, operation, 0, &match)) {
        return FALSE;
    }
    free_line->label = g_strndup(code, label);
    for (int part = 0; part < EVO_FREE_PART_COUNT; part++) {
        free_line->written[part] = g_match_info_fetch(match, 1 + part);
    }
    return TRUE;
}

/* Raises the most copies to `text`, which must be a plain number. */
static gboolean allow_copies(EvoFreeLine *free_line, const char *text)
{
    g_autofree char *number = g_strstrip(g_strdup(text));
    guint64 copies = 0;
    const gboolean is_plain = g_ascii_string_to_unsigned(number, 10, 0, MAX_COPIES, &copies, NULL);
    free_line->copies = MAX(free_line->copies, (guint)copies);
    return is_plain;
}

/* The count's largest value is how many copies need genes, so it cannot wait for the rules. */
static gboolean read_counter(EvoFreeLine *free_line, const EvoBlueprint *blueprint,
                             const char *name)
{
    for (guint i = 0; i < blueprint->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(blueprint, i);
        if (evo_gene_is_number(gene) && gene->parent < 0 && g_str_equal(gene->name, name)) {
            free_line->counter = (int)i;
            gboolean is_plain = gene->kind == EVO_GENE_ONEOF || allow_copies(free_line, gene->high);
            for (guint k = 0; gene->kind == EVO_GENE_ONEOF && k < gene->options->len; k++) {
                is_plain &= allow_copies(free_line, gene->options->pdata[k]);
            }
            return is_plain;
        }
    }
    return FALSE;
}

static gboolean read_mark(EvoFreeLine *free_line, const EvoBlueprint *blueprint, guint line,
                          const char *arguments, GError **error)
{
    g_auto(GStrv) words = g_regex_split_simple(" +", arguments, G_REGEX_RAW, 0);
    const guint count = g_strv_length(words);
    guint next = 1;
    while (next < count && read_parts(free_line, words[next])) {
        next++;
    }
    const gboolean repeats = next + 2 == count && g_str_equal(words[next], "times");
    if (free_line->parts == 0 || words[0][evo_name_length(words[0])] != '\0' ||
        (next < count && !repeats)) {
        return evo_blueprint_fail(blueprint, line, error, "cannot read the mark; write %s", USAGE);
    }
    free_line->name = g_strdup(words[0]);
    if (repeats && !read_counter(free_line, blueprint, words[next + 1])) {
        return evo_blueprint_fail(
            blueprint, line, error,
            "\"%.40s\" cannot count the copies; name an earlier EQU outside "
            "any choice, whose ;@range or ;@oneof goes up to a plain number, at most %d",
            words[next + 1], MAX_COPIES);
    }
    return !repeats || *free_line->label == '\0' ||
           evo_blueprint_fail(blueprint, line, error,
                              "a repeated line cannot have a label; put it on a line of its own");
}

EvoFreeLine *evo_free_line_read(const EvoBlueprint *blueprint, guint line, const char *code,
                                const char *arguments, GError **error)
{
    g_autoptr(EvoFreeLine) free_line = g_new0(EvoFreeLine, 1);
    *free_line = (EvoFreeLine){.first_gene = blueprint->genes->len, .counter = -1, .copies = 1};
    if (!split_instruction(free_line, code)) {
        evo_blueprint_fail(blueprint, line, error,
                           ";@free needs an instruction; write it after one with both operands");
        return NULL;
    }
    return read_mark(free_line, blueprint, line, arguments, error) ? g_steal_pointer(&free_line)
                                                                   : NULL;
}

static guint genes_per_copy(const EvoFreeLine *free_line)
{
    return (guint)__builtin_popcount(free_line->parts);
}

gboolean evo_free_line_is_changed(const EvoFreeLine *free_line, const int64_t *values)
{
    for (guint i = 0; i < free_line->copies * genes_per_copy(free_line); i++) {
        if (values[free_line->first_gene + i] != EVO_UNSET) {
            return TRUE;
        }
    }
    return FALSE;
}

static char *text_of(EvoFreePart part, int64_t value)
{
    switch (part) {
    case EVO_FREE_OPCODE:
        return g_ascii_strdown(mars_opcode_name((MarsOpcode)value), -1);
    case EVO_FREE_MODIFIER:
        return g_ascii_strdown(mars_modifier_name((MarsModifier)value), -1);
    case EVO_FREE_A_MODE:
    case EVO_FREE_B_MODE:
        return g_strndup(&MARS_MODE_SIGNS[value], value != MARS_DIRECT);
    default:
        return g_strdup_printf("%" PRId64, value);
    }
}

void evo_free_line_write(const EvoFreeLine *free_line, guint copy, const int64_t *values,
                         const MarsRules *rules, GString *out)
{
    const int64_t *next = &values[free_line->first_gene + copy * genes_per_copy(free_line)];
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    for (EvoFreePart part = 0; part < EVO_FREE_PART_COUNT; part++) {
        const int64_t value = evo_free_line_has(free_line, part) ? *next++ : EVO_UNSET;
        g_ptr_array_add(owned, value != EVO_UNSET ? text_of(part, value)
                                                  : g_strdup(free_line->written[part]));
    }
    const char *const *texts = (const char *const *)owned->pdata;
    /* Under '88 rules, the modes decide the modifier. */
    const gboolean has_modifier = !rules->icws88 && *texts[EVO_FREE_MODIFIER] != '\0';
    g_autofree char *operation = g_strconcat(texts[EVO_FREE_OPCODE], has_modifier ? "." : NULL,
                                             texts[EVO_FREE_MODIFIER], NULL);
    g_string_append_printf(out, "%-7s %-7s %s%s, %s%s", free_line->label, operation,
                           texts[EVO_FREE_A_MODE], texts[EVO_FREE_A_NUMBER], texts[EVO_FREE_B_MODE],
                           texts[EVO_FREE_B_NUMBER]);
}

void evo_free_line_apply(const EvoFreeLine *free_line, guint copy, const int64_t *values,
                         const MarsRules *rules, MarsInstruction *cell)
{
    const int64_t *next = &values[free_line->first_gene + copy * genes_per_copy(free_line)];
    int64_t parts[EVO_FREE_PART_COUNT] = {cell->opcode, cell->modifier, cell->a_mode,
                                          cell->a,      cell->b_mode,   cell->b};
    gboolean has_modifier = *free_line->written[EVO_FREE_MODIFIER] != '\0';
    for (EvoFreePart part = 0; part < EVO_FREE_PART_COUNT; part++) {
        const int64_t value = evo_free_line_has(free_line, part) ? *next++ : EVO_UNSET;
        parts[part] = value != EVO_UNSET ? value : parts[part];
        has_modifier |= part == EVO_FREE_MODIFIER && value != EVO_UNSET;
    }
    *cell = (MarsInstruction){.opcode = (uint8_t)parts[EVO_FREE_OPCODE],
                              .modifier = (uint8_t)parts[EVO_FREE_MODIFIER],
                              .a_mode = (uint8_t)parts[EVO_FREE_A_MODE],
                              .b_mode = (uint8_t)parts[EVO_FREE_B_MODE],
                              .a = mars_field_wrap(parts[EVO_FREE_A_NUMBER], rules->core_size),
                              .b = mars_field_wrap(parts[EVO_FREE_B_NUMBER], rules->core_size)};
    if (rules->icws88 || !has_modifier) {
        cell->modifier = mars_default_modifier(cell->opcode, cell->a_mode, cell->b_mode);
    }
}

/* Either near the line, where it can use the warrior's own cells as pointers, or anywhere. */
static int64_t draw_number(EvoFreeReach kind, const MarsRules *rules, EvoRng *rng)
{
    const double far_chances[] = {[EVO_REACH_ANY] = EVO_FAR_FIELD_CHANCE,
                                  [EVO_REACH_HIT] = FAR_HIT_CHANCE,
                                  [EVO_REACH_FAR] = 1,
                                  [EVO_REACH_POINTER] = 0};
    const uint32_t core_size = rules->core_size;
    const int32_t reach = EVO_NEAR_FIELD_REACH;
    return evo_rng_chance(rng, far_chances[kind])
               ? mars_field_signed(evo_rng_below(rng, core_size), core_size)
               : evo_rng_between(rng, -reach, reach);
}

/* An attack does harm by moving a field, or as a B operand by being the target itself. */
static gboolean suits(const EvoGene *gene, MarsMode mode)
{
    if (gene->reach == EVO_REACH_POINTER) {
        return mode != MARS_IMMEDIATE && mode != MARS_DIRECT;
    }
    return gene->reach == EVO_REACH_ANY ||
           !(mode == MARS_IMMEDIATE || mode == MARS_A_INDIRECT || mode == MARS_B_INDIRECT ||
             (mode == MARS_DIRECT && gene->part == EVO_FREE_A_MODE));
}

/* The rules may allow no mode that suits. */
static int64_t draw_mode(const EvoGene *gene, const MarsRules *rules, EvoRng *rng)
{
    MarsMode mode = evo_random_mode(rules, rng);
    for (guint i = 0; i < MODE_REDRAWS && !suits(gene, mode); i++) {
        mode = evo_random_mode(rules, rng);
    }
    return mode;
}

static int64_t draw_any(const EvoGene *gene, const MarsRules *rules, EvoRng *rng)
{
    switch (gene->part) {
    case EVO_FREE_OPCODE:
        return evo_random_opcode(rules, rng);
    case EVO_FREE_MODIFIER:
        /* The opcode is another gene. Most are MOV, and the others take .I as .F. */
        return evo_random_modifier(MARS_MOV, rng);
    case EVO_FREE_A_MODE:
    case EVO_FREE_B_MODE:
        return draw_mode(gene, rules, rng);
    default:
        return draw_number(gene->reach, rules, rng);
    }
}

int64_t evo_free_gene_draw(const EvoGene *gene, int64_t old, gboolean nearby,
                           const MarsRules *rules, EvoRng *rng)
{
    if (nearby && old != EVO_UNSET && evo_free_part_is_number(gene->part)) {
        return old + evo_random_nudge(rng);
    }
    int64_t value = draw_any(gene, rules, rng);
    for (guint i = 0; i < DRAW_TRIES && value == old; i++) {
        value = draw_any(gene, rules, rng);
    }
    return value;
}

int64_t evo_free_gene_check(EvoFreePart part, int64_t value)
{
    static const int64_t counts[EVO_FREE_PART_COUNT] = {[EVO_FREE_OPCODE] = MARS_OPCODE_COUNT,
                                                        [EVO_FREE_MODIFIER] = MARS_MODIFIER_COUNT,
                                                        [EVO_FREE_A_MODE] = MARS_MODE_COUNT,
                                                        [EVO_FREE_B_MODE] = MARS_MODE_COUNT};
    return evo_free_part_is_number(part) || (value >= 0 && value < counts[part]) ? value
                                                                                 : EVO_UNSET;
}
