/* Label maps to and from layers in the label colours. Maps are upright, and the size of the frame.
 *
 * GIMP kills a plug-in that touches the pixels of a layer which has just been deleted. */
#pragma once

#include <libgimp/gimp.h>

#include "document/frame.h"
#include "label/labels.h"

constexpr int POPUP_LABELS_OPACITY = 50; /* per cent, of a new labels layer */

/* What `layers` hold together, where the first is on top. `labels` stays NULL if that is nothing.
 * `faint_count` (may be NULL) grows with the paint that is too transparent to count. It reads
 * copies of the layers, and fails on one that has lost its colours. */
gboolean popup_label_layers_read(GPtrArray *layers, const PopupFrame *frame, PopupImage **labels,
                                 int *faint_count, GError **error);

/* Makes all of `layer`, which has the frame's bounds, show `labels`, with no step of undo. */
void popup_label_layer_write(GimpLayer *layer, const PopupFrame *frame, const PopupImage *labels);

/* The tiles that make `layer` show `labels`. If it is known to show `shown`, only those that
 * differ. */
GBytes *popup_label_tiles_pack(GimpLayer *layer, const PopupFrame *frame, const PopupImage *labels,
                               const PopupImage *shown);

/* Writes behind the undo history's back. FALSE if `tiles` do not fit, or if the layer is locked or
 * goes meanwhile. It looks before each tile, which leaves an instant in which that is not seen in
 * time. */
gboolean popup_label_tiles_write(GimpLayer *layer, GBytes *tiles);

/* Does the same in a process of its own. */
#define POPUP_DRAW_LABELS_PROCEDURE "photo-popup-internal-draw-labels"
