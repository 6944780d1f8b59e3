#include "label/strokes/patches.h"

#include <math.h>

#include "base/parallel.h"
#include "image/plane.h"

#define SUPERPIXEL_SHARE (1.0 / 3000) /* of the photo, at least */
#define TILES 20                      /* along the diagonal; no patch crosses into another */
#define VARIANTS (POPUP_BRUSH_COUNT * (POPUP_BRUSH_COUNT + 1)) /* of label and paint */
#define CHROMA_GAIN 2.0f
#define TEXTURE_GAIN 15.0f /* levels for a factor of e */

PopupBrush popup_brush_for_label(PopupLabel label) {
  if (label == POPUP_LABEL_NONE)
    return POPUP_BRUSH_NONE;
  return label == POPUP_LABEL_OBJECT ? POPUP_BRUSH_OBJECT
                                     : (PopupBrush)(popup_label_class(label) - POPUP_LABEL_GROUND);
}

float popup_traits_likelihood(const PopupTraits *traits, PopupBrush brush) {
  float sum = 0;
  for (PopupLabel label = POPUP_LABEL_GROUND; label < POPUP_LABEL_COUNT; label++)
    if (popup_brush_for_label(label) == brush ||
        (brush == POPUP_BRUSH_VERTICAL && label == POPUP_LABEL_OBJECT))
      sum += traits->likelihoods[label];
  return sum;
}

float popup_traits_disagreement(const PopupTraits *a, const PopupTraits *b) {
  float sum = 0;
  for (int label = 0; label < POPUP_LABEL_COUNT; label++)
    sum += fabsf(a->likelihoods[label] - b->likelihoods[label]);
  return sum / 2;
}

PopupSuperpixels *popup_patches_segment(const PopupImage *photo) {
  int min_size = (int)((double)popup_image_area(photo) * SUPERPIXEL_SHARE);
  return popup_superpixels_find(photo, (PopupSuperpixelSettings){0.6f, 20, min_size});
}

/* Tile by tile, numbers each combination of superpixel, label and paint. */
static GArray *number_patches(const PopupSuperpixels *superpixels, const PopupImage *labels,
                              const PopupImage *painted, int *ids) {
  int width = superpixels->width, height = superpixels->height;
  int tile = (int)ceil(hypot(width, height) / TILES);
  GArray *patches = g_array_new(FALSE, FALSE, sizeof(PopupPatch));
  g_autofree guint *latest = g_new0(guint, (gsize)superpixels->count * VARIANTS); /* plus one */
  for (int top = 0; top < height; top += tile)
    for (int left = 0; left < width; left += tile) {
      guint earlier = patches->len;
      for (int y = top; y < MIN(top + tile, height); y++)
        for (int x = left; x < MIN(left + tile, width); x++) {
          PopupBrush label = popup_brush_for_label(*popup_image_at(labels, x, y));
          PopupBrush brush = popup_brush_for_label(*popup_image_at(painted, x, y));
          guint *id = &latest[superpixels->ids[y * width + x] * VARIANTS +
                              brush * POPUP_BRUSH_COUNT + label];
          if (*id <= earlier)
            *id = g_array_append_vals(patches, &(PopupPatch){.label = label, .painted = brush}, 1)
                      ->len;
          ids[y * width + x] = (int)*id - 1;
        }
    }
  return patches;
}

POPUP_VECTORISED static void add_pixels(const PopupPatches *graph, const PopupImage *photo,
                                        const PopupImage *likelihoods) {
  g_autoptr(PopupPlane) luma = popup_plane_from_luma(photo);
  for (int y = 0; y < photo->height; y++) {
    const float *row = popup_plane_row(luma, y);
    for (int x = 0; x < photo->width; x++) {
      PopupPatch *patch = &graph->patches[graph->ids[y * photo->width + x]];
      PopupTraits *sums = &patch->traits;
      const guint8 *rgb = popup_image_at(photo, x, y), *pixel = popup_image_at(likelihoods, x, y);
      for (int label = 0; label < POPUP_LABEL_COUNT; label++)
        sums->likelihoods[label] += (float)pixel[label] * (1.0f / 255);
      sums->look[0] += row[x];
      sums->look[1] += CHROMA_GAIN * (float)(rgb[0] - rgb[1]);
      sums->look[2] += CHROMA_GAIN * ((float)rgb[2] - row[x]);
      /* The lesser of the two steps, so that a patch's own border is not texture. */
      sums->look[3] += MIN(fabsf(row[x + 1] - row[x]), fabsf(row[x - 1] - row[x]));
      sums->look[4] +=
          MIN(fabsf(row[x + luma->stride] - row[x]), fabsf(row[x - luma->stride] - row[x]));
      sums->x += ((float)x + 0.5f) * (graph->width / (float)photo->width);
      sums->y += ((float)y + 0.5f) * (graph->height / (float)photo->height);
      patch->area++;
    }
  }
}

static void take_means(PopupPatch *patch, gsize photo_area) {
  for (gsize i = 0; i < G_N_ELEMENTS(patch->traits.all); i++)
    patch->traits.all[i] /= patch->area;
  for (int i = POPUP_LOOK_COLOURS; i < POPUP_LOOK_SIZE; i++)
    patch->traits.look[i] = TEXTURE_GAIN * logf(0.5f + patch->traits.look[i]);
  patch->area /= (float)photo_area;
}

/* Each patch's links to earlier ones form a chain, of indices plus one. */
typedef struct {
  GArray *links, *previous;
  int *last;
} Chains;

static void add_contact(const Chains *chains, int first, int second, float edge) {
  int a = MIN(first, second), b = MAX(first, second), index = chains->last[b];
  while (index && g_array_index(chains->links, PopupLink, index - 1).a != a)
    index = g_array_index(chains->previous, int, index - 1);
  if (!index) {
    g_array_append_val(chains->previous, chains->last[b]);
    g_array_append_vals(chains->links, &(PopupLink){.a = a, .b = b}, 1);
    index = chains->last[b] = (int)chains->links->len;
  }
  PopupLink *link = &g_array_index(chains->links, PopupLink, index - 1);
  link->length++;
  link->edge += (edge - link->edge) / link->length;
}

static float colour_step(const guint8 *a, const guint8 *b) {
  return (float)popup_colour_change(a, b) / 3;
}

static void find_links(PopupPatches *graph, const PopupImage *photo) {
  g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(PopupLink));
  g_autoptr(GArray) previous = g_array_new(FALSE, FALSE, sizeof(int));
  g_autofree int *last = g_new0(int, graph->count);
  Chains chains = {links, previous, last};
  const int *ids = graph->ids;
  for (int y = 0, i = 0; y < photo->height; y++)
    for (int x = 0; x < photo->width; x++, i++) {
      const guint8 *rgb = popup_image_at(photo, x, y);
      if (x > 0 && ids[i - 1] != ids[i])
        add_contact(&chains, ids[i - 1], ids[i], colour_step(rgb, popup_image_at(photo, x - 1, y)));
      if (y > 0 && ids[i - photo->width] != ids[i])
        add_contact(&chains, ids[i - photo->width], ids[i],
                    colour_step(rgb, popup_image_at(photo, x, y - 1)));
    }
  graph->link_count = (int)links->len;
  graph->links = g_array_steal(links, NULL);
}

PopupPatches *popup_patches_new(const PopupImage *photo, const PopupSuperpixels *superpixels,
                                const PopupImage *likelihoods, const PopupImage *labels,
                                const PopupImage *painted) {
  float diagonal = hypotf((float)photo->width, (float)photo->height);
  PopupPatches *graph = g_new(PopupPatches, 1);
  *graph = (PopupPatches){.width = (float)photo->width / diagonal,
                          .height = (float)photo->height / diagonal,
                          .ids = g_new0(int, popup_image_area(photo))};
  g_autoptr(GArray) patches = number_patches(superpixels, labels, painted, graph->ids);
  graph->count = (int)patches->len;
  graph->patches = g_array_steal(patches, NULL);
  add_pixels(graph, photo, likelihoods);
  for (int i = 0; i < graph->count; i++)
    take_means(&graph->patches[i], popup_image_area(photo));
  find_links(graph, photo);
  return graph;
}

void popup_patches_free(PopupPatches *patches) {
  g_free(patches->patches);
  g_free(patches->links);
  g_free(patches->ids);
  g_free(patches);
}
