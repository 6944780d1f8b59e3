/* plug-in-photo-popup-fly-through: a new image that holds a looping move through the model. */
#include <glib/gi18n-lib.h>
#include <libgimp/gimpui.h>

#include "base/error.h"
#include "document/stage.h"
#include "output/flight.h"
#include "procedures/procedure.h"
#include "scene/build.h"

#define MIN_FRAMES 2
#define MAX_FRAMES 1000
#define DEFAULT_FRAMES 60
#define MAX_WIDTH 4096 /* pixels */
#define DEFAULT_WIDTH 640
#define MAX_MEGAPIXELS 500 /* of all frames together */
#define MIN_DELAY 20       /* milliseconds; browsers slow a quicker GIF down */
#define MAX_DELAY 1000
#define DEFAULT_DELAY 40
#define TEXELS_A_PIXEL 2

typedef struct {
  PopupMove move;
  int frames, width, delay;
} Film;

static gboolean ask(GimpProcedure *procedure, GimpProcedureConfig *config, GError **error) {
  gimp_ui_init(GETTEXT_PACKAGE);
  gpointer dialog = gimp_procedure_dialog_new(procedure, config, _("Make a Fly-through"));
  gimp_procedure_dialog_get_label(dialog, "hint",
                                  _("Export the new image as GIF or WebP, with “As animation” on."),
                                  FALSE, FALSE);
  gimp_procedure_dialog_fill(dialog, popup_procedure_get_menu(dialog, config, "move"), "frames",
                             "delay", "width", "hint", NULL);
  return popup_procedure_run_dialog(dialog, error);
}

static gboolean take_arguments(GimpProcedureConfig *config, Film *film, GError **error) {
  g_autofree char *move = NULL;
  g_object_get(config, "move", &move, "frames", &film->frames, "width", &film->width, "delay",
               &film->delay, NULL);
  return popup_move_parse(move ? move : "", &film->move, error);
}

static GPtrArray *draw_frames(const PopupScene *scene, const Film *film, const PopupTask *task,
                              GError **error) {
  g_autoptr(PopupFlight) flight = popup_flight_new(scene, film->move);
  int height = popup_flight_get_height(flight, film->width);
  if ((double)film->frames * film->width * height > MAX_MEGAPIXELS * 1e6) {
    g_set_error(error, POPUP_ERROR, POPUP_ERROR_LIMIT,
                _("%d frames of %d × %d pixels are too much: the limit is %d megapixels in all."),
                film->frames, film->width, height, MAX_MEGAPIXELS);
    return NULL;
  }
  g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func((GDestroyNotify)popup_image_unref);
  for (int i = 0; i < film->frames; i++) {
    double phase = (double)i / film->frames;
    if (!popup_task_advance(task, phase, error))
      return NULL;
    g_ptr_array_add(frames, popup_flight_draw(flight, phase, film->width));
  }
  return g_steal_pointer(&frames);
}

/* GIMP plays layers from the bottom up, and takes the timing from their names. */
static GimpImage *new_animation(GPtrArray *frames, int delay) {
  const PopupImage *first = frames->pdata[0];
  int width = first->width, height = first->height;
  GimpImage *image = gimp_image_new(width, height, GIMP_RGB);
  gimp_image_undo_disable(image);
  for (int number = 1; frames->len > 0; number++) {
    g_autoptr(PopupImage) frame = g_ptr_array_steal_index(frames, 0);
    g_autofree char *name = g_strdup_printf("%d (%dms) (replace)", number, delay);
    GimpLayer *layer =
        gimp_layer_new(image, name, width, height, GIMP_RGB_IMAGE, 100, GIMP_LAYER_MODE_NORMAL);
    g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
    gegl_buffer_set(buffer, NULL, 0, babl_format("R'G'B' u8"), frame->pixels, GEGL_AUTO_ROWSTRIDE);
    gegl_buffer_flush(buffer);
    gimp_image_insert_layer(image, layer, NULL, 0);
  }
  gimp_image_undo_enable(image);
  return image;
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config, gpointer data) {
  GError *error = NULL;
  Film film;
  if ((mode == GIMP_RUN_INTERACTIVE && !ask(procedure, config, &error)) ||
      !take_arguments(config, &film, &error))
    return popup_procedure_finish(procedure, error);

  PopupTask task = popup_procedure_start_progress(_("Drawing the fly-through"));
  int longer = MAX(film.width,
                   (gint64)film.width * gimp_image_get_height(image) / gimp_image_get_width(image));
  PopupSceneOptions options = {.max_texture_size =
                                   MIN(TEXELS_A_PIXEL * (gint64)longer, POPUP_MAX_TEXTURE_SIZE),
                               .sky = TRUE,
                               .fill = TRUE,
                               .drop_border = TRUE};
  PopupPhotoChoice choice = {drawables, .sampling = popup_procedure_get_sampling(config)};
  g_autoptr(PopupScene) scene = popup_procedure_build_scene(
      image, &choice, &options, POPUP_STAGE(&task, 0, 0.2), NULL, &error);
  g_autoptr(GPtrArray) frames =
      scene ? draw_frames(scene, &film, POPUP_STAGE(&task, 0.2, 1), &error) : NULL;
  if (!frames)
    return popup_procedure_finish(procedure, error);

  gimp_progress_end(); /* a cancel from here on would leave an image that nobody sees */
  GimpImage *animation = new_animation(frames, film.delay);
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
  gimp_procedure_add_image_return_value(procedure, "animation", _("Animation"), _("The new image"),
                                        TRUE, G_PARAM_READWRITE);
  return procedure;
}
