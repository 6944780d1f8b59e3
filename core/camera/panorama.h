/* A true perspective view from the middle of an equirectangular panorama. Points are in fractions
 * of the panorama or of the view, and angles in radians. */
#pragma once

#include "base/geometry.h"
#include "image/image.h"

typedef struct {
  double span;                    /* of longitude, across the panorama */
  double top, bottom;             /* the latitudes of its edges */
  double half_width, half_height; /* of the view, one unit along its axis */
  int width, height;              /* of the view, which is as sharp as the panorama */
} PopupPanorama;

/* Whether the GPano tags (see lens.h) call the picture a panorama, even if they no longer fit it.
 */
gboolean popup_panorama_is_tagged(GHashTable *tags);

/* The view of the part `from` to `to` of a picture of that size. FALSE unless the tags say that it
 * is equirectangular, and still fit its shape. */
gboolean popup_panorama_from_tags(GHashTable *tags, int width, int height, PopupPoint from,
                                  PopupPoint to, PopupPanorama *panorama);

/* What lies behind the camera ends far outside the view. */
PopupPoint popup_panorama_to_view(const PopupPanorama *panorama, PopupPoint point);
PopupPoint popup_panorama_from_view(const PopupPanorama *panorama, PopupPoint point);

/* The view of `image`, which may have any size. Only with `smooth` are its values mixed. */
PopupImage *popup_panorama_draw_view(const PopupPanorama *panorama, const PopupImage *image,
                                     gboolean smooth);

/* The way back, with no values mixed, and zero outside the view. */
PopupImage *popup_panorama_wrap_view(const PopupPanorama *panorama, const PopupImage *view,
                                     int width, int height);
