#include "evolver/storage/settings-file.h"

#include "evolver/base/error.h"
#include "evolver/base/text-file.h"
#include "mars/text.h"

#define ANY_GROUP "settings"

enum { MOST_BYTES = 1 << 20 };

/* Where the reading of a user's file has got to. */
typedef struct {
    EvoSettings *settings;
    EvoScope scope;   /* the command that is running */
    guint group;      /* the EvoScope of the current group; 0 before the first */
    GHashTable *seen; /* the EvoSetting of each key in this group */
    const char *folder;
} Reader;

static gboolean read_group(Reader *reader, const char *line, GError **error)
{
    for (guint scope = EVO_FOR_EVOLVE; scope <= EVO_FOR_TUNE; scope <<= 1) {
        g_autofree char *heading = g_strdup_printf("[%s]", evo_scope_name(scope));
        if (g_ascii_strcasecmp(line, heading) == 0) {
            reader->group = scope;
            g_hash_table_remove_all(reader->seen);
            return TRUE;
        }
    }
    return evo_fail(error, EVO_ERROR_USAGE, "%s is not a group; use [evolve], [resume] or [tune]",
                    line);
}

static char *unquote(char *text)
{
    const gsize length = strlen(g_strstrip(text));
    if (length >= 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text) {
        text[length - 1] = '\0';
        return text + 1;
    }
    return text;
}

static char *locate(const Reader *reader, const char *path)
{
    if (g_str_has_prefix(path, "~/")) {
        return g_build_filename(g_get_home_dir(), path + 2, NULL);
    }
    return g_path_is_absolute(path) || g_str_equal(path, "-") || g_str_equal(reader->folder, ".")
               ? g_strdup(path)
               : g_build_filename(reader->folder, path, NULL);
}

/* A repeated key adds to the list, as a repeated flag does. */
static gboolean read_paths(const Reader *reader, EvoSettings *settings, const EvoSetting *setting,
                           GKeyFile *file, const char *key, GError **error)
{
    g_auto(GStrv) items = g_key_file_get_string_list(file, ANY_GROUP, key, NULL, error);
    if (items == NULL) {
        return FALSE;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (g_hash_table_contains(reader->seen, setting)) {
        for (GStrv old = G_STRUCT_MEMBER(GStrv, settings, setting->offset); old && *old; old++) {
            g_strv_builder_add(builder, *old);
        }
    }
    for (GStrv item = items; *item != NULL; item++) {
        const char *written = unquote(*item);
        g_autofree char *path = locate(reader, written);
        if (*written != '\0') {
            g_strv_builder_add(builder, path);
        }
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    evo_settings_set_paths(settings, setting, (const char *const *)paths);
    return TRUE;
}

static gboolean read_value(const Reader *reader, EvoSettings *settings, const EvoSetting *setting,
                           GKeyFile *file, const char *key, GError **error)
{
    if (g_hash_table_contains(reader->seen, setting)) {
        return evo_fail(error, EVO_ERROR_USAGE, "%s is set twice; remove one", key);
    }
    g_autoptr(GError) cause = NULL;
    g_autofree char *written = g_key_file_get_string(file, ANY_GROUP, key, &cause);
    if (cause != NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "%s", cause->message);
    }
    const char *text = unquote(written);
    g_autofree char *value =
        setting->kind == EVO_SETTING_PATH && *text != '\0' ? locate(reader, text) : g_strdup(text);
    return evo_settings_set(settings, setting, value, &cause) ||
           evo_fail(error, EVO_ERROR_USAGE, "%s %s, not '%s'", key, cause->message, text);
}

static gboolean read_key(const Reader *reader, GKeyFile *file, const char *key, GError **error)
{
    const EvoSetting *setting = evo_setting_find(key);
    if (!evo_setting_check_not_removed(key, error)) {
        return FALSE;
    }
    if (setting == NULL) {
        g_autofree char *nearest = evo_setting_nearest_key(key, FALSE);
        return evo_fail(error, EVO_ERROR_USAGE, "'%s' is not a setting; did you mean '%s'?", key,
                        nearest);
    }
    if (reader->group != 0 && (setting->scopes & reader->group) == 0) {
        return evo_fail(error, EVO_ERROR_USAGE, "%s does not take '%s'; remove it from this group",
                        evo_scope_name(reader->group), key);
    }
    /* Another command's keys are checked too, so that a mistake shows today. */
    const guint readers = reader->group != 0 ? reader->group : setting->scopes;
    g_autoptr(EvoSettings) unused = evo_settings_new();
    EvoSettings *settings = (readers & reader->scope) != 0 ? reader->settings : unused;
    const gboolean done = setting->kind == EVO_SETTING_PATHS
                              ? read_paths(reader, settings, setting, file, key, error)
                              : read_value(reader, settings, setting, file, key, error);
    g_hash_table_add(reader->seen, (gpointer)setting);
    return done;
}

/* A '#' needs space on both sides to end a line, since a path may hold one. */
static char *without_remark(char *line)
{
    for (char *mark = strchr(line, '#'); mark != NULL; mark = strchr(mark + 1, '#')) {
        if (mark > line && g_ascii_isspace(mark[-1]) && g_ascii_isspace(mark[1])) {
            *mark = '\0';
            break;
        }
    }
    return g_strstrip(line);
}

/* GKeyFile gets one line at a time, since it tells neither line numbers nor repeated keys. */
static gboolean read_line(Reader *reader, const char *line, GError **error)
{
    if (*line == '\0' || *line == '#' || *line == ';') {
        return TRUE;
    }
    if (*line == '[') {
        return read_group(reader, line, error);
    }
    g_autofree char *data = g_strdup_printf("[" ANY_GROUP "]\n%s\n", line);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_auto(GStrv) keys = NULL;
    if (g_key_file_load_from_data(file, data, strlen(data), G_KEY_FILE_KEEP_TRANSLATIONS, NULL)) {
        keys = g_key_file_get_keys(file, ANY_GROUP, NULL, NULL);
    }
    if (keys == NULL || keys[0] == NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "'%.60s' is not a setting; write 'key = value'",
                        line);
    }
    return read_key(reader, file, keys[0], error);
}

gboolean evo_settings_load(EvoSettings *settings, const char *path, EvoScope scope, GError **error)
{
    g_autofree char *text = evo_read_text(path, "--config", MOST_BYTES, error);
    if (text == NULL) {
        return FALSE;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Reader reader = {.settings = settings, .scope = scope, .seen = seen, .folder = folder};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (guint i = 0; lines[i] != NULL; i++) {
        g_autoptr(GError) cause = NULL;
        if (!read_line(&reader, without_remark(lines[i]), &cause)) {
            g_autofree char *message = mars_printable(cause->message);
            return evo_fail(error, EVO_ERROR_USAGE, "%s:%u: %s", path, i + 1, message);
        }
    }
    return TRUE;
}

static char *lasting_path(const char *path)
{
    if (g_str_equal(path, "-")) {
        return g_strdup(path);
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_utf8_make_valid(absolute, -1);
}

static void write_setting(GKeyFile *file, const char *group, const EvoSettings *settings,
                          const EvoSetting *setting)
{
    g_autofree char *key = evo_setting_key(setting);
    if (setting->kind != EVO_SETTING_PATHS) {
        g_autofree char *text = evo_settings_text(settings, setting);
        if (text != NULL) {
            g_autofree char *value =
                setting->kind == EVO_SETTING_PATH ? lasting_path(text) : g_strdup(text);
            g_key_file_set_string(file, group, key, value);
        }
        return;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (GStrv path = G_STRUCT_MEMBER(GStrv, settings, setting->offset); path && *path; path++) {
        g_ptr_array_add(paths, lasting_path(*path));
    }
    if (paths->len > 0) {
        g_key_file_set_string_list(file, group, key, (const char *const *)paths->pdata, paths->len);
    }
}

char *evo_settings_to_data(const EvoSettings *settings, EvoScope scope)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (guint i = 0; evo_setting_at(i) != NULL; i++) {
        if ((evo_setting_at(i)->scopes & scope) != 0) {
            write_setting(file, evo_scope_name(scope), settings, evo_setting_at(i));
        }
    }
    return g_key_file_to_data(file, NULL, NULL);
}

EvoSettings *evo_settings_from_stored(GKeyFile *file, GError **error)
{
    g_autoptr(EvoSettings) settings = evo_settings_new();
    g_autofree char *group = g_key_file_get_start_group(file);
    for (guint i = 0; group != NULL && evo_setting_at(i) != NULL; i++) {
        const EvoSetting *setting = evo_setting_at(i);
        g_autofree char *key = evo_setting_key(setting);
        if (setting->kind == EVO_SETTING_PATHS) {
            g_auto(GStrv) paths = g_key_file_get_string_list(file, group, key, NULL, NULL);
            evo_settings_set_paths(settings, setting, (const char *const *)paths);
            continue;
        }
        g_autofree char *text = g_key_file_get_string(file, group, key, NULL);
        if (text != NULL && !evo_settings_set(settings, setting, text, error)) {
            g_prefix_error(error, "the setting %s ", key);
            return NULL;
        }
    }
    if (!evo_settings_given(settings, "seed")) {
        evo_fail(error, EVO_ERROR_INPUT, "the settings lack a seed");
        return NULL;
    }
    g_hash_table_remove_all(settings->given);
    return g_steal_pointer(&settings);
}
