/* The editor's work with the image, on a thread of its own: it serves the window's requests,
 * watches for the user's edits, and keeps the labels and the preview up to date. */
#pragma once

#include "editor/look.h"
#include "ui/messages.h"

typedef struct {
  /* Given at the start. */
  GimpImage *image;
  PopupDocument *document; /* the latest that was read; its later stages may be missing */
  GAsyncQueue *requests;
  void (*tell)(const PopupNews *news, gpointer listener); /* must copy what it keeps */
  gpointer listener;

  guint requests_done;
  PopupFingerprint read;   /* of the image when `document` was read */
  PopupResult *result;     /* the latest, or NULL */
  PopupImage *small_photo; /* of `document`, once the preview has needed them */
  GArray *lines;
  PopupImage *shown;            /* what the labels layer holds, or NULL if that is not known */
  gboolean has_new_faint_paint; /* which the user has not been told of */
  GHashTable *followed;         /* fingerprints for which the guide has been moved once */
} PopupSession;

/* The thread's function, for a session. It ends, with the news that it has closed, when asked to or
 * when the image has gone. */
gpointer popup_session_run(gpointer data);

/* The sending function of a PopupOutbox, onto the queue `requests`, and the one that frees there.
 */
void popup_session_queue(const PopupRequest *request, gpointer requests);
void popup_session_free_request(gpointer data);

void popup_session_say(const PopupSession *session, PopupNewsKind kind, const char *text);
