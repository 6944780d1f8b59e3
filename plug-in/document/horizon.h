/* The horizon on the canvas: a path, which is the record, and a guide through its middle, which is
 * the handle. Horizons here are in fractions of `frame`. */
#pragma once

#include <libgimp/gimp.h>

#include "camera/camera.h"
#include "document/frame.h"
#include "document/settings.h"

typedef struct {
  gboolean exists; /* there is a path, and it is not too steep for a horizon */
  PopupHorizon line;
  gboolean by_user;
  gboolean path_moved, guide_moved; /* since the record was made */
  gboolean unclear;                 /* a guide may have moved, but which one cannot be told */
  gboolean guides_changed;          /* in any way that the record does not show */
  guint guide;                      /* the handle, or 0 */
} PopupHorizonState;

PopupHorizonState popup_horizon_read(GimpImage *image, const PopupFrame *frame,
                                     const PopupHorizonRecord *record);

/* Puts the path and the guide at `line`, and brings `record` up to date. */
void popup_horizon_write(GimpImage *image, const PopupFrame *frame, PopupHorizon line,
                         gboolean by_user, PopupHorizonRecord *record);

/* The same for the path alone, which keeps its length. It leaves every guide as it is. */
void popup_horizon_follow_guide(GimpImage *image, const PopupFrame *frame, PopupHorizon line,
                                gboolean by_user, PopupHorizonRecord *record);

/* The same for the guide alone, which goes to the path as the user left it. */
void popup_horizon_follow_path(GimpImage *image, const PopupFrame *frame,
                               PopupHorizonRecord *record);

/* The whole canvas, turned as `frame` is. */
PopupFrame popup_canvas_frame(GimpImage *image, const PopupFrame *frame);

/* The same line, in fractions of another frame. */
PopupHorizon popup_horizon_convert(PopupHorizon line, const PopupFrame *from, const PopupFrame *to);
