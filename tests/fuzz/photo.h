/* A tiny photo, for running what a parser has accepted. */
#pragma once

#include "image/image.h"

static inline PopupImage *popup_fuzz_photo(void) {
  PopupImage *photo = popup_image_new(32, 24, 3);
  for (gsize i = 0; i < popup_image_bytes(photo); i++)
    photo->pixels[i] = (guint8)(i / 500 * 53 + i % 3 * 40 + (i % 96 > 48) * 90 + i * i % 7);
  return photo;
}
