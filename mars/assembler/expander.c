/* The first pass: defines labels and EQUs, repeats FOR blocks, checks assertions, and writes each
 * statement out with the names that are known so far replaced. */
#include <string.h>

#include "mars/assembler/assembly.h"

enum { MOST_LABELS = 7 };

/* How far a line has got. An EQU's text carries on from the state at its name. */
typedef enum {
    AT_LABELS,     /* nothing but labels so far */
    IN_OPERANDS,   /* where labels are relative */
    IN_DIRECTIVE,  /* after ORG, END or PIN, where they are absolute */
    HAS_STATEMENT, /* the phrase is a statement, and its labels are defined */
    HAS_ROF,
    HAS_NOTHING, /* an EQU or a FOR block, already dealt with */
    DROPPED,     /* skipped, or lost to a diagnostic */
} State;

/* A place in the source's lines, or in those of an EQU. */
typedef struct {
    const Line *line;
    const Line *end;
} Place;

typedef struct {
    Assembly *assembly;
    Place place;
    guint macro_depth;
    Phrase phrase;
    Symbol *labels[MOST_LABELS]; /* waiting for something to name */
    guint label_count;
    int32_t address;
    gboolean ended;
    uint32_t end_line;
    gboolean asserted;
    guint skipping;         /* how many open blocks a FOR of zero hides */
    const Line *skip_site;  /* that FOR */
    const Line *prose_site; /* a line in it where "for" seems to be an English word */
} Expander;

static gboolean running(const Expander *expander)
{
    return !expander->ended && expander->assembly->error_count == 0;
}

static gboolean takes_labels(State state)
{
    return state == AT_LABELS || state == DROPPED;
}

static void move_to(Expander *expander, const Line *line)
{
    expander->place.line = line;
    if (line->number > 0) {
        expander->assembly->inner_line = line->number;
    }
    if (expander->macro_depth == 0) {
        expander->assembly->site = line;
    }
}

static gboolean advance(Expander *expander)
{
    if (expander->place.line + 1 == expander->place.end) {
        return FALSE;
    }
    move_to(expander, expander->place.line + 1);
    return TRUE;
}

static void clear_phrase(Expander *expander)
{
    expander->phrase.length = 0;
    expander->phrase.text[0] = '\0';
}

/* A blank survives only after a name, which is why "dat 1 2" means "dat 12". */
static gboolean write_token(Expander *expander, Token token, gboolean blank)
{
    return mars_assembly_append(expander->assembly, &expander->phrase, token.text, token.length) &&
           (!blank || mars_assembly_append(expander->assembly, &expander->phrase, " ", 1));
}

static void emit(Expander *expander, State state)
{
    Assembly *assembly = expander->assembly;
    if (state == HAS_STATEMENT && expander->skipping == 0) {
        const Statement statement = {
            mars_assembly_keep(assembly, expander->phrase.text, expander->phrase.length),
            assembly->site};
        g_array_append_val(assembly->statements, statement);
    }
}

static void define_labels(Expander *expander, SymbolKind kind, Macro *macro)
{
    for (guint i = 0; i < expander->label_count; i++) {
        Symbol *symbol = expander->labels[i];
        *symbol = (Symbol){symbol->name, kind, expander->address, macro,
                           expander->assembly->site->number};
    }
    expander->label_count = 0;
}

static Line rest_of_line(const Line *line, const char *rest)
{
    return (Line){rest, (uint32_t)strlen(rest), line->number};
}

static State define_macro(Expander *expander, Token keyword, const char *rest)
{
    Assembly *assembly = expander->assembly;
    if (expander->label_count == 0) {
        mars_assembly_warn(assembly, WARNING_NAMELESS_EQU, keyword,
                           "this EQU has no name and is ignored; put a name before it");
        return HAS_NOTHING;
    }
    const Line *first = expander->place.line;
    uint32_t count = 1;
    while (first + count < expander->place.end &&
           mars_token_keyword(peek_token(first[count].text)) == KEYWORD_EQU) {
        count++;
    }
    Line *lines = mars_assembly_allocate(assembly, count * sizeof *lines);
    Macro *macro = mars_assembly_allocate(assembly, sizeof *macro);
    *macro = (Macro){lines, count, FALSE};
    define_labels(expander, SYMBOL_MACRO, macro);
    lines[0] = rest_of_line(first, rest);
    for (uint32_t i = 1; i < count && mars_assembly_spend(assembly, first[i].length); i++) {
        advance(expander);
        rest = first[i].text;
        next_token(&rest);
        lines[i] = rest_of_line(&first[i], rest);
    }
    return HAS_NOTHING;
}

/* Hidden lines are only searched for a FOR or ROF that has nothing but plain words before it. */
static State skip_line(Expander *expander, const char *text)
{
    Token word = next_token(&text);
    while (word.kind == TOKEN_WORD && mars_token_keyword(word) == KEYWORD_NONE) {
        word = next_token(&text);
    }
    const Keyword keyword = mars_token_keyword(word);
    expander->skipping += (keyword == KEYWORD_FOR) - (keyword == KEYWORD_ROF);
    const Token count = peek_token(text);
    if (keyword == KEYWORD_FOR && expander->prose_site == NULL && count.kind != TOKEN_NUMBER &&
        *count.text != '(' && mars_assembly_find(expander->assembly, count) == NULL) {
        expander->prose_site = expander->assembly->site;
    }
    return DROPPED;
}

static Token counter_text(const Symbol *counter, char digits[NUMBER_SIZE])
{
    Token text = mars_token_of_number(counter->value, digits);
    if (text.length == 1) {
        digits[NUMBER_SIZE - 3] = '0';
        text.text--;
        text.length++;
    }
    return text;
}

/* Extends `name` by each "&counter" that touches it, using `joined` to hold the result. */
static gboolean join_counters(Expander *expander, Token *name, const char **rest, Phrase *joined)
{
    Assembly *assembly = expander->assembly;
    joined->length = 0;
    while ((*rest)[0] == '&' && g_ascii_isalpha((*rest)[1])) {
        (*rest)++;
        const Token word = next_token(rest);
        const Symbol *counter = mars_assembly_find(assembly, word);
        if (counter == NULL || counter->kind != SYMBOL_COUNTER) {
            return mars_assembly_fail(assembly, word,
                                      "'%.*s' is not the counter of an open FOR; put it before "
                                      "the FOR, or write && for 'and'",
                                      (int)MIN(word.length, MARS_MAX_STATEMENT), word.text);
        }
        char digits[NUMBER_SIZE];
        const Token count = counter_text(counter, digits);
        if ((joined->length == 0 &&
             !mars_assembly_append(assembly, joined, name->text, name->length)) ||
            !mars_assembly_append(assembly, joined, count.text, count.length)) {
            return FALSE;
        }
        *name = (Token){joined->text, joined->length, TOKEN_WORD};
    }
    return TRUE;
}

static State add_label(Expander *expander, Token name, const Symbol *known)
{
    Assembly *assembly = expander->assembly;
    if (known != NULL) {
        mars_assembly_warn(assembly, WARNING_REPEATED_LABEL, name,
                           "'%s' is already defined on line %u, so pMARS drops this line; rename "
                           "it, or add &counter inside a FOR",
                           known->name.text, known->line + assembly->options.lines_above);
        return DROPPED;
    }
    if (expander->label_count == MOST_LABELS) {
        mars_assembly_fail(assembly, name,
                           "more than %d labels in a row; if this is prose, put ';' before it",
                           MOST_LABELS);
        return DROPPED;
    }
    expander->labels[expander->label_count++] = mars_assembly_intern(assembly, name);
    return AT_LABELS;
}

static Token name_value(const Expander *expander, const Symbol *symbol, State state,
                        char digits[NUMBER_SIZE])
{
    if (symbol->kind == SYMBOL_COUNTER) {
        return counter_text(symbol, digits);
    }
    return mars_token_of_number(symbol->value - (state == IN_DIRECTIVE ? 0 : expander->address),
                                digits);
}

/* Explains a number or a sign where a line should have its opcode. */
static State fail_without_opcode(Expander *expander, Token token)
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

/* NOLINTBEGIN(misc-no-recursion): FOR and EQU nest, no deeper than MARS_MAX_NESTING */
static State scan(Expander *expander, const char *text, State state);

static State scan_line(Expander *expander, State state)
{
    const Line *line = expander->place.line;
    if (line->length > MARS_MAX_LINE_LENGTH) {
        mars_assembly_refuse(expander->assembly,
                             "the line is longer than the limit of %d bytes; split it",
                             MARS_MAX_LINE_LENGTH);
        return DROPPED;
    }
    return mars_assembly_spend(expander->assembly, line->length) ? scan(expander, line->text, state)
                                                                 : DROPPED;
}

static State scan_new_line(Expander *expander)
{
    clear_phrase(expander);
    return scan_line(expander, AT_LABELS);
}

static State paste_macro(Expander *expander, const Symbol *symbol, State state)
{
    Assembly *assembly = expander->assembly;
    Macro *macro = symbol->macro;
    if (macro->in_use) {
        mars_assembly_fail(assembly, symbol->name,
                           "the EQU '%s' is defined in terms of itself; break the cycle",
                           symbol->name.text);
        return DROPPED;
    }
    if (!mars_assembly_descend(assembly)) {
        return DROPPED;
    }
    const Place caller = expander->place;
    macro->in_use = TRUE;
    expander->macro_depth++;
    expander->place.end = macro->lines + macro->count;
    move_to(expander, macro->lines);
    state = scan_line(expander, state);
    while (running(expander) && advance(expander)) {
        emit(expander, state);
        state = scan_new_line(expander);
    }
    expander->macro_depth--;
    expander->place.end = caller.end;
    move_to(expander, caller.line);
    macro->in_use = FALSE;
    assembly->nesting--;
    return state;
}

/* Evaluates the rest of a FOR or ;assert line, which can use only what is defined above it. */
static Evaluation evaluate_now(Expander *expander, const char *text)
{
    Assembly *assembly = expander->assembly;
    clear_phrase(expander);
    scan(expander, text, IN_OPERANDS);
    if (assembly->error_count > 0) {
        return (Evaluation){0};
    }
    Evaluation result = mars_assembly_evaluate(assembly, expander->phrase.text, peek_token(text));
    const char *rest = expander->phrase.text;
    while (result.fault != NULL && *rest != '\0') {
        const Token token = next_token(&rest);
        if (token.kind == TOKEN_WORD && token.length > 1) {
            result.fault = "it uses a name that is not defined above it; define the name first";
        }
    }
    return result;
}

static void check_assertion(Expander *expander, const char *text)
{
    Assembly *assembly = expander->assembly;
    if (!mars_token_is(next_token(&text), "assert")) {
        return;
    }
    const Evaluation result = evaluate_now(expander, text);
    if (result.fault != NULL) {
        mars_assembly_warn(assembly, WARNING_ASSERTION, peek_token(text),
                           "the assertion is ignored: %s", result.fault);
    } else if (result.value == 0 && assembly->error_count == 0) {
        mars_assembly_fail(assembly, peek_token(text),
                           "the assertion '%s' is false; choose the warrior's rules with --rules",
                           mars_phrase_tidy(expander->phrase.text).text);
    }
    expander->asserted = TRUE;
}

/* Reads from the line after the FOR to its ROF. */
static void repeat_body(Expander *expander, const Line *head)
{
    move_to(expander, head);
    while (running(expander)) {
        if (!advance(expander)) {
            move_to(expander, head);
            mars_assembly_warn(expander->assembly, WARNING_ADVICE, NO_TOKEN,
                               "this FOR has no ROF, so its body is read once; add the ROF");
            expander->ended = TRUE;
            return;
        }
        const State state = scan_new_line(expander);
        if (state == HAS_ROF) {
            return;
        }
        emit(expander, state);
    }
}

static void repeat_block(Expander *expander, Symbol *counter, int32_t count)
{
    const Line *head = expander->place.line;
    const Symbol hidden = *counter;
    counter->kind = SYMBOL_COUNTER;
    counter->line = expander->assembly->site->number;
    for (int32_t i = 1; i <= count && running(expander); i++) {
        counter->value = i;
        repeat_body(expander, head);
    }
    *counter = hidden;
}

static State open_block(Expander *expander, const char *rest)
{
    Assembly *assembly = expander->assembly;
    Symbol nameless = {.name = NO_TOKEN};
    Symbol *counter =
        expander->label_count > 0 ? expander->labels[--expander->label_count] : &nameless;
    define_labels(expander, SYMBOL_LABEL, NULL);
    const Evaluation count = evaluate_now(expander, rest);
    if (count.fault != NULL) {
        mars_assembly_fail(assembly, peek_token(rest), "the FOR count has no value: %s",
                           count.fault);
    } else if (count.value > MARS_MAX_FOR_COUNT) {
        mars_assembly_refuse(assembly, "the FOR count is over the limit of %d; lower it",
                             MARS_MAX_FOR_COUNT);
    } else if (count.value <= 0) {
        expander->skipping = 1;
        expander->skip_site = assembly->site;
        expander->prose_site = NULL;
    } else if (mars_assembly_descend(assembly)) {
        repeat_block(expander, counter, (int32_t)count.value);
        assembly->nesting--;
    }
    return HAS_NOTHING;
}

static void warn_of_stale_text(const Expander *expander, Token word)
{
    if (word.length > 3 && expander->macro_depth == 0) {
        mars_assembly_warn(
            expander->assembly, WARNING_ADVICE, word,
            "pMARS may add leftovers of an earlier line to this one; put a blank after the opcode");
    }
}

static State read_statement(Expander *expander, Token word, const char *rest)
{
    const Keyword keyword = mars_token_keyword(word);
    const gboolean instruction = keyword < KEYWORD_ORG;
    /* What touches the opcode is kept as it is, so a modifier is never taken for a name. */
    for (; *rest != '\0' && !is_blank(*rest); rest++) {
        word.length++;
    }
    if (*rest == '\0' && instruction) {
        warn_of_stale_text(expander, word);
    }
    if (!write_token(expander, word, *rest != '\0') ||
        scan(expander, rest, instruction ? IN_OPERANDS : IN_DIRECTIVE) == DROPPED) {
        return DROPPED;
    }
    define_labels(expander, SYMBOL_LABEL, NULL);
    if (keyword == KEYWORD_END) {
        expander->ended = TRUE;
        expander->end_line = expander->assembly->site->number;
    }
    expander->address += instruction;
    if (expander->address > MARS_MAX_LENGTH) {
        mars_assembly_fail(expander->assembly, NO_TOKEN,
                           "more than %d instructions, the limit under any rules; shorten it",
                           MARS_MAX_LENGTH);
    }
    return HAS_STATEMENT;
}

static State read_keyword(Expander *expander, Token word, const char *rest, State state)
{
    const Keyword keyword = mars_token_keyword(word);
    if (!takes_labels(state) || keyword == KEYWORD_CURLINE) {
        mars_assembly_fail(expander->assembly, word,
                           "'%.*s' is a reserved word and cannot stand here; choose another name, "
                           "or put ';' before a comment",
                           (int)word.length, word.text);
        return DROPPED;
    }
    switch (keyword) {
    case KEYWORD_ROF:
        return HAS_ROF;
    case KEYWORD_FOR:
        return open_block(expander, rest);
    case KEYWORD_EQU:
        return define_macro(expander, word, rest);
    default:
        return read_statement(expander, word, rest);
    }
}

/* Sets `state` to what follows the name, and returns whether to read on. */
static gboolean read_name(Expander *expander, Token name, const char **rest, State *state)
{
    Phrase joined;
    if (!join_counters(expander, &name, rest, &joined)) {
        return FALSE;
    }
    const Symbol *symbol = mars_assembly_find(expander->assembly, name);
    if (symbol != NULL && symbol->kind == SYMBOL_MACRO) {
        *state = paste_macro(expander, symbol, *state);
        return expander->assembly->error_count == 0 &&
               write_token(expander, NO_TOKEN, is_blank(**rest));
    }
    if (takes_labels(*state)) {
        *rest += **rest == ':';
        *state = add_label(expander, name, symbol);
        return *state != DROPPED;
    }
    char digits[NUMBER_SIZE];
    return write_token(expander,
                       symbol != NULL ? name_value(expander, symbol, *state, digits) : name,
                       is_blank(**rest));
}

static State scan(Expander *expander, const char *text, State state)
{
    for (gboolean going = TRUE; going;) {
        const char *const start = text;
        const Token token = next_token(&text);
        const Keyword keyword = mars_token_keyword(token);
        char digits[NUMBER_SIZE];
        if (token.kind == TOKEN_END) {
            return state;
        }
        if (expander->skipping > 0) {
            return skip_line(expander, start);
        }
        if (*token.text == ';') {
            check_assertion(expander, text);
            return DROPPED;
        }
        if (keyword == KEYWORD_CURLINE && !takes_labels(state)) {
            going = write_token(expander, mars_token_of_number(expander->address, digits),
                                is_blank(*text));
        } else if (keyword != KEYWORD_NONE) {
            return read_keyword(expander, token, text, state);
        } else if (token.kind == TOKEN_WORD) {
            going = read_name(expander, token, &text, &state);
        } else if (takes_labels(state)) {
            return fail_without_opcode(expander, token);
        } else {
            going = write_token(expander, token, FALSE);
        }
    }
    return DROPPED;
}
/* NOLINTEND(misc-no-recursion) */

static void warn_of_loose_ends(const Expander *expander)
{
    Assembly *assembly = expander->assembly;
    if (expander->skipping > 0) {
        const gboolean prose = expander->prose_site != NULL;
        assembly->site = prose ? expander->prose_site : expander->skip_site;
        assembly->inner_line = assembly->site->number;
        mars_assembly_warn(assembly, WARNING_ADVICE, peek_token("for"), "%s",
                           prose ? "'for' in skipped prose opens a block that hides the rest of "
                                   "the file; put ';' before this line"
                                 : "this FOR hides the rest of the file; add a ROF, or put ';' "
                                   "before any line of prose in it that has the word 'for'");
    }
    assembly->site = NULL;
    if (expander->label_count > 0) {
        mars_assembly_warn(assembly, WARNING_ADVICE, NO_TOKEN,
                           "the label '%.64s' has no instruction; add END after it, or remove it",
                           expander->labels[0]->name.text);
    }
    if (!expander->asserted) {
        mars_assembly_warn(assembly, WARNING_ADVICE, NO_TOKEN,
                           "there is no ;assert line; add one such as ';assert CORESIZE == %u'",
                           assembly->rules->core_size);
    }
}

gboolean mars_assembly_expand(Assembly *assembly)
{
    Expander expander = {.assembly = assembly};
    if (assembly->lines->len > 0) {
        const Line *first = &g_array_index(assembly->lines, Line, 0);
        expander.place.end = first + assembly->lines->len;
        move_to(&expander, first);
        do {
            const State state = scan_new_line(&expander);
            if (state == HAS_ROF) {
                mars_assembly_fail(assembly, NO_TOKEN, "this ROF has no FOR; add one or remove it");
            }
            emit(&expander, state);
        } while (running(&expander) && advance(&expander));
    }
    if (assembly->error_count == 0) {
        warn_of_loose_ends(&expander);
    }
    assembly->length = expander.address;
    if (assembly->options.end_line != NULL) {
        *assembly->options.end_line = expander.end_line;
    }
    return assembly->error_count == 0;
}
