/* Writes the report and the page from the records in the output folder. Knows no GIMP. */
#pragma once

#include <gio/gio.h>

#define POPUP_REPORT_NAME "report.json"
#define POPUP_PAGE_NAME "index.html"

/* `plan` holds the PopupJobs of all shards, which may call this at the same time; each names one of
 * its own models as `writer`. Without `overwrite`, fails on a file that is somebody else's. */
gboolean popup_publish(GFile *output, const GArray *plan, const char *writer, gboolean overwrite,
                       GError **error);
