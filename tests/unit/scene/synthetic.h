/* Scenes whose truth is known, and ways to measure what the builder makes of them. */
#pragma once

#include "label/labels.h"
#include "scene/build.h"

/* An upright rectangle from (x1, z1) to (x2, z2), in metres. */
typedef struct {
  double x1, z1, x2, z2, height;
  PopupLabel label;
} Panel;

typedef struct {
  PopupCamera camera;
  PopupImage *photo, *labels;
  float *depths; /* along the camera's axis; 0 for the sky */
  PopupSceneInput input;
} Synthetic;

/* Ray-traces `panels` on a flat ground. The ground is green, the sky blue, objects are red and
 * other panels grey with level stripes. The input has `sky` and `fill` on. */
Synthetic *synthetic_new(const Panel *panels, int count, int width, int height,
                         PopupHorizon horizon, double field_of_view);
void synthetic_free(Synthetic *synthetic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Synthetic, synthetic_free)

PopupScene *synthetic_build(const Synthetic *synthetic);

/* The largest relative error in depth among the pixels of `label` that are nearer than 40 m and
 * not on a silhouette. */
double synthetic_depth_error(const Synthetic *synthetic, const PopupScene *scene, PopupLabel label);

int scene_count_meshes(const PopupScene *scene, PopupMeshRole role);
