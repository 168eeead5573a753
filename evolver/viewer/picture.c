/* A round as a grid: time runs to the right, and addresses run down. A patch of the grid is tinted
 * by the warrior that last wrote most of its cells, and is bright where code ran. Ownership
 * changes slowly, so drawing each row as runs along the time axis keeps the file small. */
#include "evolver/viewer/picture.h"

#include "evolver/base/error.h"
#include "evolver/viewer/frame.h"
#include "mars/assembler.h"

enum { MOST_COLUMNS = 240, MOST_ROWS = 160 };

/* Shades 0 to TINTS - 1 show how much of a patch a warrior wrote; the last shows that it ran. */
enum { TINTS = 3, SHADES = TINTS + 1 };

static const char *const OPACITIES[SHADES] = {".16", ".28", ".42", "1"};
static const char BACKGROUND[] = "#10141c";

typedef struct {
    const EvoReplay *replay;
    uint32_t cycles;
    guint columns;
    guint rows;
    guint column;                                 /* the one being gathered */
    uint32_t owned[MOST_ROWS][MARS_MAX_WARRIORS]; /* each warrior's cells */
    uint32_t ran[MOST_ROWS][MARS_MAX_WARRIORS];   /* its turns in this column */
    uint8_t patches[MOST_ROWS][MOST_COLUMNS];     /* warrior * SHADES + shade + 1, or 0 */
    MarsEvent deaths[MARS_MAX_WARRIORS];          /* cycle 0 while it lives */
    uint8_t owners[];                             /* each cell's last writer plus 1, or 0 */
} Picture;

const char *evo_picture_colour(guint warrior)
{
    static const char *const colours[] = {"#4cc2ff", "#ff9d42", "#6ee7a0", "#ff7ab8", "#ffe45e",
                                          "#b79cff", "#ff6b6b", "#3fe0d0", "#d9c2a3", "#e8ecf2"};
    return colours[warrior % G_N_ELEMENTS(colours)];
}

/* The core is a ring. Rotating it by a tenth keeps the warrior at address 0 off the picture's edge.
 */
static uint32_t turned(const Picture *picture, uint32_t address)
{
    const uint32_t size = picture->replay->rules->core_size;
    return (address + size / 10) % size;
}

static guint row_of(const Picture *picture, uint32_t address)
{
    return (guint)((uint64_t)turned(picture, address) * picture->rows /
                   picture->replay->rules->core_size);
}

static guint column_of(const Picture *picture, uint32_t cycle)
{
    return (guint)((uint64_t)(cycle - 1) * picture->columns / picture->cycles);
}

static void claim(Picture *picture, uint32_t address, guint warrior)
{
    uint32_t *owned = picture->owned[row_of(picture, address)];
    if (picture->owners[address] != 0) {
        owned[picture->owners[address] - 1]--;
    }
    owned[warrior]++;
    picture->owners[address] = (uint8_t)(warrior + 1);
}

static guint largest(const uint32_t *counts, guint length)
{
    guint best = 0;
    for (guint i = 1; i < length; i++) {
        best = counts[i] > counts[best] ? i : best;
    }
    return best;
}

static guint patch_of(const Picture *picture, guint row)
{
    const guint count = picture->replay->count;
    const uint32_t *ran = picture->ran[row];
    const guint runner = largest(ran, count);
    if (ran[runner] > 0) {
        return runner * SHADES + TINTS + 1;
    }
    const uint32_t *owned = picture->owned[row];
    const guint owner = largest(owned, count);
    if (owned[owner] == 0) {
        return 0;
    }
    const guint tint = owned[owner] * TINTS * picture->rows / picture->replay->rules->core_size;
    return owner * SHADES + MIN(tint, TINTS - 1) + 1;
}

static void finish_column(Picture *picture)
{
    for (guint row = 0; row < picture->rows; row++) {
        picture->patches[row][picture->column] = (uint8_t)patch_of(picture, row);
    }
    memset(picture->ran, 0, sizeof picture->ran);
    picture->column++;
}

static void paint(const MarsEvent *event, gpointer data)
{
    Picture *picture = data;
    if (event->kind == MARS_EVENT_EXECUTE) {
        while (picture->column < column_of(picture, event->cycle)) {
            finish_column(picture);
        }
        picture->ran[row_of(picture, event->address)][event->warrior]++;
    } else if (event->kind == MARS_EVENT_WRITE) {
        claim(picture, event->address, event->warrior);
    } else if (event->kind == MARS_EVENT_DEATH) {
        picture->deaths[event->warrior] = *event;
    }
}

/* The scale of the time axis depends on the round's length, so it is played twice. */
static Picture *picture_of(const EvoReplay *replay)
{
    const uint32_t cycles = evo_replay_events(replay, NULL, NULL).cycles;
    Picture *picture = g_malloc0(sizeof *picture + replay->rules->core_size);
    picture->replay = replay;
    picture->cycles = MAX(cycles, 1);
    picture->columns = MIN(picture->cycles, MOST_COLUMNS);
    picture->rows = MIN(replay->rules->core_size, MOST_ROWS);
    for (guint i = 0; i < replay->count; i++) {
        for (uint32_t cell = 0; cell < replay->warriors[i]->length; cell++) {
            claim(picture, (replay->positions[i] + cell) % replay->rules->core_size, i);
        }
    }
    evo_replay_events(replay, paint, picture);
    finish_column(picture);
    return picture;
}

static void append_shade(GString *out, const Picture *picture, guint warrior, guint shade)
{
    const guint wanted = warrior * SHADES + shade + 1;
    g_autoptr(GString) path = g_string_new(NULL);
    for (guint row = 0; row < picture->rows; row++) {
        const uint8_t *patches = picture->patches[row];
        guint pen = 0;
        for (guint first = 0, end = 0; first < picture->columns; first = end) {
            while (end < picture->columns && patches[end] == patches[first]) {
                end++;
            }
            if (patches[first] != wanted) {
                continue;
            }
            if (pen == 0) {
                g_string_append_printf(path, "M%u %u.5h%u", first, row, end - first);
            } else {
                g_string_append_printf(path, "m%u 0h%u", first - pen, end - first);
            }
            pen = end;
        }
    }
    if (path->len > 0) {
        evo_markup(out, "<path stroke=\"%s\" opacity=\"%s\" d=\"%s\"/>\n",
                   evo_picture_colour(warrior), OPACITIES[shade], path->str);
    }
}

static void append_deaths(GString *out, const Picture *picture)
{
    for (guint i = 0; i < picture->replay->count; i++) {
        const MarsEvent *death = &picture->deaths[i];
        if (death->cycle > 0) {
            evo_markup(out,
                       "<circle cx=\"%.2f%%\" cy=\"%.2f%%\" r=\"6\" fill=\"%s\" stroke=\"%s\" "
                       "stroke-width=\"3\"/>\n",
                       100 * (column_of(picture, death->cycle) + 0.5) / picture->columns,
                       100 * (row_of(picture, death->address) + 0.5) / picture->rows, BACKGROUND,
                       evo_picture_colour(i));
        }
    }
}

void evo_picture_append(const EvoReplay *replay, GString *page)
{
    g_autofree Picture *picture = picture_of(replay);
    evo_frame_open(page, "One round: core addresses against time, coloured by warrior");
    evo_markup(page, "<rect width=\"100%%\" height=\"100%%\" fill=\"%s\"/>\n", BACKGROUND);
    evo_frame_canvas(page, picture->columns, picture->rows);
    g_string_append(page, "<g shape-rendering=\"crispEdges\">\n");
    for (guint warrior = 0; warrior < replay->count; warrior++) {
        for (guint shade = 0; shade < SHADES; shade++) {
            append_shade(page, picture, warrior, shade);
        }
    }
    g_string_append(page, "</g>");
    evo_frame_close(page);
    append_deaths(page, picture);

    const uint32_t size = replay->rules->core_size;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const uint32_t address = size * quarter / 4;
        evo_frame_y_label(page, (turned(picture, address) + 0.5) / size,
                          evo_format_count(address).text);
    }
    evo_frame_x_axis(page, 0, picture->cycles);
    evo_frame_x_title(page, "cycle");
    evo_frame_close(page);
}

char *evo_picture_file(const EvoReplay *replay, const char *path, GError **error)
{
    if (g_regex_match_simple("\\.(png|jpe?g|gif|bmp|webp|pdf|red|rc)$", path, G_REGEX_CASELESS,
                             0)) {
        evo_fail(error, EVO_ERROR_USAGE, "%s: the picture is SVG; give it a name that ends in .svg",
                 path);
        return NULL;
    }
    enum { WIDTH = 960, HEIGHT = 480, LEFT = 56, RIGHT = 28, LINE = 20, BOTTOM = 72 };
    const guint top = LINE * (replay->count + 1);
    GString *svg = g_string_new(NULL);
    evo_markup(svg,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
               "font-family=\"sans-serif\" font-size=\"13\" color=\"#c3cad6\" fill=\"#c3cad6\">\n"
               "<rect width=\"100%%\" height=\"100%%\" fill=\"#1c222e\"/>\n",
               LEFT + WIDTH + RIGHT, top + HEIGHT + BOTTOM);
    for (guint i = 0; i < replay->count; i++) {
        g_autofree char *name = mars_printable(replay->warriors[i]->name);
        evo_markup(svg, "<text x=\"%d\" y=\"%u\" fill=\"%s\">&#9632; %s, at %u</text>\n", LEFT,
                   LINE * (i + 1) + 4, evo_picture_colour(i), name, replay->positions[i]);
    }
    evo_markup(svg, "<svg x=\"%d\" y=\"%u\" width=\"%d\" height=\"%d\" overflow=\"visible\">\n",
               LEFT, top, WIDTH, HEIGHT);
    evo_picture_append(replay, svg);
    evo_markup(svg,
               "</svg>\n<text x=\"%d\" y=\"%u\">Addresses run down. Bright: executing. "
               "Dim: last written by that warrior. Ring: its death.</text>\n</svg>\n",
               LEFT, top + HEIGHT + BOTTOM - 14);
    return g_string_free(svg, FALSE);
}
