/* The four brushes, the switch for spreading, and the line that says what to do next. */
#pragma once

#include <gtk/gtk.h>

#include "ui/messages.h"

GtkWidget *popup_brush_panel_new(PopupOutbox *outbox);

/* Takes results, and news of the toolbox. */
void popup_brush_panel_tell(GtkWidget *widget, const PopupNews *news);
