#include "document/frame.h"

int popup_frame_width(const PopupFrame *frame) {
  return popup_frame_is_sideways(frame) ? frame->bounds.height : frame->bounds.width;
}

int popup_frame_height(const PopupFrame *frame) {
  return popup_frame_is_sideways(frame) ? frame->bounds.width : frame->bounds.height;
}

/* An orientation is a transposition or none, followed by these flips. */
static PopupPoint flip(const PopupFrame *frame, PopupPoint point) {
  int flips = (frame->orientation - 1) % 4;
  return (PopupPoint){flips == 1 || flips == 2 ? 1 - point.x : point.x,
                      flips >= 2 ? 1 - point.y : point.y};
}

static PopupPoint transpose(const PopupFrame *frame, PopupPoint point) {
  return popup_frame_is_sideways(frame) ? (PopupPoint){point.y, point.x} : point;
}

PopupPoint popup_frame_from_canvas(const PopupFrame *frame, PopupPoint pixel) {
  const GeglRectangle *bounds = &frame->bounds;
  PopupPoint stored = {(pixel.x - bounds->x) / bounds->width,
                       (pixel.y - bounds->y) / bounds->height};
  return flip(frame, transpose(frame, stored));
}

PopupPoint popup_frame_to_canvas(const PopupFrame *frame, PopupPoint point) {
  const GeglRectangle *bounds = &frame->bounds;
  PopupPoint stored = transpose(frame, flip(frame, point));
  return (PopupPoint){bounds->x + stored.x * bounds->width, bounds->y + stored.y * bounds->height};
}
