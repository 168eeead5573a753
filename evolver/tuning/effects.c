#include "evolver/tuning/effects.h"

#include "evolver/blueprint/part.h"
#include "evolver/blueprint/render.h"
#include "evolver/tuning/dependence.h"

enum {
    LARGEST_PLAIN_FACTOR = 8,        /* a larger multiplier is a count, such as a stone's time */
    MOST_BYTES_ASSEMBLED = 32 << 20, /* bounds the work on a huge file */
};

typedef struct {
    const EvoBlueprint *source;
    const MarsRules *rules;
    const MarsWarrior *code;
} Subject;

static MarsWarrior *assemble_with(const Subject *subject, const EvoLiteral *literal, int64_t change)
{
    const EvoText *text = &subject->source->text;
    GString *changed = g_string_new(NULL);
    evo_text_copy(text, 0, literal->start, changed);
    evo_literal_write(text, literal, literal->written + change, changed);
    evo_text_copy(text, literal->end, g_bytes_get_size(text->content), changed);
    g_autoptr(GBytes) bytes = evo_text_encode(text, changed);
    const MarsAssemblyOptions options = evo_hill_assembly(subject->rules);
    return mars_assemble(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), subject->rules,
                         &options, NULL);
}

static gboolean same_shape(const MarsWarrior *a, const MarsWarrior *b)
{
    gboolean same = a->length == b->length;
    for (uint32_t i = 0; same && i < a->length; i++) {
        same = evo_same_form(&a->code[i], &b->code[i]);
    }
    return same;
}

static uint32_t movement(const Subject *subject, const MarsWarrior *other, uint32_t field)
{
    return other == NULL ? 0
                         : mars_field_wrap((int64_t)evo_field_value(other, field) -
                                               evo_field_value(subject->code, field),
                                           subject->rules->core_size);
}

static EvoEffect measure(const Subject *subject, EvoLiteral *literal)
{
    const uint32_t size = subject->rules->core_size;
    const uint32_t fields = 2 * subject->code->length;
    EvoEffect effect = {.literal = literal, .factors = g_new0(uint32_t, fields)};
    /* Doubling keeps an ";assert step % 4 == 0" true, and shows through a division. */
    const int64_t leap = literal->written != 0 ? literal->written : LARGEST_PLAIN_FACTOR;
    g_autoptr(MarsWarrior) next = assemble_with(subject, literal, 1);
    g_autoptr(MarsWarrior) far = assemble_with(subject, literal, leap);
    if (next == NULL && far == NULL) {
        /* A warrior of the greatest length has room only for a smaller count. */
        next = assemble_with(subject, literal, -1);
    }
    effect.reshapes = (next != NULL && !same_shape(next, subject->code)) ||
                      (far != NULL && !same_shape(far, subject->code));
    for (uint32_t field = 0; !effect.reshapes && field < fields; field++) {
        const uint32_t step = movement(subject, next, field);
        const uint32_t leapt = movement(subject, far, field);
        const gboolean straight = mars_field_wrap(step * leap, size) == leapt;
        effect.curved |= !straight;
        effect.factors[field] = straight ? step : 1;
        if (effect.factors[field] != 0 && effect.moved++ == 0) {
            effect.field = field;
        }
    }
    return effect;
}

gboolean evo_effect_is_plain(const EvoEffect *effect, uint32_t core_size)
{
    return effect->moved == 1 && !effect->curved &&
           evo_distance(0, effect->factors[effect->field], core_size) == 1;
}

static gboolean is_small_change(const Subject *subject, const EvoEffect *effect)
{
    return effect->literal->equ < 0 && evo_is_small(subject->rules, effect->literal->written);
}

/* Whether a small literal only scales or shifts what `constant` fields get from other literals. */
static gboolean is_trimming(const Subject *subject, const EvoEffect *effect,
                            const gboolean *constant)
{
    gboolean shared = TRUE;
    gboolean multiplies = effect->curved;
    for (uint32_t field = 0; field < 2 * subject->code->length; field++) {
        shared = shared && (effect->factors[field] == 0 || constant[field]);
        multiplies |= evo_distance(0, effect->factors[field], subject->rules->core_size) > 1;
    }
    return multiplies ? ABS(effect->literal->written) <= LARGEST_PLAIN_FACTOR : shared;
}

static void clear_effect(gpointer effect)
{
    g_free(((EvoEffect *)effect)->factors);
}

GArray *evo_effects_measure(const EvoBlueprint *source, const MarsRules *rules,
                            const MarsWarrior *code)
{
    const Subject subject = {source, rules, code};
    GArray *effects = g_array_new(FALSE, FALSE, sizeof(EvoEffect));
    g_array_set_clear_func(effects, clear_effect);
    g_autofree gboolean *constant = g_new0(gboolean, 2 * (gsize)code->length);
    gsize trials = MOST_BYTES_ASSEMBLED / g_bytes_get_size(source->text.content);
    for (guint i = 0; i < source->literals->len && effects->len < EVO_MOST_EFFECTS && trials > 0;
         i++) {
        EvoLiteral *literal = &g_array_index(source->literals, EvoLiteral, i);
        if (literal->equ < 0 && ABS(literal->written) <= 1) {
            continue;
        }
        trials--;
        EvoEffect effect = measure(&subject, literal);
        if (effect.moved == 0 && !(effect.reshapes && literal->equ >= 0)) {
            clear_effect(&effect);
            continue;
        }
        for (uint32_t field = 0; field < 2 * code->length; field++) {
            constant[field] |= effect.factors[field] != 0 && !is_small_change(&subject, &effect);
        }
        g_array_append_val(effects, effect);
    }
    for (guint i = effects->len; i-- > 0;) {
        const EvoEffect *effect = &g_array_index(effects, EvoEffect, i);
        if (is_small_change(&subject, effect) && is_trimming(&subject, effect, constant)) {
            g_array_remove_index(effects, i);
        }
    }
    return effects;
}
