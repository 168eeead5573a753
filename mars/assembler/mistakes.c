/* Errors of the first pass whose cause is not the word at which reading stops. */
#include <string.h>

#include "mars/assembler/expander.h"

State mars_expander_fail_without_opcode(Expander *expander, Token token)
{
    Assembly *assembly = expander->assembly;
    const char *first = skip_blanks(assembly->site->text);
    const Symbol *known = mars_assembly_find(assembly, peek_token(first));
    if (known != NULL && known->kind == SYMBOL_MACRO) {
        mars_assembly_fail(assembly, peek_token(first),
                           "'%s' is already %s, and its text is no instruction; choose another "
                           "name",
                           known->name.text, known->line > 0 ? "an EQU" : "predefined");
    } else if (expander->label_count > 0 && token.text != first) {
        const Token label = expander->labels[expander->label_count - 1]->name;
        mars_assembly_fail(assembly, label,
                           "'%.64s' is not an opcode; correct it, or put ';' before prose",
                           label.text);
    } else {
        mars_assembly_fail(assembly, token,
                           "a line must begin with a label or an opcode; put ';' before prose");
    }
    return DROPPED;
}

/* The line's first reserved word, if `second` comes right after it. */
static Token find_reserved_before(const char *line, Token second)
{
    Token first = next_token(&line);
    while (first.kind != TOKEN_END && mars_token_keyword(first) == KEYWORD_NONE) {
        first = next_token(&line);
    }
    line += *line == ':';
    return peek_token(line).text == second.text ? first : NO_TOKEN;
}

State mars_expander_fail_reserved(Expander *expander, Token word, const char *rest)
{
    Assembly *assembly = expander->assembly;
    /* In "org mov 0, 1" the second word has operands of its own; in "jmp end" it has none. */
    const Token next = peek_token(rest);
    const gboolean has_operands =
        (is_blank(*rest) || *rest == '.') && next.kind != TOKEN_END && *next.text != ',';
    const Token label = has_operands ? find_reserved_before(assembly->site->text, word) : NO_TOKEN;
    if (label.kind != TOKEN_END) {
        mars_assembly_fail(assembly, label,
                           "'%.*s' is a reserved word and cannot be a label; choose another name, "
                           "or put ';' before prose",
                           (int)label.length, label.text);
    } else {
        mars_assembly_fail(assembly, word,
                           "'%.*s' is a reserved word and cannot stand here; choose another name, "
                           "or put ';' before a comment",
                           (int)word.length, word.text);
    }
    return DROPPED;
}

static gboolean is_name(Token token, const char *name)
{
    return token.length == strlen(name) && memcmp(token.text, name, token.length) == 0;
}

void mars_expander_fail_assertion(Expander *expander, const char *text, const char *remedy)
{
    Assembly *assembly = expander->assembly;
    gboolean rounds = FALSE;
    gboolean warriors = FALSE;
    gboolean version = FALSE;
    gboolean rules = FALSE; /* any other constant, or an EQU that may hold one */
    const char *rest = text;
    for (Token token = next_token(&rest); token.kind != TOKEN_END; token = next_token(&rest)) {
        const Symbol *symbol =
            token.kind == TOKEN_WORD ? mars_assembly_find(assembly, token) : NULL;
        if (is_name(token, "ROUNDS")) {
            rounds = TRUE;
        } else if (is_name(token, "WARRIORS")) {
            warriors = TRUE;
        } else if (is_name(token, "VERSION")) {
            version = TRUE;
        } else {
            rules |= symbol != NULL && symbol->kind == SYMBOL_MACRO;
        }
    }
    g_autoptr(GString) advice = g_string_new(NULL);
    if (rounds) {
        g_string_append_printf(
            advice, "; ROUNDS is %u %s, whatever the rules, and 'battle -r' sets it",
            assembly->options.rounds, assembly->options.rounds == 0 ? "in asm" : "here");
    }
    if (warriors) {
        g_string_append_printf(advice, "; WARRIORS is %u here, the number in the core at once",
                               assembly->options.warriors);
    }
    if (version) {
        const uint32_t number = mars_rules_pmars_version(assembly->rules);
        g_string_append_printf(advice, "; VERSION is %u, for pMARS 0.9.%u", number, number % 10);
    }
    if (remedy != NULL) {
        g_string_append_printf(advice, "; it holds with %s", remedy);
    } else if (rules) {
        g_string_append(
            advice,
            "; it holds under no preset, so give the warrior's rules with flags such as -s");
    }
    mars_assembly_fail(assembly, peek_token(text), "the assertion '%s' is false%s",
                       mars_phrase_tidy(expander->phrase.text).text,
                       advice->len > 0 ? advice->str : " under any rules; correct or remove it");
}
