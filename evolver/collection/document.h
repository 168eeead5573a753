/* A text, be it one warrior, a mail or a newsletter, cut into the pieces that may be warriors. It
 * goes by the look of the lines; the assembler has the last word. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum { EVO_MAX_LINES = 2000000, EVO_MAX_PIECES = 100000 };

typedef enum {
    EVO_LINE_BLANK,
    EVO_LINE_COMMENT,
    EVO_LINE_REDCODE,
    EVO_LINE_NAME,
    EVO_LINE_AUTHOR,
    EVO_LINE_WORDS, /* labels, or a few words of prose */
    EVO_LINE_PROSE,
    EVO_LINE_GARBLED, /* shaped like an instruction, but without an opcode */
    EVO_LINE_CODE,    /* this and the following kinds are code */
    EVO_LINE_FOR,
    EVO_LINE_ROF,
    EVO_LINE_END,
} EvoLineKind;

typedef struct {
    const char *text;
    EvoLineKind kind; /* once unquoted */
    guint depth;      /* of "> " quoting */
} EvoLine;

/* Lines `begin` up to `end`, counted from 0. Prose may follow the code. */
typedef struct {
    guint begin;
    guint end;
    gboolean tentative; /* nothing says that it is a warrior, so it is no fault if it is not */
} EvoPiece;

typedef struct {
    char *text;
    EvoLine *lines;
    guint line_count;
    GArray *pieces;          /* of EvoPiece */
    gboolean is_source_file; /* named .red or .rc, and with one piece */
} EvoDocument;

/* Fails past the limits. */
EvoDocument *evo_document_new(const char *name, GBytes *bytes, GError **error);
void evo_document_free(EvoDocument *document);

/* A line of the piece without the piece's quoting. */
const char *evo_document_line(const EvoDocument *document, const EvoPiece *piece, guint index);

/* As in MarsWarrior. The caller frees it. */
char *evo_document_tag(const EvoDocument *document, const EvoPiece *piece);

/* The line where prose takes over from the piece's code, or the piece's end if it never does. A
 * stray line amid code is not taken for that: cutting there would make another warrior. */
guint evo_document_find_prose(const EvoDocument *document, const EvoPiece *piece);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoDocument, evo_document_free)
