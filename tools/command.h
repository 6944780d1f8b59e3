/* The start and the unhappy end of a command-line tool. */
#pragma once

#include <glib.h>

/* Reads `options`, and leaves `count` more arguments in `argv`. Else prints why and is FALSE. */
gboolean popup_command_parse(const char *arguments, const char *summary,
                             const GOptionEntry *options, int count, int *argc, char ***argv);

/* Prints `error` and returns the exit status. */
int popup_command_fail(const GError *error);

/* Passes on the first of `errors` that is set, and frees the others. TRUE if none is. */
gboolean popup_pass_on_first_error(GError **errors, int count, GError **error);
