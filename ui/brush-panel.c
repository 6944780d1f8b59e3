#include "ui/brush-panel.h"

#include <gegl.h>
#include <glib/gi18n-lib.h>
#include <libgimpwidgets/gimpwidgets.h>

#include "ui/widgets.h"

#define SWATCH_PIXELS 14

static const struct {
  PopupLabel label;
  const char *name, *advice;
} BRUSHES[] = {
    {POPUP_LABEL_GROUND, N_("_Ground"),
     N_("On GIMP’s canvas, paint over what should lie flat: road, grass, water.")},
    {POPUP_LABEL_VERTICAL, N_("_Vertical"),
     N_("On GIMP’s canvas, paint over what should stand up: walls, trees, hills.")},
    {POPUP_LABEL_SKY, N_("_Sky"),
     N_("On GIMP’s canvas, paint over sky that was taken for something else.")},
    {POPUP_LABEL_OBJECT, N_("_Object"),
     N_("On GIMP’s canvas, paint over a person, car or tree to set it apart from what is behind.")},
};
#define BRUSH_COUNT G_N_ELEMENTS(BRUSHES)

typedef struct {
  PopupOutbox *outbox;
  GtkWidget *buttons[BRUSH_COUNT], *spread, *advice;
  PopupLabel brush;
  gboolean has_layers, has_strokes;
} BrushPanel;

static void update(BrushPanel *self) {
  const char *advice = _("Pick a brush, and paint a short stroke wherever a colour is wrong.");
  if (!self->has_layers)
    advice = _("A pop-up layer is missing. Pick a brush to bring it back.");
  else if (self->has_strokes)
    advice = _("Pick a brush to correct more, or export the model.");
  for (gsize i = 0; i < BRUSH_COUNT; i++) {
    gboolean active = self->has_layers && BRUSHES[i].label == self->brush;
    popup_toggle_set_quietly(self->buttons[i], active, self);
    if (active)
      advice = _(BRUSHES[i].advice);
  }
  gtk_label_set_text(GTK_LABEL(self->advice), advice);
}

static void pick(GtkWidget *button, BrushPanel *self) {
  for (gsize i = 0; i < BRUSH_COUNT; i++)
    if (self->buttons[i] == button)
      self->brush = BRUSHES[i].label;
  popup_outbox_send(self->outbox, (PopupRequest){POPUP_REQUEST_BRUSH, .brush = self->brush});
  update(self);
}

static void switch_spreading(GtkToggleButton *check, BrushPanel *self) {
  popup_outbox_send(self->outbox, (PopupRequest){POPUP_REQUEST_SPREAD,
                                                 .value = gtk_toggle_button_get_active(check)});
}

static gboolean draw_swatch(GtkWidget *swatch, cairo_t *cr, gpointer label) {
  popup_set_label_colour(cr, GPOINTER_TO_INT(label));
  cairo_arc(cr, SWATCH_PIXELS / 2.0, gtk_widget_get_allocated_height(swatch) / 2.0,
            SWATCH_PIXELS / 2.0, 0, 2 * G_PI);
  cairo_fill(cr);
  return TRUE;
}

static GtkWidget *brush_button_new(BrushPanel *self, gsize index) {
  GtkWidget *swatch = gtk_drawing_area_new();
  gtk_widget_set_size_request(swatch, SWATCH_PIXELS, 2 * SWATCH_PIXELS);
  g_signal_connect(swatch, "draw", G_CALLBACK(draw_swatch), GINT_TO_POINTER(BRUSHES[index].label));
  GtkWidget *face = popup_box_new(GTK_ORIENTATION_HORIZONTAL, swatch,
                                  gtk_label_new_with_mnemonic(_(BRUSHES[index].name)), NULL);
  gtk_widget_set_halign(face, GTK_ALIGN_CENTER);
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", face, "tooltip-text",
                                   _(BRUSHES[index].advice), "focus-on-click", FALSE, NULL);
  g_signal_connect(button, "toggled", G_CALLBACK(pick), self);
  return button;
}

GtkWidget *popup_brush_panel_new(PopupOutbox *outbox) {
  BrushPanel *self = g_new0(BrushPanel, 1);
  self->outbox = outbox;
  self->has_layers = TRUE;
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", POPUP_SPACING, NULL);
  for (gsize i = 0; i < BRUSH_COUNT; i++) {
    self->buttons[i] = brush_button_new(self, i);
    gtk_container_add(GTK_CONTAINER(row), self->buttons[i]);
  }
  self->advice = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 20,
                              "hexpand", TRUE, NULL);
  self->spread = gtk_check_button_new_with_mnemonic(_("Strokes sp_read"));
  gtk_widget_set_tooltip_text(self->spread, _("A stroke corrects the whole wrong region around it. "
                                              "Turn this off to paint exactly."));
  g_signal_connect(self->spread, "toggled", G_CALLBACK(switch_spreading), self);
  /* The advice gets two lines whatever it says, so that the window holds still. */
  GtkWidget *strut = gtk_label_new("\n");
  update(self);

  GtkWidget *under =
      popup_box_new(GTK_ORIENTATION_HORIZONTAL, self->advice, strut, self->spread, NULL);
  GtkWidget *frame = gimp_frame_new(_("Correct the Labels"));
  gtk_container_add(GTK_CONTAINER(frame),
                    popup_box_new(GTK_ORIENTATION_VERTICAL, row, under, NULL));
  g_object_set_data_full(G_OBJECT(frame), "brush-panel", self, g_free);
  return frame;
}

void popup_brush_panel_tell(GtkWidget *widget, const PopupNews *news) {
  BrushPanel *self = g_object_get_data(G_OBJECT(widget), "brush-panel");
  if (news->kind == POPUP_NEWS_TOOLBOX) {
    self->brush = news->brush;
    self->has_layers = news->has_layers;
  } else {
    self->has_strokes = news->result->has_strokes;
    if (popup_news_is_current(news, self->outbox))
      popup_toggle_set_quietly(self->spread, news->result->spread, self);
  }
  update(self);
}
