/* The settings and the cached analysis, in the image's parasites. */
#pragma once

#include <libgimp/gimp.h>

#include "document/settings.h"
#include "label/analysis.h"

/* The defaults if the image has none, or damaged ones: `warning` (may be NULL) then says so. Fails
 * on those of a newer release, which must not be overwritten. */
PopupSettings *popup_store_read_settings(GimpImage *image, GError **warning, GError **error);
void popup_store_write_settings(GimpImage *image, const PopupSettings *settings);

/* Stands for all that an analysis depends on. */
guint64 popup_store_key(const PopupImage *photo, const PopupSettings *settings);

/* NULL if there is none for `key`, or if it cannot be read: `warning` then says why. */
PopupAnalysis *popup_store_read_analysis(GimpImage *image, guint64 key, GError **warning);
void popup_store_write_analysis(GimpImage *image, guint64 key, const PopupAnalysis *analysis);

void popup_store_remove(GimpImage *image);
