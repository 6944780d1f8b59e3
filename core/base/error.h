/* The core's errors. Their messages are translated, and name the cause in the user's words. */
#pragma once

#include <glib.h>

#define POPUP_ERROR (popup_error_quark())

typedef enum {
  POPUP_ERROR_ARGUMENT, /* a value that the caller chose cannot be used */
  POPUP_ERROR_LIMIT,    /* the input is past a stated limit */
  POPUP_ERROR_DAMAGED,  /* a file or stored value is not what it claims to be */
  POPUP_ERROR_NEWER,    /* a file or stored value comes from a later release */
  POPUP_ERROR_EMPTY,    /* the photo holds nothing to build a model from */
} PopupError;

GQuark popup_error_quark(void);
