/* The files of a folder and its subfolders that are worth giving to GIMP. Knows no GIMP. */
#pragma once

#include <gio/gio.h>

/* In the order in which they get a name that several want. */
typedef enum {
  POPUP_FILE_JPEG,
  POPUP_FILE_PICTURE,
  POPUP_FILE_XCF,
  POPUP_FILE_DOUBTFUL, /* raw or rare: it is no fault if GIMP cannot open it */
  POPUP_FILE_OTHER,
} PopupFileKind;

typedef struct {
  char *name; /* its path in the folder, with slashes */
  PopupFileKind kind;
  guint64 size;    /* bytes */
  guint64 time;    /* of its last change, in microseconds since 1970 */
  guint64 touched; /* likewise, by the clock of the file system, which copying cannot set back */
} PopupFile;

/* An empty array of PopupFile, which owns their names. */
GArray *popup_listing_new(void);

/* Leaves out hidden files, files of other kinds, thumbnails, the textures of VRML models, links to
 * folders, and the subfolder `output`. */
GArray *popup_listing_read(GFile *folder, GFile *output, GError **error);

/* As in PopupFile, from an info with POPUP_TIME_ATTRIBUTES. */
#define POPUP_TIME_ATTRIBUTES "time::modified,time::modified-usec"
guint64 popup_file_info_get_time(GFileInfo *info);
