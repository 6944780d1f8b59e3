#include "camera/hypothesis.h"

PopupVector popup_hypothesis_get_point(const PopupHypothesis *hypothesis, int family) {
  const double *of = hypothesis->of;
  if (family == POPUP_FAMILY_UPRIGHT)
    return (PopupVector){sin(of[POPUP_LEAN]), -cos(of[POPUP_LEAN]), of[POPUP_CONVERGENCE]};
  double along = sin(of[POPUP_BEARING + family]), scale = cos(of[POPUP_BEARING + family]);
  double down = of[POPUP_OFFSET] * scale, sine = sin(of[POPUP_ROLL]), cosine = cos(of[POPUP_ROLL]);
  return (PopupVector){along * cosine - down * sine, along * sine + down * cosine, scale};
}

double popup_hypothesis_get_azimuth(const PopupHypothesis *hypothesis, int family) {
  const double *of = hypothesis->of;
  double reach = sqrt(exp(2 * of[POPUP_LOG_FOCAL]) + of[POPUP_OFFSET] * of[POPUP_OFFSET]);
  return atan(tan(of[POPUP_BEARING + family]) / reach);
}

PopupHorizon popup_hypothesis_get_horizon(const PopupHypothesis *hypothesis, PopupShape shape) {
  double roll = hypothesis->of[POPUP_ROLL];
  double middle = 0.5 + hypothesis->of[POPUP_OFFSET] / cos(roll) / shape.height;
  double fall = tan(roll) * shape.width / 2 / shape.height;
  return (PopupHorizon){middle - fall, middle + fall};
}

PopupHypothesis popup_hypothesis_from_horizon(PopupHorizon horizon, double focal,
                                              PopupShape shape) {
  double roll = atan2((horizon.right - horizon.left) * shape.height, shape.width);
  double offset = (horizon.left + horizon.right - 1) / 2 * shape.height * cos(roll);
  return (PopupHypothesis){.of = {[POPUP_ROLL] = roll,
                                  [POPUP_OFFSET] = offset,
                                  [POPUP_LEAN] = roll,
                                  [POPUP_CONVERGENCE] = offset / (focal * focal),
                                  [POPUP_LOG_FOCAL] = log(focal)}};
}
