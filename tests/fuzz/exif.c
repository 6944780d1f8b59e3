/* EXIF values, in GIMP's XML. They must give an orientation, and a lens that can be used or none.
 */
#include "camera/camera.h"
#include "camera/lens.h"
#include "camera/panorama.h"
#include "document/tags.h"
#include "target.h"

gboolean popup_fuzz(GBytes *input) {
  static const int SIZES[][2] = {{4000, 3000}, {3000, 4000}, {4000, 400}, {16, 16}};
  g_autofree char *xml = g_strndup(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
  g_autoptr(GHashTable) tags = popup_tags_read(xml);
  g_assert_cmpint(popup_tags_get_orientation(tags), >=, 1);
  g_assert_cmpint(popup_tags_get_orientation(tags), <=, 8);
  gboolean any = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(SIZES); i++) {
    PopupExifLens lens = popup_lens_from_exif(tags, SIZES[i][0], SIZES[i][1], i % 2 == 0);
    double degrees = popup_lens_field_of_view(lens.focal_length, SIZES[i][0]);
    g_assert_true((degrees > 0) == (lens.focal_length != 0) && isfinite(lens.other_length));
    PopupPanorama view;
    if (popup_panorama_from_tags(tags, SIZES[i][0], SIZES[i][1], (PopupPoint){0, 0},
                                 (PopupPoint){1, 1}, &view))
      g_assert_cmpint(MAX(view.width, view.height), <=, 2 * MAX(SIZES[i][0], SIZES[i][1]));
    g_assert_true(degrees == 0 ||
                  (degrees >= POPUP_MIN_FIELD_OF_VIEW && degrees <= POPUP_MAX_FIELD_OF_VIEW));
    any |= degrees > 0;
  }
  return any;
}
