#include "folder/load.h"

#include <glib/gi18n-lib.h>

/* GIMP would take minutes, and perhaps all memory, over a photo far past the limit. */
static gboolean check_header(GFile *file, GError **error) {
  const char *path = g_file_peek_path(file);
  int width = 0, height = 0;
  return !path || !gdk_pixbuf_get_file_info(path, &width, &height) ||
         (double)width * height <= POPUP_MAX_MEGAPIXELS * 1e6 ||
         popup_photo_check_size(width, height, error);
}

static GimpImage *load_quietly(GFile *file, GError **error) {
  GimpPlugIn *plug_in = gimp_get_plug_in();
  gimp_plug_in_set_pdb_error_handler(plug_in, GIMP_PDB_ERROR_HANDLER_PLUGIN);
  GimpImage *image = gimp_file_load(GIMP_RUN_NONINTERACTIVE, file);
  if (!image)
    g_set_error(
        error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
        _("GIMP cannot open it: it is damaged, or in a format that GIMP does not read. (%s)"),
        gimp_pdb_get_last_error(gimp_get_pdb()));
  gimp_plug_in_set_pdb_error_handler(plug_in, GIMP_PDB_ERROR_HANDLER_INTERNAL);
  return image;
}

static PopupDocument *read_image(GimpImage *image, const char *method, GError **error) {
  g_autoptr(PopupDocument) document = popup_document_open(image, NULL, NULL, error);
  if (!document)
    return NULL;
  PopupSettings *settings = document->settings;
  if (g_str_equal(settings->method, "auto") && !*settings->model)
    g_set_str(&settings->method, method);
  return popup_document_read(document, error) ? g_steal_pointer(&document) : NULL;
}

PopupDocument *popup_load_document(GFile *file, const char *method, GError **error) {
  GimpImage *image = check_header(file, error) ? load_quietly(file, error) : NULL;
  if (!image)
    return NULL;
  PopupDocument *document = read_image(image, method, error);
  gimp_image_delete(image);
  return document;
}
