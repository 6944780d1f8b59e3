/* The editor's window. It knows nothing of GIMP's images: it sends requests, and is told news. */
#pragma once

#include <gtk/gtk.h>

#include "ui/messages.h"

/* `name` is the image's. `model`, which may be NULL, is the file to offer for the first export. The
 * window is destroyed by the news that the work has closed. */
GtkWidget *popup_editor_new(const char *name, GFile *model, PopupOutbox outbox);

void popup_editor_tell(GtkWidget *widget, const PopupNews *news);
