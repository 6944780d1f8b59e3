/* A folder's records. One that is read must be stored again unchanged, and give a report that is
 * JSON and a page that holds no markup of the record's. */
#include <json-glib/json-glib.h>

#include "folder/report.h"
#include "target.h"

static int count_tags(PopupRecord *record) {
  g_autoptr(GPtrArray) records =
      g_ptr_array_new_from_array((gpointer *)&record, 1, NULL, NULL, NULL);
  g_autoptr(GBytes) report = popup_report_json(records);
  g_autoptr(JsonParser) parser = json_parser_new();
  g_assert_true(json_parser_load_from_data(parser, g_bytes_get_data(report, NULL),
                                           (gssize)g_bytes_get_size(report), NULL));
  g_autoptr(GBytes) page = popup_report_html(records);
  gsize size = 0;
  const char *text = g_bytes_get_data(page, &size);
  g_assert_true(g_utf8_validate_len(text, size, NULL));
  int count = 0;
  for (gsize i = 0; i < size; i++)
    count += text[i] == '<' || text[i] == '"';
  return count;
}

gboolean popup_fuzz(GBytes *input) {
  g_autoptr(PopupRecord) record = popup_record_from_bytes(input);
  if (!record)
    return FALSE;
  g_autoptr(GBytes) first = popup_record_to_bytes(record);
  g_autoptr(PopupRecord) again = popup_record_from_bytes(first);
  g_autoptr(GBytes) second = popup_record_to_bytes(again);
  g_assert_true(g_bytes_equal(first, second));

  g_autoptr(PopupRecord) harmless = popup_record_new("a.glb");
  harmless->outcome = record->outcome;
  g_set_str(&harmless->message, *record->message ? "a" : "");
  g_assert_cmpint(count_tags(record), ==, count_tags(harmless));
  return TRUE;
}
