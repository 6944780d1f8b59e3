#include "ui/camera-panel.h"

#include <gegl.h>
#include <glib/gi18n-lib.h>
#include <libgimpwidgets/gimpwidgets.h>

#include "camera/limits.h"
#include "ui/widgets.h"

/* A slider sends its value once it has rested this long, so that a drag is one undo step. */
#define REST_MS 150
#define SURE_ENOUGH 0.5 /* the chance that the horizon is right */

typedef enum { POSITION, TILT, LENS, HEIGHT, SLIDER_COUNT } Slider;

static const struct {
  const char *label, *tooltip;
  double min, max;           /* that can be typed */
  double drag_min, drag_max; /* that can be dragged to */
  double step;
  int digits;
} SLIDERS[SLIDER_COUNT] = {
    [POSITION] =
        {N_("_Position (%)"),
         N_("How far down the photo the horizon lies. It may be above or below the photo."), -10000,
         10000, -25, 125, 0.5, 1},
    [TILT] = {N_("_Tilt (°)"), N_("How far the horizon is turned clockwise"), -POPUP_MAX_TILT,
              POPUP_MAX_TILT, -15, 15, 0.1, 1},
    [LENS] = {N_("_Field of view (°)"),
              N_("The angle across the photo’s width. A wider one makes the model shallower."),
              POPUP_MIN_FIELD_OF_VIEW, POPUP_MAX_FIELD_OF_VIEW, 10, 120, 1, 1},
    [HEIGHT] = {N_("_Height (m)"), N_("How high the camera was. It sets the model’s scale."),
                POPUP_MIN_CAMERA_HEIGHT, POPUP_MAX_CAMERA_HEIGHT, 0.1, 10, 0.1, 2},
};

typedef struct {
  PopupOutbox *outbox;
  GtkAdjustment *values[SLIDER_COUNT];
  GtkWidget *sources[SLIDER_COUNT], *resets[SLIDER_COUNT];
  double aspect; /* the photo's; 0 until it is known */
  gboolean changed[SLIDER_COUNT];
  guint rest_timer;
} CameraPanel;

static void camera_panel_free(gpointer data) {
  CameraPanel *self = data;
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  g_free(self);
}

static double get(const CameraPanel *self, Slider slider) {
  return gtk_adjustment_get_value(self->values[slider]);
}

static void send_changes(gpointer data) {
  CameraPanel *self = data;
  self->rest_timer = 0;
  double middle = get(self, POSITION) / 100;
  double fall = tan(get(self, TILT) * POPUP_DEGREE) * self->aspect / 2;
  if (self->changed[POSITION] || self->changed[TILT])
    popup_outbox_send(self->outbox, (PopupRequest){POPUP_REQUEST_HORIZON,
                                                   .horizon = {middle - fall, middle + fall}});
  if (self->changed[LENS])
    popup_outbox_send(self->outbox,
                      (PopupRequest){POPUP_REQUEST_FIELD_OF_VIEW, .value = get(self, LENS)});
  if (self->changed[HEIGHT])
    popup_outbox_send(self->outbox,
                      (PopupRequest){POPUP_REQUEST_CAMERA_HEIGHT, .value = get(self, HEIGHT)});
  memset(self->changed, 0, sizeof self->changed);
}

static void change(GtkAdjustment *value, CameraPanel *self) {
  for (Slider slider = 0; slider < SLIDER_COUNT; slider++)
    self->changed[slider] |= self->values[slider] == value;
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  self->rest_timer = g_timeout_add_once(REST_MS, send_changes, self);
}

static GtkWidget *slider_new(CameraPanel *self, Slider slider) {
  double step = SLIDERS[slider].step;
  self->values[slider] = gtk_adjustment_new(SLIDERS[slider].drag_min, SLIDERS[slider].min,
                                            SLIDERS[slider].max, step, 10 * step, 0);
  GtkWidget *scale =
      gimp_spin_scale_new(self->values[slider], _(SLIDERS[slider].label), SLIDERS[slider].digits);
  gimp_spin_scale_set_scale_limits(GIMP_SPIN_SCALE(scale), SLIDERS[slider].drag_min,
                                   SLIDERS[slider].drag_max);
  gtk_widget_set_tooltip_text(scale, _(SLIDERS[slider].tooltip));
  g_signal_connect(self->values[slider], "value-changed", G_CALLBACK(change), self);
  return scale;
}

/* Says where the slider's value came from, beside a button that gives it up. */
static GtkWidget *source_row_new(CameraPanel *self, Slider slider, const char *label,
                                 const char *tooltip, PopupRequestKind reset) {
  self->sources[slider] = popup_note_new("");
  gtk_label_set_line_wrap(GTK_LABEL(self->sources[slider]), FALSE);
  gtk_label_set_ellipsize(GTK_LABEL(self->sources[slider]), PANGO_ELLIPSIZE_END);
  self->resets[slider] =
      popup_request_button_new(label, tooltip, self->outbox, (PopupRequest){.kind = reset});
  gtk_button_set_relief(GTK_BUTTON(self->resets[slider]), GTK_RELIEF_NONE);
  return popup_box_new(GTK_ORIENTATION_HORIZONTAL, self->sources[slider], self->resets[slider],
                       NULL);
}

static GtkWidget *frame_new(const char *title, GtkWidget *content) {
  GtkWidget *frame = gimp_frame_new(title);
  gtk_box_set_spacing(GTK_BOX(content), 2);
  gtk_container_add(GTK_CONTAINER(frame), content);
  return frame;
}

GtkWidget *popup_camera_panel_new(PopupOutbox *outbox) {
  CameraPanel *self = g_new0(CameraPanel, 1);
  self->outbox = outbox;
  GtkWidget *horizon =
      popup_box_new(GTK_ORIENTATION_VERTICAL, slider_new(self, POSITION), slider_new(self, TILT),
                    source_row_new(self, POSITION, _("_Automatic"),
                                   _("Go back to the horizon found in the photo"),
                                   POPUP_REQUEST_AUTOMATIC_HORIZON),
                    NULL);
  GtkWidget *camera =
      popup_box_new(GTK_ORIENTATION_VERTICAL, slider_new(self, LENS),
                    source_row_new(self, LENS, _("Reset"), _("Go back to the photo’s own lens"),
                                   POPUP_REQUEST_FIELD_OF_VIEW),
                    slider_new(self, HEIGHT),
                    source_row_new(self, HEIGHT, _("Reset"), _("Go back to eye level"),
                                   POPUP_REQUEST_CAMERA_HEIGHT),
                    NULL);
  GtkWidget *box = popup_box_new(GTK_ORIENTATION_HORIZONTAL, frame_new(_("Horizon"), horizon),
                                 frame_new(_("Camera"), camera), NULL);
  g_object_set(box, "homogeneous", TRUE, "spacing", 2 * POPUP_SPACING, "sensitive", FALSE, NULL);
  g_object_set_data_full(G_OBJECT(box), "camera-panel", self, camera_panel_free);
  return box;
}

/* Leaves a value that looks the same alone, since the user may be typing there. */
static void set(CameraPanel *self, Slider slider, double value) {
  double unit = pow(10, -SLIDERS[slider].digits), shown = round(value / unit) * unit + 0.0;
  if (fabs(shown - get(self, slider)) < unit / 2)
    return;
  g_signal_handlers_block_by_func(self->values[slider], change, self);
  gtk_adjustment_set_value(self->values[slider], shown);
  g_signal_handlers_unblock_by_func(self->values[slider], change, self);
}

static void set_source(CameraPanel *self, Slider slider, gboolean own, const char *otherwise) {
  gtk_label_set_text(GTK_LABEL(self->sources[slider]), own ? _("Set by you") : otherwise);
  gtk_widget_set_sensitive(self->resets[slider], own);
}

void popup_camera_panel_show(GtkWidget *widget, const PopupNews *news) {
  const PopupResult *result = news->result;
  CameraPanel *self = g_object_get_data(G_OBJECT(widget), "camera-panel");
  const PopupPerspective *perspective = &result->perspective;
  PopupHorizon horizon = perspective->horizon;
  self->aspect = (double)result->photo->width / result->photo->height;
  gtk_widget_set_sensitive(widget, TRUE);
  if (self->rest_timer || !popup_news_is_current(news, self->outbox))
    return;
  set(self, POSITION, 100 * (horizon.left + horizon.right) / 2);
  set(self, TILT, atan2(horizon.right - horizon.left, self->aspect) / POPUP_DEGREE);
  set(self, LENS, perspective->field_of_view);
  set(self, HEIGHT, result->camera_height);

  PopupLensSource lens = perspective->lens_source;
  set_source(self, POSITION, result->own_horizon,
             perspective->confidence < SURE_ENOUGH ? _("A guess: check it")
                                                   : _("Found in the photo"));
  set_source(self, LENS, lens == POPUP_LENS_USER,
             lens == POPUP_LENS_EXIF               ? _("From the photo’s EXIF data")
             : lens == POPUP_LENS_UNSURE_EXIF      ? _("From EXIF, but unsure")
             : lens == POPUP_LENS_VANISHING_POINTS ? _("From lines in the photo")
                                                   : _("A typical lens"));
  set_source(self, HEIGHT, result->own_camera_height, _("Eye level"));
}
