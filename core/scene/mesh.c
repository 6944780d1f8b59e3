#include "scene/mesh.h"

#include "scene/triangles.h"

/* Corners that agree to this part of a pixel are one vertex. */
#define WELD_STEPS 64

/* Folds a coordinate beyond the frame back into the strip that is repeated on that side. */
static double reflected(double value, int size, const int strips[2]) {
  if (value < 0 && strips[0])
    return fabs(remainder(value, 2.0 * strips[0]));
  if (value > size && strips[1])
    return size - fabs(remainder(value - size, 2.0 * strips[1]));
  return value;
}

static PopupVertex vertex_at(const PopupLayout *layout, const PopupExtent *extent, PopupPoint point,
                             PopupVector origin, const PopupTexture *texture) {
  const PopupLevel *level = &layout->level;
  const PopupCamera *camera = &level->camera;
  const int surface = extent->surface;
  double depth = level->scale * camera->position.y / popup_layout_nearness(layout, surface, point);
  PopupVector ray =
      popup_camera_ray(camera, (PopupPoint){point.x / level->width, point.y / level->height});
  PopupVector position = popup_vector_subtract(
      popup_vector_add(camera->position, popup_vector_scale(ray, depth)), origin);
  if (surface != POPUP_SKY)
    position.y = surface == POPUP_GROUND ? 0 : fmax(position.y, 0);
  double u =
      reflected(point.x, level->width, extent->repeated) * texture->scale.x - texture->crop.left;
  double v =
      reflected(point.y, level->height, (int[]){level->height, level->height}) * texture->scale.y -
      texture->crop.top;
  return (PopupVertex){(float)position.x, (float)position.y, (float)position.z,
                       (float)CLAMP(u / texture->image->width, 0, 1),
                       (float)CLAMP(v / texture->image->height, 0, 1)};
}

static PopupMesh *mesh_for(const PopupLayout *layout, int surface) {
  if (surface < POPUP_BACKDROP)
    return popup_mesh_new(surface == POPUP_SKY ? POPUP_MESH_SKY : POPUP_MESH_GROUND);
  PopupMesh *mesh = popup_mesh_new(POPUP_MESH_OBJECT);
  const GArray *foot = layout->surfaces[surface].foot;
  double middle = (popup_polyline_points(foot)->x + popup_polyline_last(foot)->x) / 2;
  mesh->origin =
      popup_level_to_ground(&layout->level, (PopupPoint){middle, popup_foot_at(foot, middle)});
  return mesh;
}

PopupMesh *popup_mesh_project(const PopupLayout *layout, const PopupExtent *extent,
                              const GArray *triangles, const PopupTexture *texture) {
  PopupMesh *mesh = mesh_for(layout, extent->surface);
  mesh->texture = popup_image_ref(texture->image);
  g_autofree gint64 *keys = g_new(gint64, 3 * (gsize)triangles->len);
  g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint t = 0; t < triangles->len; t++) {
    const PopupPoint *corners = g_array_index(triangles, PopupTriangle, t).corners;
    gint64 triangle[3];
    for (int i = 0; i < 3; i++)
      triangle[i] =
          llrint(corners[i].x * WELD_STEPS) * 16777619 + llrint(corners[i].y * WELD_STEPS);
    if (triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0])
      continue;
    for (int i = 2; i >= 0; i--) {
      const gint64 *key = g_hash_table_lookup(known, &triangle[i]);
      guint32 index = key ? (guint32)(key - keys) : mesh->vertices->len;
      if (!key) {
        PopupVertex vertex = vertex_at(layout, extent, corners[i], mesh->origin, texture);
        g_array_append_val(mesh->vertices, vertex);
        keys[index] = triangle[i];
        g_hash_table_add(known, &keys[index]);
      }
      g_array_append_val(mesh->indices, index);
    }
  }
  return mesh;
}
