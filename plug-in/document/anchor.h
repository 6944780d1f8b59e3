/* GIMP tells a plug-in of no crop, scaling, turn or flip, but does each to every path. So a hidden
 * path, laid once on three corners of the canvas, shows what has been done since. */
#pragma once

#include <libgimp/gimp.h>

#include "document/frame.h"
#include "document/settings.h"

/* In fractions of `frame`. FALSE, and all zero, if the image has none. */
gboolean popup_anchor_read(GimpImage *image, const PopupFrame *frame, PopupAnchor *anchor);

/* Lays it on the corners of `canvas`, in place of any that cannot be read. */
void popup_anchor_add(GimpImage *image, const PopupFrame *canvas);

/* A length that grows with the photo, in pixels, or 0 if the image has no anchor. */
double popup_anchor_get_size(GimpImage *image);

/* The area that it spans: 0 for none, and below 0 after a flip. */
double popup_anchor_get_area(const PopupAnchor *anchor);

/* Where `point` has gone, as the anchor went from `then` to `now`. */
PopupPoint popup_anchor_carry(const PopupAnchor *then, const PopupAnchor *now, PopupPoint point);
