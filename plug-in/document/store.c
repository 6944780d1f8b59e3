#include "document/store.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/error.h"
#include "document/items.h"

#define SETTINGS_PARASITE "photo-popup-settings"
#define ANALYSIS_PARASITE "photo-popup-analysis" /* the key, little-endian, then the analysis */

PopupSettings *popup_store_read_settings(GimpImage *image, GError **warning, GError **error) {
  g_autoptr(GBytes) bytes = popup_parasite_read(image, SETTINGS_PARASITE);
  if (!bytes)
    return popup_settings_new();
  GError *fault = NULL;
  PopupSettings *settings = popup_settings_from_bytes(bytes, &fault);
  if (settings)
    return settings;
  if (g_error_matches(fault, POPUP_ERROR, POPUP_ERROR_NEWER)) {
    g_propagate_error(error, fault);
    return NULL;
  }
  g_propagate_prefixed_error(warning, fault, "%s ", _("Using the default settings."));
  return popup_settings_new();
}

void popup_store_write_settings(GimpImage *image, const PopupSettings *settings) {
  g_autoptr(GBytes) bytes = popup_settings_to_bytes(settings);
  popup_parasite_write(image, SETTINGS_PARASITE, bytes);
}

/* Eight bytes a step: GChecksum would take as long as reading the photo. */
static guint64 hash_bytes(guint64 hash, gconstpointer data, gsize size) {
  for (gsize i = 0; i < size; i += sizeof(guint64)) {
    guint64 word = 0;
    if (size - i >= sizeof word)
      memcpy(&word, (const char *)data + i, sizeof word);
    else
      memcpy(&word, (const char *)data + i, size - i);
    hash = (hash ^ GUINT64_FROM_LE(word)) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    hash ^= hash >> 32;
  }
  return hash;
}

guint64 popup_store_key(const PopupImage *photo, const PopupSettings *settings) {
  g_autofree char *recipe = g_strdup_printf("%d %d %s %u %s", photo->width, photo->height,
                                            settings->method, settings->seed, settings->model);
  return hash_bytes(hash_bytes(0, recipe, strlen(recipe)), photo->pixels, popup_image_bytes(photo));
}

PopupAnalysis *popup_store_read_analysis(GimpImage *image, guint64 key, GError **warning) {
  g_autoptr(GBytes) bytes = popup_parasite_read(image, ANALYSIS_PARASITE);
  if (!bytes)
    return NULL;
  gsize size = g_bytes_get_size(bytes), start = MIN(size, sizeof key);
  g_autoptr(GBytes) body = g_bytes_new_from_bytes(bytes, start, size - start);
  g_autoptr(PopupAnalysis) analysis = popup_analysis_from_bytes(body, warning);
  if (!analysis) {
    g_prefix_error(warning, "%s ", _("Analysing the photo again."));
    return NULL;
  }
  key = GUINT64_TO_LE(key);
  return memcmp(g_bytes_get_data(bytes, NULL), &key, sizeof key) == 0 ? g_steal_pointer(&analysis)
                                                                      : NULL;
}

void popup_store_write_analysis(GimpImage *image, guint64 key, const PopupAnalysis *analysis) {
  GByteArray *array = g_bytes_unref_to_array(popup_analysis_to_bytes(analysis));
  key = GUINT64_TO_LE(key);
  g_byte_array_prepend(array, (const guint8 *)&key, sizeof key);
  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(array);
  popup_parasite_write(image, ANALYSIS_PARASITE, bytes);
}

void popup_store_remove(GimpImage *image) {
  popup_parasite_remove(image, SETTINGS_PARASITE);
  popup_parasite_remove(image, ANALYSIS_PARASITE);
}
