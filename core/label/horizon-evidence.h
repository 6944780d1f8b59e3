/* What labels say of the horizon. */
#pragma once

#include "camera/evidence.h"
#include "camera/perspective.h"
#include "label/method.h"

/* Adds where ground and sky end, the sea's edge and the method's own guess, and sets how far each
 * segment is trusted. */
void popup_evidence_add_labels(PopupEvidence *evidence, const PopupEstimate *estimate);

/* The camera from all the evidence. `exif` may be NULL. */
PopupPerspective popup_perspective_find(const PopupImage *photo, const PopupEstimate *estimate,
                                        const PopupExifLens *exif);
