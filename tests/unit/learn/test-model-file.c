#include "base/error.h"
#include "learn/model-file.h"

static const float NUMBERS[] = {1.5f, -2, 3};

static GBytes *sample_file(void) {
  PopupModelSection sections[] = {{"word", "hello", 5}, {"numbers", NUMBERS, sizeof NUMBERS}};
  return popup_model_file_write("method", sections, G_N_ELEMENTS(sections));
}

static void test_round_trip(void) {
  g_autoptr(GBytes) bytes = sample_file();
  g_autoptr(PopupModelFile) file = popup_model_file_open(bytes, NULL);
  g_assert_cmpstr(popup_model_file_get_method(file), ==, "method");
  g_assert_cmpmem(popup_model_file_get(file, "word", 5, NULL), 5, "hello", 5);
  int count = 0;
  const float *numbers = popup_model_file_get_array(file, "numbers", sizeof(float), &count, NULL);
  g_assert_cmpmem(numbers, count * sizeof(float), NUMBERS, sizeof NUMBERS);
}

static void test_wrong_sections(void) {
  g_autoptr(GBytes) bytes = sample_file();
  g_autoptr(PopupModelFile) file = popup_model_file_open(bytes, NULL);
  const PopupModelSection wrong[] = {{"absent", NULL, 4}, {"word", NULL, 4}, {"numbers", NULL, 4}};
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(popup_model_file_get(file, wrong[i].name, wrong[i].size, &error));
    g_assert_error(error, POPUP_ERROR, POPUP_ERROR_DAMAGED);
  }
}

static void assert_refused(gconstpointer data, gsize size, PopupError code) {
  g_autoptr(GBytes) bytes = g_bytes_new(data, size);
  g_autoptr(GError) error = NULL;
  g_assert_null(popup_model_file_open(bytes, &error));
  g_assert_error(error, POPUP_ERROR, (int)code);
}

static void test_any_damage_is_found(void) {
  gsize size = 0;
  g_autofree guint8 *data = g_bytes_unref_to_data(sample_file(), &size);
  for (gsize i = 0; i < size; i++) {
    assert_refused(data, i, POPUP_ERROR_DAMAGED);
    gboolean in_version = i >= 8 && i < 12;
    data[i] ^= 2;
    assert_refused(data, size, in_version ? POPUP_ERROR_NEWER : POPUP_ERROR_DAMAGED);
    data[i] ^= 2;
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/model-file/round-trip", test_round_trip);
  g_test_add_func("/model-file/wrong-sections", test_wrong_sections);
  g_test_add_func("/model-file/any-damage-is-found", test_any_damage_is_found);
  return g_test_run();
}
