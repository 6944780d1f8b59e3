/* The editor: a window on the main thread, and a session with the image on another. */
#pragma once

#include "document/document.h"

/* Returns when the window has closed. `document` has been labelled and written to its image, and is
 * replaced as the image changes. The `selected` layers are selected again at the end. */
void popup_edit(GimpPlugIn *plug_in, PopupDocument **document, GimpLayer **selected);
