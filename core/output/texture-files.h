/* The JPEG files beside a VRML model, named MODEL-OWNER-CONTENT.jpg.
 *
 * MODEL is the model's name in plain ASCII, which every viewer finds. OWNER is a hash of its exact
 * name and CONTENT a hash of the JPEG. So a new texture never replaces a file, and a file whose
 * name fits its content is known to be one of this model's that nobody has edited. */
#pragma once

#include <gio/gio.h>

typedef struct {
  GFile *model, *folder;
  char *prefix;       /* "MODEL-OWNER-" */
  GPtrArray *names;   /* a string for each JPEG */
  GPtrArray *created; /* the GFiles that were not there before */
} PopupTextureFiles;

/* `jpegs` holds GBytes. */
PopupTextureFiles *popup_texture_files_write(GFile *model, const GPtrArray *jpegs, GError **error);

/* Keeps the files, and removes those that earlier exports of the model made, unless another model
 * in the folder uses them. */
void popup_texture_files_commit(PopupTextureFiles *files);

/* Without a commit, also removes the files that it created. */
void popup_texture_files_free(PopupTextureFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupTextureFiles, popup_texture_files_free)

/* Whether `file` is any model's texture, as it was written. */
gboolean popup_is_texture_file(GFile *file);
