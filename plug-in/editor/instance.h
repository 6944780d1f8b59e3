/* One editor for each image. Two would write the same labels layer at once. */
#pragma once

#include <libgimp/gimp.h>

/* Claims `image` for as long as this process lives. */
void popup_instance_register(GimpPlugIn *plug_in, GimpImage *image);

/* If another process has claimed `image`, asks it to show its window and returns TRUE. */
gboolean popup_instance_present(GimpImage *image);

/* Whether that has been asked since the last call. */
gboolean popup_instance_is_wanted(GimpImage *image);
