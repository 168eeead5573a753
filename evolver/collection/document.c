#include "evolver/collection/document.h"

#include <string.h>

#include "evolver/base/error.h"
#include "evolver/collection/html.h"
#include "evolver/collection/walk.h"
#include "mars/text.h"

enum { PARAGRAPH_LINES = 3 };

static gboolean split_lines(EvoDocument *document, GError **error)
{
    guint count = 1;
    for (const char *at = document->text; *at != '\0'; at++) {
        count += *at == '\n';
    }
    if (count > EVO_MAX_LINES) {
        return evo_fail(error, EVO_ERROR_INPUT, "it has more than the limit of %d lines; split it",
                        EVO_MAX_LINES);
    }
    document->lines = g_new0(EvoLine, count);
    gboolean continued = FALSE;
    for (char *text = document->text; *text != '\0';) {
        char *end = text + strcspn(text, "\n");
        const gboolean has_newline = *end == '\n';
        *end = '\0';
        EvoLine *line = &document->lines[document->line_count++];
        line->text = text;
        if (continued) {
            line->kind = line[-1].kind >= EVO_LINE_CODE ? EVO_LINE_CODE : EVO_LINE_COMMENT;
            line->depth = line[-1].depth;
        } else {
            line->kind = evo_line_kind(text + mars_text_quoting(text, &line->depth));
        }
        continued = end > text && end[-1] == '\\' && line->kind != EVO_LINE_PROSE;
        text = end + has_newline;
    }
    return TRUE;
}

static gboolean is_code(EvoLineKind kind)
{
    return kind >= EVO_LINE_CODE;
}

static gboolean is_comment(EvoLineKind kind)
{
    return kind == EVO_LINE_COMMENT || kind == EVO_LINE_NAME || kind == EVO_LINE_AUTHOR;
}

static guint count_open_blocks(guint open, EvoLineKind kind)
{
    return open + (kind == EVO_LINE_FOR) - (kind == EVO_LINE_ROF && open > 0);
}

/* The piece that is being read. */
typedef struct {
    guint begin;
    EvoLineKind leader; /* REDCODE, LISTING, NAME, or BLANK if it has no header */
    gboolean at_fence;  /* it begins or ends at a code fence */
    gboolean appendix;  /* it follows the END of a hill entry, where anything may stand */
    guint code_lines;
    guint prose_lines;
    guint open_blocks;
    guint after_prose;    /* the line after the last prose before END */
    guint after_preamble; /* the blank line that parts any opening prose from the code */
    guint after_end;      /* the line after END, or 0 */
} Draft;

/* Where a piece with the ;name at `index` begins: at the comments that lead up to it. */
static guint back_over_comments(const EvoDocument *document, guint index, guint floor)
{
    while (index > floor && is_comment(document->lines[index - 1].kind)) {
        index--;
    }
    return index;
}

/* `discarded` says that a header follows, above which pMARS would ignore any code. */
static void add_piece(EvoDocument *document, const Draft *draft, guint end, gboolean discarded)
{
    EvoPiece piece = {.begin = draft->begin, .end = end, .tentative = discarded || draft->appendix};
    if (draft->leader == EVO_LINE_REDCODE) {
        piece.tentative = draft->code_lines == 0;
    } else if (draft->code_lines == 0 || (draft->leader == EVO_LINE_BLANK && discarded)) {
        return;
    } else if (draft->leader == EVO_LINE_BLANK && draft->prose_lines > draft->code_lines &&
               !document->is_source_file) {
        /* Amid prose, code without a header is only an example unless END closes it. */
        if (draft->after_end == 0) {
            return;
        }
        piece.begin = draft->after_prose;
        piece.tentative = TRUE;
    } else if (draft->leader == EVO_LINE_BLANK) {
        piece.begin = MAX(piece.begin, draft->after_preamble);
    }
    while (piece.begin + 1 < end && document->lines[piece.begin].kind == EVO_LINE_BLANK) {
        piece.begin++;
    }
    piece.fragment = draft->at_fence && draft->leader == EVO_LINE_BLANK && draft->after_end == 0;
    piece.tentative |= piece.fragment;
    document->has_headers |= draft->leader != EVO_LINE_BLANK && draft->code_lines > 0;
    g_array_append_val(document->pieces, piece);
}

static void extend(Draft *draft, guint index, EvoLineKind kind)
{
    if (draft->after_end > 0) {
        return;
    }
    draft->code_lines += is_code(kind) && kind != EVO_LINE_END;
    if (kind == EVO_LINE_BLANK && draft->code_lines == 0 && draft->prose_lines > 0 &&
        draft->after_prose > draft->after_preamble) {
        draft->after_preamble = index;
    }
    draft->open_blocks = count_open_blocks(draft->open_blocks, kind);
    if (draft->open_blocks == 0 && kind == EVO_LINE_PROSE) {
        draft->prose_lines++;
        draft->after_prose = index + 1;
    } else if (draft->open_blocks == 0 && kind == EVO_LINE_END) {
        draft->after_end = index + 1;
    }
}

/* Whether code comes before any prose or other header does. */
static gboolean leads_to_code(const EvoDocument *document, guint index)
{
    for (index++; index < document->line_count; index++) {
        const EvoLineKind kind = document->lines[index].kind;
        if ((kind >= EVO_LINE_REDCODE && kind <= EVO_LINE_NAME) || kind >= EVO_LINE_PROSE) {
            return kind > EVO_LINE_PROSE;
        }
    }
    return FALSE;
}

static guint find_after_last_end(const EvoDocument *document)
{
    guint index = document->line_count;
    while (index > 0 && document->lines[index - 1].kind != EVO_LINE_END) {
        index--;
    }
    return index;
}

/* Whether a fence or a listing's title parts two pieces. It does not inside a FOR block, which
 * may be a comment, nor in the notes that follow the END of a .red file. */
static gboolean may_divide(const EvoDocument *document, const Draft *draft)
{
    const gboolean in_notes = document->is_source_file && draft->after_end > 0 &&
                              !draft->at_fence && draft->leader != EVO_LINE_LISTING;
    return draft->open_blocks == 0 && !in_notes;
}

/* A piece begins at each ;redcode line, fence and listing, and at a ;name line that cannot belong
 * to the piece before. Warriors without any header are told apart by their ENDs. */
static void find_pieces(EvoDocument *document)
{
    Draft draft = {.leader = EVO_LINE_BLANK};
    const guint after_last_end = find_after_last_end(document);
    for (guint i = 0; i < document->line_count && document->pieces->len <= EVO_MAX_PIECES; i++) {
        if (document->lines[i].kind == EVO_LINE_LISTING && !leads_to_code(document, i)) {
            document->lines[i].kind = EVO_LINE_PROSE; /* as in a tournament's table of entries */
        }
        const EvoLineKind kind = document->lines[i].kind;
        const gboolean headless = draft.leader == EVO_LINE_BLANK;
        if (kind == EVO_LINE_REDCODE) {
            add_piece(document, &draft, i, TRUE);
            draft = (Draft){.begin = i, .leader = kind, .at_fence = draft.at_fence};
        } else if (kind == EVO_LINE_FENCE && may_divide(document, &draft)) {
            draft.at_fence = TRUE;
            add_piece(document, &draft, i, FALSE);
            draft = (Draft){.begin = i + 1, .leader = EVO_LINE_BLANK, .at_fence = TRUE};
        } else if (kind == EVO_LINE_LISTING && may_divide(document, &draft) &&
                   (headless || draft.code_lines > 0)) {
            add_piece(document, &draft, i, headless && draft.after_end == 0);
            draft = (Draft){.begin = i, .leader = kind, .at_fence = draft.at_fence};
        } else if (kind == EVO_LINE_NAME && headless && draft.after_end == 0 &&
                   draft.prose_lines == 0) {
            draft.leader = kind;
        } else if (kind == EVO_LINE_NAME && leads_to_code(document, i) &&
                   (draft.after_end > 0 || headless ||
                    (draft.leader != EVO_LINE_REDCODE && draft.code_lines > 0 &&
                     draft.open_blocks == 0))) {
            const guint begin = back_over_comments(document, i, draft.begin);
            add_piece(document, &draft, begin, headless && draft.after_end == 0);
            draft = (Draft){.begin = begin,
                            .leader = kind,
                            .at_fence = draft.at_fence,
                            .appendix = draft.appendix || draft.leader == EVO_LINE_REDCODE};
        } else if (is_code(kind) && headless && draft.after_end > 0 && i < after_last_end) {
            add_piece(document, &draft, draft.after_end, FALSE);
            const guint begin = draft.after_end;
            draft = (Draft){.begin = begin, .leader = EVO_LINE_BLANK, .after_prose = begin};
            i = begin - 1; /* read again what lay between */
            continue;
        }
        extend(&draft, i, kind);
    }
    add_piece(document, &draft, document->line_count, FALSE);
}

EvoDocument *evo_document_new(const char *name, GBytes *bytes, GError **error)
{
    if (g_bytes_get_size(bytes) > EVO_MAX_TEXT_SIZE) {
        evo_fail(error, EVO_ERROR_INPUT, "it is larger than the limit of %d MiB; split it",
                 EVO_MAX_TEXT_SIZE >> 20);
        return NULL;
    }
    g_autoptr(EvoDocument) document = g_new0(EvoDocument, 1);
    document->text = mars_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    document->pieces = g_array_new(FALSE, FALSE, sizeof(EvoPiece));
    if (evo_is_html(name, document->text)) {
        /* Without a declaration libxml2 assumes Latin-1, so it is told of Unicode. */
        g_autofree char *text = g_steal_pointer(&document->text);
        const char *encoding = g_utf8_validate(text, -1, NULL) ? "UTF-8" : NULL;
        g_autofree char *page =
            encoding != NULL ? g_steal_pointer(&text)
                             : g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        document->page_lines = g_array_new(FALSE, FALSE, sizeof(guint));
        document->text = evo_html_to_text(page, encoding, document->page_lines, error);
        if (document->text == NULL) {
            return NULL;
        }
    }
    if (!split_lines(document, error)) {
        return NULL;
    }
    document->is_source_file = evo_is_warrior_name(name);
    find_pieces(document);
    if (document->pieces->len > EVO_MAX_PIECES) {
        evo_fail(error, EVO_ERROR_INPUT, "it holds more than the limit of %d warriors; split it",
                 EVO_MAX_PIECES);
        return NULL;
    }
    document->is_source_file &= document->pieces->len <= 1;
    if (document->is_source_file) {
        if (document->pieces->len == 0) {
            const EvoPiece whole = {.end = document->line_count};
            g_array_append_val(document->pieces, whole);
        }
        g_array_index(document->pieces, EvoPiece, 0).tentative = FALSE;
    }
    return g_steal_pointer(&document);
}

void evo_document_free(EvoDocument *document)
{
    g_free(document->text);
    g_free(document->lines);
    g_array_unref(document->pieces);
    g_clear_pointer(&document->page_lines, g_array_unref);
    g_free(document);
}

const char *evo_document_line(const EvoDocument *document, const EvoPiece *piece, guint index)
{
    if (document->lines[index].kind == EVO_LINE_LISTING) {
        return "";
    }
    const char *text = document->lines[index].text;
    const guint depth = MIN(document->lines[piece->begin].depth, document->lines[index].depth);
    for (guint found = 0; found < depth && (*text == '>' || *text == ' '); text++) {
        found += *text == '>';
    }
    return text + (depth > 0 && *text == ' ');
}

guint evo_document_line_number(const EvoDocument *document, guint index)
{
    const GArray *numbers = document->page_lines;
    return numbers != NULL && index < numbers->len ? g_array_index(numbers, guint, index)
                                                   : index + 1;
}

char *evo_document_tag(const EvoDocument *document, const EvoPiece *piece)
{
    if (piece->begin == piece->end || document->lines[piece->begin].kind != EVO_LINE_REDCODE) {
        return NULL;
    }
    const char *tag = strchr(document->lines[piece->begin].text, ';') + strlen(";redcode");
    return *tag == '-' ? g_strndup(tag + 1, strcspn(tag + 1, " \t;")) : g_strdup("");
}

/* A line at another depth of quoting comes from another mail, so it counts as prose. */
static EvoLineKind kind_within(const EvoDocument *document, const EvoPiece *piece, guint index)
{
    const EvoLine *line = &document->lines[index];
    return line->depth == document->lines[piece->begin].depth || line->kind == EVO_LINE_BLANK
               ? line->kind
               : EVO_LINE_PROSE;
}

/* Whether the lines from `first` up to `resumption`, where code goes on or the piece ends, are
 * prose that ends the warrior rather than a mistake in it. */
static gboolean ends_warrior(const EvoDocument *document, const EvoPiece *piece, guint first,
                             guint resumption)
{
    guint count = 0;
    const char *last = "";
    for (guint i = first; i < resumption; i++) {
        const EvoLineKind kind = kind_within(document, piece, i);
        if (kind == EVO_LINE_GARBLED && count == 0) {
            return FALSE;
        }
        if (kind >= EVO_LINE_WORDS) {
            count++;
            last = document->lines[i].text;
        }
    }
    if (document->is_source_file) {
        return resumption == piece->end &&
               (document->lines[first - 1].kind == EVO_LINE_BLANK ||
                g_str_has_prefix(evo_document_line(document, piece, first), "--"));
    }
    const gboolean set_apart = document->lines[first - 1].kind == EVO_LINE_BLANK &&
                               document->lines[resumption - 1].kind == EVO_LINE_BLANK;
    return resumption == piece->end || count + set_apart >= PARAGRAPH_LINES ||
           g_str_has_suffix(last, ":");
}

guint evo_document_find_prose(const EvoDocument *document, const EvoPiece *piece)
{
    guint open_blocks = 0;
    guint first = 0; /* of the lines since the last code that are neither blank nor comments */
    gboolean seen_code = FALSE;
    gboolean unreadable = FALSE;
    for (guint i = piece->begin; i < piece->end; i++) {
        const EvoLineKind kind = kind_within(document, piece, i);
        if (is_code(kind) && unreadable) {
            return ends_warrior(document, piece, first, i) ? first : piece->end;
        }
        if (kind == EVO_LINE_END && open_blocks == 0) {
            return piece->end;
        }
        open_blocks = count_open_blocks(open_blocks, kind);
        if (is_code(kind)) {
            seen_code = TRUE;
            first = 0;
        } else if (kind >= EVO_LINE_WORDS && seen_code && open_blocks == 0) {
            first = first > 0 ? first : i;
            unreadable |= kind != EVO_LINE_WORDS;
        }
    }
    return first > 0 && ends_warrior(document, piece, first, piece->end) ? first : piece->end;
}
