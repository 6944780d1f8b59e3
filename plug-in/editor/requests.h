/* What the window's buttons and sliders do to the image. Each change is one undo step. */
#pragma once

#include "editor/session.h"

void popup_request_serve(PopupSession *session, const PopupRequest *request);
