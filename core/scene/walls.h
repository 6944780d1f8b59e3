/* Stands the regions up: the paper's Figure 5, with what the kinds add to it. */
#pragma once

#include "scene/build.h"
#include "scene/layout.h"

/* Afterwards every surface with pixels, other than the ground, has a foot. So has the sky. */
void popup_walls_raise(PopupLayout *layout, const PopupSceneInput *input);
