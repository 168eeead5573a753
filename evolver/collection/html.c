#include "evolver/collection/html.h"

#include <libxml/HTMLparser.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/collection/walk.h"
#include "mars/text.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(htmlParserCtxt, htmlFreeParserCtxt)

gboolean evo_is_html(const char *name, const char *text)
{
    static const char *const beginnings[] = {"<!doctype html", "<html", "<!--", "<?xml", "<pre"};
    /* pMARS skips all above ";redcode", so a source may begin with a stray tag. */
    const guint count = evo_is_warrior_name(name) ? 2 : G_N_ELEMENTS(beginnings);
    text += strspn(text, " \t\n");
    for (guint i = 0; i < count; i++) {
        if (g_ascii_strncasecmp(text, beginnings[i], strlen(beginnings[i])) == 0) {
            return TRUE;
        }
    }
    return evo_is_page_name(name);
}

/* Pages written by hand often leave the mode in "mov 0, <ptr" unescaped. A parser would take it
 * for a tag and drop all code up to the next ">", so each "<" that begins no whole tag is escaped.
 * Only an attribute with a value may begin a new line, since a line of code looks like the rest. */
static char *escape_modes(const char *page)
{
    g_autoptr(GRegex) mode = g_regex_new("<(?!!--|!\\[|!doctype|\\?|/?[a-z][\\w:-]*+"
                                         "(?:\\s*+[\\w:-]++\\s*+=\\s*+(?:\"[^\"<]*+\"|'[^'<]*+'|[^"
                                         "\\s<>]++)|[ \\t]++[\\w:-]++){0,64}+"
                                         "\\s*+/?>)",
                                         G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    char *escaped = g_regex_replace_literal(mode, page, -1, 0, "&lt;", 0, NULL);
    return escaped != NULL ? escaped : g_strdup(page);
}

/* libxml2 before 2.14 knows the entities of HTML 4. These later ones stand for signs of Redcode,
 * and their ";" would begin a comment. */
static void replace_later_entities(GString *page)
{
    static const char *const entities[][2] = {
        {"&num;", "#"},    {"&dollar;", "$"}, {"&commat;", "@"},   {"&ast;", "*"},
        {"&midast;", "*"}, {"&lbrace;", "{"}, {"&lcub;", "{"},     {"&rbrace;", "}"},
        {"&rcub;", "}"},   {"&comma;", ","},  {"&semi;", ";"},     {"&colon;", ":"},
        {"&period;", "."}, {"&plus;", "+"},   {"&sol;", "/"},      {"&percnt;", "%"},
        {"&lpar;", "("},   {"&rpar;", ")"},   {"&equals;", "="},   {"&excl;", "!"},
        {"&vert;", "|"},   {"&verbar;", "|"}, {"&lowbar;", "_"},   {"&UnderBar;", "_"},
        {"&bsol;", "\\"},  {"&Tab;", "\t"},   {"&NewLine;", "\n"}, {"&hyphen;", "-"},
        {"&dash;", "-"}};
    for (guint i = 0; i < G_N_ELEMENTS(entities); i++) {
        if (strstr(page->str, entities[i][0]) != NULL) {
            g_autoptr(GRegex) name = g_regex_new(entities[i][0], G_REGEX_RAW, 0, NULL);
            g_autofree char *replaced =
                g_regex_replace_literal(name, page->str, -1, 0, entities[i][1], 0, NULL);
            g_string_assign(page, replaced);
        }
    }
}

typedef struct {
    GString *text;
    GArray *line_numbers;
    guint page_line;       /* that is being read */
    gboolean line_is_open; /* the last line of `text` has no line end yet */
    gboolean ended_by_tag; /* a tag has just ended a line, so a line end in the page adds none */
} Writer;

static void write_character(Writer *writer, char character)
{
    if (!writer->line_is_open) {
        g_array_append_val(writer->line_numbers, writer->page_line);
    }
    g_string_append_c(writer->text, character);
    writer->line_is_open = character != '\n';
}

/* The page's own line ends are kept outside <pre> too, since a style sheet may show them. */
static void write_text(Writer *writer, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text != '\n' || !writer->ended_by_tag) {
            write_character(writer, *text);
        }
        writer->ended_by_tag = FALSE;
        writer->page_line += *text == '\n';
    }
}

static gboolean is_one_of(const xmlNode *element, const char *const *names)
{
    return g_strv_contains(names, (const char *)element->name);
}

static gboolean is_cell(const xmlNode *node)
{
    return node != NULL && node->type == XML_ELEMENT_NODE &&
           is_one_of(node, (const char *const[]){"td", "th", NULL});
}

/* A row is one line, though the page may give each cell a line of its own. */
static void write_text_node(Writer *writer, const xmlNode *node)
{
    const char *text = node->content != NULL ? (const char *)node->content : "";
    if (is_cell(node->parent) || is_cell(node->prev) || is_cell(node->next)) {
        g_autofree char *words = g_strstrip(g_strdup(text));
        if (strchr(words, '\n') == NULL) {
            g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n", ' ');
            write_text(writer, writer->line_is_open ? line : g_strchug(line));
            return;
        }
    }
    write_text(writer, text);
}

/* Writes what stands for the start or the end of an element. */
static void write_boundary(Writer *writer, const xmlNode *element)
{
    static const char *const blocks[] = {"p",  "div", "li",         "tr",    "dd", "dt",
                                         "h1", "h2",  "h3",         "h4",    "h5", "h6",
                                         "hr", "ul",  "blockquote", "table", NULL};
    static const char *const code_blocks[] = {"pre", "textarea", "xmp", "listing", NULL};
    if (is_cell(element) && writer->line_is_open) {
        write_character(writer, ' ');
    }
    const gboolean fenced = is_one_of(element, code_blocks);
    if ((fenced || is_one_of(element, blocks)) && writer->line_is_open) {
        while (g_str_equal(element->name, "tr") && writer->text->len > 0 &&
               writer->text->str[writer->text->len - 1] == ' ') {
            g_string_truncate(writer->text, writer->text->len - 1);
        }
        write_character(writer, '\n');
        writer->ended_by_tag = TRUE;
    }
    for (const char *fence = "```\n"; fenced && *fence != '\0'; fence++) {
        write_character(writer, *fence);
        writer->ended_by_tag = TRUE;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): libxml2 refuses elements that nest over 256 deep. */
static void write_nodes(Writer *writer, const xmlNode *node)
{
    static const char *const hidden[] = {"title", "script", "style", "template", NULL};
    for (; node != NULL; node = node->next) {
        if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) {
            write_text_node(writer, node);
        }
        if (node->type != XML_ELEMENT_NODE || is_one_of(node, hidden)) {
            continue;
        }
        writer->page_line = MAX(writer->page_line, node->line);
        if (g_str_equal(node->name, "br")) {
            write_character(writer, '\n');
            writer->ended_by_tag = TRUE;
        }
        write_boundary(writer, node);
        write_nodes(writer, node->children);
        write_boundary(writer, node);
    }
}

char *evo_html_to_text(const char *page, const char *encoding, GArray *line_numbers, GError **error)
{
    if (strlen(page) > EVO_MAX_PAGE_SIZE) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "it is larger than the limit of %d MiB for a web page; save it as text",
                 EVO_MAX_PAGE_SIZE >> 20);
        return NULL;
    }
    g_autofree char *escaped = escape_modes(page);
    g_autoptr(GString) prepared = g_string_new(escaped);
    replace_later_entities(prepared);
    g_autoptr(htmlParserCtxt) parser = htmlNewParserCtxt();
    g_autoptr(xmlDoc) tree =
        htmlCtxtReadMemory(parser, prepared->str, (int)prepared->len, NULL, encoding,
                           HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                               HTML_PARSE_NONET | (encoding != NULL ? HTML_PARSE_IGNORE_ENC : 0));
    if (parser->disableSAX != 0) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "its tags nest too deeply to be read; save the page as text");
        return NULL;
    }
    Writer writer = {.text = g_string_new(NULL), .line_numbers = line_numbers, .page_line = 1};
    write_nodes(&writer, tree != NULL ? tree->children : NULL);
    g_autoptr(GString) text = writer.text;
    return mars_text_decode(text->str, text->len); /* for the no-break spaces of "&nbsp;" */
}
