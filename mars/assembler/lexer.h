/* Redcode's tokens and reserved words. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/instruction.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_SIGN, /* any other byte, or "&&" or "||" */
} TokenKind;

/* Points into the text that it was read from. */
typedef struct {
    const char *text;
    uint32_t length;
    TokenKind kind;
} Token;

/* The values below MARS_OPCODE_COUNT are the opcodes. */
typedef enum {
    KEYWORD_ORG = MARS_OPCODE_COUNT,
    KEYWORD_END,
    KEYWORD_PIN,
    KEYWORD_EQU,
    KEYWORD_FOR,
    KEYWORD_ROF,
    KEYWORD_CURLINE,
    KEYWORD_NONE,
} Keyword;

static inline gboolean is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline const char *skip_blanks(const char *text)
{
    while (is_blank(*text)) {
        text++;
    }
    return text;
}

/* Reads the token after any blanks, and moves `cursor` past it. */
static inline Token next_token(const char **cursor)
{
    const char *start = skip_blanks(*cursor);
    const char *end = start;
    TokenKind kind = TOKEN_END;
    if (g_ascii_isalpha(*end) || *end == '_') {
        kind = TOKEN_WORD;
        while (g_ascii_isalnum(*end) || *end == '_') {
            end++;
        }
    } else if (g_ascii_isdigit(*end)) {
        kind = TOKEN_NUMBER;
        while (g_ascii_isdigit(*end)) {
            end++;
        }
    } else if (*end != '\0') {
        kind = TOKEN_SIGN;
        end += (*end == '&' || *end == '|') && end[1] == *end ? 2 : 1;
    }
    *cursor = end;
    return (Token){start, (uint32_t)(end - start), kind};
}

static inline Token peek_token(const char *text)
{
    return next_token(&text);
}

/* Whether the token is the word, in any letter case. */
gboolean mars_token_is(Token token, const char *word);

Keyword mars_token_keyword(Token token);

enum { NUMBER_SIZE = 12 };

/* Writes `value` in decimal, with a terminator, and returns it as one token. */
Token mars_token_of_number(int32_t value, char digits[NUMBER_SIZE]);
