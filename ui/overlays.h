/* What the editor draws over the photo, which fills `size` from Cairo's origin. */
#pragma once

#include <gtk/gtk.h>

#include "ui/messages.h"

typedef enum { POPUP_LINE_FOLD, POPUP_LINE_CUT } PopupLineKind;

/* Folds are solid and cuts dashed, as in the paper's Figure 4. The user's own are bolder. */
void popup_draw_line(cairo_t *cr, PopupPoint size, const PopupPoint *points, guint count,
                     PopupLineKind kind, gboolean own);
void popup_draw_folds_and_cuts(cairo_t *cr, PopupPoint size, const PopupResult *result);

/* Stripes where the labels are uncertain. */
void popup_draw_doubt(cairo_t *cr, PopupPoint size, const PopupResult *result);

/* The lines that the horizon rests on, in one colour for each direction. */
void popup_draw_supporting_lines(cairo_t *cr, PopupPoint size, const PopupResult *result);

/* Squares on the ground, as they would lie under `horizon`. */
void popup_draw_grid(cairo_t *cr, PopupPoint size, const PopupResult *result, PopupHorizon horizon);

/* Across the whole clip, with handles at these fractions of the width. */
#define POPUP_HANDLE_INSET 0.1
void popup_draw_horizon(cairo_t *cr, PopupPoint size, PopupHorizon horizon);
