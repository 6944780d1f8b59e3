/* The white or black border of a scanned or framed photo is no part of what it shows. Left on the
 * ground and the walls, it would cross every moved view as a line. */
#pragma once

#include "scene/scene.h"

/* The border's width on each side, in fractions of the photo. */
typedef struct {
  double left, top, right, bottom;
} PopupBorder;

/* FALSE if the photo has none. */
gboolean popup_border_find(const PopupImage *photo, PopupBorder *border);

/* A copy of the photo, or of its labels, with the border replaced by a reflection of the inside. */
PopupImage *popup_border_replace(const PopupImage *image, PopupBorder border);

/* The border as a small frame just before the camera, which so still sees the whole photo. It is
 * out of sight once the camera moves. */
PopupMesh *popup_border_frame(const PopupImage *photo, PopupBorder border,
                              const PopupCamera *camera);
