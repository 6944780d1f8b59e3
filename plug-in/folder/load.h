/* Opens a file in GIMP just long enough to read it. */
#pragma once

#include "document/document.h"

/* The document is read, and its image is gone. An XCF keeps a method that was chosen for it; all
 * else gets `method`. A file that GIMP does not open gives G_IO_ERROR_INVALID_DATA. */
PopupDocument *popup_load_document(GFile *file, const char *method, GError **error);
