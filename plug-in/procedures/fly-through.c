/* plug-in-photo-popup-fly-through: a new image that holds a looping move through the model. */
#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/parallel.h"
#include "document/stage.h"
#include "procedures/film.h"
#include "procedures/focus.h"
#include "scene/build.h"

constexpr int MIN_FRAMES = 2;
constexpr int MAX_FRAMES = 1000;
constexpr int DEFAULT_FRAMES = 60;
constexpr int MAX_WIDTH = 4096; /* pixels */
constexpr int DEFAULT_WIDTH = 640;
constexpr int MAX_MEGAPIXELS = 500; /* of all frames together */
constexpr int MIN_DELAY = 20;       /* milliseconds; browsers slow a quicker GIF down */
constexpr int MAX_DELAY = 1000;
constexpr int DEFAULT_DELAY = 40;
constexpr double MIN_STRENGTH = 0.1;
constexpr double MAX_STRENGTH = 3.0;
constexpr double TEXELS_A_PIXEL = 1.3;
constexpr int PREVIEW_TEXTURE_SIZE = 1024;
constexpr double HEAD_START = 0.3; /* the share of the frames drawn before GIMP takes the first */

static gboolean check_size(const PopupFilm *film, GError **error) {
  if ((double)film->frames * film->width * film->height <= MAX_MEGAPIXELS * 1e6)
    return TRUE;
  g_set_error(error, POPUP_ERROR, POPUP_ERROR_LIMIT,
              _("%d frames of %d × %d pixels are too much: the limit is %d megapixels in all."),
              film->frames, film->width, film->height, MAX_MEGAPIXELS);
  return FALSE;
}

static PopupScene *build(PopupDocument *document, int texture_size, const PopupTask *task,
                         GError **error) {
  PopupSceneOptions options = {.max_texture_size = texture_size, .sky = TRUE, .fill = TRUE};
  return popup_document_build_scene(document, NULL, &options, task, error);
}

static gboolean ask(GimpProcedure *procedure, GimpProcedureConfig *config, PopupDocument *document,
                    GError **error) {
  PopupTask task = popup_procedure_start_progress(_("Finding the depth"));
  g_autoptr(PopupScene) scene = build(document, PREVIEW_TEXTURE_SIZE, &task, error);
  gimp_progress_end();
  return scene && popup_film_ask(procedure, config, &document->source.frame, scene, error);
}

/* One thread fills it while another empties it into GIMP. */
typedef struct {
  const PopupFilm *film;
  const PopupFlight *flight;
  const PopupRenderer *renderer;
  PopupImage **frames;
  GMutex mutex;
  GCond drawn;
} Reel;

static void draw_frame(int number, int end, gpointer data) {
  Reel *reel = data;
  const PopupFilm *film = reel->film;
  PopupImage *frame = popup_flight_draw(reel->flight, reel->renderer, (double)number / film->frames,
                                        film->width, film->height);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reel->mutex);
  reel->frames[number] = frame;
  g_cond_signal(&reel->drawn);
}

static gpointer draw_frames(gpointer data) {
  const Reel *reel = data;
  popup_parallel_for(reel->film->frames, 1, draw_frame, data);
  return NULL;
}

static PopupImage *wait_for_frame(Reel *reel, int number) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reel->mutex);
  while (!reel->frames[number])
    g_cond_wait(&reel->drawn, &reel->mutex);
  return reel->frames[number];
}

/* GIMP plays layers from the bottom up, and takes the timing from their names. */
static GimpImage *new_animation(Reel *reel) {
  int width = reel->film->width, height = reel->film->height;
  GimpImage *image = gimp_image_new(width, height, GIMP_RGB);
  gimp_image_undo_disable(image);
  for (int number = 0; number < reel->film->frames; number++) {
    g_autoptr(PopupImage) frame = wait_for_frame(reel, number);
    g_autofree char *name = g_strdup_printf("%d (%dms) (replace)", number + 1, reel->film->delay);
    gboolean alpha = frame->channels == 4;
    GimpLayer *layer =
        gimp_layer_new(image, name, width, height, alpha ? GIMP_RGBA_IMAGE : GIMP_RGB_IMAGE, 100,
                       GIMP_LAYER_MODE_NORMAL);
    g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
    gegl_buffer_set(buffer, NULL, 0, babl_format(alpha ? "R'G'B'A u8" : "R'G'B' u8"), frame->pixels,
                    GEGL_AUTO_ROWSTRIDE);
    gegl_buffer_flush(buffer);
    gimp_image_insert_layer(image, layer, NULL, 0);
  }
  gimp_image_undo_enable(image);
  return image;
}

static GimpImage *shoot(const PopupFilm *film, const PopupFlight *flight, const PopupScene *scene,
                        const PopupTask *task) {
  g_autoptr(PopupRenderer) renderer = popup_renderer_new(scene);
  g_autofree PopupImage **frames = g_new0(PopupImage *, film->frames);
  Reel reel = {.film = film, .flight = flight, .renderer = renderer, .frames = frames};
  g_mutex_init(&reel.mutex);
  g_cond_init(&reel.drawn);
  GThread *thread = g_thread_new("reel", draw_frames, &reel);
  double head_start = HEAD_START * film->frames;
  for (int number = 0; number < head_start; number++) {
    popup_task_advance(task, number / head_start, NULL);
    wait_for_frame(&reel, number);
  }
  gimp_progress_end(); /* a cancel from here on would leave an image that nobody sees */
  GimpImage *animation = new_animation(&reel);
  g_thread_join(thread);
  g_mutex_clear(&reel.mutex);
  g_cond_clear(&reel.drawn);
  return animation;
}

static GimpImage *fly_through(PopupDocument *document, GimpProcedureConfig *config, PopupFilm *film,
                              GError **error) {
  PopupTask task = popup_procedure_start_progress(_("Drawing the fly-through"));
  const PopupImage *photo = document->photo;
  double zoom = fmax((double)film->width / photo->width, (double)film->height / photo->height);
  double texels = TEXELS_A_PIXEL * zoom * MAX(photo->width, photo->height);
  g_autoptr(PopupScene) scene =
      build(document, (int)fmin(texels, POPUP_MAX_TEXTURE_SIZE), POPUP_STAGE(&task, 0, 0.3), error);
  if (!scene)
    return NULL;
  g_autoptr(PopupSounding) sounding = popup_sounding_of_photo(scene);
  /* Only now is it known whether the photo has a border, which is no part of its shape. */
  if (!popup_film_read(config, popup_shot_get_aspect(&sounding->shot), film, error) ||
      !check_size(film, error))
    return NULL;
  PopupFlight flight = popup_film_plan(film, config, &document->source.frame, sounding);
  return shoot(film, &flight, scene, POPUP_STAGE(&task, 0.3, 1));
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config, gpointer data) {
  GError *error = NULL;
  PopupPhotoChoice choice = {drawables, .sampling = popup_procedure_get_sampling(config)};
  g_autoptr(PopupDocument) document = popup_procedure_read(image, &choice, &error);
  PopupFilm film;
  if (!document || (mode == GIMP_RUN_INTERACTIVE && !ask(procedure, config, document, &error)) ||
      !popup_focus_check(config, &document->source.frame, &error) ||
      !popup_film_read(config, (double)document->photo->width / document->photo->height, &film,
                       &error) ||
      !check_size(&film, &error))
    return popup_procedure_finish(procedure, error);
  GimpImage *animation = fly_through(document, config, &film, &error);
  if (!animation)
    return popup_procedure_finish(procedure, error);

  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new(animation);
  GimpValueArray *values = popup_procedure_finish(procedure, NULL);
  GIMP_VALUES_SET_IMAGE(values, 1, animation);
  return values;
}

GimpProcedure *popup_fly_through_procedure_new(GimpPlugIn *plug_in, const char *name) {
  GimpProcedure *procedure = popup_image_procedure_new(plug_in, name, _("_Fly-through…"), run);
  gimp_procedure_set_documentation(
      procedure, _("Make a looping animation of the pop-up"),
      _("Moves the camera through the model, and makes a new image with one layer a frame."), NULL);
  popup_procedure_add_word_argument(
      procedure, "move", _("_Move"), _("“orbit”, “sway” or “dolly”"),
      gimp_choice_new_with_values("orbit", POPUP_MOVE_ORBIT, _("Orbit the subject"), NULL, "sway",
                                  POPUP_MOVE_SWAY, _("Sway from side to side"), NULL, "dolly",
                                  POPUP_MOVE_DOLLY, _("Dolly in and out"), NULL, NULL));
  gimp_procedure_add_int_argument(procedure, "frames", _("_Frames"), _("The frames in one loop"),
                                  MIN_FRAMES, MAX_FRAMES, DEFAULT_FRAMES, G_PARAM_READWRITE);
  gimp_procedure_add_int_argument(procedure, "width", _("_Width"),
                                  _("The animation's width, in pixels"), POPUP_MIN_SIDE, MAX_WIDTH,
                                  DEFAULT_WIDTH, G_PARAM_READWRITE);
  gimp_procedure_add_int_argument(procedure, "delay", _("_Delay (ms)"),
                                  _("How long each frame is shown, in milliseconds"), MIN_DELAY,
                                  MAX_DELAY, DEFAULT_DELAY, G_PARAM_READWRITE);
  popup_procedure_add_sampling_argument(procedure);
  gimp_procedure_add_double_argument(procedure, "strength", _("S_trength"),
                                     _("How far the camera moves; 1 is what the scene bears"),
                                     MIN_STRENGTH, MAX_STRENGTH, 1, G_PARAM_READWRITE);
  popup_procedure_add_word_argument(
      procedure, "shape", _("Sh_ape"), _("“photo”, “square” or “9:16”"),
      gimp_choice_new_with_values("photo", 0, _("As the photo"), NULL, "square", 1, _("Square"),
                                  NULL, "9:16", 2, _("Upright, 9:16"), NULL, NULL));
  popup_focus_add_arguments(procedure);
  gimp_procedure_add_image_return_value(procedure, "animation", _("Animation"), _("The new image"),
                                        TRUE, G_PARAM_READWRITE);
  return procedure;
}
