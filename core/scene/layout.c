#include "scene/layout.h"

#include "scene/scene.h"

#define STRAY_REACH 0.05 /* diagonals */

PopupLayout *popup_layout_new(const PopupImage *photo, const PopupCamera *camera) {
  PopupLayout *layout = g_new0(PopupLayout, 1);
  layout->level = popup_level_new(camera, photo->width, photo->height);
  layout->photo = popup_image_ref(photo);
  layout->owners = popup_image_new(photo->width, photo->height, 1);
  layout->cuts = popup_polylines_new();
  layout->count = POPUP_FIRST_REGION;
  layout->surfaces[POPUP_GROUND].kind = POPUP_LABEL_GROUND;
  layout->surfaces[POPUP_SKY].kind = POPUP_LABEL_SKY;
  layout->surfaces[POPUP_BACKDROP].kind = POPUP_LABEL_TERRAIN;

  return layout;
}

void popup_layout_free(PopupLayout *layout) {
  for (int s = 0; s < layout->count; s++)
    g_clear_pointer(&layout->surfaces[s].foot, g_array_unref);
  popup_image_unref(layout->photo);
  popup_image_unref(layout->owners);
  g_ptr_array_unref(layout->cuts);
  g_free(layout);
}

int popup_layout_add(PopupLayout *layout, PopupLabel kind) {
  if (layout->count == POPUP_MAX_SURFACES)
    return POPUP_NO_SURFACE;
  layout->surfaces[layout->count].kind = kind;
  return layout->count++;
}

void popup_layout_merge(PopupLayout *layout, const guint8 heirs[POPUP_MAX_SURFACES]) {
  const PopupImage *owners = layout->owners;
  for (int y = 0; y < owners->height; y++) {
    guint8 *row = popup_image_at(owners, 0, y);
    for (int x = 0, end; x < owners->width; x = end) {
      end = popup_run_end(row, x, owners->width);
      while (heirs[row[x]])
        memset(row + x, heirs[row[x]], end - x);
    }
  }
}

int popup_layout_wall_near(const PopupLayout *layout, int x, int y, int except) {
  static const int DIRECTIONS[][2] = {{0, 1}, {-1, 1},  {1, 1},  {-1, 0},
                                      {1, 0}, {-1, -1}, {1, -1}, {0, -1}};
  for (int distance = 1; distance < STRAY_REACH * layout->level.diagonal; distance++)
    for (gsize i = 0; i < G_N_ELEMENTS(DIRECTIONS); i++) {
      int u = x + distance * DIRECTIONS[i][0], v = y + distance * DIRECTIONS[i][1];
      int owner = popup_mask_has(layout->owners, u, v) ? *popup_image_at(layout->owners, u, v) : 0;
      if (owner >= POPUP_FIRST_REGION && owner < layout->count && owner != except)
        return owner;
    }
  return POPUP_NO_SURFACE;
}
