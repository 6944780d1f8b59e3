/* What a photo is of. */
#pragma once

#include "scene/pieces/pieces.h"

/* Marks the piece that stands out most, and those that come close, as in a group of people. FALSE
 * if nothing is upright. */
gboolean popup_pieces_choose_subject(const PopupPieces *pieces, const PopupRelief *relief,
                                     gboolean chosen[POPUP_PIECE_LIMIT]);
