#include "evolver/analysis/profile.h"

#include "evolver/analysis/replay.h"

enum {
    WATCHED_CORE_LENGTHS = 3,
    MOST_WATCHED_CYCLES = 200000,
    SUICIDE_CYCLES_PER_CELL = 3, /* of the longest warrior allowed */
};

typedef struct {
    EvoProfile *profile;
    uint32_t length;
    uint8_t *written; /* a flag for each cell of the core */
} Watch;

static void observe(const MarsEvent *event, gpointer data)
{
    const Watch *watch = data;
    EvoProfile *profile = watch->profile;
    profile->processes = MAX(profile->processes, event->processes);
    if (event->kind == MARS_EVENT_WRITE) {
        profile->written += watch->written[event->address] == 0;
        watch->written[event->address] = 1;
    } else if (event->address < watch->length && event->kind != MARS_EVENT_DEATH) {
        profile->use[event->address] |=
            event->kind == MARS_EVENT_EXECUTE ? EVO_CELL_EXECUTED : EVO_CELL_READ;
    }
}

EvoProfile *evo_profile_new(const MarsRules *rules, const MarsWarrior *warrior)
{
    EvoProfile *profile = g_new0(EvoProfile, 1);
    profile->use = g_new0(uint8_t, warrior->length + 1);
    g_autofree uint8_t *written = g_new0(uint8_t, rules->core_size);
    Watch watch = {profile, warrior->length, written};
    const uint32_t cycles = MIN(rules->core_size * WATCHED_CORE_LENGTHS, MOST_WATCHED_CYCLES);
    evo_play_alone(rules, warrior, MIN(cycles, rules->max_cycles), NULL, observe, &watch, NULL);
    return profile;
}

void evo_profile_free(EvoProfile *profile)
{
    g_free(profile->use);
    g_free(profile);
}

gboolean evo_is_suicide(const MarsRules *rules, const MarsWarrior *warrior)
{
    const uint32_t cycles = MIN(rules->max_length * SUICIDE_CYCLES_PER_CELL, rules->max_cycles);
    return !evo_play_alone(rules, warrior, cycles, NULL, NULL, NULL, NULL);
}
