/* popup-evaluate-camera: how well a method finds the horizons and lenses of a data folder. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parallel.h"
#include "camera/lens.h"
#include "command.h"
#include "image/image-file.h"
#include "label/analysis.h"
#include "photo-copy.h"

#define AUC_RANGE 0.25 /* heights */

typedef enum { HORIZON, ROLLED, CROPPED, LENS, MEASURES } Measure;

typedef struct {
  char *name, *source;
  PopupHorizon truth;
  double errors[MEASURES], confidence;
  GError *error;
} Score;

typedef struct {
  const PopupLabeller *labeller;
  const char *folder;
  double focal_length;
  GArray *scores;
} Evaluation;

static void score_clear(gpointer data) {
  Score *score = data;
  g_free(score->name);
  g_free(score->source);
  g_clear_error(&score->error);
}

/* Rows are name,width,height,y_left,y_right, after a heading. */
static gboolean read_truth(const Evaluation *job, const char *source, GError **error) {
  g_autofree char *path = g_build_filename(job->folder, "horizons.csv", NULL);
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, error))
    return FALSE;
  g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
  for (guint i = 1; rows[0] && rows[i]; i++) {
    g_auto(GStrv) cells = g_strsplit(g_strstrip(rows[i]), ",", -1);
    if (!cells[0])
      continue;
    double height = g_strv_length(cells) == 5 ? g_ascii_strtod(cells[2], NULL) : 0;
    if (height <= 0) {
      g_set_error(error, POPUP_ERROR, POPUP_ERROR_DAMAGED,
                  "Line %u of %s is not name,width,height,y_left,y_right.", i + 1, path);
      return FALSE;
    }
    Score score = {.name = g_strdup(cells[0]),
                   .source = g_strndup(cells[0], strcspn(cells[0], "-_")),
                   .truth = {g_ascii_strtod(cells[3], NULL) / height,
                             g_ascii_strtod(cells[4], NULL) / height}};
    if (source && !g_str_equal(source, score.source))
      score_clear(&score);
    else
      g_array_append_val(job->scores, score);
  }
  if (job->scores->len == 0)
    g_set_error(error, POPUP_ERROR, POPUP_ERROR_EMPTY, "%s lists no photo to measure.", path);
  return job->scores->len > 0;
}

static PopupPerspective find_camera(const Evaluation *job, const PopupImage *photo, Score *score) {
  g_autoptr(PopupAnalysis) analysis =
      score->error ? NULL : popup_analyse(job->labeller, photo, 0, 0, NULL, &score->error);
  return analysis ? analysis->perspective : (PopupPerspective){0};
}

static void score_photo(int index, int end, gpointer data) {
  const Evaluation *job = data;
  Score *score = &g_array_index(job->scores, Score, index);
  g_autofree char *file = g_strconcat(score->name, ".jpg", NULL);
  g_autofree char *path = g_build_filename(job->folder, "images", file, NULL);
  g_autoptr(PopupImage) photo = popup_image_load(path, &score->error);
  if (!photo)
    return;
  PopupPerspective found = find_camera(job, photo, score);
  score->confidence = found.confidence;
  score->errors[HORIZON] = popup_horizon_gap(found.horizon, score->truth);
  score->errors[LENS] =
      fabs(found.field_of_view - popup_lens_field_of_view(job->focal_length, photo->width));
  g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(score->name));
  for (Measure measure = ROLLED; measure <= CROPPED; measure++) {
    PopupWindow window =
        (measure == ROLLED ? popup_window_rolled : popup_window_cropped)(photo, random);
    g_autoptr(PopupImage) copy = popup_window_copy(&window, photo);
    score->errors[measure] =
        popup_horizon_gap(find_camera(job, copy, score).horizon,
                          popup_window_move_horizon(&window, photo, found.horizon));
  }
}

static int ascending(const void *a, const void *b) {
  double difference = *(const double *)a - *(const double *)b;
  return (difference > 0) - (difference < 0);
}

/* Over the photos of `source`, or over all if it is NULL. */
static void print_row(const char *title, const Score *scores, int count, const char *source,
                      gboolean lens) {
  g_autofree double *errors = g_new(double, count);
  for (Measure measure = HORIZON; measure < (lens ? MEASURES : LENS); measure++) {
    int photos = 0;
    double area = 0;
    for (int i = 0; i < count; i++)
      if (!source || g_str_equal(source, scores[i].source)) {
        errors[photos++] = scores[i].errors[measure];
        area += MAX(0, 1 - scores[i].errors[measure] / AUC_RANGE);
      }
    if (measure == HORIZON)
      g_print("%-16s %6d %7.2f%%", title, photos, 100 * area / photos);
    qsort(errors, photos, sizeof *errors, ascending);
    g_print(" %8.*f", measure == LENS ? 2 : 4, (errors[photos / 2] + errors[(photos - 1) / 2]) / 2);
  }
  g_print("\n");
}

static int most_confident_first(const void *a, const void *b) {
  return ascending(&((const Score *)b)->confidence, &((const Score *)a)->confidence);
}

static void print_table(Score *scores, int count, gboolean lens) {
  g_print("%-32s %s\n", "", "median errors, in heights");
  g_print("%-16s %6s %8s %8s %8s %8s%s\n", "source", "photos", "AUC", "horizon", "rolled",
          "cropped", lens ? "  lens (degrees)" : "");
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (int i = 0; i < count; i++)
    if (g_hash_table_add(seen, scores[i].source))
      print_row(scores[i].source, scores, count, scores[i].source, lens);
  if (g_hash_table_size(seen) > 1)
    print_row("all", scores, count, NULL, lens);
  qsort(scores, count, sizeof *scores, most_confident_first);
  if (count > 1) {
    print_row("most confident", scores, count / 2, NULL, lens);
    print_row("least confident", scores + count / 2, count - count / 2, NULL, lens);
  }
}

static gboolean evaluate(Evaluation *job, const char *source, GError **error) {
  g_autoptr(GArray) scores = job->scores = g_array_new(FALSE, FALSE, sizeof(Score));
  g_array_set_clear_func(scores, score_clear);
  if (!read_truth(job, source, error))
    return FALSE;
  Score *all = (Score *)scores->data;
  popup_parallel_for((int)scores->len, 1, score_photo, job);
  for (guint i = 0; i < scores->len; i++)
    if (all[i].error) {
      g_propagate_error(error, g_steal_pointer(&all[i].error));
      return FALSE;
    }
  print_table(all, (int)scores->len, job->focal_length > 0);
  return TRUE;
}

int main(int argc, char **argv) {
  Evaluation job = {0};
  g_autofree char *method = NULL;
  g_autofree char *source = NULL;
  const GOptionEntry options[] = {
      {"method", 0, 0, G_OPTION_ARG_STRING, &method, "The method (default: auto)", "NAME"},
      {"source", 0, 0, G_OPTION_ARG_STRING, &source, "Only this source's photos", "NAME"},
      {"focal-length", 0, 0, G_OPTION_ARG_DOUBLE, &job.focal_length, "The true one of every photo",
       "PIXELS"},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GError) error = NULL;
  if (!popup_command_parse("FOLDER", "Measures horizons against those in a folder's horizons.csv.",
                           options, 1, &argc, &argv))
    return EXIT_FAILURE;
  g_autoptr(PopupLabeller) labeller = popup_labeller_new(method ? method : "auto", NULL, &error);
  job.labeller = labeller;
  job.folder = argv[1];
  return labeller && evaluate(&job, source, &error) ? EXIT_SUCCESS : popup_command_fail(error);
}
