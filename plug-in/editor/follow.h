/* Keeps the horizon's path and guide together while the user moves either. */
#pragma once

#include "editor/session.h"

/* Takes the path to a dragged guide, outside the undo history, so that one Undo takes back the
 * drag. Also notes the user's own guides as they come and go. Returns whether it wrote anything. */
gboolean popup_follow_guide(const PopupSession *session, PopupDocument *document);

/* Takes the guide to an edited path, or both to a changed photo's horizon. A guide cannot be moved
 * outside the history, so this is an undo step, and one that is never repeated after Undo. */
void popup_follow_path(PopupSession *session, const PopupLook *look);
