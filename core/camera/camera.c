#include "camera/camera.h"

PopupCamera popup_camera_from_horizon(double aspect, PopupHorizon horizon, double field_of_view,
                                      double height) {
  double half_width = tan(field_of_view * POPUP_DEGREE / 2), half_height = half_width / aspect;
  /* The world's axes in the camera's frame. The rays to the horizon's ends span the level plane. */
  PopupVector left = {-half_width, (1 - 2 * horizon.left) * half_height, -1};
  PopupVector right = {half_width, (1 - 2 * horizon.right) * half_height, -1};
  PopupVector y = popup_vector_normalise(popup_vector_cross(right, left));
  PopupVector x = popup_vector_normalise(popup_vector_cross(y, (PopupVector){0, 0, 1}));
  PopupVector z = popup_vector_cross(x, y);
  return (PopupCamera){.position = {0, height, 0},
                       .right = {x.x, y.x, z.x},
                       .up = {x.y, y.y, z.y},
                       .forward = {-x.z, -y.z, -z.z},
                       .half_width = half_width,
                       .half_height = half_height};
}

PopupHorizon popup_camera_get_horizon(const PopupCamera *camera) {
  double fall = 2 * camera->half_height * camera->up.y;
  return (PopupHorizon){popup_camera_ray(camera, (PopupPoint){0, 0}).y / fall,
                        popup_camera_ray(camera, (PopupPoint){1, 0}).y / fall};
}

PopupVector popup_camera_ray(const PopupCamera *camera, PopupPoint point) {
  PopupVector across = popup_vector_scale(camera->right, (2 * point.x - 1) * camera->half_width);
  PopupVector upward = popup_vector_scale(camera->up, (1 - 2 * point.y) * camera->half_height);
  return popup_vector_add(camera->forward, popup_vector_add(across, upward));
}

PopupPoint popup_camera_project(const PopupCamera *camera, PopupVector position) {
  PopupVector offset = popup_vector_subtract(position, camera->position);
  double depth = popup_vector_dot(offset, camera->forward);
  return (PopupPoint){
      0.5 + popup_vector_dot(offset, camera->right) / (2 * depth * camera->half_width),
      0.5 - popup_vector_dot(offset, camera->up) / (2 * depth * camera->half_height)};
}

double popup_camera_depth(const PopupCamera *camera, PopupVector position) {
  return popup_vector_dot(popup_vector_subtract(position, camera->position), camera->forward);
}
