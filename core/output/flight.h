/* The fly-through: a loop that starts at the photo's camera and stays where the model looks good.
 */
#pragma once

#include "scene/scene.h"

typedef enum {
  POPUP_MOVE_ORBIT, /* round the subject: right, up, left and back */
  POPUP_MOVE_SWAY,  /* from side to side */
  POPUP_MOVE_DOLLY, /* into the scene and out again */
} PopupMove;

/* Reads "orbit", "sway" or "dolly". */
gboolean popup_move_parse(const char *name, PopupMove *move, GError **error);

typedef struct PopupFlight PopupFlight;

PopupFlight *popup_flight_new(const PopupScene *scene, PopupMove move);
void popup_flight_free(PopupFlight *flight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupFlight, popup_flight_free)

/* `phase` runs from 0 to 1 over the loop, so frame i of n is at i / n. */
PopupCamera popup_flight_get_camera(const PopupFlight *flight, double phase);

/* An anti-aliased RGB frame, `width` pixels wide and of the photo's shape. It is opaque, since the
 * layers of an animation would show through each other. */
PopupImage *popup_flight_draw(const PopupFlight *flight, double phase, int width);

int popup_flight_get_height(const PopupFlight *flight, int width);
