#include "scene/build.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/parallel.h"
#include "image/resample.h"
#include "scene/border.h"
#include "scene/fill.h"
#include "scene/fringe.h"
#include "scene/landmarks.h"
#include "scene/mesh.h"
#include "scene/regions.h"
#include "scene/sheet.h"
#include "scene/silhouette.h"
#include "scene/walls.h"

/* The grid is as fine as the triangles could follow. */
#define GRID_PIXELS (1024.0 * 768)

/* Outlines and sliding start at these tolerances, and loosen until the triangles fit. */
#define OUTLINE_PIXELS 0.65
#define SLIDE_TEXELS 0.16
#define MAX_TOLERANCE 0.02 /* diagonals */
#define MAX_OUTLINE_TRIANGLES 18000
#define MAX_TRIANGLES 29990 /* a border's frame may bring it to 30,000 */

/* One surface on its way to a mesh. */
typedef struct {
  PopupExtent extent;
  PopupTexture texture;
  GArray *sheet, *triangles;
  PopupMesh *mesh;
} Part;

typedef struct {
  const PopupSceneInput *input;
  const PopupLayout *layout;
  const PopupCensus *census;
  const PopupImage *photo; /* at the size for textures */
  GArray *parts;
  double tolerance; /* of the step at hand, in grid pixels */
} Workshop;

static void part_clear(gpointer data) {
  Part *part = data;
  popup_extent_clear(&part->extent);
  g_clear_pointer(&part->texture.image, popup_image_unref);
  g_clear_pointer(&part->sheet, g_array_unref);
  g_clear_pointer(&part->triangles, g_array_unref);
  g_clear_pointer(&part->mesh, popup_mesh_free);
}

static Part *part_at(const Workshop *shop, guint index) {
  return &g_array_index(shop->parts, Part, index);
}

static void paint_part(int index, int end, gpointer data) {
  const Workshop *shop = data;
  Part *part = part_at(shop, index);
  part->extent =
      popup_extent_find(shop->layout, shop->census, part->extent.surface, shop->input->fill);
  part->texture = popup_texture_make(shop->layout, &part->extent, shop->photo);
  if (shop->input->fill)
    popup_fill_texture(&part->texture, shop->layout, &part->extent);
}

static void paint_parts(Workshop *shop) {
  popup_parallel_for((int)shop->parts->len, 1, paint_part, shop);
  PopupFringeCost cost = {0};
  for (guint i = 0; i < shop->parts->len; i++)
    popup_fringe_cost_add(&cost, shop->layout, &part_at(shop, i)->extent,
                          &part_at(shop, i)->texture);
  double price = popup_fringe_price(&cost, shop->layout);
  for (guint i = 0; i < shop->parts->len; i++)
    popup_fringe_restore(&part_at(shop, i)->texture, &part_at(shop, i)->extent, shop->photo, price);
}

static void cut_part(int index, int end, gpointer data) {
  const Workshop *shop = data;
  Part *part = part_at(shop, index);
  g_clear_pointer(&part->triangles, g_array_unref);
  part->triangles = popup_sheet_cut(shop->layout, &part->extent, shop->tolerance,
                                    shop->input->fill || part->extent.surface == POPUP_SKY);
}

static void subdivide_part(int index, int end, gpointer data) {
  const Workshop *shop = data;
  Part *part = part_at(shop, index);
  if (!part->sheet)
    part->sheet = g_steal_pointer(&part->triangles);
  g_clear_pointer(&part->triangles, g_array_unref);
  part->triangles =
      popup_sheet_subdivide(shop->layout, part->extent.surface, part->sheet, shop->tolerance);
}

static void project_part(int index, int end, gpointer data) {
  const Workshop *shop = data;
  Part *part = part_at(shop, index);
  part->mesh = popup_mesh_project(shop->layout, &part->extent, part->triangles, &part->texture);
}

/* Repeats `step` with ever looser tolerances until it makes at most `budget` triangles. */
static void work_within(Workshop *shop, PopupRangeFunc step, double tolerance, guint budget) {
  for (shop->tolerance = tolerance;;) {
    popup_parallel_for((int)shop->parts->len, 1, step, shop);
    guint count = 0;
    for (guint i = 0; i < shop->parts->len; i++)
      count += part_at(shop, i)->triangles->len;
    if (count <= budget || shop->tolerance > MAX_TOLERANCE * shop->layout->level.diagonal)
      return;
    shop->tolerance *= fmin(1.2 * count / budget, 3);
  }
}

static PopupLayout *lay_out(const PopupSceneInput *input, const PopupImage *smaller) {
  const PopupImage *photo = input->photo;
  double shrink = sqrt(GRID_PIXELS / (double)popup_image_area(photo));
  int side = (int)fmin(shrink * MAX(photo->width, photo->height), POPUP_MAX_GRID_SIDE);
  g_autoptr(PopupImage) grid =
      popup_image_fit(MAX(smaller->width, smaller->height) >= side ? smaller : photo, side);
  g_autoptr(PopupImage) labels =
      popup_image_resize_nearest(input->labels, grid->width, grid->height);
  PopupCamera camera =
      popup_camera_from_horizon((double)photo->width / photo->height, input->perspective.horizon,
                                input->perspective.field_of_view, input->camera_height);

  PopupLayout *layout = popup_layout_new(grid, &camera);
  popup_regions_find(layout, labels);
  for (guint i = 0; input->cuts && i < input->cuts->len; i++)
    popup_regions_cut(layout, input->cuts->pdata[i]);
  popup_walls_raise(layout, input);
  return layout;
}

/* In the order of the scene: the ground, the walls, and the sky. */
static GArray *list_parts(const PopupCensus *census, gboolean sky) {
  GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
  g_array_set_clear_func(parts, part_clear);
  for (int s = POPUP_GROUND; s < census->count; s++)
    if (s != POPUP_SKY && census->profiles[s].area)
      g_array_append_vals(parts, &(Part){.extent.surface = s}, 1);
  if (sky && census->profiles[POPUP_SKY].area)
    g_array_append_vals(parts, &(Part){.extent.surface = POPUP_SKY}, 1);
  return parts;
}

/* FALSE if there is nothing but sky. */
static gboolean take_meshes(PopupScene *scene, const Workshop *shop) {
  gboolean solid = FALSE;
  for (guint i = 0; i < shop->parts->len; i++) {
    if (part_at(shop, i)->mesh->indices->len == 0)
      continue;
    solid |= part_at(shop, i)->mesh->role != POPUP_MESH_SKY;
    popup_scene_add(scene, g_steal_pointer(&part_at(shop, i)->mesh));
  }
  return solid;
}

static PopupScene *cut_and_fold(const PopupSceneInput *input, const PopupTask *task,
                                GError **error) {
  g_autoptr(PopupImage) photo = popup_image_fit(input->photo, input->max_texture_size);
  g_autoptr(PopupLayout) layout = lay_out(input, photo);
  g_autoptr(PopupCensus) census = popup_census_new(layout);
  g_autoptr(GArray) parts = list_parts(census, input->sky);
  Workshop shop = {input, layout, census, photo, parts, 0};
  if (!popup_task_advance(task, 0.3, error))
    return NULL;

  paint_parts(&shop);
  if (!popup_task_advance(task, 0.7, error))
    return NULL;

  double texel = fmin((double)layout->photo->width / photo->width, 1);
  work_within(&shop, cut_part, OUTLINE_PIXELS, MAX_OUTLINE_TRIANGLES);
  work_within(&shop, subdivide_part, SLIDE_TEXELS * texel, MAX_TRIANGLES);
  popup_parallel_for((int)parts->len, 1, project_part, &shop);

  g_autoptr(PopupScene) scene = popup_scene_new(&layout->level.camera);
  popup_landmarks_set(scene, layout, census);
  if (!take_meshes(scene, &shop)) {
    g_set_error_literal(error, POPUP_ERROR, POPUP_ERROR_EMPTY,
                        census->profiles[POPUP_SKY].area
                            ? _("The whole photo is labelled as sky, so there is nothing to pop "
                                "up. Paint some ground or something vertical.")
                            : _("No part of the photo has a label, so there is nothing to pop up. "
                                "Transparent pixels are left out."));
    return NULL;
  }
  return popup_task_advance(task, 1, error) ? g_steal_pointer(&scene) : NULL;
}

PopupScene *popup_scene_build(const PopupSceneInput *input, const PopupTask *task, GError **error) {
  PopupBorder border;
  if (!input->fill || !popup_border_find(input->photo, &border))
    return cut_and_fold(input, task, error);

  g_autoptr(PopupImage) photo = popup_border_replace(input->photo, border);
  g_autoptr(PopupImage) labels = popup_border_replace(input->labels, border);
  PopupSceneInput inner = *input;
  inner.photo = photo;
  inner.labels = labels;
  PopupScene *scene = cut_and_fold(&inner, task, error);
  if (scene && !input->drop_border) {
    g_autoptr(PopupImage) small = popup_image_fit(input->photo, input->max_texture_size);
    popup_scene_add(scene, popup_border_frame(small, border, &scene->camera));
  }
  return scene;
}
