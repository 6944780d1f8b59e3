#include "ui/editor.h"

#include <gegl.h>
#include <glib/gi18n-lib.h>
#include <libgimpwidgets/gimpwidgets.h>

#include "ui/brush-panel.h"
#include "ui/camera-panel.h"
#include "ui/export-chooser.h"
#include "ui/model-view.h"
#include "ui/photo-view.h"
#include "ui/widgets.h"

#define WIDTH 620 /* pixels, at first */
#define HEIGHT 800
#define MIN_VIEW_HEIGHT 220
#define MESSAGE_TOP 42 /* just under the tabs */
#define WORKING_OPACITY 0.6
#define LOW_CONFIDENCE 0.5
#define NOTICE_SECONDS 8

enum { RESPONSE_EXPORT = 1, RESPONSE_DEPTH, RESPONSE_FLY_THROUGH };

typedef struct {
  PopupOutbox outbox; /* the parts', which passes through forward() */
  PopupOutbox outer;
  GFile *model;
  GtkWidget *dialog, *model_view, *photo_view, *brushes, *camera;
  GtkWidget *working, *confidence, *bar, *icon, *message;
  guint notice_timer;
  gboolean has_result;
} Editor;

static void editor_free(gpointer data) {
  Editor *self = data;
  g_clear_handle_id(&self->notice_timer, g_source_remove);
  g_clear_object(&self->model);
  g_free(self);
}

static void forward(const PopupRequest *request, gpointer data) {
  Editor *self = data;
  if (request->file)
    g_set_object(&self->model, request->file);
  popup_outbox_send(&self->outer, *request);
}

static void respond(GtkWidget *dialog, int response, Editor *self) {
  if (response == RESPONSE_EXPORT) {
    popup_export_chooser_open(GTK_WINDOW(dialog), self->model, &self->outbox);
  } else if (response == RESPONSE_DEPTH) {
    popup_outbox_send(&self->outbox, (PopupRequest){.kind = POPUP_REQUEST_DEPTH});
  } else if (response == RESPONSE_FLY_THROUGH) {
    popup_outbox_send(&self->outbox, (PopupRequest){.kind = POPUP_REQUEST_FLY_THROUGH});
  } else if (response != GTK_RESPONSE_HELP) {
    gtk_widget_hide(dialog);
    popup_outbox_send(&self->outbox, (PopupRequest){.kind = POPUP_REQUEST_CLOSE});
  }
}

static void hide_message(Editor *self) {
  g_clear_handle_id(&self->notice_timer, g_source_remove);
  gtk_widget_hide(self->bar);
}

static void end_notice(gpointer data) {
  Editor *self = data;
  self->notice_timer = 0;
  hide_message(self);
}

/* A warning stays until it is dismissed. */
static void show_message(Editor *self, const char *text, gboolean warning) {
  hide_message(self);
  gtk_label_set_text(GTK_LABEL(self->message), text);
  gtk_image_set_from_icon_name(GTK_IMAGE(self->icon),
                               warning ? GIMP_ICON_DIALOG_WARNING : GIMP_ICON_DIALOG_INFORMATION,
                               GTK_ICON_SIZE_LARGE_TOOLBAR);
  gtk_widget_show(self->bar);
  g_debug("message: %s", text);
  if (!warning)
    self->notice_timer = g_timeout_add_seconds_once(NOTICE_SECONDS, end_notice, self);
}

/* GtkInfoBar has no background in GIMP's themes. */
static GtkWidget *message_bar_new(Editor *self) {
  self->icon = gtk_image_new();
  self->message = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                               "xalign", 0.0, "hexpand", TRUE, NULL);
  GtkWidget *dismiss = gtk_button_new_from_icon_name("window-close", GTK_ICON_SIZE_MENU);
  g_object_set(dismiss, "relief", GTK_RELIEF_NONE, "valign", GTK_ALIGN_CENTER, "tooltip-text",
               _("Dismiss"), NULL);
  g_signal_connect_swapped(dismiss, "clicked", G_CALLBACK(hide_message), self);
  GtkWidget *row =
      popup_box_new(GTK_ORIENTATION_HORIZONTAL, self->icon, self->message, dismiss, NULL);
  g_object_set(row, "margin", POPUP_SPACING, NULL);
  gtk_widget_show_all(row);
  self->bar = g_object_new(GTK_TYPE_FRAME, "child", row, "valign", GTK_ALIGN_START, "margin",
                           POPUP_SPACING, "margin-top", MESSAGE_TOP, "no-show-all", TRUE, NULL);
  gtk_style_context_add_class(gtk_widget_get_style_context(self->bar), GTK_STYLE_CLASS_BACKGROUND);
  return self->bar;
}

static GtkWidget *status_new(Editor *self) {
  /* A spinner would have the whole view drawn at every frame, just when time is short. */
  self->working = gtk_label_new(_("Working…"));
  gtk_widget_set_opacity(self->working, 0);
  self->confidence = gtk_label_new(NULL);
  gtk_widget_set_tooltip_text(
      self->confidence, _("How likely this photo is to give a good model without corrections"));
  GtkWidget *box = popup_box_new(GTK_ORIENTATION_HORIZONTAL, self->working, self->confidence, NULL);
  gtk_widget_show_all(box);
  return box;
}

static GtkWidget *views_new(Editor *self) {
  self->model_view = popup_model_view_new();
  self->photo_view = popup_photo_view_new(&self->outbox);
  GtkWidget *tabs = gtk_notebook_new();
  GtkNotebook *notebook = GTK_NOTEBOOK(tabs);
  gtk_notebook_append_page(notebook, self->model_view, gtk_label_new_with_mnemonic(_("3D _Model")));
  gtk_notebook_append_page(notebook, self->photo_view,
                           gtk_label_new_with_mnemonic(_("Photo and Li_nes")));
  gtk_notebook_set_action_widget(notebook, status_new(self), GTK_PACK_END);
  gtk_notebook_set_show_border(notebook, FALSE);
  gtk_widget_set_size_request(tabs, -1, MIN_VIEW_HEIGHT);

  /* Messages lie over the view, so that nothing moves when they come and go. */
  GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", tabs, "expand", TRUE, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), message_bar_new(self));
  gtk_overlay_set_overlay_pass_through(GTK_OVERLAY(overlay), self->bar, TRUE);
  return overlay;
}

static void add_side_button(Editor *self, const char *label, const char *tooltip, int response) {
  GtkWidget *button = gtk_dialog_add_button(GTK_DIALOG(self->dialog), label, response);
  gtk_widget_set_tooltip_text(button, tooltip);
  gtk_button_box_set_child_secondary(GTK_BUTTON_BOX(gtk_widget_get_parent(button)), button, TRUE);
}

GtkWidget *popup_editor_new(const char *name, GFile *model, PopupOutbox outbox) {
  Editor *self = g_new0(Editor, 1);
  self->outer = outbox;
  self->outbox = (PopupOutbox){.send = forward, .data = self};
  g_set_object(&self->model, model);

  g_autofree char *title = g_strdup_printf(_("Photo Pop-up: %s"), name);
  self->dialog = gimp_dialog_new(title, "photo-popup-editor", NULL, 0, NULL, NULL, NULL);
  add_side_button(self, _("Depth _Layer…"), _("Add a layer of distances, for Lens Blur"),
                  RESPONSE_DEPTH);
  add_side_button(self, _("Fl_y-through…"), _("Make an animation that moves through the model"),
                  RESPONSE_FLY_THROUGH);
  gtk_dialog_add_buttons(GTK_DIALOG(self->dialog), _("_Close"), GTK_RESPONSE_CLOSE, _("_Export…"),
                         RESPONSE_EXPORT, NULL);
  gtk_window_set_default_size(GTK_WINDOW(self->dialog), WIDTH, HEIGHT);
  g_signal_connect(self->dialog, "response", G_CALLBACK(respond), self);
  g_signal_connect(self->dialog, "delete-event", G_CALLBACK(gtk_true), NULL);

  self->brushes = popup_brush_panel_new(&self->outbox);
  self->camera = popup_camera_panel_new(&self->outbox);
  GtkWidget *content =
      popup_box_new(GTK_ORIENTATION_VERTICAL, views_new(self), self->brushes, self->camera, NULL);
  g_object_set(content, "border-width", 2 * POPUP_SPACING, NULL);
  gtk_container_add(GTK_CONTAINER(gtk_dialog_get_content_area(GTK_DIALOG(self->dialog))), content);
  gtk_widget_show_all(content);
  g_object_set_data_full(G_OBJECT(self->dialog), "editor", self, editor_free);
  return self->dialog;
}

static void show_result(Editor *self, const PopupNews *news) {
  const PopupResult *result = news->result;
  if (!self->has_result && result->confidence < LOW_CONFIDENCE && !result->has_strokes)
    show_message(self,
                 _("This photo is a hard one. Under “Photo and Lines”, stripes show where to check "
                   "the labels."),
                 FALSE);
  self->has_result = TRUE;
  popup_model_view_show(self->model_view, result);
  popup_photo_view_show(self->photo_view, news);
  popup_brush_panel_tell(self->brushes, news);
  popup_camera_panel_show(self->camera, news);
  g_autofree char *confidence = g_strdup_printf(_("Confidence: %.0f%%"), 100 * result->confidence);
  gtk_label_set_text(GTK_LABEL(self->confidence), confidence);
  for (int response = RESPONSE_EXPORT; response <= RESPONSE_FLY_THROUGH; response++)
    gtk_dialog_set_response_sensitive(GTK_DIALOG(self->dialog), response, result->scene != NULL);
}

void popup_editor_tell(GtkWidget *widget, const PopupNews *news) {
  Editor *self = g_object_get_data(G_OBJECT(widget), "editor");
  if (news->kind != POPUP_NEWS_TOOLBOX)
    gtk_widget_set_opacity(self->working, news->kind == POPUP_NEWS_WORKING ? WORKING_OPACITY : 0);
  switch (news->kind) {
  case POPUP_NEWS_WORKING:
    break;
  case POPUP_NEWS_RESULT:
    show_result(self, news);
    break;
  case POPUP_NEWS_TOOLBOX:
    popup_brush_panel_tell(self->brushes, news);
    break;
  case POPUP_NEWS_NOTICE:
  case POPUP_NEWS_WARNING:
    show_message(self, news->text, news->kind == POPUP_NEWS_WARNING);
    break;
  case POPUP_NEWS_WANTED:
    gtk_window_present(GTK_WINDOW(widget));
    break;
  case POPUP_NEWS_CLOSED:
    gtk_widget_destroy(widget);
  }
}
