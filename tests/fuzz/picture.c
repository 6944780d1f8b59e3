/* The header and the end of a picture's file. */
#include "document/picture-file.h"
#include "target.h"

gboolean popup_fuzz(GBytes *input) {
  PopupPictureFile picture = popup_picture_file_from_bytes(input);
  g_assert_cmpint(MIN(picture.width, picture.height), >=, 0);
  return picture.width > 0 && !picture.cut_short;
}
