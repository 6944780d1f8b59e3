/* report.json, for programs, and index.html, for people. Both take an array of PopupRecord in order
 * of the photos' names. Knows no GIMP. */
#pragma once

#include "folder/record.h"

/* Each holds this near its start, which tells it from a user's file of the same name. */
#define POPUP_REPORT_MARK "Photo Pop-up folder report"

GBytes *popup_report_json(const GPtrArray *records);
GBytes *popup_report_html(const GPtrArray *records);

/* How many records have each outcome. */
typedef struct {
  int of[POPUP_OUTCOME_COUNT];
} PopupTally;

PopupTally popup_tally_count(const GPtrArray *records);

/* In the user's language. */
char *popup_tally_describe(const PopupTally *tally);
