/* Label maps to and from layers in the label colours. Maps are upright, and the size of the frame.
 */
#pragma once

#include <libgimp/gimp.h>

#include "document/frame.h"
#include "label/labels.h"

/* What `layers` hold together, where the first is on top. `labels` stays NULL if that is nothing.
 * Fails on a layer that has lost its colours. */
gboolean popup_label_layers_read(GPtrArray *layers, const PopupFrame *frame, PopupImage **labels,
                                 GError **error);

/* Writes behind the undo history's back, to a layer that is not locked. If the layer is known to
 * show `shown`, only the differences are sent. */
void popup_label_layer_write(GimpLayer *layer, const PopupFrame *frame, const PopupImage *labels,
                             const PopupImage *shown);
