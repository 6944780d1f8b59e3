/* Small pieces that the editor's parts share. */
#pragma once

#include <gtk/gtk.h>

#include "ui/messages.h"

#define POPUP_SPACING 6 /* pixels between related widgets; twice that between groups */

/* A box of the widgets given, up to a NULL. */
GtkWidget *popup_box_new(GtkOrientation orientation, GtkWidget *first, ...) G_GNUC_NULL_TERMINATED;

/* A button that sends `request`. `label` has a mnemonic. */
GtkWidget *popup_request_button_new(const char *label, const char *tooltip, PopupOutbox *outbox,
                                    PopupRequest request);

/* Italic text that wraps, and never makes the window wider. */
GtkWidget *popup_note_new(const char *text);

/* Sets a toggle button without calling the handlers that were connected with `data`. */
void popup_toggle_set_quietly(GtkWidget *toggle, gboolean active, gpointer data);

/* Paints `image`, which has 3 or 4 channels, stretched over `width` and `height`. */
void popup_paint_image(cairo_t *cr, const PopupImage *image, double width, double height);

void popup_set_label_colour(cairo_t *cr, PopupLabel label);
