#include "scene/level.h"

/* The farthest things stand 50 camera heights away, or farther through a long lens. */
#define FAR_DROP 0.02
#define FAR_DROP_PER_HALF_WIDTH 0.035

/* Corners of the frame that point nearly straight up or down do not widen the levelled view. */
#define MIN_CORNER_AHEAD 0.2

PopupLevel popup_level_new(const PopupCamera *camera, int width, int height) {
  double left = INFINITY, right = -INFINITY;
  for (int corner = 0; corner < 4; corner++) {
    PopupVector ray = popup_camera_ray(camera, (PopupPoint){corner & 1, corner >> 1});
    double tangent = ray.x / MAX(-ray.z, MIN_CORNER_AHEAD);
    left = MIN(left, tangent);
    right = MAX(right, tangent);
  }
  double scale = width / (right - left), centre = -left * scale;

  PopupVector origin = popup_camera_ray(camera, (PopupPoint){0, 0});
  PopupVector per_x = popup_vector_scale(camera->right, 2 * camera->half_width / width);
  PopupVector per_y = popup_vector_scale(camera->up, -2 * camera->half_height / height);
  PopupVector sideways = {per_x.x, per_y.x, origin.x}, upward = {per_x.y, per_y.y, origin.y};
  PopupVector ahead = {-per_x.z, -per_y.z, -origin.z};
  return (PopupLevel){
      .camera = *camera,
      .width = width,
      .height = height,
      .diagonal = hypot(width, height),
      .scale = scale,
      .centre = centre,
      .far_line = scale * MIN(FAR_DROP, FAR_DROP_PER_HALF_WIDTH * camera->half_width),
      .across =
          popup_vector_add(popup_vector_scale(sideways, scale), popup_vector_scale(ahead, centre)),
      .drop = popup_vector_scale(upward, -scale),
      .ahead = ahead,
  };
}

static PopupVector direction(const PopupLevel *level, PopupPoint levelled) {
  return (PopupVector){levelled.x - level->centre, -levelled.y, -level->scale};
}

PopupPoint popup_level_to_photo(const PopupLevel *level, PopupPoint levelled) {
  return popup_camera_project(&level->camera,
                              popup_vector_add(level->camera.position, direction(level, levelled)));
}

PopupPoint popup_level_from_photo(const PopupLevel *level, PopupPoint fractions) {
  return popup_level_from_grid(
      level, (PopupPoint){fractions.x * level->width, fractions.y * level->height});
}

PopupVector popup_level_to_ground(const PopupLevel *level, PopupPoint levelled) {
  PopupVector eye = level->camera.position;
  PopupVector place =
      popup_vector_add(eye, popup_vector_scale(direction(level, levelled), eye.y / levelled.y));
  return (PopupVector){place.x, 0, place.z};
}

PopupVector popup_level_line(const PopupLevel *level, PopupVector levelled_line) {
  return popup_vector_add(popup_vector_add(popup_vector_scale(level->across, levelled_line.x),
                                           popup_vector_scale(level->drop, levelled_line.y)),
                          popup_vector_scale(level->ahead, levelled_line.z));
}
