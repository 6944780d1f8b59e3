/* A move is sized by the parallax that it gives the nearest things. Where it would look past the
 * model's edge, the frame is cropped and the move shortened, step by step, until it does not. */
#include "output/flight.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "output/render.h"
#include "output/view.h"

#define MAX_YAW 9.0      /* degrees to either side */
#define MAX_PARALLAX 0.2 /* of the frame's width, between the nearest things and the sky */
#define RISE 0.5         /* of the yaw, at the top of an orbit */
#define DOLLY_REACH 0.4  /* of the way to the nearest things */
#define CROP_STEP 0.98   /* of the frame */
#define REACH_STEP 0.9   /* of the move */
#define MAX_STEPS 10     /* after which the frame is 82% and the move 35% */
#define PROBE_PHASES 8   /* at which the loop is looked at */
#define PROBE_SIDE 128   /* pixels */
#define TOLERATED_GAPS 8 /* pixels of a probe */
#define GAP_GREY 128     /* shown where there is no geometry */

struct PopupFlight {
  PopupScene *scene;
  PopupRenderer *renderer;
  PopupMove move;
  double reach, crop; /* shares of the full move and of the photo's frame */
};

gboolean popup_move_parse(const char *name, PopupMove *move, GError **error) {
  static const char *const names[] = {
      [POPUP_MOVE_ORBIT] = "orbit", [POPUP_MOVE_SWAY] = "sway", [POPUP_MOVE_DOLLY] = "dolly"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_str_equal(name, names[i])) {
      *move = i;
      return TRUE;
    }
  g_set_error(error, POPUP_ERROR, POPUP_ERROR_ARGUMENT,
              _("“%s” is not a camera move. Use orbit, sway or dolly."), name);
  return FALSE;
}

static PopupView view_at(const PopupFlight *flight, double phase) {
  const PopupScene *scene = flight->scene;
  double across = flight->reach * sin(2 * G_PI * phase);
  double out_and_back = flight->reach * (1 - cos(2 * G_PI * phase)) / 2;
  double nearness = scene->near_depth / scene->subject_depth;
  double sideways = MAX_PARALLAX * 2 * scene->camera.half_width * nearness;
  double yaw = fmin(atan(sideways) / POPUP_DEGREE, MAX_YAW);

  PopupView view = {0};
  if (flight->move == POPUP_MOVE_DOLLY)
    popup_view_walk(&view, DOLLY_REACH * nearness * out_and_back, 0);
  else
    view.yaw = yaw * across;
  if (flight->move == POPUP_MOVE_ORBIT)
    view.pitch = RISE * yaw * out_and_back;
  return view;
}

PopupCamera popup_flight_get_camera(const PopupFlight *flight, double phase) {
  PopupView view = view_at(flight, phase);
  PopupCamera camera = popup_view_get_camera(&view, flight->scene, 0);
  camera.half_width *= flight->crop;
  camera.half_height *= flight->crop;
  return camera;
}

static int count_gaps(const PopupFlight *flight, double phase) {
  PopupCamera camera = popup_flight_get_camera(flight, phase);
  g_autoptr(PopupImage) probe =
      popup_renderer_draw(flight->renderer, &camera, PROBE_SIDE, PROBE_SIDE, POPUP_RENDER_FAST);
  int gaps = 0;
  for (gsize i = 0; i < popup_image_area(probe); i++)
    gaps += probe->pixels[4 * i + 3] == 0;
  return gaps;
}

static gboolean opens_gaps(const PopupFlight *flight) {
  for (int i = 1; i < PROBE_PHASES; i++)
    if (count_gaps(flight, (double)i / PROBE_PHASES) > TOLERATED_GAPS)
      return TRUE;
  return FALSE;
}

PopupFlight *popup_flight_new(const PopupScene *scene, PopupMove move) {
  PopupFlight *flight = g_new(PopupFlight, 1);
  *flight = (PopupFlight){popup_scene_ref(scene), popup_renderer_new(scene), move, 1, 1};
  /* A cut-out, with no sky, has gaps from anywhere, and keeps the full move. */
  if (count_gaps(flight, 0) > TOLERATED_GAPS)
    return flight;
  for (int step = 0; step < MAX_STEPS && opens_gaps(flight); step++) {
    flight->crop *= CROP_STEP;
    flight->reach *= REACH_STEP;
  }
  return flight;
}

void popup_flight_free(PopupFlight *flight) {
  popup_renderer_free(flight->renderer);
  popup_scene_unref(flight->scene);
  g_free(flight);
}

int popup_flight_get_height(const PopupFlight *flight, int width) {
  const PopupCamera *camera = &flight->scene->camera;
  return (int)fmax(round(width * camera->half_height / camera->half_width), 1);
}

PopupImage *popup_flight_draw(const PopupFlight *flight, double phase, int width) {
  PopupCamera camera = popup_flight_get_camera(flight, phase);
  int height = popup_flight_get_height(flight, width);
  g_autoptr(PopupImage) seen =
      popup_renderer_draw(flight->renderer, &camera, width, height, POPUP_RENDER_BEST);
  PopupImage *frame = popup_image_new(width, height, 3);
  const guint8 *from = seen->pixels, *end = from + popup_image_bytes(seen);
  for (guint8 *to = frame->pixels; from < end; from += 4, to += 3)
    for (int c = 0; c < 3; c++)
      to[c] = (guint8)((from[c] * from[3] + GAP_GREY * (255 - from[3])) / 255);
  return frame;
}
