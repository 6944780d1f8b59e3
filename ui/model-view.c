#include "ui/model-view.h"

#include <glib/gi18n-lib.h>

#include "output/view.h"
#include "ui/widgets.h"

#define ORBIT_DEGREES_PER_PIXEL 0.2
#define KEY_PIXELS 15.0 /* an arrow key counts as a drag this long */
#define ZOOM_STEP 1.15
#define WALK_STEP 0.04
/* While the camera moves, pictures are rough and at most this large. A good one follows. */
#define MOVING_PIXELS 1.0e6
#define SETTLE_MS 120

typedef struct {
  GtkWidget *area;
  PopupResult *result;
  PopupView view;
  PopupPoint pointer;
  PopupImage *picture; /* NULL when it is out of date */
  PopupPoint size;     /* that it was made for */
  guint settle_timer;  /* runs while the camera moves */
} ModelView;

static void model_view_free(gpointer data) {
  ModelView *self = data;
  g_clear_handle_id(&self->settle_timer, g_source_remove);
  g_clear_pointer(&self->picture, popup_image_unref);
  popup_result_set(&self->result, NULL);
  g_free(self);
}

static const PopupScene *get_scene(const ModelView *self) {
  return self->result ? self->result->scene : NULL;
}

static void redraw(ModelView *self) {
  g_clear_pointer(&self->picture, popup_image_unref);
  gtk_widget_queue_draw(self->area);
}

static void settle(gpointer data) {
  ModelView *self = data;
  self->settle_timer = 0;
  redraw(self);
}

static void moved(ModelView *self) {
  g_clear_handle_id(&self->settle_timer, g_source_remove);
  self->settle_timer = g_timeout_add_once(SETTLE_MS, settle, self);
  redraw(self);
}

static void render(ModelView *self, double width, double height) {
  double scale = gtk_widget_get_scale_factor(self->area);
  if (self->settle_timer)
    scale = fmin(scale, sqrt(MOVING_PIXELS / (width * height)));
  PopupCamera camera = popup_view_get_camera(&self->view, get_scene(self), width / height);
  g_clear_pointer(&self->picture, popup_image_unref);
  self->size = (PopupPoint){width, height};
  self->picture = popup_renderer_draw(self->result->renderer, &camera, (int)ceil(width * scale),
                                      (int)ceil(height * scale),
                                      self->settle_timer ? POPUP_RENDER_FAST : POPUP_RENDER_SMOOTH);
  g_debug("preview %d x %d at %" G_GINT64_FORMAT, self->picture->width, self->picture->height,
          g_get_monotonic_time());
}

static void draw_problem(GtkWidget *area, cairo_t *cr, const char *problem) {
  int width = gtk_widget_get_allocated_width(area), text_height;
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(area, problem);
  pango_layout_set_width(layout, width * 3 / 4 * PANGO_SCALE);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size(layout, NULL, &text_height);
  gtk_render_layout(gtk_widget_get_style_context(area), cr, width / 8.0,
                    (gtk_widget_get_allocated_height(area) - text_height) / 2.0, layout);
}

static gboolean draw(GtkWidget *area, cairo_t *cr, ModelView *self) {
  double width = gtk_widget_get_allocated_width(area);
  double height = gtk_widget_get_allocated_height(area);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.25);
  cairo_paint(cr);
  if (get_scene(self)) {
    if (!self->picture || self->size.x != width || self->size.y != height)
      render(self, width, height);
    popup_paint_image(cr, self->picture, width, height);
  } else if (self->result) {
    draw_problem(area, cr, self->result->problem);
  }
  if (gtk_widget_has_visible_focus(area))
    gtk_render_focus(gtk_widget_get_style_context(area), cr, 0, 0, width, height);
  return TRUE;
}

static void drag_by(ModelView *self, double x, double y, gboolean pan) {
  double width = gtk_widget_get_allocated_width(self->area);
  double height = gtk_widget_get_allocated_height(self->area);
  if (pan)
    popup_view_pan(&self->view, get_scene(self), width / height,
                   (PopupPoint){x / width, y / height});
  else
    popup_view_orbit(&self->view, get_scene(self), -x * ORBIT_DEGREES_PER_PIXEL,
                     y * ORBIT_DEGREES_PER_PIXEL);
}

static void go_home(ModelView *self) {
  self->view = (PopupView){0};
  redraw(self);
}

static gboolean press(GtkWidget *area, GdkEventButton *event, ModelView *self) {
  gtk_widget_grab_focus(area);
  self->pointer = (PopupPoint){event->x, event->y};
  if (event->type == GDK_2BUTTON_PRESS)
    go_home(self);
  return TRUE;
}

static gboolean move(GtkWidget *area, GdkEventMotion *event, ModelView *self) {
  if (!get_scene(self))
    return FALSE;
  drag_by(self, event->x - self->pointer.x, event->y - self->pointer.y,
          event->state & (GDK_SHIFT_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK) ? TRUE : FALSE);
  self->pointer = (PopupPoint){event->x, event->y};
  moved(self);
  return TRUE;
}

static gboolean scroll(GtkWidget *area, GdkEventScroll *event, ModelView *self) {
  double right, down;
  if (!gdk_event_get_scroll_deltas((GdkEvent *)event, &right, &down)) {
    right = (event->direction == GDK_SCROLL_RIGHT) - (event->direction == GDK_SCROLL_LEFT);
    down = (event->direction == GDK_SCROLL_DOWN) - (event->direction == GDK_SCROLL_UP);
  }
  if (event->state & GDK_CONTROL_MASK)
    popup_view_walk(&self->view, -down * WALK_STEP, right * WALK_STEP);
  else
    popup_view_zoom(&self->view, pow(ZOOM_STEP, -down));
  moved(self);
  return TRUE;
}

static gboolean type(GtkWidget *area, GdkEventKey *event, ModelView *self) {
  guint key = gdk_keyval_to_lower(event->keyval);
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  int ahead = (key == GDK_KEY_w) - (key == GDK_KEY_s);
  int aside = (key == GDK_KEY_d) - (key == GDK_KEY_a);
  int closer = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);
  if (!get_scene(self) || event->state & GDK_MOD1_MASK)
    return FALSE;
  if (key == GDK_KEY_Home)
    go_home(self);
  else if (ahead || aside)
    popup_view_walk(&self->view, ahead * WALK_STEP, aside * WALK_STEP);
  else if ((right || up) && event->state & GDK_CONTROL_MASK)
    popup_view_walk(&self->view, up * WALK_STEP, right * WALK_STEP);
  else if (right || up)
    drag_by(self, -right * KEY_PIXELS, up * KEY_PIXELS, (event->state & GDK_SHIFT_MASK) != 0);
  else if (closer)
    popup_view_zoom(&self->view, pow(ZOOM_STEP, closer));
  else
    return FALSE;
  moved(self);
  return TRUE;
}

GtkWidget *popup_model_view_new(void) {
  ModelView *self = g_new0(ModelView, 1);
  self->area = g_object_new(GTK_TYPE_DRAWING_AREA, "expand", TRUE, "can-focus", TRUE, "events",
                            GDK_BUTTON_PRESS_MASK | GDK_BUTTON_MOTION_MASK | GDK_SCROLL_MASK |
                                GDK_SMOOTH_SCROLL_MASK,
                            NULL);
  atk_object_set_name(gtk_widget_get_accessible(self->area), _("3D preview"));
  g_object_connect(self->area, "signal::draw", draw, self, "signal::button-press-event", press,
                   self, "signal::motion-notify-event", move, self, "signal::scroll-event", scroll,
                   self, "signal::key-press-event", type, self,
                   "swapped-signal::notify::scale-factor", redraw, self, "signal::map",
                   gtk_widget_grab_focus, NULL, NULL);

  GtkWidget *help = popup_note_new(_("Drag to orbit, Shift-drag to pan, scroll to zoom."));
  gtk_widget_set_tooltip_text(help, _("Arrow keys orbit, and pan with Shift. + and − zoom. "
                                      "W, A, S and D walk, as do Ctrl with arrows or the wheel."));
  GtkWidget *home = gtk_button_new_with_mnemonic(_("Photo’s Vie_w"));
  gtk_widget_set_tooltip_text(home, _("Go back to where the photo was taken (Home)"));
  gtk_widget_set_focus_on_click(home, FALSE);
  g_signal_connect_swapped(home, "clicked", G_CALLBACK(go_home), self);

  GtkWidget *box = popup_box_new(GTK_ORIENTATION_VERTICAL, self->area,
                                 popup_box_new(GTK_ORIENTATION_HORIZONTAL, help, home, NULL), NULL);
  g_object_set_data_full(G_OBJECT(box), "model-view", self, model_view_free);
  return box;
}

/* From the photo's own camera every model looks right, so the preview starts a little beside it:
 * less with a long lens or a deep scene, or near things would leave the picture. */
static PopupView first_view(const PopupResult *result) {
  double leverage = result->scene->subject_depth / result->scene->near_depth - 1;
  double degrees = fmin(result->perspective.field_of_view, 60) / fmax(1.5 * leverage, 1);
  return (PopupView){.yaw = degrees / 5, .pitch = degrees / 12, .zoom = -0.15};
}

void popup_model_view_show(GtkWidget *widget, const PopupResult *result) {
  ModelView *self = g_object_get_data(G_OBJECT(widget), "model-view");
  if (result == self->result)
    return;
  if (!get_scene(self) && result->scene)
    self->view = first_view(result);
  popup_result_set(&self->result, result);
  moved(self);
}
