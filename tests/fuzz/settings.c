/* The settings parasite. What is read must be written in a form that reads back the same. */
#include "document/settings.h"
#include "target.h"

gboolean popup_fuzz(GBytes *input) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PopupSettings) settings = popup_settings_from_bytes(input, &error);
  g_assert_true(!settings != !error);
  if (!settings)
    return FALSE;
  g_autoptr(GBytes) first = popup_settings_to_bytes(settings);
  g_autoptr(PopupSettings) again = popup_settings_from_bytes(first, &error);
  g_assert_no_error(error);
  g_assert_cmpstr(again->method, ==, settings->method);
  g_assert_cmpstr(again->model, ==, settings->model);
  g_assert_cmpuint(again->seed, ==, settings->seed);
  g_assert_cmpfloat_with_epsilon(again->field_of_view, settings->field_of_view, 1e-9);
  g_assert_cmpuint(again->horizon.other_guides->len, ==, settings->horizon.other_guides->len);
  return TRUE;
}
