/* What the plug-in remembers of an image, and its stored form: versioned JSON. Knows no GIMP. */
#pragma once

#include "base/geometry.h"
#include "camera/lens.h"
#include "camera/limits.h"

/* Where three corners of the canvas, as it once was, lie now. See anchor.h. */
typedef struct {
  PopupPoint origin, right, below;
} PopupAnchor;

/* The horizon's path and the guides as the plug-in last left them, to tell what the user has moved
 * since. Places are in fractions of the upright canvas as it was then. */
typedef struct {
  double width, height; /* of that canvas, in pixels; 0 if there is no record */
  double orientation;   /* that made it upright; 0 if that is not known */
  PopupAnchor anchor;
  PopupPoint ends[2];
  gboolean has_guide;
  gboolean by_user;
  GArray *other_guides; /* double */
} PopupHorizonRecord;

typedef struct {
  char *method;
  char *model; /* a URI, or "" for the built-in one */
  guint32 seed;
  gboolean spread;
  gboolean whole_image;   /* the photo is the visible image, and not one layer */
  gboolean sample_merged; /* the layers over that layer belong to it */
  double field_of_view;   /* the user's, in degrees across the width, or 0 */
  double camera_height;   /* the user's, in metres, or 0 */
  /* What EXIF said at the last labelling. It is in sizes of the anchor, and so holds through crops
   * and scaling. */
  gboolean has_lens;
  PopupExifLens lens;
  /* Version 1 had no anchor. Until such an image is labelled again, this is its focal length, in
   * diagonals of its labels layer, which crops spare. Otherwise it is 0. */
  double unanchored_focal_length;
  PopupHorizonRecord horizon;
} PopupSettings;

/* The defaults. */
PopupSettings *popup_settings_new(void);
void popup_settings_free(PopupSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupSettings, popup_settings_free)

GBytes *popup_settings_to_bytes(const PopupSettings *settings);
PopupSettings *popup_settings_from_bytes(GBytes *bytes, GError **error);
