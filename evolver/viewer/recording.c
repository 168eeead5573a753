#include "evolver/viewer/recording.h"

#include <gio/gio.h>

#include "evolver/base/error.h"

/* A browser needs about 70 bytes of memory for each. */
enum { MOST_TURNS = 4000000 };

typedef enum { TURNS, ADDRESSES, CELLS, LINES, A_NUMBERS, B_NUMBERS, COLUMN_COUNT } Column;

typedef struct {
    uint32_t line;
    uint32_t a;
    uint32_t b;
    uint32_t touched[EVO_MOST_WRITES + EVO_MOST_TESTS]; /* when it was last executed */
} Cell;

/* Holds what the reader will know when it comes to the next turn. */
typedef struct {
    uint32_t turns;
    uint32_t touches;
    uint32_t core_size;
    Cell *cells;
    uint32_t cycle;
    uint32_t processes[MARS_MAX_WARRIORS];
    uint32_t addresses[MARS_MAX_WARRIORS];
    GByteArray *columns[COLUMN_COUNT];
} Writer;

static void put(const Writer *writer, Column column, uint32_t number)
{
    do {
        const guint8 byte = (number & 0x7f) | (number > 0x7f ? 0x80 : 0);
        g_byte_array_append(writer->columns[column], &byte, 1);
        number >>= 7;
    } while (number > 0);
}

static void put_difference(const Writer *writer, Column column, uint32_t *known, uint32_t value)
{
    put(writer, column, (value + writer->core_size - *known) % writer->core_size);
    *known = value;
}

static void put_write(const Writer *writer, const EvoTurn *turn, uint32_t address)
{
    Cell *cell = &writer->cells[address];
    const gboolean is_replaced = turn->is_copy && address == turn->target;
    if (is_replaced) {
        cell->line = writer->cells[turn->source].line;
        cell->a = cell->b = 0;
    }
    put(writer, LINES, is_replaced ? 1 + cell->line : 0);
    put_difference(writer, A_NUMBERS, &cell->a, turn->core[address].a);
    put_difference(writer, B_NUMBERS, &cell->b, turn->core[address].b);
}

static void put_turn(const EvoTurn *turn, gpointer data)
{
    Writer *writer = data;
    const uint32_t change = 1 + turn->processes - writer->processes[turn->warrior];
    put(writer, TURNS,
        turn->warrior << 7 | (guint)(turn->cycle > writer->cycle) << 6 | change << 4 |
            turn->tests << 2 | turn->writes);
    writer->cycle = turn->cycle;
    writer->processes[turn->warrior] = turn->processes;
    put_difference(writer, ADDRESSES, &writer->addresses[turn->warrior], turn->address);
    uint32_t *touched = writer->cells[turn->address].touched;
    for (guint i = 0; i < turn->tests; i++) {
        put_difference(writer, CELLS, touched++, turn->tested[i]);
    }
    for (guint i = 0; i < turn->writes; i++) {
        put_difference(writer, CELLS, touched++, turn->written[i]);
        put_write(writer, turn, turn->written[i]);
    }
    writer->turns++;
    writer->touches += turn->tests + turn->writes;
}

static void load(Writer *writer, const EvoReplay *replay)
{
    uint32_t line = 1;
    for (guint i = 0; i < replay->count; i++) {
        const MarsWarrior *warrior = replay->warriors[i];
        writer->processes[i] = 1;
        for (uint32_t k = 0; k < warrior->length; k++) {
            writer->cells[(replay->positions[i] + k) % writer->core_size] =
                (Cell){.line = line++, .a = warrior->code[k].a, .b = warrior->code[k].b};
        }
    }
}

gboolean evo_recording_check_rules(const MarsRules *rules, GError **error)
{
    return (uint64_t)rules->max_cycles * rules->warriors <= MOST_TURNS ||
           evo_fail(error, EVO_ERROR_USAGE,
                    "a page holds %d turns, and %u warriors may take more in %u cycles; give -c %u "
                    "or less",
                    MOST_TURNS, rules->warriors, rules->max_cycles, MOST_TURNS / rules->warriors);
}

EvoReplayEnd evo_record_round(const EvoReplay *replay, JsonObject *object)
{
    g_autofree Cell *cells = g_new0(Cell, replay->rules->core_size);
    Writer writer = {.core_size = replay->rules->core_size, .cells = cells};
    for (guint i = 0; i < COLUMN_COUNT; i++) {
        writer.columns[i] = g_byte_array_new();
    }
    load(&writer, replay);
    const EvoReplayEnd end = evo_replay_turns(replay, put_turn, &writer);
    json_object_set_int_member(object, "turns", writer.turns);
    json_object_set_int_member(object, "touches", writer.touches);

    /* Only a lack of memory could make these streams fail, and GLib aborts on that. */
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(gzip));
    JsonArray *sizes = evo_json_set_array(object, "columnBytes");
    for (guint i = 0; i < COLUMN_COUNT; i++) {
        g_autoptr(GByteArray) column = writer.columns[i];
        json_array_add_int_element(sizes, column->len);
        g_output_stream_write_all(stream, column->data, column->len, NULL, NULL, NULL);
    }
    g_output_stream_close(stream, NULL, NULL);
    g_autoptr(GBytes) packed =
        g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
    g_autofree char *data =
        g_base64_encode(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    json_object_set_string_member(object, "data", data);
    return end;
}
