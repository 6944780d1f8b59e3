/* One camera from all the evidence. */
#pragma once

#include "camera/evidence.h"
#include "camera/perspective.h"

PopupPerspective popup_perspective_estimate(const PopupEvidence *evidence);
