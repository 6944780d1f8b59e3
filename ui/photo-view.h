/* The photo with its horizon, folds and cuts, where the user can drag the one and draw the others.
 */
#pragma once

#include <gtk/gtk.h>

#include "ui/messages.h"

GtkWidget *popup_photo_view_new(PopupOutbox *outbox);
void popup_photo_view_show(GtkWidget *widget, const PopupNews *news);
