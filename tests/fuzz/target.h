/* A target feeds one input to a parser, and checks whatever the parser accepts. It is linked either
 * to libFuzzer or to replay.c, which runs its corpus as a plain test. */
#pragma once

#include <glib.h>

/* Returns whether the parser accepted the input. */
gboolean popup_fuzz(GBytes *input);

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

/* Reads `patches` as edits to a sound `file`, so that a short input reaches deep into a long one
 * and outlives retraining. An edit is the index of a part (8 bits), an offset into that part (32
 * bits), a length (8 bits) and that many new bytes; with no bytes it ends the file there. `parts`
 * holds the guint at which each part starts. Indices and offsets wrap round. */
void popup_fuzz_patch(GByteArray *file, const GArray *parts, const guint8 *patches, gsize size);
