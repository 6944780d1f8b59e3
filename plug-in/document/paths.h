/* Polylines, in fractions of the upright frame, to and from the plug-in's paths. */
#pragma once

#include "document/frame.h"
#include "document/items.h"

/* A polyline for each stroke, curves flattened. */
GPtrArray *popup_path_read(GimpPath *path, const PopupFrame *frame);

/* The same for all the paths with `role`. */
GPtrArray *popup_paths_read(GimpImage *image, PopupRole role, const PopupFrame *frame);

/* Replaces the strokes of the path with `role`, or adds that path. */
GimpPath *popup_path_write(GimpImage *image, PopupRole role, const PopupFrame *frame,
                           const GPtrArray *polylines);
