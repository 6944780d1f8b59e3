/* EXIF tags, from GIMP's XML form of an image's metadata. Knows no GIMP. */
#pragma once

#include <glib.h>

/* Maps Exiv2 names to their text. `xml` may be NULL. Reading stops at a fault in it. */
GHashTable *popup_tags_read(const char *xml);

/* From 1 to 8. */
int popup_tags_get_orientation(GHashTable *tags);
