/* Turns labels into ones that a model can be built from. */
#pragma once

#include "label/labels.h"
#include "scene/level.h"

/* Two more labels: pixels that go to whichever wall is nearest, and ground beyond the far line. */
enum { POPUP_LABEL_SPARE = POPUP_LABEL_COUNT, POPUP_LABEL_DISTANT };

/* The far line that suits `labels`, which have the grid's size. It is no farther than the level's.
 */
double popup_buildable_far_line(const PopupImage *labels, const PopupLevel *level);

/* Marks distant ground, drops what no wall could reach, and closes gaps that are too many to cut.
 */
PopupImage *popup_buildable_labels(const PopupImage *labels, const PopupLevel *level);
