#include "evolver/viewer/trace.h"

#include <stdio.h>

#include "mars/assembler.h"

enum { INSTRUCTION_WIDTH = 24 };

typedef struct {
    const MarsRules *rules;
    const EvoTraceFilter *filter;
} Trace;

static gboolean is_within(const EvoRange *range, uint32_t value)
{
    return range->first <= range->last ? value >= range->first && value <= range->last
                                       : value >= range->first || value <= range->last;
}

static gboolean is_wanted(const EvoTraceFilter *filter, const EvoTurn *turn)
{
    gboolean touches = is_within(&filter->cells, turn->address);
    for (guint i = 0; i < turn->writes; i++) {
        touches |= is_within(&filter->cells, turn->written[i]);
    }
    return touches && is_within(&filter->cycles, turn->cycle) &&
           (filter->warrior == 0 || filter->warrior == turn->warrior + 1);
}

static void print_turn(const EvoTurn *turn, gpointer data)
{
    const Trace *trace = data;
    if (!is_wanted(trace->filter, turn)) {
        return;
    }
    g_autofree char *instruction = mars_instruction_text(&turn->instruction, trace->rules);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%6u %7u %9u %7u  %-*s", turn->cycle, turn->warrior + 1, turn->processes,
                    turn->address, INSTRUCTION_WIDTH, instruction);
    for (guint i = 0; i < turn->writes; i++) {
        g_autofree char *text = mars_instruction_text(&turn->core[turn->written[i]], trace->rules);
        g_string_append_printf(line, "  [%u] %s", turn->written[i], text);
    }
    printf("%s\n", turn->is_last ? g_string_append(line, "  dies")->str : g_strchomp(line->str));
}

void evo_trace_print(const EvoReplay *replay, const EvoTraceFilter *filter)
{
    for (guint i = 0; i < replay->count; i++) {
        g_autofree char *name = mars_printable(replay->warriors[i]->name);
        printf("Warrior %u at %u: %s\n", i + 1, replay->positions[i], name);
    }
    printf(" cycle warrior processes address  %-*s  changes\n", INSTRUCTION_WIDTH, "instruction");
    Trace trace = {replay->rules, filter};
    const EvoReplayEnd end = evo_replay_turns(replay, print_turn, &trace);
    printf("Alive after cycle %u:%s", end.cycles, end.survivors == 0 ? " none" : "");
    for (guint i = 0; i < replay->count; i++) {
        if (end.survivors >> i & 1) {
            printf(" %u", i + 1);
        }
    }
    putchar('\n');
}
