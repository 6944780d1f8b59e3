#include "ui/photo-view.h"

#include <glib/gi18n-lib.h>

#include "image/resample.h"
#include "ui/overlays.h"
#include "ui/widgets.h"

#define GRAB_PIXELS 12.0
#define MARGIN 0.05     /* of the view's height, kept around a horizon outside the photo */
#define MAX_OUTSIDE 1.0 /* in photo heights; a horizon further off is left out of the view */

typedef enum { NOTHING, WHOLE_HORIZON, LEFT_HANDLE, RIGHT_HANDLE, NEW_FOLD, NEW_CUT } Grip;

typedef struct {
  PopupOutbox *outbox;
  GtkWidget *area, *doubt, *lines, *grid, *fold, *cut, *remove;
  PopupResult *result;
  PopupImage *shrunk; /* the photo at the size shown */
  PopupHorizon horizon;
  Grip grip;
  PopupPoint from, to; /* of the drag, in fractions of the photo */
} PhotoView;

/* Where the photo is in the widget, in pixels. */
typedef struct {
  PopupPoint corner, size;
} Placement;

static void photo_view_free(gpointer data) {
  PhotoView *self = data;
  g_clear_pointer(&self->shrunk, popup_image_unref);
  popup_result_set(&self->result, NULL);
  g_free(self);
}

static gboolean is_on(GtkWidget *toggle) {
  return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(toggle));
}

static Placement place(const PhotoView *self) {
  const PopupImage *photo = self->result->photo;
  PopupHorizon horizon = self->result->perspective.horizon;
  double middle = CLAMP((horizon.left + horizon.right) / 2, -MAX_OUTSIDE, 1 + MAX_OUTSIDE);
  double top = fmin(0, middle - MARGIN), bottom = fmax(1, middle + MARGIN);
  double width = gtk_widget_get_allocated_width(self->area);
  double height = gtk_widget_get_allocated_height(self->area);
  double scale = fmin(width / photo->width, height / (photo->height * (bottom - top)));
  PopupPoint size = {fmax(1, round(scale * photo->width)), fmax(1, round(scale * photo->height))};
  return (Placement){{round((width - size.x) / 2), round((height - size.y * (top + bottom)) / 2)},
                     size};
}

static void paint_photo(PhotoView *self, cairo_t *cr, PopupPoint size) {
  int scale = gtk_widget_get_scale_factor(self->area);
  int width = (int)size.x * scale, height = (int)size.y * scale;
  if (!self->shrunk || self->shrunk->width != width || self->shrunk->height != height) {
    g_clear_pointer(&self->shrunk, popup_image_unref);
    self->shrunk = popup_image_resize(self->result->photo, width, height);
  }
  popup_paint_image(cr, self->shrunk, size.x, size.y);
}

static gboolean draw(GtkWidget *area, cairo_t *cr, PhotoView *self) {
  cairo_set_source_rgba(cr, 0, 0, 0, 0.25);
  cairo_paint(cr);
  if (!self->result)
    return TRUE;
  Placement placement = place(self);
  PopupPoint size = placement.size;
  cairo_translate(cr, placement.corner.x, placement.corner.y);
  cairo_save(cr);
  cairo_rectangle(cr, 0, 0, size.x, size.y);
  cairo_clip(cr);
  paint_photo(self, cr, size);
  if (is_on(self->doubt))
    popup_draw_doubt(cr, size, self->result);
  if (is_on(self->grid) || (self->grip != NOTHING && self->grip < NEW_FOLD))
    popup_draw_grid(cr, size, self->result, self->horizon);
  if (is_on(self->lines))
    popup_draw_supporting_lines(cr, size, self->result);
  popup_draw_folds_and_cuts(cr, size, self->result);
  cairo_restore(cr);
  popup_draw_horizon(cr, size, self->horizon);
  if (self->grip >= NEW_FOLD)
    popup_draw_line(cr, size, (PopupPoint[]){self->from, self->to}, 2,
                    self->grip == NEW_CUT ? POPUP_LINE_CUT : POPUP_LINE_FOLD, TRUE);
  return TRUE;
}

static PopupPoint locate(const PhotoView *self, double x, double y) {
  Placement placement = place(self);
  return (PopupPoint){(x - placement.corner.x) / placement.size.x,
                      (y - placement.corner.y) / placement.size.y};
}

static Grip find_grip(const PhotoView *self, PopupPoint point) {
  if (is_on(self->fold) || is_on(self->cut))
    return is_on(self->fold) ? NEW_FOLD : NEW_CUT;
  PopupPoint size = place(self).size;
  double horizon = self->horizon.left + point.x * (self->horizon.right - self->horizon.left);
  if (fabs(point.y - horizon) * size.y > GRAB_PIXELS)
    return NOTHING;
  if (fabs(fabs(point.x - 0.5) - (0.5 - POPUP_HANDLE_INSET)) * size.x > GRAB_PIXELS)
    return WHOLE_HORIZON;
  return point.x < 0.5 ? LEFT_HANDLE : RIGHT_HANDLE;
}

static void show_cursor(GtkWidget *area, Grip grip) {
  const char *name = grip >= NEW_FOLD ? "crosshair" : grip == WHOLE_HORIZON ? "ns-resize" : "grab";
  g_autoptr(GdkCursor) cursor =
      grip == NOTHING ? NULL : gdk_cursor_new_from_name(gtk_widget_get_display(area), name);
  gdk_window_set_cursor(gtk_widget_get_window(area), cursor);
}

static gboolean press(GtkWidget *area, GdkEventButton *event, PhotoView *self) {
  if (!self->result || event->button != GDK_BUTTON_PRIMARY)
    return FALSE;
  self->from = self->to = locate(self, event->x, event->y);
  self->grip = find_grip(self, self->from);
  gtk_widget_queue_draw(area);
  return TRUE;
}

static gboolean move(GtkWidget *area, GdkEventMotion *event, PhotoView *self) {
  if (!self->result)
    return FALSE;
  PopupPoint point = locate(self, event->x, event->y);
  if (self->grip == NOTHING) {
    show_cursor(area, find_grip(self, point));
    return TRUE;
  }
  /* A handle turns the horizon about the other one. */
  double down = point.y - self->to.y;
  double lever = down * POPUP_HANDLE_INSET / (1 - 2 * POPUP_HANDLE_INSET);
  if (self->grip < NEW_FOLD) {
    self->horizon.left +=
        self->grip == RIGHT_HANDLE ? -lever : down + (self->grip == LEFT_HANDLE) * lever;
    self->horizon.right +=
        self->grip == LEFT_HANDLE ? -lever : down + (self->grip == RIGHT_HANDLE) * lever;
  }
  self->to = point;
  gtk_widget_queue_draw(area);
  return TRUE;
}

static gboolean release(GtkWidget *area, GdkEventButton *event, PhotoView *self) {
  if (self->grip == NOTHING || event->button != GDK_BUTTON_PRIMARY)
    return FALSE;
  double pixels = popup_point_distance(self->from, self->to) * place(self).size.y;
  if (self->grip < NEW_FOLD && pixels > 0) {
    popup_outbox_send(self->outbox,
                      (PopupRequest){POPUP_REQUEST_HORIZON, .horizon = self->horizon});
  } else if (self->grip >= NEW_FOLD && pixels > GRAB_PIXELS) {
    PopupRequestKind kind = self->grip == NEW_CUT ? POPUP_REQUEST_ADD_CUT : POPUP_REQUEST_ADD_FOLD;
    popup_outbox_send(self->outbox, (PopupRequest){kind, .from = self->from, .to = self->to});
  }
  self->grip = NOTHING;
  gtk_widget_queue_draw(area);
  return TRUE;
}

static void choose_tool(GtkWidget *tool, PhotoView *self) {
  popup_toggle_set_quietly(tool == self->fold ? self->cut : self->fold, FALSE, self);
}

static GtkWidget *tool_new(PhotoView *self, const char *label, const char *tooltip) {
  GtkWidget *tool = gtk_toggle_button_new_with_mnemonic(label);
  gtk_widget_set_tooltip_text(tool, tooltip);
  g_signal_connect(tool, "toggled", G_CALLBACK(choose_tool), self);
  return tool;
}

static GtkWidget *overlay_switch_new(PhotoView *self, const char *label, const char *tooltip) {
  GtkWidget *check = gtk_check_button_new_with_mnemonic(label);
  gtk_widget_set_tooltip_text(check, tooltip);
  g_signal_connect_swapped(check, "toggled", G_CALLBACK(gtk_widget_queue_draw), self->area);
  return check;
}

static GtkWidget *switches_new(PhotoView *self) {
  self->doubt = overlay_switch_new(self, _("Uncertain areas"),
                                   _("Stripes mark the labels that are most likely to be wrong"));
  self->lines = overlay_switch_new(self, _("Supporting lines"),
                                   _("The straight edges from which the camera was found"));
  self->grid = overlay_switch_new(self, _("Ground gr_id"),
                                  _("With the right horizon and lens, it lies flat on the ground"));
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->doubt), TRUE);
  return popup_box_new(GTK_ORIENTATION_HORIZONTAL, self->doubt, self->lines, self->grid, NULL);
}

static GtkWidget *tools_new(PhotoView *self) {
  self->fold = tool_new(self, _("Draw Fol_d"),
                        _("Drag along the line where a wall meets the ground. Folds are solid."));
  self->cut =
      tool_new(self, _("Draw C_ut"), _("Drag between two things to part them. Cuts are dashed."));
  GtkWidget *make = popup_request_button_new(
      _("Ma_ke Paths"), _("Turn the folds and cuts into paths, for GIMP’s Paths tool"),
      self->outbox, (PopupRequest){.kind = POPUP_REQUEST_MAKE_PATHS});
  self->remove =
      popup_request_button_new(_("_Back to Fitted"), _("Drop your own folds and cuts"),
                               self->outbox, (PopupRequest){.kind = POPUP_REQUEST_REMOVE_PATHS});
  GtkWidget *box = popup_box_new(GTK_ORIENTATION_HORIZONTAL, self->fold, self->cut, NULL);
  gtk_box_pack_end(GTK_BOX(box), self->remove, FALSE, FALSE, 0);
  gtk_box_pack_end(GTK_BOX(box), make, FALSE, FALSE, 0);
  return box;
}

GtkWidget *popup_photo_view_new(PopupOutbox *outbox) {
  PhotoView *self = g_new0(PhotoView, 1);
  self->outbox = outbox;
  self->area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "expand", TRUE, "events",
                   GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK, NULL);
  atk_object_set_name(gtk_widget_get_accessible(self->area), _("Photo with its lines"));
  g_object_connect(self->area, "signal::draw", draw, self, "signal::button-press-event", press,
                   self, "signal::motion-notify-event", move, self, "signal::button-release-event",
                   release, self, NULL);
  GtkWidget *switches = switches_new(self);
  GtkWidget *box =
      popup_box_new(GTK_ORIENTATION_VERTICAL, self->area, switches, tools_new(self), NULL);
  g_object_set_data_full(G_OBJECT(box), "photo-view", self, photo_view_free);
  return box;
}

void popup_photo_view_show(GtkWidget *widget, const PopupNews *news) {
  const PopupResult *result = news->result;
  PhotoView *self = g_object_get_data(G_OBJECT(widget), "photo-view");
  if (self->result && self->result->photo != result->photo)
    g_clear_pointer(&self->shrunk, popup_image_unref);
  popup_result_set(&self->result, result);
  if (self->grip == NOTHING && popup_news_is_current(news, self->outbox))
    self->horizon = result->perspective.horizon;
  gtk_widget_set_sensitive(self->remove, result->own_folds->len + result->own_cuts->len > 0);
  gtk_widget_queue_draw(self->area);
}
