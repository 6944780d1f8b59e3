/* The folder procedure's windows: one that asks, and one that shows how the run goes. */
#pragma once

#include "folder/batch.h"

/* Fails with G_IO_ERROR_CANCELLED. */
gboolean popup_folder_ask(GimpProcedure *procedure, GimpProcedureConfig *config, GError **error);

/* Has its own Stop button, since GIMP's would end the process before the report is written. */
typedef struct PopupFolderWindow PopupFolderWindow;

PopupFolderWindow *popup_folder_window_new(void);
void popup_folder_window_free(PopupFolderWindow *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupFolderWindow, popup_folder_window_free)

PopupBatchWatcher popup_folder_window_get_watcher(PopupFolderWindow *window);

/* Shows `summary`, offers to open `page`, and waits until the user closes the window. */
void popup_folder_window_finish(PopupFolderWindow *window, const char *summary, GFile *page);
