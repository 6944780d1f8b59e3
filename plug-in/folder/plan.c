#include "folder/plan.h"

#include <string.h>

typedef struct {
  GArray *jobs;
  const char *extension;
  GHashTable *taken;   /* the folded names of models */
  GHashTable *claimed; /* the exact names of those that a job has */
} Plan;

static char *get_stem(const char *name) {
  char *stem = g_strdup(name), *dot = strrchr(stem, '.');
  if (dot)
    *dot = '\0';
  dot = strrchr(stem, '.');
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

/* For each plain name, the photo that has it or is first in line for it. */
static GHashTable *find_heirs(const Plan *plan) {
  GHashTable *heirs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < plan->jobs->len; i++) {
    PopupJob *job = job_at(plan, i);
    g_autofree char *name = get_plain_name(plan, job->photo->name);
    if (job->photo->kind != POPUP_FILE_XCF &&
        (!g_hash_table_contains(heirs, name) || g_strcmp0(job->model, name) == 0))
      g_hash_table_insert(heirs, g_steal_pointer(&name), job);
  }
  return heirs;
}

/* An XCF takes over its photo's job. If that photo has gone, it still takes over the model. */
static void let_xcfs_stand_in(Plan *plan, GHashTable *records) {
  g_autoptr(GHashTable) heirs = find_heirs(plan);
  for (guint i = 0; i < plan->jobs->len; i++) {
    PopupJob *xcf = job_at(plan, i);
    if (xcf->photo->kind != POPUP_FILE_XCF)
      continue;
    g_autofree char *name = get_plain_name(plan, xcf->photo->name);
    PopupJob *job = g_hash_table_lookup(heirs, name);
    if (job) {
      g_hash_table_remove(heirs, name);
      job->source = g_steal_pointer(&xcf->source);
      if (!job->model)
        job->model = g_steal_pointer(&xcf->model);
    }
    claim(plan, job ? job : xcf, g_hash_table_lookup(records, name));
  }
  for (guint i = plan->jobs->len; i-- > 0;)
    if (!job_at(plan, i)->source)
      g_array_remove_index(plan->jobs, i);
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
  Plan plan = {g_array_new(FALSE, FALSE, sizeof(PopupJob)), extension, taken, claimed};
  g_array_set_clear_func(plan.jobs, clear_job);
  for (guint i = 0; i < files->len; i++) {
    const PopupFile *file = &g_array_index(files, PopupFile, i);
    g_array_append_vals(plan.jobs, &(PopupJob){.photo = file, .source = file}, 1);
  }
  g_array_sort(plan.jobs, compare_claims);
  keep_earlier_names(&plan, records);
  let_xcfs_stand_in(&plan, records);
  give_new_names(&plan);
  g_array_sort(plan.jobs, compare_names);
  return plan.jobs;
}

PopupRecord *popup_job_take_record(const PopupJob *job, GHashTable *records) {
  gpointer stored = NULL;
  g_hash_table_steal_extended(records, job->model, NULL, &stored);
  PopupRecord *record = stored ? stored : popup_record_new(job->model);
  if (!g_str_equal(record->source, job->source->name)) {
    record->outcome = POPUP_OUTCOME_PENDING;
    g_set_str(&record->message, "");
  }
  g_set_str(&record->photo, job->photo->name);
  g_set_str(&record->source, job->source->name);
  return record;
}
