#include "base/error.h"

GQuark popup_error_quark(void) {
  return g_quark_from_static_string("popup-error-quark");
}
