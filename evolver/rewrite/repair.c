#include "evolver/rewrite/repair.h"

#include <inttypes.h>
#include <string.h>

#include "evolver/analysis/instruction.h"
#include "evolver/blueprint/expression.h"

/* An operand that is further than this from its old value is a new number, not a shifted one. */
enum { MOST_SHIFT = 16, OPCODE_WIDTH = 7 };

/* The pieces of an instruction's line, which joined give the line. An operand's mode is its sign
 * and the blanks after that, or empty. */
typedef enum { LABELS, OPCODE, MODIFIER, GAP, A_MODE, A_VALUE, COMMA, B_MODE, B_VALUE, TAIL } Piece;

typedef struct {
    EvoScript *script;
    const MarsRules *rules;
    const MarsWarrior *target;
    EvoScriptCode *code; /* of the script as it stands */
} Repair;

static gsize blanks(const char *text)
{
    return strspn(text, " \t");
}

/* The blanks at the end of `text`. */
static const char *tail_of(const char *text)
{
    const char *tail = text + strlen(text);
    while (tail > text && blanks(tail - 1) > 0) {
        tail--;
    }
    return tail;
}

/* A string for each Piece. A lone operand gets the other that the assembler gives it, so that
 * either can be changed. */
static GStrv parse_statement(const char *code)
{
    static const char PATTERN[] = "^(\\w*)(\\s*\\.\\s*\\w*)?(\\s*)" /* the operation */
                                  "([#$@<>*{}]\\s*)?([^,]*?)"       /* the first operand */
                                  "(?:(\\s*,\\s*)([#$@<>*{}]\\s*)?(.*?))?(\\s*)$";
    g_autoptr(GRegex) form = g_regex_new(PATTERN, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    const char *keyword = evo_code_keyword(code);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(form, keyword, 0, &match);
    GStrv pieces = g_match_info_fetch_all(match);
    evo_script_set(&pieces[LABELS], g_strndup(code, (gsize)(keyword - code)));
    if (*pieces[COMMA] == '\0') {
        const gboolean is_b = g_ascii_strcasecmp(pieces[OPCODE], "dat") == 0;
        evo_script_set(&pieces[COMMA], g_strdup(", "));
        evo_script_set(&pieces[B_MODE], g_strdup(is_b ? pieces[A_MODE] : ""));
        evo_script_set(&pieces[B_VALUE], g_strdup(is_b ? pieces[A_VALUE] : "0"));
        if (is_b) {
            evo_script_set(&pieces[A_MODE], g_strdup("#"));
            evo_script_set(&pieces[A_VALUE], g_strdup("0"));
        }
    }
    return pieces;
}

static char *mode_sign(MarsMode mode)
{
    return g_strndup(&MARS_MODE_SIGNS[mode], mode == MARS_DIRECT ? 0 : 1);
}

char *evo_instruction_code(const MarsInstruction *instruction, const MarsRules *rules)
{
    g_autofree char *upper =
        g_strconcat(mars_opcode_name(instruction->opcode), rules->icws88 ? NULL : ".",
                    mars_modifier_name(instruction->modifier), NULL);
    g_autofree char *opcode = g_ascii_strdown(upper, -1);
    g_autofree char *a_mode = mode_sign(instruction->a_mode);
    g_autofree char *b_mode = mode_sign(instruction->b_mode);
    return g_strdup_printf("%-*s %s%d, %s%d", OPCODE_WIDTH, opcode, a_mode,
                           mars_field_signed(instruction->a, rules->core_size), b_mode,
                           mars_field_signed(instruction->b, rules->core_size));
}

static EvoScriptLine *line_of(const Repair *repair, uint32_t cell)
{
    return evo_script_line(repair->script, evo_script_code_origin(repair->code, cell));
}

/* By how much a field falls short of the target's. */
static int32_t shortfall(const Repair *repair, const MarsWarrior *warrior, uint32_t field)
{
    const int64_t wanted = evo_field_value(repair->target, field);
    return evo_signed_field(wanted - evo_field_value(warrior, field), repair->rules->core_size);
}

/* What the script would assemble to with other code in a line; NULL unless as many instructions. */
static EvoScriptCode *assemble_with(const Repair *repair, EvoScriptLine *line, char *code)
{
    char *kept = line->code;
    line->code = code;
    g_autoptr(EvoScriptCode) result = evo_script_assemble(repair->script, repair->rules);
    line->code = kept;
    return result->warrior != NULL && result->warrior->length == repair->target->length
               ? g_steal_pointer(&result)
               : NULL;
}

/* Keeps the edit if it mends a shape or a field, and spoils none. Takes over `code`. */
static gboolean try_edit(Repair *repair, EvoScriptLine *line, char *code)
{
    g_autofree char *edited = code;
    g_autoptr(EvoScriptCode) result = assemble_with(repair, line, edited);
    gboolean mends = FALSE;
    for (uint32_t field = 0; result != NULL && field < 2 * repair->target->length; field++) {
        const MarsInstruction *wanted = &repair->target->code[field / 2];
        const gboolean was[] = {evo_same_form(&repair->code->warrior->code[field / 2], wanted),
                                shortfall(repair, repair->code->warrior, field) == 0};
        const gboolean is[] = {evo_same_form(&result->warrior->code[field / 2], wanted),
                               shortfall(repair, result->warrior, field) == 0};
        if (was[0] > is[0] || was[1] > is[1]) {
            return FALSE;
        }
        mends |= was[0] < is[0] || was[1] < is[1];
    }
    if (mends) {
        evo_script_set(&line->code, g_steal_pointer(&edited));
        evo_script_code_free(repair->code);
        repair->code = g_steal_pointer(&result);
    }
    return mends;
}

/* The expression with `change` added to its last term, or NULL if that is not a plain number. */
static char *shift_last_term(const char *expression, int64_t change, uint32_t core_size)
{
    const char *end = expression + strlen(expression);
    while (end > expression && strchr(") \t", end[-1]) != NULL) {
        end--;
    }
    const char *digits = end;
    while (digits > expression && g_ascii_isdigit(digits[-1])) {
        digits--;
    }
    const char *start = digits;
    while (start > expression && blanks(start - 1) > 0) {
        start--;
    }
    const gboolean has_sign = start > expression && strchr("+-", start[-1]) != NULL;
    start = has_sign ? start - 1 : digits;
    const gboolean first = expression + strspn(expression, "( \t") >= start;
    if (digits == end || end - digits > 9 || !(has_sign || first)) {
        return NULL;
    }
    const int64_t old = (*start == '-' ? -1 : 1) * g_ascii_strtoll(digits, NULL, 10);
    const uint32_t field = mars_field_wrap(old + change, core_size);
    const int64_t value =
        old > core_size / 2 ? (int64_t)field : mars_field_signed(field, core_size);
    const int kept = (int)(start - expression);
    if (!first && value == 0) {
        return g_strdup_printf("%.*s%s", kept, expression, end);
    }
    return g_strdup_printf(first ? "%.*s%" PRId64 "%s" : "%.*s%+" PRId64 "%s", kept, expression,
                           value, end);
}

/* The EQU's line with `change` added to its value, or NULL. */
static char *shift_equ(const Repair *repair, const char *code, int64_t change)
{
    const char *value = evo_code_keyword(code) + strlen("equ");
    g_autofree char *shifted = shift_last_term(value, change, repair->rules->core_size);
    return shifted != NULL ? g_strdup_printf("%.*s%s", (int)(value - code), code, shifted) : NULL;
}

/* A constant whose uses all changed together is changed where it is defined. */
static void repair_equ(Repair *repair, EvoScriptLine *line)
{
    g_autofree char *probe = shift_equ(repair, line->code, 1);
    g_autoptr(EvoScriptCode) probed = probe != NULL ? assemble_with(repair, line, probe) : NULL;
    for (uint32_t field = 0; probed != NULL && field < 2 * repair->target->length; field++) {
        const int32_t wanted = shortfall(repair, repair->code->warrior, field);
        const int32_t factor = wanted - shortfall(repair, probed->warrior, field);
        if (wanted != 0 && ABS(factor) == 1) {
            try_edit(repair, line, shift_equ(repair, line->code, (int64_t)wanted * factor));
            return;
        }
    }
}

static char *in_case_of(const char *model, const char *word)
{
    return g_ascii_isupper(*model) ? g_strdup(word) : g_ascii_strdown(word, -1);
}

static void set_mode(char **piece, MarsMode mode)
{
    if (**piece != '\0') {
        **piece = MARS_MODE_SIGNS[mode];
    } else {
        evo_script_set(piece, mode_sign(mode));
    }
}

static void repair_shape(Repair *repair, uint32_t cell)
{
    EvoScriptLine *line = line_of(repair, cell);
    const MarsInstruction *old = &repair->code->warrior->code[cell];
    const MarsInstruction *wanted = &repair->target->code[cell];
    g_auto(GStrv) pieces = parse_statement(line->code);
    if (old->opcode != wanted->opcode) {
        evo_script_set(&pieces[OPCODE],
                       in_case_of(pieces[OPCODE], mars_opcode_name(wanted->opcode)));
        /* It spoke of the instruction that is gone. */
        if (line->height == 1 && *line->comment != '\0') {
            *line->comment = *pieces[TAIL] = '\0';
        }
    }
    if (old->a_mode != wanted->a_mode) {
        set_mode(&pieces[A_MODE], wanted->a_mode);
    }
    if (old->b_mode != wanted->b_mode) {
        set_mode(&pieces[B_MODE], wanted->b_mode);
    }
    if (*pieces[MODIFIER] != '\0' ||
        wanted->modifier != mars_default_modifier(wanted->opcode, wanted->a_mode, wanted->b_mode)) {
        g_autofree char *word = in_case_of(pieces[OPCODE], mars_modifier_name(wanted->modifier));
        evo_script_set(&pieces[MODIFIER], g_strconcat(".", word, NULL));
    }
    if (*pieces[GAP] == '\0') {
        evo_script_set(&pieces[GAP], g_strdup(" "));
    }
    try_edit(repair, line, g_strjoinv("", pieces));
}

gboolean evo_operand_is_address(const MarsInstruction *instruction, guint operand)
{
    const MarsMode mode = operand == 0 ? instruction->a_mode : instruction->b_mode;
    /* A DAT with other modes is a bomb, whose numbers count from wherever it lands. */
    return (operand == 0 ? instruction->a : instruction->b) != 0 &&
           (instruction->opcode == MARS_DAT ? mode == MARS_DIRECT : mode != MARS_IMMEDIATE);
}

/* A label of the cell that a field of the target points to, or NULL. */
static char *label_for(const Repair *repair, uint32_t field)
{
    const MarsInstruction *wanted = &repair->target->code[field / 2];
    const uint32_t value = evo_field_value(repair->target, field);
    g_autoptr(GPtrArray) labels =
        evo_script_code_labels(repair->code, (field / 2 + value) % repair->rules->core_size);
    return labels->len > 0 && evo_operand_is_address(wanted, field % 2) ? g_strdup(labels->pdata[0])
                                                                        : NULL;
}

static void repair_field(Repair *repair, uint32_t field)
{
    const uint32_t size = repair->rules->core_size;
    EvoScriptLine *line = line_of(repair, field / 2);
    g_auto(GStrv) pieces = parse_statement(line->code);
    char **value = &pieces[field % 2 == 0 ? A_VALUE : B_VALUE];
    const int32_t change = shortfall(repair, repair->code->warrior, field);
    const gboolean has_names = evo_name_next(&(EvoName){*value, 0});
    char *candidates[] = {
        has_names ? label_for(repair, field) : NULL,
        shift_last_term(*value, change, size),
        has_names && ABS(change) <= MOST_SHIFT ? g_strdup_printf("%s%+d", *value, change) : NULL,
        g_strdup_printf("%d", mars_field_signed(evo_field_value(repair->target, field), size)),
    };
    gboolean done = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(candidates); i++) {
        if (candidates[i] != NULL) {
            evo_script_set(value, candidates[i]);
            done = done || try_edit(repair, line, g_strjoinv("", pieces));
        }
    }
}

/* The target's instruction after the line's labels, with labels for the cells that it points to. */
static char *write_anew(const Repair *repair, uint32_t cell)
{
    const char *old = line_of(repair, cell)->code;
    g_autofree char *plain = evo_instruction_code(&repair->target->code[cell], repair->rules);
    g_auto(GStrv) pieces = parse_statement(plain);
    evo_script_set(&pieces[LABELS], g_strndup(old, (gsize)(evo_code_keyword(old) - old)));
    evo_script_set(&pieces[TAIL], g_strdup(tail_of(old)));
    for (uint32_t operand = 0; operand < 2; operand++) {
        char *label = label_for(repair, 2 * cell + operand);
        if (label != NULL) {
            evo_script_set(&pieces[operand == 0 ? A_VALUE : B_VALUE], label);
        }
    }
    return g_strjoinv("", pieces);
}

static gboolean is_right(const Repair *repair, uint32_t cell)
{
    return evo_same_cell(&repair->code->warrior->code[cell], &repair->target->code[cell]);
}

static gboolean is_editable(const Repair *repair, uint32_t cell)
{
    const EvoScriptLine *line = line_of(repair, cell);
    guint cells = 0;
    for (uint32_t i = 0; i < repair->target->length; i++) {
        cells += line_of(repair, i) == line;
    }
    return cells == 1 && evo_code_is(line->code, NULL) && strchr(line->code, '\\') == NULL;
}

static void repair_operands(Repair *repair, uint32_t cell)
{
    const MarsInstruction *wanted = &repair->target->code[cell];
    for (uint32_t field = 2 * cell; field < 2 * cell + 2; field++) {
        if (evo_same_form(&repair->code->warrior->code[cell], wanted) &&
            shortfall(repair, repair->code->warrior, field) != 0) {
            repair_field(repair, field);
        }
    }
    if (!is_right(repair, cell)) {
        try_edit(repair, line_of(repair, cell), write_anew(repair, cell));
    }
}

/* Gives each such directive `operand`, and returns how many had one. */
static guint set_directives(const Repair *repair, const char *word, const char *operand)
{
    guint count = 0;
    for (guint i = 0; i <= repair->code->end && i < repair->script->lines->len; i++) {
        EvoScriptLine *line = evo_script_line(repair->script, i);
        const char *old = evo_code_keyword(line->code);
        old = evo_code_is(line->code, word) ? old + strlen(word) : "";
        old += blanks(old);
        if (*old != '\0' && (i == repair->code->end || !g_str_equal(word, "end"))) {
            evo_script_set(&line->code, g_strdup_printf("%.*s%s%s", (int)(old - line->code),
                                                        line->code, operand, tail_of(old)));
            count++;
        }
    }
    return count;
}

static void add_before_end(Repair *repair, const char *word, const char *operand)
{
    evo_script_add(repair->script, (int)repair->code->end++, EVO_LINE_ADDED, "        %-*s %s",
                   OPCODE_WIDTH, word, operand);
}

static void repair_directives(Repair *repair)
{
    const MarsWarrior *target = repair->target;
    const MarsWarrior *made = repair->code->warrior;
    if (made->has_pin != target->has_pin || made->pin != target->pin) {
        for (guint i = repair->code->end; i-- > 0;) {
            if (evo_code_is(evo_script_text(repair->script, i), "pin")) {
                g_ptr_array_remove_index(repair->script->lines, i);
                repair->code->end--;
            }
        }
        g_autofree char *pin = g_strdup_printf("%" PRId64, target->pin);
        if (target->has_pin) {
            add_before_end(repair, "pin", pin);
        }
    }
    if (made->start == target->start) {
        return;
    }
    g_autoptr(GPtrArray) labels = evo_script_code_labels(repair->code, target->start);
    g_autofree char *start =
        labels->len > 0 ? g_strdup(labels->pdata[0]) : g_strdup_printf("%u", target->start);
    if (set_directives(repair, "org", start) + set_directives(repair, "end", start) > 0) {
        return;
    }
    if (repair->code->end == repair->script->lines->len) {
        add_before_end(repair, "end", start);
        return;
    }
    EvoScriptLine *end = evo_script_line(repair->script, repair->code->end);
    evo_script_set(&end->code, g_strconcat(g_strchomp(end->code), " ", start,
                                           *end->comment != '\0' ? " " : "", NULL));
}

static gboolean repair_code(Repair *repair, const EvoScriptLine **stuck)
{
    const uint32_t length = repair->target->length;
    for (uint32_t cell = 0; cell < length; cell++) {
        if (!evo_same_form(&repair->code->warrior->code[cell], &repair->target->code[cell]) &&
            is_editable(repair, cell)) {
            repair_shape(repair, cell);
        }
    }
    for (guint i = 0; i < repair->code->end; i++) {
        if (evo_code_is(evo_script_text(repair->script, i), "equ") &&
            memcmp(repair->code->warrior->code, repair->target->code,
                   length * sizeof(MarsInstruction)) != 0) {
            repair_equ(repair, evo_script_line(repair->script, i));
        }
    }
    for (uint32_t cell = 0; cell < length; cell++) {
        EvoScriptLine *line = line_of(repair, cell);
        if (line->kind == EVO_LINE_ADDED && is_right(repair, cell) && is_editable(repair, cell)) {
            evo_script_set(&line->code, write_anew(repair, cell));
        } else if (!is_right(repair, cell) && is_editable(repair, cell)) {
            repair_operands(repair, cell);
        }
        if (!is_right(repair, cell)) {
            *stuck = line;
            return FALSE;
        }
    }
    repair_directives(repair);
    return TRUE;
}

gboolean evo_script_repair(EvoScript *script, const MarsRules *rules, const MarsWarrior *target,
                           const EvoScriptLine **stuck)
{
    Repair repair = {script, rules, target, evo_script_assemble(script, rules)};
    *stuck = NULL;
    const gboolean repaired = repair.code->warrior != NULL &&
                              repair.code->warrior->length == target->length &&
                              repair_code(&repair, stuck);
    evo_script_code_free(repair.code);
    g_autoptr(EvoScriptCode) result = repaired ? evo_script_assemble(script, rules) : NULL;
    return result != NULL && result->warrior != NULL &&
           mars_warrior_same_code(result->warrior, target);
}
