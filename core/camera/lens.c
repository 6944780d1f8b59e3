/* EXIF outlives editing, so the lens is first found in pixels of the frame that the camera
 * recorded, and then carried over to the photo only if that is the same frame, scaled or trimmed.
 */
#include "camera/lens.h"

#include "camera/camera.h"

#define FILM_DIAGONAL 43.267 /* mm, of 36 x 24 */
#define MIN_EQUIVALENT 8.0   /* mm on film; anything outside these is a camera's mistake */
#define MAX_EQUIVALENT 3000.0
#define MIN_SENSOR 2.0 /* mm along the diagonal */
#define MAX_SMALL_SENSOR 14.0
#define MAX_SMALL_SENSOR_EQUIVALENT 70.0
#define SENSOR_SLACK 0.05
#define MAX_ZOOM 100.0
#define ASPECT_SLACK 0.015 /* of the aspect ratio: sensors have a few spare rows */

/* Frames are compared whichever way up they are. */
typedef struct {
  double longer, shorter;
} Frame;

static Frame frame_of(double a, double b) {
  return (Frame){MAX(a, b), MIN(a, b)};
}

/* A number or a fraction. 0 unless it is there, positive and finite. */
static double get_number(GHashTable *tags, const char *name) {
  const char *text = g_hash_table_lookup(tags, name);
  if (!text)
    return 0;
  char *end;
  double value = g_ascii_strtod(text, &end);
  if (*end == '/')
    value /= g_ascii_strtod(end + 1, NULL);
  return isfinite(value) && value > 0 ? value : 0;
}

static gboolean has_aspect(Frame frame, double aspect) {
  return fabs(frame.longer / frame.shorter / aspect - 1) <= ASPECT_SLACK;
}

/* The diagonal of the whole sensor, in the frame's pixels, or 0 for a shape that no camera records.
 * Cameras cut their square and wide frames from a 4:3 sensor, and state the lens for that. */
static double sensor_diagonal(Frame frame) {
  static const double WHOLE[] = {5.0 / 4, 4.0 / 3, 3.0 / 2};
  static const double WIDE[] = {5.0 / 3, 16.0 / 9, 18.0 / 9, 18.5 / 9, 19.5 / 9, 20.0 / 9};
  for (gsize i = 0; i < G_N_ELEMENTS(WHOLE); i++)
    if (has_aspect(frame, WHOLE[i]))
      return hypot(frame.longer, frame.shorter);
  for (gsize i = 0; i < G_N_ELEMENTS(WIDE); i++)
    if (has_aspect(frame, WIDE[i]))
      return hypot(frame.longer, frame.longer * 3 / 4);
  return has_aspect(frame, 1) ? hypot(frame.shorter * 4 / 3, frame.shorter) : 0;
}

static double digital_zoom(GHashTable *tags) {
  double zoom = get_number(tags, "Exif.Photo.DigitalZoomRatio");
  return zoom > 1 && zoom < MAX_ZOOM ? zoom : 1;
}

static gboolean is_real_lens(double equivalent) {
  return equivalent >= MIN_EQUIVALENT && equivalent <= MAX_EQUIVALENT;
}

/* The focal length on 35 mm film, or 0. */
static double stated_equivalent(GHashTable *tags) {
  double equivalent = get_number(tags, "Exif.Photo.FocalLengthIn35mmFilm");
  /* Apple's figure has the digital zoom in it already. */
  gboolean zoomed = g_strcmp0(g_hash_table_lookup(tags, "Exif.Image.Make"), "Apple") == 0;
  return is_real_lens(equivalent) ? equivalent * (zoomed ? 1 : digital_zoom(tags)) : 0;
}

/* Editors that shrink a photo leave its focal plane resolution behind, which makes the sensor seem
 * smaller and the lens longer. Large sensors come in few sizes; small ones come in any, so there a
 * long lens is not believed. */
static gboolean is_real_sensor(double diagonal, double equivalent) {
  static const double LARGE[] = {15.9, 21.6, 27.5, 33.8, FILM_DIAGONAL, 55.0, 66.8};
  for (gsize i = 0; i < G_N_ELEMENTS(LARGE); i++)
    if (fabs(diagonal / LARGE[i] - 1) <= SENSOR_SLACK)
      return TRUE;
  return diagonal >= MIN_SENSOR && diagonal <= MAX_SMALL_SENSOR &&
         equivalent <= MAX_SMALL_SENSOR_EQUIVALENT;
}

/* The equivalent from the real focal length and the size of the sensor, whose `diagonal` is in
 * pixels. */
static double measured_equivalent(GHashTable *tags, double diagonal) {
  double unit = get_number(tags, "Exif.Photo.FocalPlaneResolutionUnit");
  double millimetres = unit == 3 ? 10 : unit == 4 ? 1 : unit == 5 ? 0.001 : 25.4;
  double sensor = diagonal * millimetres / get_number(tags, "Exif.Photo.FocalPlaneXResolution");
  double equivalent = get_number(tags, "Exif.Photo.FocalLength") * FILM_DIAGONAL / sensor;
  return is_real_sensor(sensor, equivalent) && is_real_lens(equivalent)
             ? equivalent * digital_zoom(tags)
             : 0;
}

/* The photo's pixels for each recorded one, or 0 after a crop that may have been scaled too. */
static double find_scale(Frame photo, Frame recorded) {
  if (has_aspect(photo, recorded.longer / recorded.shorter))
    return photo.longer / recorded.longer;
  gboolean trimmed = (photo.longer == recorded.longer && photo.shorter < recorded.shorter) ||
                     (photo.shorter == recorded.shorter && photo.longer < recorded.longer) ||
                     photo.longer == recorded.shorter;
  return trimmed ? 1 : 0;
}

double popup_lens_from_exif(GHashTable *tags, int width, int height) {
  Frame photo = frame_of(width, height);
  /* Editors rewrite the second pair, and not the first. */
  Frame recorded = frame_of(get_number(tags, "Exif.Iop.RelatedImageWidth"),
                            get_number(tags, "Exif.Iop.RelatedImageLength"));
  if (recorded.shorter == 0)
    recorded = frame_of(get_number(tags, "Exif.Photo.PixelXDimension"),
                        get_number(tags, "Exif.Photo.PixelYDimension"));
  if (recorded.shorter == 0)
    recorded = photo;
  double diagonal = sensor_diagonal(recorded);
  double equivalent = stated_equivalent(tags);
  if (equivalent == 0)
    equivalent = measured_equivalent(tags, diagonal);
  return popup_lens_field_of_view(
      equivalent / FILM_DIAGONAL * diagonal * find_scale(photo, recorded), width);
}

double popup_lens_focal_length(double field_of_view, double width) {
  return field_of_view > 0 ? width / 2 / tan(field_of_view * POPUP_DEGREE / 2) : 0;
}

double popup_lens_field_of_view(double focal_length, double width) {
  double degrees = 2 * atan2(width / 2, focal_length) / POPUP_DEGREE;
  return degrees >= POPUP_MIN_FIELD_OF_VIEW && degrees <= POPUP_MAX_FIELD_OF_VIEW ? degrees : 0;
}
