/* Rolled, cropped and saved copies of a photo, and where its horizon goes in them. */
#pragma once

#include "camera/camera.h"
#include "image/image.h"

/* A rectangle within a photo, in its pixels. */
typedef struct {
  PopupPoint centre;
  int width, height;
  double roll; /* radians, clockwise */
} PopupWindow;

/* The largest of the photo's shape that is rolled about its middle, by up to 10 degrees. */
PopupWindow popup_window_rolled(const PopupImage *photo, GRand *random);

/* One with 70 to 90% of each side, in a corner. */
PopupWindow popup_window_cropped(const PopupImage *photo, GRand *random);

/* One with 99% of each side, in a corner. */
PopupWindow popup_window_trimmed(const PopupImage *photo, GRand *random);

/* The photo after saving as a JPEG of the usual quality. */
PopupImage *popup_photo_save_again(const PopupImage *photo, GError **error);

PopupImage *popup_window_copy(const PopupWindow *window, const PopupImage *photo);
PopupHorizon popup_window_move_horizon(const PopupWindow *window, const PopupImage *photo,
                                       PopupHorizon horizon);
