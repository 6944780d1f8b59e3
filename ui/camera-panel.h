/* The horizon, the lens and the camera's height, each with where its value came from. */
#pragma once

#include <gtk/gtk.h>

#include "ui/messages.h"

GtkWidget *popup_camera_panel_new(PopupOutbox *outbox);
void popup_camera_panel_show(GtkWidget *widget, const PopupNews *news);
