#include "ui/widgets.h"

#include <gegl.h>
#include <libgimpwidgets/gimpwidgets.h>

#include "image/image-file.h"

GtkWidget *popup_box_new(GtkOrientation orientation, GtkWidget *first, ...) {
  GtkWidget *box = gtk_box_new(orientation, POPUP_SPACING);
  va_list rest;
  va_start(rest, first);
  for (GtkWidget *child = first; child; child = va_arg(rest, GtkWidget *))
    gtk_container_add(GTK_CONTAINER(box), child);
  va_end(rest);
  return box;
}

static void send_request(GtkButton *button, gpointer outbox) {
  popup_outbox_send(outbox, *(PopupRequest *)g_object_get_data(G_OBJECT(button), "request"));
}

GtkWidget *popup_request_button_new(const char *label, const char *tooltip, PopupOutbox *outbox,
                                    PopupRequest request) {
  GtkWidget *button = gtk_button_new_with_mnemonic(label);
  gtk_widget_set_tooltip_text(button, tooltip);
  g_object_set_data_full(G_OBJECT(button), "request", g_memdup2(&request, sizeof request), g_free);
  g_signal_connect(button, "clicked", G_CALLBACK(send_request), outbox);
  return button;
}

GtkWidget *popup_note_new(const char *text) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "xalign", 0.0,
                                  "max-width-chars", 20, "hexpand", TRUE, NULL);
  gimp_label_set_attributes(GTK_LABEL(label), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC, -1);
  return label;
}

void popup_toggle_set_quietly(GtkWidget *toggle, gboolean active, gpointer data) {
  g_signal_handlers_block_matched(toggle, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, data);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(toggle), active);
  g_signal_handlers_unblock_matched(toggle, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, data);
}

void popup_paint_image(cairo_t *cr, const PopupImage *image, double width, double height) {
  g_autoptr(GdkPixbuf) pixbuf = popup_image_as_pixbuf(image);
  cairo_save(cr);
  cairo_scale(cr, width / image->width, height / image->height);
  gdk_cairo_set_source_pixbuf(cr, pixbuf, 0, 0);
  cairo_paint(cr);
  cairo_restore(cr);
}

void popup_set_label_colour(cairo_t *cr, PopupLabel label) {
  const guint8 *colour = popup_label_colour(label);
  cairo_set_source_rgb(cr, colour[0] / 255.0, colour[1] / 255.0, colour[2] / 255.0);
}
