#include "folder/plan.h"

#include <string.h>

typedef struct {
  GArray *jobs;
  const char *extension;
  GHashTable *taken;     /* the folded names of models */
  GHashTable *claimed;   /* the exact names of those that a job has */
  GHashTable *stand_ins; /* the PopupFiles of XCFs, by their plain names */
} Plan;

static char *get_stem(const char *path) {
  char *stem = g_strdup(path), *slash = strrchr(stem, '/'), *name = slash ? slash + 1 : stem;
  char *dot = strrchr(name, '.');
  if (dot)
    *dot = '\0';
  dot = strrchr(name, '.');
  if (dot && g_ascii_strcasecmp(dot, ".xcf") == 0) /* as in .xcf.gz */
    *dot = '\0';
  return stem;
}

static char *get_plain_name(const Plan *plan, const char *photo) {
  g_autofree char *stem = get_stem(photo);
  return g_strconcat(stem, ".", plan->extension, NULL);
}

static char *fold_name(const char *name) {
  g_autofree char *normal = g_utf8_validate(name, -1, NULL)
                                ? g_utf8_normalize(name, -1, G_NORMALIZE_DEFAULT)
                                : g_uri_escape_string(name, NULL, FALSE);
  return g_utf8_casefold(normal, -1);
}

static PopupJob *job_at(const Plan *plan, guint index) {
  return &g_array_index(plan->jobs, PopupJob, index);
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(((const PopupJob *)a)->photo->name, ((const PopupJob *)b)->photo->name);
}

static int compare_claims(gconstpointer a, gconstpointer b) {
  int order = (int)((const PopupJob *)a)->photo->kind - (int)((const PopupJob *)b)->photo->kind;
  return order ? order : compare_names(a, b);
}

/* Takes the jobs of XCFs that have a photo of their stem out of the plan. */
static void find_stand_ins(Plan *plan) {
  g_autoptr(GHashTable) lacking = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < plan->jobs->len; i++)
    if (job_at(plan, i)->photo->kind != POPUP_FILE_XCF)
      g_hash_table_add(lacking, get_plain_name(plan, job_at(plan, i)->photo->name));
  for (guint i = 0; i < plan->jobs->len; i++) {
    const PopupFile *file = job_at(plan, i)->photo;
    g_autofree char *name = get_plain_name(plan, file->name);
    if (file->kind == POPUP_FILE_XCF && g_hash_table_remove(lacking, name)) {
      g_hash_table_insert(plan->stand_ins, g_steal_pointer(&name), (gpointer)file);
      g_array_remove_index(plan->jobs, i--);
    }
  }
}

static void claim(Plan *plan, PopupJob *job, const PopupRecord *record) {
  if (!job->model && record && *record->checksum && g_hash_table_add(plan->claimed, record->model))
    job->model = g_strdup(record->model);
}

static void keep_earlier_names(Plan *plan, GHashTable *records) {
  g_autofree char *suffix = g_strconcat(".", plan->extension, NULL);
  g_autoptr(GHashTable) by_photo = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) all = g_hash_table_get_values_as_ptr_array(records);
  for (guint i = 0; i < all->len; i++) {
    PopupRecord *record = all->pdata[i];
    if (*record->checksum && g_str_has_suffix(record->model, suffix)) {
      g_hash_table_add(plan->taken, fold_name(record->model));
      g_hash_table_insert(by_photo, record->photo, record);
    }
  }
  for (guint i = 0; i < plan->jobs->len; i++)
    claim(plan, job_at(plan, i), g_hash_table_lookup(by_photo, job_at(plan, i)->photo->name));
}

/* An XCF keeps the model of its stem when its photo leaves the folder, or joins it. */
static void inherit_names(Plan *plan, GHashTable *records) {
  for (guint i = 0; i < plan->jobs->len; i++) {
    PopupJob *job = job_at(plan, i);
    g_autofree char *name = get_plain_name(plan, job->photo->name);
    if (job->photo->kind == POPUP_FILE_XCF || g_hash_table_contains(plan->stand_ins, name))
      claim(plan, job, g_hash_table_lookup(records, name));
  }
}

/* An XCF stands in for the photo that has the plain name, or else for the first of its stem. */
static void place_stand_ins(Plan *plan) {
  for (int any_name = FALSE; any_name <= TRUE; any_name++)
    for (guint i = 0; i < plan->jobs->len; i++) {
      PopupJob *job = job_at(plan, i);
      g_autofree char *name = get_plain_name(plan, job->photo->name);
      const PopupFile *xcf = g_hash_table_lookup(plan->stand_ins, name);
      if (xcf && job->photo->kind != POPUP_FILE_XCF &&
          (any_name || g_str_equal(job->model, name))) {
        job->source = xcf;
        g_hash_table_remove(plan->stand_ins, name);
      }
    }
}

/* Takes `name`. */
static void offer(Plan *plan, PopupJob *job, char *name) {
  if (!job->model && g_hash_table_add(plan->taken, fold_name(name)))
    job->model = g_steal_pointer(&name);
  g_free(name);
}

static void give_new_names(Plan *plan) {
  for (guint i = 0; i < plan->jobs->len; i++)
    offer(plan, job_at(plan, i), get_plain_name(plan, job_at(plan, i)->photo->name));
  for (guint i = 0; i < plan->jobs->len; i++) {
    PopupJob *job = job_at(plan, i);
    offer(plan, job, g_strconcat(job->photo->name, ".", plan->extension, NULL));
    for (int number = 2; !job->model; number++)
      offer(plan, job, g_strdup_printf("%s-%d.%s", job->photo->name, number, plan->extension));
  }
}

static void clear_job(gpointer job) {
  g_free(((PopupJob *)job)->model);
}

GArray *popup_plan_new(const GArray *files, GHashTable *records, const char *extension) {
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) claimed = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) stand_ins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Plan plan = {g_array_new(FALSE, FALSE, sizeof(PopupJob)), extension, taken, claimed, stand_ins};
  g_array_set_clear_func(plan.jobs, clear_job);
  for (guint i = 0; i < files->len; i++) {
    const PopupFile *file = &g_array_index(files, PopupFile, i);
    g_array_append_vals(plan.jobs, &(PopupJob){.photo = file, .source = file}, 1);
  }
  g_array_sort(plan.jobs, compare_claims);
  find_stand_ins(&plan);
  keep_earlier_names(&plan, records);
  inherit_names(&plan, records);
  give_new_names(&plan);
  place_stand_ins(&plan);
  g_array_sort(plan.jobs, compare_names);
  return plan.jobs;
}

PopupRecord *popup_job_take_record(const PopupJob *job, GHashTable *records) {
  gpointer stored = NULL;
  g_hash_table_steal_extended(records, job->model, NULL, &stored);
  PopupRecord *record = stored ? stored : popup_record_new(job->model);
  if (!g_str_equal(record->source, job->source->name)) {
    record->outcome = POPUP_OUTCOME_PENDING;
    record->rivalry = POPUP_RIVALRY_NONE;
    g_set_str(&record->message, "");
  }
  g_set_str(&record->photo, job->photo->name);
  g_set_str(&record->source, job->source->name);
  return record;
}
