#include <string.h>

#include "folder/plan.h"

static GArray *listing_of(const char *names) {
  GArray *files = popup_listing_new();
  g_auto(GStrv) words = g_strsplit(names, " ", -1);
  for (GStrv name = words; *name; name++) {
    PopupFile file = {.name = g_strdup(*name),
                      .kind = strstr(*name, ".xcf")   ? POPUP_FILE_XCF
                              : strstr(*name, ".jpg") ? POPUP_FILE_JPEG
                              : strstr(*name, ".cr2") ? POPUP_FILE_DOUBTFUL
                                                      : POPUP_FILE_PICTURE};
    g_array_append_val(files, file);
  }
  return files;
}

static GHashTable *records_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)popup_record_free);
}

/* Returns "SOURCE>MODEL ...", and records the jobs whose bit is set in `done`. */
static char *run(const char *names, GHashTable *records, guint32 done) {
  g_autoptr(GArray) files = listing_of(names);
  g_autoptr(GArray) jobs = popup_plan_new(files, records, "glb");
  g_autoptr(GHashTable) models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < jobs->len; i++) {
    const PopupJob *job = &g_array_index(jobs, PopupJob, i);
    g_assert_true(g_hash_table_add(models, g_ascii_strdown(job->model, -1)));
    g_string_append_printf(text, "%s%s>%s", i ? " " : "", job->source->name, job->model);
    if (done >> i & 1) {
      PopupRecord *record = popup_job_take_record(job, records);
      g_set_str(&record->checksum, "made");
      g_hash_table_insert(records, record->model, record);
    }
  }
  return g_string_free_and_steal(text);
}

/* Each case is a folder and its plan, then that folder later and its plan, and so on. */
static const char *const CASES[][7] = {
    {"b.png a.b.jpg c", "a.b.jpg>a.b.glb b.png>b.glb c>c.glb"},
    {"a.cr2 a.gif a.jpg", "a.cr2>a.cr2.glb a.gif>a.gif.glb a.jpg>a.glb"},
    {"a.jpg A.jpg", "A.jpg>A.glb a.jpg>a.jpg.glb"},
    {"\u00e9.jpg e\u0301.png", "e\u0301.png>e\u0301.png.glb \u00e9.jpg>\u00e9.glb"},
    {"\xe8.jpg \xe9.jpg", "\xe8.jpg>\xe8.glb \xe9.jpg>\xe9.glb"},
    {"a.jpg a.png a.png.tif", "a.jpg>a.glb a.png>a.png-2.glb a.png.tif>a.png.glb"},
    {"a.jpg a.png a.xcf b.xcf.gz", "a.xcf>a.glb a.png>a.png.glb b.xcf.gz>b.glb"},
    {"a.png", "a.png>a.glb", "a.jpg a.png", "a.jpg>a.jpg.glb a.png>a.glb", "a.jpg a.png a.xcf",
     "a.jpg>a.jpg.glb a.xcf>a.glb"},
    {"a.jpg", "a.jpg>a.glb", "a.png", "a.png>a.png.glb"},
    {"a.jpg", "a.jpg>a.glb", "a.xcf", "a.xcf>a.glb"},
    {"a.xcf", "a.xcf>a.glb", "a.jpg a.xcf", "a.xcf>a.glb", "a.jpg", "a.jpg>a.glb"},
};

static void test_names(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(GHashTable) records = records_new();
    for (const char *const *step = CASES[i]; *step; step += 2) {
      g_autofree char *plan = run(step[0], records, G_MAXUINT32);
      g_assert_cmpstr(plan, ==, step[1]);
    }
  }
}

static char *random_folder(GRand *random) {
  static const char *const NAMES[] = {"a.jpg", "A.jpg", "a.png",     "a.xcf",     "A.xcf",
                                      "a.cr2", "A.png", "a.png.jpg", "a.png.xcf", "a.xcf.gz"};
  GString *names = g_string_new("b.jpg");
  for (gsize i = 0; i < G_N_ELEMENTS(NAMES); i++)
    if (g_rand_boolean(random))
      g_string_append_printf(names, " %s", NAMES[i]);
  return g_string_free_and_steal(names);
}

/* Whatever has happened to a folder, and whichever shards have run, the next sees the same plan. */
static void test_shards_agree(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int history = 0; history < 2000; history++) {
    g_autoptr(GHashTable) records = records_new();
    for (int change = 0; change < 4; change++) {
      g_autofree char *names = random_folder(random);
      g_autofree char *first = run(names, records, g_rand_int(random));
      g_autofree char *second = run(names, records, g_rand_int(random));
      g_assert_cmpstr(first, ==, second);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/plan/names", test_names);
  g_test_add_func("/plan/shards-agree", test_shards_agree);
  return g_test_run();
}
