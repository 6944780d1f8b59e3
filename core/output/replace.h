/* Writes files that appear whole or not at all.
 *
 * GIO's own replace writes a new file in place, and gives its draft of an old one a random name, so
 * a killed process leaves half a model or a stray file for good. Here the draft's name follows from
 * the file's, and the next write takes it over. */
#pragma once

#include <gio/gio.h>

/* Fails, naming the cause, where `file` has no folder, is not a plain file or is read-only. */
gboolean popup_file_check_replaceable(GFile *file, GError **error);

/* An earlier file keeps its permissions, and a link stays a link. */
gboolean popup_file_replace(GFile *file, GBytes *content, GError **error);

/* The same for a file that belongs to `owner`, in the same folder. It takes the owner's permissions
 * and draft, so that writing the owner again leaves no stray draft of either. */
gboolean popup_file_replace_via(GFile *file, GFile *owner, GBytes *content, GError **error);

/* Removes the draft that a killed process may have left of `file`. */
void popup_file_discard_draft(GFile *file);

/* With its parents. Another process may be making the same ones. */
gboolean popup_folder_make(GFile *folder, GError **error);
