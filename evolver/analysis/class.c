#include "evolver/analysis/class.h"

#include "evolver/analysis/activity.h"
#include "evolver/analysis/solo.h"
#include "mars/battle.h"

enum {
    LEAST_QUICK_SCANS = 6,
    LEAST_FANGS = 2,
    LEAST_FINDS = 3, /* a one-shot that compares two cells may see a bait in each */
    /* A P-space warrior is told of this many results, to see what it switches to. */
    TOLD_RESULTS = 120,
    MOST_COMPONENTS = 8,
    OPENING_CYCLES = 200,
};

/* Fewer bombs or imp turns than this may be a boot, a decoy maker or a paper's launcher. */
static uint32_t least_count(const MarsRules *rules)
{
    return CLAMP(rules->core_size / 32, 6, 40);
}

static guint attack_of(const MarsRules *rules, const EvoActivity *alone, const EvoActivity *baited)
{
    const uint32_t least = least_count(rules);
    if (MAX(alone->fangs, baited->fangs) >= LEAST_FANGS) {
        return EVO_CLASS_VAMPIRE;
    }
    if (alone->scans >= least / 2) {
        return baited->finds >= LEAST_FINDS ? EVO_CLASS_SCANNER : EVO_CLASS_ONE_SHOT;
    }
    if (alone->bombs >= least && alone->bombs * 50 >= alone->wipes) {
        return EVO_CLASS_STONE;
    }
    /* Nearly every warrior ends in a clear, so it names only one that has no other attack. */
    return !alone->replicates && alone->wipes >= rules->core_size / 8 ? EVO_CLASS_CLEAR : 0;
}

static void add_component(EvoClass *class, const MarsRules *rules, const MarsWarrior *warrior,
                          const uint32_t *pspace)
{
    const EvoActivity alone = evo_activity_of(rules, warrior, EVO_CORE_EMPTY, pspace);
    const EvoActivity baited =
        alone.scans > 0 ? evo_activity_of(rules, warrior, EVO_CORE_BAITED, pspace) : alone;
    class->parts |= attack_of(rules, &alone, &baited);
    class->parts |= alone.replicates ? EVO_CLASS_PAPER : 0;
    class->parts |= alone.imp_turns >= least_count(rules) ? EVO_CLASS_IMP : 0;
    class->has_quickscan |= alone.quick_scans >= LEAST_QUICK_SCANS;
}

typedef struct {
    uint32_t length;
    uint8_t *has_run; /* for each line */
} Opening;

static void note_line(const MarsEvent *event, gpointer data)
{
    const Opening *opening = data;
    if (event->kind == MARS_EVENT_EXECUTE && event->address < opening->length) {
        opening->has_run[event->address] = TRUE;
    }
}

/* Plays the start of a round, which updates `pspace`, and returns a flag for each line that ran. */
static GBytes *play_opening(const MarsRules *rules, const MarsWarrior *warrior, uint32_t *pspace)
{
    Opening opening = {warrior->length, g_new0(uint8_t, warrior->length)};
    EvoSolo solo = {
        .rules = rules, .warrior = warrior, .cycles = MIN(OPENING_CYCLES, rules->max_cycles)};
    solo.pspace = pspace;
    evo_solo_events(&solo, note_line, &opening);
    return g_bytes_new_take(opening.has_run, opening.length);
}

/* Mostly losses, which make a switcher move on, with runs of ties and a few wins between. */
static uint32_t told_result(guint round)
{
    enum { LOSS, WIN, TIE };
    if (round / 20 % 3 == 2) {
        return TIE;
    }
    return round > 20 && round % 7 == 0 ? WIN : LOSS;
}

static void add_switched_components(EvoClass *class, const MarsRules *rules,
                                    const MarsWarrior *warrior)
{
    g_autoptr(GHashTable) openings =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree uint32_t *pspace = g_new(uint32_t, rules->pspace_size);
    mars_battle_clear_pspace(rules, 1, pspace);
    for (guint round = 0; round < TOLD_RESULTS && g_hash_table_size(openings) < MOST_COMPONENTS;
         round++) {
        g_autofree uint32_t *before = g_memdup2(pspace, rules->pspace_size * sizeof *pspace);
        if (g_hash_table_add(openings, play_opening(rules, warrior, pspace))) {
            add_component(class, rules, warrior, before);
        }
        pspace[0] = told_result(round) % rules->core_size;
    }
}

EvoClass evo_class_of(const MarsRules *rules, const MarsWarrior *warrior)
{
    EvoClass class = {.has_pspace = mars_warrior_reads_pspace(warrior)};
    if (class.has_pspace) {
        add_switched_components(&class, rules, warrior);
        /* One scanner may look like both, after openings that leave it in different states. */
        class.parts &= (class.parts & EVO_CLASS_SCANNER) != 0 ? ~(guint)EVO_CLASS_ONE_SHOT : ~0U;
    } else {
        add_component(&class, rules, warrior, NULL);
    }
    return class;
}

GArray *evo_classes_of(const MarsRules *rules, const GPtrArray *warriors)
{
    GArray *classes = g_array_sized_new(FALSE, FALSE, sizeof(EvoClass), warriors->len);
    for (guint i = 0; i < warriors->len; i++) {
        const EvoClass class = evo_class_of(rules, warriors->pdata[i]);
        g_array_append_val(classes, class);
    }
    return classes;
}

const char *evo_class_name(const EvoClass *class)
{
    static const char *const names[] = {"paper",   "stone", "scanner", "one-shot",
                                        "vampire", "clear", "imp"};
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        if ((class->parts >> i & 1) != 0) {
            g_string_append_printf(name, "%s%s", name->len > 0 ? "/" : "", names[i]);
        }
    }
    return g_intern_string(name->len > 0 ? name->str : "other");
}

const char *evo_class_label(const EvoClass *class)
{
    g_autofree char *label = g_strconcat(evo_class_name(class), class->has_quickscan ? " +Q" : "",
                                         class->has_pspace ? " +P" : "", NULL);
    return g_intern_string(label);
}
