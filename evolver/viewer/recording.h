/* A round as compact data, from which the viewer shows any moment without simulating anything.
 *
 * Only MOV.I changes a cell's opcode and modes, so a cell is described by its two numbers and the
 * *line* that it is a copy of. Line 0 is the empty cell, and the warriors' lines follow in turn.
 *
 * The data is a gzip stream of columns of unsigned LEB128 numbers, one column after another, since
 * like numbers compress better together. Differences are taken modulo the core size.
 *
 *   turns      for each turn: its warrior * 128, + 64 if it begins a cycle, + 16 * (1 + the change
 *              in the warrior's processes since its last turn), + 4 * cells tested, + cells written
 *   addresses  for each turn: its address, less that of the warrior's last turn
 *   cells      for each cell tested and then each one written: its address, less the one that had
 *              the same place in this list when the turn's address was last executed
 *   lines      for each cell written: 0 if its line stays, or else 1 + its new line
 *   a, b       for each cell written: its new number, less the old one if its line stays
 *
 * viewer-recording.js reads it. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/analysis/replay.h"
#include "evolver/base/json.h"

/* Fails if the rules allow a round of more turns than can be recorded. */
gboolean evo_recording_check_rules(const MarsRules *rules, GError **error);

/* Plays the round, and sets "turns", "touches" (the cells tested or written), "columnBytes" and, in
 * base64, "data". */
EvoReplayEnd evo_record_round(const EvoReplay *replay, JsonObject *object);
