#include "command.h"

#include <locale.h>
#include <stdlib.h>

gboolean popup_command_parse(const char *arguments, const char *summary,
                             const GOptionEntry *options, int count, int *argc, char ***argv) {
  (void)setlocale(LC_CTYPE, "");
  g_autoptr(GOptionContext) context = g_option_context_new(arguments);
  g_option_context_set_summary(context, summary);
  g_option_context_add_main_entries(context, options, NULL);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse(context, argc, argv, &error)) {
    popup_command_fail(error);
    return FALSE;
  }
  if (*argc != count + 1) {
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    g_printerr("%s", help);
    return FALSE;
  }
  return TRUE;
}

int popup_command_fail(const GError *error) {
  g_printerr("%s: %s\n", g_get_prgname(), error->message);
  return EXIT_FAILURE;
}

gboolean popup_pass_on_first_error(GError **errors, int count, GError **error) {
  gboolean failed = FALSE;
  for (int i = 0; i < count; i++)
    if (errors[i]) {
      g_propagate_error(failed ? NULL : error, errors[i]);
      failed = TRUE;
    }
  return !failed;
}
