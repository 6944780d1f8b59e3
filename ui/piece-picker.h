/* The photo, on which the user points at pieces and clicks to choose them. */
#pragma once

#include <gtk/gtk.h>

#include "scene/pieces/pieces.h"

/* Shows and changes `chosen`, which must outlive it. A double click activates the window's default
 * button. */
GtkWidget *popup_piece_picker_new(const PopupImage *photo, const PopupPieces *pieces,
                                  gboolean chosen[POPUP_PIECE_LIMIT]);
