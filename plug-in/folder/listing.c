/* GIMP does not tell a plug-in which formats it opens, so the desktop's file types decide what is
 * tried. */
#include "folder/listing.h"

#include <glib/gi18n-lib.h>

#include "output/texture-files.h"

#define ATTRIBUTES                                                                                 \
  "standard::name,standard::type,standard::size,standard::content-type," POPUP_TIME_ATTRIBUTES

/* The first pattern that fits a MIME type counts. */
static const struct {
  const char *pattern;
  PopupFileKind kind;
} TYPES[] = {
    {"image/jpeg", POPUP_FILE_JPEG},
    {"image/png", POPUP_FILE_PICTURE},
    {"image/tiff", POPUP_FILE_PICTURE},
    {"image/webp", POPUP_FILE_PICTURE},
    {"image/gif", POPUP_FILE_PICTURE},
    {"image/hei?", POPUP_FILE_PICTURE},
    {"image/avif", POPUP_FILE_PICTURE},
    {"image/jxl", POPUP_FILE_PICTURE},
    {"image/bmp", POPUP_FILE_PICTURE},
    {"image/*xcf", POPUP_FILE_XCF},
    {"image/*", POPUP_FILE_DOUBTFUL},
    {"application/octet-stream", POPUP_FILE_DOUBTFUL},
    {"application/dicom", POPUP_FILE_DOUBTFUL},
    {"application/fits", POPUP_FILE_DOUBTFUL},
    {"application/pdf", POPUP_FILE_DOUBTFUL},
    {"application/postscript", POPUP_FILE_DOUBTFUL},
};

static PopupFileKind get_kind(GFileInfo *info) {
  const char *name = g_file_info_get_name(info);
  GFileType type = g_file_info_get_file_type(info);
  if (*name == '.' || (type != G_FILE_TYPE_REGULAR && type != G_FILE_TYPE_SYMBOLIC_LINK))
    return POPUP_FILE_OTHER;
  if (g_regex_match_simple("\\.xcf\\.(gz|bz2|xz)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return POPUP_FILE_XCF;
  /* An empty file and a broken link have only their names to go by. */
  g_autofree char *content =
      type == G_FILE_TYPE_REGULAR && g_file_info_get_size(info) > 0
          ? g_file_info_get_attribute_as_string(info, G_FILE_ATTRIBUTE_STANDARD_CONTENT_TYPE)
          : g_content_type_guess(name, NULL, 0, NULL);
  g_autofree char *mime = content ? g_content_type_get_mime_type(content) : NULL;
  for (gsize i = 0; mime && i < G_N_ELEMENTS(TYPES); i++)
    if (g_pattern_match_simple(TYPES[i].pattern, mime))
      return TYPES[i].kind;
  return mime ? POPUP_FILE_OTHER : POPUP_FILE_DOUBTFUL;
}

static void clear_file(gpointer file) {
  g_free(((PopupFile *)file)->name);
}

GArray *popup_listing_new(void) {
  GArray *files = g_array_new(FALSE, FALSE, sizeof(PopupFile));
  g_array_set_clear_func(files, clear_file);
  return files;
}

guint64 popup_file_info_get_time(GFileInfo *info) {
  return g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_TIME_MODIFIED) * G_USEC_PER_SEC +
         g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC);
}

GArray *popup_listing_read(GFile *folder, GError **error) {
  g_autoptr(GArray) files = popup_listing_new();
  g_autoptr(GFileEnumerator) children =
      g_file_enumerate_children(folder, ATTRIBUTES, 0, NULL, error);
  GFileInfo *info = NULL;
  GFile *child = NULL;
  while (children && g_file_enumerator_iterate(children, &info, &child, NULL, error)) {
    if (!info)
      return g_steal_pointer(&files);
    PopupFileKind kind = get_kind(info);
    if (kind == POPUP_FILE_OTHER || popup_is_texture_file(child))
      continue;
    PopupFile file = {g_strdup(g_file_info_get_name(info)), kind, g_file_info_get_size(info),
                      popup_file_info_get_time(info)};
    g_array_append_val(files, file);
  }
  g_prefix_error(error, "%s ", _("Could not read the folder of photos."));
  return NULL;
}
