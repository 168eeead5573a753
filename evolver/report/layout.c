#include "evolver/report/layout.h"

#include "evolver/base/shell.h"
#include "mars/text.h"

void evo_page_source(const EvoPage *page, const EvoEntry *entry)
{
    g_autofree char *text = g_strchomp(evo_entry_text(entry));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_string_append(page->out, "<pre class=\"scrolls\" tabindex=\"0\">");
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *code = g_strndup(*line, strcspn(*line, ";"));
        const char *comment = *line + strlen(code);
        evo_markup(page->out, "%s", code);
        if (*comment != '\0') {
            evo_markup(page->out, "<em%s>%s</em>", *code == '\0' ? " class=head" : "", comment);
        }
        g_string_append_c(page->out, '\n');
    }
    g_string_append(page->out, "</pre>");
}

char *evo_page_path(const char *path)
{
    const gboolean leads_down = !g_path_is_absolute(path) && strstr(path, "../") == NULL;
    g_autofree char *shown = leads_down ? g_strdup(path) : g_path_get_basename(path);
    return mars_printable(shown);
}

char *evo_page_command(const char *command)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, NULL)) {
        return g_strdup("");
    }
    for (char **word = words; *word != NULL; word++) {
        /* As in --hill=/path and -@/path. */
        const int flag = **word == '-' ? (int)strcspn(*word, "=/.") : 0;
        const int lead = flag + (flag > 0 && (*word)[flag] == '=');
        g_autofree char *path = evo_page_path(*word + lead);
        g_autofree char *shown = g_strdup_printf("%.*s%s", lead, *word, path);
        g_free(*word);
        *word = evo_shell_word(shown);
    }
    return g_strjoinv(" ", words);
}

EvoFormatted evo_page_duration(double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"days", 86400}, {"h", 3600}, {"min", 60}};
    for (guint i = 0; i < G_N_ELEMENTS(units); i++) {
        if (seconds >= 2 * units[i].seconds) {
            return evo_format("%.1f %s", seconds / units[i].seconds, units[i].name);
        }
    }
    return evo_format("%.*f s", seconds < 10 ? 1 : 0, seconds);
}
