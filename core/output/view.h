/* Moves of the camera about a scene. A view is counted from the photo's own camera, so it can be
 * kept while the scene is rebuilt. All zero is the photo's view. */
#pragma once

#include "scene/scene.h"

/* The camera turns about a pivot, which starts on its axis at the scene's `subject_depth`. */
typedef struct {
  double yaw;        /* degrees that the camera has gone round to the right */
  double pitch;      /* degrees that it has risen */
  double zoom;       /* how many times its distance from the pivot has been halved */
  PopupVector shift; /* of the pivot, in units of `subject_depth` */
} PopupView;

/* The camera for a picture whose width over height is `aspect`; its frame is widened to hold all of
 * the photo's. An `aspect` of 0 means the photo's own. It never sinks below the ground. */
PopupCamera popup_view_get_camera(const PopupView *view, const PopupScene *scene, double aspect);

/* Adds degrees to the yaw and the pitch, and stops at the ground and short of straight down. */
void popup_view_orbit(PopupView *view, const PopupScene *scene, double yaw, double pitch);

/* Drags what lies at the pivot by `drag`, in fractions of a picture of that `aspect`. */
void popup_view_pan(PopupView *view, const PopupScene *scene, double aspect, PopupPoint drag);

/* Goes towards the pivot until things there look `factor` times as large, within limits. */
void popup_view_zoom(PopupView *view, double factor);

/* Takes the camera and its pivot along the ground, by fractions of `subject_depth`. */
void popup_view_walk(PopupView *view, double ahead, double right);
