#include "training-set.h"

#include <math.h>
#include <string.h>

#include "base/parallel.h"
#include "data-folder.h"
#include "image/resample.h"

#define MIRRORED 2               /* the EXIF orientation */
#define BLACK_AND_WHITE_PERIOD 4 /* one mirrored view in this many has no colour */
#define MIN_CROP 0.45
#define MAX_CROP_HEIGHT 0.8
#define BOTTOM_CROP_SHARE 0.7
#define BATCH 64 /* indices between reports of progress */

typedef struct {
  void (*func)(int index, gpointer data);
  gpointer data;
  int first;
} Batch;

static void run_batch(int begin, int end, gpointer data) {
  const Batch *batch = data;
  batch->func(batch->first + begin, batch->data);
}

void popup_for_each(int count, void (*func)(int index, gpointer data), gpointer data,
                    const PopupTask *task) {
  for (int first = 0; first < count; first += BATCH) {
    int size = MIN(BATCH, count - first);
    popup_parallel_for(size, 1, run_batch, &(Batch){func, data, first});
    popup_task_advance(task, (double)(first + size) / count, NULL);
  }
}

/* In fractions: its size of the photo's, and its place of the room that is left. */
typedef struct {
  double width, height, x, y;
} Crop;

typedef struct {
  const GPtrArray *samples;
  const PopupTextons *textons;
  PopupTrainingSet *set;
  GError **errors;
} Loading;

static PopupView make_view(const PopupImage *small, const PopupImage *truth,
                           const PopupTextons *textons) {
  g_autoptr(PopupSuperpixels) superpixels = popup_survey_segment(small);
  PopupClassShares *truths = g_new0(PopupClassShares, superpixels->count);
  gsize area = popup_image_area(small);
  for (gsize i = 0; i < area; i++) {
    float *shares = truths[superpixels->ids[i]].of;
    if (truth->pixels[i] != POPUP_LABEL_NONE)
      shares[popup_label_class(truth->pixels[i]) - POPUP_LABEL_GROUND] += 1 / (float)area;
    if (truth->pixels[i] == POPUP_LABEL_VEGETATION)
      shares[POPUP_CLASS_VEGETATION] += 1 / (float)area;
  }
  return (PopupView){popup_survey_new(small, superpixels, textons), truths, NULL};
}

static PopupImage *crop(const PopupImage *image, Crop part) {
  int width = (int)ceil(image->width * part.width), height = (int)ceil(image->height * part.height);
  int left = (int)((image->width - width) * part.x), top = (int)((image->height - height) * part.y);
  PopupImage *result = popup_image_new(width, height, image->channels);
  for (int y = 0; y < height; y++)
    memcpy(popup_image_at(result, 0, y), popup_image_at(image, left, top + y),
           (gsize)width * image->channels);
  return result;
}

/* Most crops lose the top, since snapshots look down more than landscapes and streets do. */
static Crop choose_crop(guint32 seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  Crop part;
  part.width = g_rand_double_range(random, MIN_CROP, 1);
  part.height = g_rand_double_range(random, MIN_CROP, MAX_CROP_HEIGHT);
  part.x = g_rand_double(random);
  part.y = g_rand_double(random) < BOTTOM_CROP_SHARE ? 1 : g_rand_double(random);
  return part;
}

static void load_photo(int index, gpointer data) {
  const Loading *job = data;
  g_autoptr(PopupImage) photo = NULL;
  g_autoptr(PopupImage) full_truth = NULL;
  if (!popup_sample_load(job->samples->pdata[index], &photo, &full_truth, &job->errors[index]))
    return;
  g_autoptr(PopupImage) small = popup_survey_shrink(photo);
  g_autoptr(PopupImage) truth = popup_image_resize_nearest(full_truth, small->width, small->height);
  g_autoptr(PopupImage) toned =
      index % BLACK_AND_WHITE_PERIOD == 0 ? popup_photo_desaturate(small) : popup_image_ref(small);
  g_autoptr(PopupImage) mirrored = popup_image_orient(toned, MIRRORED);
  g_autoptr(PopupImage) mirrored_truth = popup_image_orient(truth, MIRRORED);
  Crop part = choose_crop(index);
  g_autoptr(PopupImage) cropped = crop(small, part);
  g_autoptr(PopupImage) cropped_truth = crop(truth, part);
  PopupView *views = &job->set->views[(gsize)index * POPUP_VIEWS_PER_PHOTO];
  views[0] = make_view(small, truth, job->textons);
  views[1] = make_view(mirrored, mirrored_truth, job->textons);
  views[2] = make_view(cropped, cropped_truth, job->textons);
}

PopupTrainingSet *popup_training_set_load(const GPtrArray *samples, const PopupTextons *textons,
                                          const PopupTask *task, GError **error) {
  int photos = (int)samples->len, count = photos * POPUP_VIEWS_PER_PHOTO;
  g_autoptr(PopupTrainingSet) set = g_malloc0(sizeof *set + count * sizeof(PopupView));
  set->count = count;
  g_autofree GError **errors = g_new0(GError *, photos);
  popup_for_each(photos, load_photo, &(Loading){samples, textons, set, errors}, task);
  gboolean failed = FALSE;
  for (int i = 0; i < photos; i++)
    if (errors[i]) {
      g_propagate_error(failed ? NULL : error, errors[i]);
      failed = TRUE;
    }
  return failed ? NULL : g_steal_pointer(&set);
}

void popup_training_set_free(PopupTrainingSet *set) {
  for (int i = 0; i < set->count; i++) {
    g_clear_pointer(&set->views[i].survey, popup_survey_free);
    g_clear_pointer(&set->views[i].constellations, popup_constellations_free);
    g_free(set->views[i].truths);
  }
  g_free(set);
}
