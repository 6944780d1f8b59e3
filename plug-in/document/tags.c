#include "document/tags.h"

typedef struct {
  char *name; /* of the tag whose text comes next */
  GHashTable *tags;
} TagReader;

static void start_tag(GMarkupParseContext *context, const char *element, const char **names,
                      const char **values, gpointer data, GError **error) {
  TagReader *reader = data;
  g_set_str(&reader->name, g_strcmp0(names[0], "name") == 0 ? values[0] : NULL);
}

static void read_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                      GError **error) {
  TagReader *reader = data;
  if (reader->name)
    g_hash_table_insert(reader->tags, g_steal_pointer(&reader->name), g_strndup(text, length));
}

GHashTable *popup_tags_read(const char *xml) {
  static const GMarkupParser PARSER = {.start_element = start_tag, .text = read_text};
  TagReader reader = {.tags = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&PARSER, 0, &reader, NULL);
  g_markup_parse_context_parse(context, xml ? xml : "", -1, NULL);
  g_free(reader.name);
  return reader.tags;
}

int popup_tags_get_orientation(GHashTable *tags) {
  const char *text = g_hash_table_lookup(tags, "Exif.Image.Orientation");
  guint64 value;
  return text && g_ascii_string_to_unsigned(text, 10, 1, 8, &value, NULL) ? (int)value : 1;
}
