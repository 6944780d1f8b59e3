/* GIMP does not tell a plug-in which formats it opens. The desktop's file types are asked last,
 * since only some desktops know XCF and the rarer formats. */
#include "folder/listing.h"

#include <glib/gi18n-lib.h>

#include "folder/record.h"
#include "output/texture-files.h"

#define ATTRIBUTES                                                                                 \
  "standard::name,standard::type,standard::size,standard::is-symlink,standard::is-hidden,time::"   \
  "changed,time::changed-usec," POPUP_TIME_ATTRIBUTES

/* Cameras, servers and desktops keep thumbnails and deleted files in these. */
#define NO_PHOTOS                                                                                  \
  "^(" POPUP_FILES_FOLDER                                                                          \
  "|THMBNL|@eaDir|#recycle|\\$RECYCLE\\.BIN|System Volume Information|lost\\+found)$"

/* In each table, the first pattern that fits counts. */
typedef struct {
  const char *pattern;
  PopupFileKind kind;
} Rule;

static const Rule NAMES[] = {
    {"\\.(jpe?g|jpe|jfif)$", POPUP_FILE_JPEG},
    {"\\.(png|tiff?|webp|gif|hei[cf]|hif|avif|jxl|bmp)$", POPUP_FILE_PICTURE},
    {"\\.xcf(\\.?(gz|bz2|xz))?$", POPUP_FILE_XCF},
    {"\\.(thm|lrv|mov|mp4|avi|mts|xmp|aae|txt|glb|gltf|wrl|json|html)$", POPUP_FILE_OTHER},
    {"\\.(ps[db]|tga|p[bgpnaf]m|exr|hdr|jp2|j2k|ora|dds|qoi|pcx|psp|fits?|dcm|pdf|e?ps|svg|"
     "cr[23w]|nef|nrw|arw|sr[2fw]|dng|orf|r[aw][f2lw]|pef|x3f|[3f]f[rf]|iiq|mrw|[dk][cd][rc])$",
     POPUP_FILE_DOUBTFUL},
};

static const Rule TYPES[] = {
    {"^image/jpeg$", POPUP_FILE_JPEG},
    {"^image/(png|tiff|webp|gif|hei.|avif|jxl|bmp)$", POPUP_FILE_PICTURE},
    {"^image/.*xcf$", POPUP_FILE_XCF},
    {"^(image/.*|application/(octet-stream|dicom|fits|pdf|postscript))$", POPUP_FILE_DOUBTFUL},
};

static gboolean matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static PopupFileKind get_kind(GFile *file, const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(NAMES); i++)
    if (matches(NAMES[i].pattern, name))
      return NAMES[i].kind;
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, G_FILE_ATTRIBUTE_STANDARD_CONTENT_TYPE, 0, NULL, NULL);
  const char *content =
      info ? g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_STANDARD_CONTENT_TYPE) : NULL;
  g_autofree char *mime = content ? g_content_type_get_mime_type(content) : NULL;
  for (gsize i = 0; mime && i < G_N_ELEMENTS(TYPES); i++)
    if (matches(TYPES[i].pattern, mime))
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

static guint64 get_time(GFileInfo *info, const char *seconds, const char *microseconds) {
  return g_file_info_get_attribute_uint64(info, seconds) * G_USEC_PER_SEC +
         g_file_info_get_attribute_uint32(info, microseconds);
}

guint64 popup_file_info_get_time(GFileInfo *info) {
  return get_time(info, G_FILE_ATTRIBUTE_TIME_MODIFIED, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC);
}

static void add_file(GArray *files, const char *path, PopupFileKind kind, GFileInfo *info) {
  PopupFile file = {
      g_strdup(path), kind, g_file_info_get_size(info), popup_file_info_get_time(info),
      get_time(info, G_FILE_ATTRIBUTE_TIME_CHANGED, G_FILE_ATTRIBUTE_TIME_CHANGED_USEC)};
  g_array_append_val(files, file);
}

/* `prefix` is the folder's path, with a last slash. */
static gboolean add_folder(GArray *files, GFile *folder, const char *prefix, GFile *output,
                           GError **error) {
  g_autoptr(GFileEnumerator) children =
      g_file_enumerate_children(folder, ATTRIBUTES, 0, NULL, error);
  GFileInfo *info = NULL;
  GFile *child = NULL;
  while (children && g_file_enumerator_iterate(children, &info, &child, NULL, error)) {
    if (!info)
      return TRUE;
    const char *name = g_file_info_get_name(info);
    GFileType type = g_file_info_get_file_type(info);
    g_autofree char *path = g_strconcat(prefix, name, NULL), *inner = g_strconcat(path, "/", NULL);
    if (*name == '.' ||
        g_file_info_get_attribute_boolean(info, G_FILE_ATTRIBUTE_STANDARD_IS_HIDDEN))
      continue;
    if (type == G_FILE_TYPE_REGULAR || type == G_FILE_TYPE_SYMBOLIC_LINK) {
      PopupFileKind kind = get_kind(child, name);
      if (kind != POPUP_FILE_OTHER && !popup_is_texture_file(child))
        add_file(files, path, kind, info);
    } else if (type == G_FILE_TYPE_DIRECTORY &&
               !g_file_info_get_attribute_boolean(info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK) &&
               !matches(NO_PHOTOS, name) && !g_file_equal(child, output) &&
               !add_folder(files, child, inner, output, NULL)) {
      add_file(files, path, POPUP_FILE_PICTURE, info); /* so that the report names it, as failed */
    }
  }
  return FALSE;
}

GArray *popup_listing_read(GFile *folder, GFile *output, GError **error) {
  g_autoptr(GArray) files = popup_listing_new();
  if (add_folder(files, folder, "", output, error))
    return g_steal_pointer(&files);
  g_prefix_error(error, "%s ", _("Could not read the folder of photos."));
  return NULL;
}
