#include "image/resample.h"

#include <math.h>

#include "base/parallel.h"

/* Each output sample is a weighted sum of `taps` consecutive input samples, from first[i]. */
typedef struct {
  int taps;
  int *first;
  float *weights;
} Kernel;

typedef struct {
  const PopupImage *source;
  PopupImage *result;
  Kernel across, down;
} Resize;

/* A box one output sample wide averages areas; one input sample wide, it interpolates linearly. */
static Kernel kernel_new(int from, int to) {
  double step = (double)from / to, box = MAX(step, 1);
  int taps = MIN((int)ceil(box) + 1, from);
  Kernel kernel = {taps, g_new(int, to), g_new(float, (gsize)to *taps)};
  for (int i = 0; i < to; i++) {
    double low = MAX((i + 0.5) * step - box / 2, 0), high = MIN((i + 0.5) * step + box / 2, from);
    int first = kernel.first[i] = MIN((int)low, from - taps);
    for (int t = 0; t < taps; t++) {
      double overlap = MIN(high, first + t + 1) - MAX(low, first + t);
      kernel.weights[i * taps + t] = (float)(MAX(overlap, 0) / (high - low));
    }
  }
  return kernel;
}

static void kernel_clear(Kernel *kernel) {
  g_free(kernel->first);
  g_free(kernel->weights);
}

/* Channels go four at a time, as one vector; `row` is padded for the overrun. */
static inline void resize_across(const float *restrict row, const Kernel *kernel, int width,
                                 int channels, float *restrict sums) {
  for (int x = 0; x < width; x++)
    for (int c = 0; c < channels; c += 4) {
      const float *in = row + (gsize)kernel->first[x] * channels + c;
      float sum[4] = {0.5f, 0.5f, 0.5f, 0.5f};
      for (int t = 0; t < kernel->taps; t++)
        for (int k = 0; k < 4; k++)
          sum[k] += kernel->weights[x * kernel->taps + t] * in[t * channels + k];
      for (int k = 0; k < 4; k++)
        sums[x * channels + c + k] = sum[k];
    }
}

POPUP_VECTORISED static void resize_rows(int begin, int end, gpointer data) {
  const Resize *job = data;
  int channels = job->source->channels;
  int length = job->source->width * channels, result_length = job->result->width * channels;
  g_autofree float *row = g_new0(float, length + 3);
  g_autofree float *sums = g_new0(float, result_length + 3);
  for (int y = begin; y < end; y++) {
    for (int i = 0; i < length; i++)
      row[i] = 0;
    for (int t = 0; t < job->down.taps; t++) {
      const guint8 *in = popup_image_at(job->source, 0, job->down.first[y] + t);
      float weight = job->down.weights[y * job->down.taps + t];
      for (int i = 0; weight > 0 && i < length; i++)
        row[i] += weight * in[i];
    }
    resize_across(row, &job->across, job->result->width, channels, sums);
    guint8 *out = popup_image_at(job->result, 0, y);
    for (int i = 0; i < result_length; i++)
      out[i] = (guint8)sums[i];
  }
}

PopupImage *popup_image_resize(const PopupImage *image, int width, int height) {
  if (width == image->width && height == image->height)
    return popup_image_ref(image);
  Resize job = {image, popup_image_new(width, height, image->channels),
                kernel_new(image->width, width), kernel_new(image->height, height)};
  popup_parallel_for(height, 32, resize_rows, &job);
  kernel_clear(&job.across);
  kernel_clear(&job.down);
  return job.result;
}

static int nearest(int index, int from, int to) {
  return (int)((2 * (gint64)index + 1) * from / (2 * (gint64)to));
}

PopupImage *popup_image_resize_nearest(const PopupImage *map, int width, int height) {
  g_assert(map->channels == 1);
  if (width == map->width && height == map->height)
    return popup_image_ref(map);
  PopupImage *result = popup_image_new(width, height, 1);
  g_autofree int *columns = g_new(int, width);
  for (int x = 0; x < width; x++)
    columns[x] = nearest(x, map->width, width);
  for (int y = 0; y < height; y++) {
    const guint8 *in = popup_image_at(map, 0, nearest(y, map->height, height));
    guint8 *out = popup_image_at(result, 0, y);
    for (int x = 0; x < width; x++)
      out[x] = in[columns[x]];
  }
  return result;
}

PopupImage *popup_image_fit(const PopupImage *image, int max_side) {
  double scale = MIN(1, (double)max_side / MAX(image->width, image->height));
  return popup_image_resize(image, MAX(1, (int)lround(image->width * scale)),
                            MAX(1, (int)lround(image->height * scale)));
}

PopupImage *popup_image_fit_area(const PopupImage *image, int max_area) {
  double scale = sqrt(max_area / (double)popup_image_area(image));
  if (scale >= 1)
    return popup_image_ref(image);
  return popup_image_resize(image, CLAMP((int)(image->width * scale + 1e-6), 1, max_area),
                            CLAMP((int)(image->height * scale + 1e-6), 1, max_area));
}
