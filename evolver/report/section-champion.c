#include "evolver/report/layout.h"

#include <inttypes.h>

#include "evolver/analysis/likeness.h"
#include "mars/assembler.h"

enum { MOST_STEPS = 100, MOST_EDITS = 24, MOST_CHANGES = 12 };

void evo_section_source(const EvoPage *page)
{
    evo_section_open(page->out, "source", "Source",
                     "The hill entry, as redbreed export writes it.");
    const EvoEntry entry = evo_entry_to_send(page->state->problem, page->reigning);
    evo_page_source(page, &entry);
    evo_section_close(page->out);
}

static void append_edits(const EvoPage *page, const MarsWarrior *before, const MarsWarrior *after)
{
    g_autoptr(GArray) edits = evo_edits_between(before, after);
    if (edits->len == 0 && before->start == after->start) {
        return;
    }
    g_string_append(page->out, "<pre>");
    for (guint i = 0; i < MIN(edits->len, MOST_EDITS); i++) {
        const EvoEdit *edit = &g_array_index(edits, EvoEdit, i);
        const char *tag = edit->added ? "ins" : "del";
        g_autofree char *text =
            mars_instruction_text(&(edit->added ? after : before)->code[edit->index], page->rules);
        evo_markup(page->out, "<%s>%c %2u  %s</%s>", tag, edit->added ? '+' : '-', edit->index,
                   text, tag);
    }
    if (edits->len > MOST_EDITS) {
        evo_markup(page->out, "<em>and %u more lines</em>\n", edits->len - MOST_EDITS);
    }
    if (before->start != after->start) {
        evo_markup(page->out, "<em>starts at cell %u</em>\n", after->start);
    }
    g_string_append(page->out, "</pre>");
}

/* For a warrior built from blueprints, a line for each component is clearer than a list of cells.
 */
static void append_recipe(const EvoPage *page, const char *recipe)
{
    g_autofree char *printable = mars_printable(recipe);
    g_auto(GStrv) genes = g_strsplit_set(g_strdelimit(printable, " ", '\n'), ":,", -1);
    g_autofree char *text = g_strjoinv(" ", genes);
    evo_markup(page->out, "<pre><ins class=\"head\">%s</ins></pre>", text);
}

/* `parent` is NULL for the origin. */
static void append_step(const EvoPage *page, const EvoIndividual *parent,
                        const EvoIndividual *child)
{
    evo_markup(page->out, "<li><p><b>%s %" PRIu64 "</b> <span>%.1f",
               parent != NULL ? "Generation" : "Origin, generation", child->generation,
               child->estimate);
    if (parent != NULL) {
        evo_markup(page->out, " (%+.1f)", child->estimate - parent->estimate);
    }
    if (child->steps > 1) {
        evo_markup(page->out, ", in %u steps", child->steps);
    }
    g_string_append(page->out, "</span></p><p class=\"tags\">");
    const guint changes = g_strv_length(child->changes);
    for (guint i = 0; i < MIN(changes, MOST_CHANGES); i++) {
        g_string_append(page->out, "<span>");
        evo_page_words(page->out, child->changes[i]);
        g_string_append(page->out, "</span> ");
    }
    if (changes > MOST_CHANGES) {
        evo_markup(page->out, "<span>%u more</span>", changes - MOST_CHANGES);
    }
    g_string_append(page->out, "</p>");
    if (parent == NULL && child->recipe != NULL) {
        append_recipe(page, child->recipe);
    } else {
        g_autoptr(MarsWarrior) nothing = mars_warrior_new(NULL, 0, 0);
        append_edits(page, parent != NULL ? parent->warrior : nothing, child->warrior);
    }
    g_string_append(page->out, "</li>\n");
}

void evo_section_ancestry(const EvoPage *page)
{
    const GPtrArray *ancestry = page->champion->ancestry;
    evo_section_open(page->out, "ancestry", "Ancestry",
                     "From the champion back to its origin: the estimated score, the operators and "
                     "the cells that changed.");
    g_string_append(page->out, "<ol class=\"scrolls\" tabindex=\"0\">\n");
    /* A very long line of descent is thinned to evenly spaced ancestors. */
    const guint stride = (ancestry->len + MOST_STEPS - 1) / MOST_STEPS;
    for (guint i = ancestry->len - 1; i > 0; i -= MIN(i, stride)) {
        append_step(page, ancestry->pdata[i - MIN(i, stride)], ancestry->pdata[i]);
    }
    append_step(page, NULL, ancestry->pdata[0]);
    g_string_append(page->out, "</ol>");
    evo_section_close(page->out);
}
