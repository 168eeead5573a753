/* The first pass: defines labels and EQUs, repeats FOR blocks, checks assertions, and writes each
 * statement out with the names that are known so far replaced. */
#include "mars/assembler/expander.h"

static gboolean running(const Expander *expander)
{
    return !expander->ended && expander->assembly->error_count == 0;
}

static gboolean takes_labels(State state)
{
    return state == AT_LABELS || state == DROPPED;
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

/* The lines that a FOR of zero hides are only searched for a FOR or ROF that has nothing but plain
 * words before it. */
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

static gboolean holds_under(Expander *expander, const char *text, const MarsRules *rules)
{
    Assembly *assembly = expander->assembly;
    const MarsRules *own_rules = assembly->rules;
    const MarsAssemblyOptions options = assembly->options;
    const Phrase phrase = expander->phrase;
    assembly->rules = rules;
    assembly->options.warnings = NULL;
    mars_assembly_predefine(assembly);
    const Evaluation result = evaluate_now(expander, text);
    assembly->rules = own_rules;
    assembly->options = options;
    expander->phrase = phrase;
    mars_assembly_predefine(assembly);
    return result.fault == NULL && result.value != 0;
}

/* The flag under which a false assertion would hold, or NULL. */
static char *find_remedy(Expander *expander, const char *text)
{
    const Assembly *assembly = expander->assembly;
    MarsRules other = *assembly->rules;
    other.dialect = other.dialect == MARS_PMARS_092 ? MARS_PMARS_094 : MARS_PMARS_092;
    if (holds_under(expander, text, &other)) {
        return g_strdup_printf("--dialect 0.9.%u", mars_rules_pmars_version(&other) % 10);
    }
    const char *tag = assembly->warrior->tag;
    const MarsRules *preset = tag != NULL && *tag != '\0' ? mars_rules_for_tag(tag) : NULL;
    guint next = 0;
    for (preset = preset != NULL ? preset : mars_rules_preset(next++); preset != NULL;
         preset = mars_rules_preset(next++)) {
        if (holds_under(expander, text, preset)) {
            return g_strconcat("--rules ", preset->name, NULL);
        }
    }
    return NULL;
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
        g_autofree char *remedy = find_remedy(expander, text);
        mars_expander_fail_assertion(expander, text, remedy);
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
    mars_expander_define_labels(expander, SYMBOL_LABEL, NULL);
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
    mars_expander_define_labels(expander, SYMBOL_LABEL, NULL);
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
        return mars_expander_fail_reserved(expander, word, rest);
    }
    switch (keyword) {
    case KEYWORD_ROF:
        return HAS_ROF;
    case KEYWORD_FOR:
        return open_block(expander, rest);
    case KEYWORD_EQU:
        return mars_expander_define_macro(expander, word, rest);
    default:
        return read_statement(expander, word, rest);
    }
}

/* Sets `state` to what follows the name, and returns whether to read on. */
static gboolean read_name(Expander *expander, Token name, const char **rest, State *state)
{
    Phrase joined;
    if (!mars_expander_join_counters(expander, &name, rest, &joined)) {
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
        *state = mars_expander_add_label(expander, name, symbol);
        return *state != DROPPED;
    }
    char digits[NUMBER_SIZE];
    return write_token(expander,
                       symbol != NULL ? mars_expander_name_value(expander, symbol, *state, digits)
                                      : name,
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
            return mars_expander_fail_without_opcode(expander, token);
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
    mars_assembly_warn_of_run_ons(assembly, expander.end_line);
    if (assembly->error_count == 0) {
        warn_of_loose_ends(&expander);
    }
    assembly->length = expander.address;
    if (assembly->options.end_line != NULL) {
        *assembly->options.end_line = expander.end_line;
    }
    return assembly->error_count == 0;
}
