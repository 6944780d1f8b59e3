/* The cameras that a user may ask for. */
#pragma once

#define POPUP_MIN_CAMERA_HEIGHT 0.01 /* metres */
#define POPUP_MAX_CAMERA_HEIGHT 10000.0
#define POPUP_MAX_TILT 60.0 /* degrees of the horizon from level */
