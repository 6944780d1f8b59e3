/* The photo's camera in the terms of glTF and VRML, whose cameras look along -Z with +Y up. */
#pragma once

#include "scene/scene.h"

typedef struct {
  PopupVector axis; /* of unit length */
  double angle;     /* radians about `axis` */
  double near, far; /* metres between which viewers should draw */
} PopupViewpoint;

PopupViewpoint popup_viewpoint_of(const PopupScene *scene);
