/* replay CORPUS: runs a target on each file in that folder. */
#include "target.h"

static void test_corpus(gconstpointer folder) {
  g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
  int accepted = 0, rejected = 0;
  for (const char *name = g_dir_read_name(names); name; name = g_dir_read_name(names)) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) input = g_mapped_file_get_bytes(file);
    g_test_message("%s", name);
    *(popup_fuzz(input) ? &accepted : &rejected) += 1;
  }
  /* A corpus that its format has left behind would test only the first check. */
  g_assert_cmpint(accepted, >, 0);
  g_assert_cmpint(rejected, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_assert_cmpint(argc, ==, 2);
  g_test_add_data_func("/corpus", argv[1], test_corpus);
  return g_test_run();
}
