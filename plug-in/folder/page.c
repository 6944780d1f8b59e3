/* index.html. It has no script, and its policy lets it load nothing but pictures. */
#include <glib/gi18n-lib.h>

#include "folder/previews.h"
#include "folder/report.h"

static const char HEAD[] =
    "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"generator\" content=\"" POPUP_REPORT_MARK "\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\""
    " content=\"default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif }\n"
    "body { max-width: 92rem; margin: auto; padding: 1rem }\n"
    "h1, h2 { margin: 0; font-size: 1.5rem }\n"
    "h2 { font-size: 1.1rem; white-space: pre-wrap; overflow-wrap: anywhere }\n"
    "article { margin-top: 1.5rem; padding-top: 1rem; border-top: 1px solid #8884 }\n"
    "article > p { margin: .2rem 0 .5rem }\n"
    ".problem { padding: .5rem 1rem; border: 0; border-left: 4px solid #d55e00 }\n"
    ".pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: .4rem }\n"
    "img { width: 100%; aspect-ratio: max(var(--shape), 4 / 3); object-fit: contain }\n"
    "</style>\n";

/* As g_string_append_printf(), with each argument kept as text. */
G_GNUC_PRINTF(2, 3) static void add(GString *page, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(page, markup);
}

/* Models, best first, and then the photos that have none. */
static int compare_records(gconstpointer first, gconstpointer second) {
  const PopupRecord *a = first, *b = second;
  double rank_a = a->outcome == POPUP_OUTCOME_MADE ? a->confidence : -1;
  double rank_b = b->outcome == POPUP_OUTCOME_MADE ? b->confidence : -1;
  return (rank_a < rank_b) - (rank_a > rank_b);
}

static void add_message(GString *page, const PopupRecord *record) {
  g_autofree char *message = g_utf8_make_valid(record->message, -1);
  if (*message)
    add(page, "<p>%s</p>\n", message);
}

static void add_model(GString *page, const PopupRecord *record, const char *name) {
  g_autofree char *link = g_uri_escape_string(record->model, "/", FALSE);
  g_autofree char *model = g_utf8_make_valid(record->model, -1);
  g_autofree char *facts =
      /* xgettext:c-format */
      g_strdup_printf(_("Confidence %.0f%% · field of view %.0f° · %d × %d pixels"),
                      100 * record->confidence, record->field_of_view, record->width,
                      record->height);
  add(page, "<article>\n<h2>%s</h2>\n<p><a href=\"%s\"><bdi>%s</bdi></a> · %s</p>\n", name, link,
      model, facts);
  add_message(page, record);
  add(page, "<a class=\"pictures\" href=\"%s\" style=\"--shape: %d / %d\">\n", link, record->width,
      record->height);
  const char *captions[] = {_("The photo"), _("Its labels and horizon"),
                            _("The model from a moved camera")};
  for (PopupPreview preview = 0; preview < POPUP_PREVIEW_COUNT; preview++) {
    g_autofree char *path = popup_preview_path(record->model, preview);
    add(page, "<img src=\"%s\" alt=\"%s\" title=\"%s\" loading=\"lazy\">\n", path,
        captions[preview], captions[preview]);
  }
  add(page, "</a>\n</article>\n");
}

static void add_record(GString *page, const PopupRecord *record) {
  g_autofree char *name = g_utf8_make_valid(popup_record_get_source(record), -1);
  if (record->outcome == POPUP_OUTCOME_MADE) {
    add_model(page, record, name);
  } else if (record->outcome == POPUP_OUTCOME_FAILED || record->outcome == POPUP_OUTCOME_KEPT) {
    add(page, "<article class=\"problem\">\n<h2>%s</h2>\n", name);
    add_message(page, record);
    add(page, "</article>\n");
  }
}

GBytes *popup_report_html(const GPtrArray *records) {
  GString *page = g_string_new(HEAD);
  PopupTally tally = popup_tally_count(records);
  g_autofree char *summary = popup_tally_describe(&tally);
  add(page, "<title>%s</title>\n<h1>%s</h1>\n<p>%s</p>\n", _("Pop-ups, best first"),
      _("Pop-ups, best first"), summary);

  g_autoptr(GPtrArray) sorted =
      g_ptr_array_new_from_array(records->pdata, records->len, NULL, NULL, NULL);
  g_ptr_array_sort_values(sorted, compare_records);
  for (guint i = 0; i < sorted->len; i++)
    add_record(page, sorted->pdata[i]);
  return g_string_free_to_bytes(page);
}
