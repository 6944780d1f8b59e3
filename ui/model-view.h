/* The 3D preview, which the mouse and the keyboard move about the model. */
#pragma once

#include <gtk/gtk.h>

#include "ui/messages.h"

GtkWidget *popup_model_view_new(void);

/* Shows a new model from the same place. */
void popup_model_view_show(GtkWidget *widget, const PopupResult *result);
