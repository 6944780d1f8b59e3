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

typedef float Four __attribute__((vector_size(16)));

/* Channels go four at a time; both rows are padded for the overrun. */
static inline void sum_taps(const float *restrict row, const Kernel *kernel, int taps, int width,
                            int channels, float *restrict sums) {
  const float *weights = kernel->weights;
  for (int x = 0; x < width; x++, weights += taps)
    for (int c = 0; c < channels; c += 4) {
      const float *in = row + (gsize)kernel->first[x] * channels + c;
      Four sum = {0.5f, 0.5f, 0.5f, 0.5f}, sample;
      for (int t = 0; t < taps; t++) {
        memcpy(&sample, in + t * channels, sizeof sample);
        sum += weights[t] * sample;
      }
      memcpy(sums + x * channels + c, &sum, sizeof sum);
    }
}

/* Adds a half, for rounding. Constants let the compiler unroll the usual cases. */
POPUP_VECTORISED static void resize_across(const Resize *job, const float *row, float *sums) {
  const Kernel kernel = job->across;
  int width = job->result->width, channels = job->source->channels;
  if (channels == 3 && kernel.taps == 2)
    sum_taps(row, &kernel, 2, width, 3, sums);
  else if (channels == 3 && kernel.taps == 3)
    sum_taps(row, &kernel, 3, width, 3, sums);
  else if (channels == 3)
    sum_taps(row, &kernel, kernel.taps, width, 3, sums);
  else
    sum_taps(row, &kernel, kernel.taps, width, channels, sums);
}

/* Goes down first, which leaves fewer rows for the slower way across. */
POPUP_VECTORISED static void shrink_rows(int begin, int end, gpointer data) {
  const Resize *job = data;
  int channels = job->source->channels, taps = job->down.taps;
  int length = job->source->width * channels, result_length = job->result->width * channels;
  g_autofree float *row = g_new0(float, length + 3);
  g_autofree float *sums = g_new0(float, result_length + 3);
  for (int y = begin; y < end; y++) {
    for (int t = 0; t < taps; t += 2) {
      int next = MIN(t + 1, taps - 1);
      const guint8 *a = popup_image_at(job->source, 0, job->down.first[y] + t);
      const guint8 *b = popup_image_at(job->source, 0, job->down.first[y] + next);
      const float *weights = job->down.weights + (gsize)y * taps;
      float of_a = weights[t], of_b = next > t ? weights[next] : 0, kept = t > 0;
      for (int i = 0, count = t == 0 || of_a + of_b > 0 ? length : 0; i < count; i++)
        row[i] = kept * row[i] + of_a * a[i] + of_b * b[i];
    }
    resize_across(job, row, sums);
    guint8 *out = popup_image_at(job->result, 0, y);
    for (int i = 0; i < result_length; i++)
      out[i] = (guint8)sums[i];
  }
}

/* Goes across first, and keeps the two rows that the next result lies between. */
POPUP_VECTORISED static void enlarge_rows(int begin, int end, gpointer data) {
  const Resize *job = data;
  int channels = job->source->channels, done = -1;
  int length = job->source->width * channels, result_length = job->result->width * channels;
  g_autofree float *row = g_new0(float, length + 3);
  g_autofree float *even = g_new0(float, result_length + 3),
                   *odd = g_new0(float, result_length + 3);
  for (int y = begin; y < end; y++) {
    int first = job->down.first[y];
    for (done = MAX(done, first - 1); done <= first;) {
      const guint8 *in = popup_image_at(job->source, 0, ++done);
      for (int i = 0; i < length; i++)
        row[i] = in[i];
      resize_across(job, row, done % 2 ? odd : even);
    }
    float of_odd = job->down.weights[2 * y + !(first % 2)];
    guint8 *out = popup_image_at(job->result, 0, y);
    for (int i = 0; i < result_length; i++)
      out[i] = (guint8)(even[i] + of_odd * (odd[i] - even[i]));
  }
}

PopupImage *popup_image_resize(const PopupImage *image, int width, int height) {
  if (width == image->width && height == image->height)
    return popup_image_ref(image);
  Resize job = {image, popup_image_new(width, height, image->channels),
                kernel_new(image->width, width), kernel_new(image->height, height)};
  gboolean is_taller = height > image->height && job.down.taps == 2;
  popup_parallel_for(height, is_taller ? 128 : 32, is_taller ? enlarge_rows : shrink_rows, &job);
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
    int row = nearest(y, map->height, height);
    const guint8 *in = popup_image_at(map, 0, row);
    guint8 *out = popup_image_at(result, 0, y);
    if (y > 0 && row == nearest(y - 1, map->height, height))
      memcpy(out, out - width, width);
    else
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
