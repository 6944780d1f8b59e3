/* Cuts and folds a labelled photo into a scene (the paper's section 5). */
#pragma once

#include "base/task.h"
#include "camera/perspective.h"
#include "scene/scene.h"

#define POPUP_DEFAULT_TEXTURE_SIZE 4096 /* pixels a side */
#define POPUP_MIN_TEXTURE_SIZE 16
#define POPUP_MAX_TEXTURE_SIZE 16384

typedef struct {
  const PopupImage *photo;       /* upright */
  const PopupImage *labels;      /* a label map of any size over the same frame */
  PopupPerspective perspective;  /* the analysis's, with the user's horizon and lens put in */
  double camera_height;          /* metres */
  const GPtrArray *cuts, *folds; /* the user's polylines, or NULL */
  int max_texture_size;
  gboolean sky;         /* adds a backdrop that shows the sky */
  gboolean fill;        /* continues surfaces behind what hides them */
  gboolean drop_border; /* with `fill`, leaves out the frame that border.h describes */
} PopupSceneInput;

/* With the default settings, and no cuts or folds of the user's. */
static inline PopupSceneInput popup_scene_input_default(const PopupImage *photo,
                                                        const PopupImage *labels,
                                                        PopupPerspective perspective) {
  return (PopupSceneInput){.photo = photo,
                           .labels = labels,
                           .perspective = perspective,
                           .camera_height = POPUP_DEFAULT_CAMERA_HEIGHT,
                           .max_texture_size = POPUP_DEFAULT_TEXTURE_SIZE,
                           .sky = TRUE,
                           .fill = TRUE};
}

/* Fails when cancelled, and with POPUP_ERROR_EMPTY when the labels leave nothing to build. */
PopupScene *popup_scene_build(const PopupSceneInput *input, const PopupTask *task, GError **error);
