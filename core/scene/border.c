#include "scene/border.h"

#include "image/plane.h"
#include "scene/mask.h"

#define MAX_WIDTH 0.08      /* of the photo's size across it */
#define MAX_LONE_WIDTH 0.02 /* on one side only, a wider band may be sky over a flat roof */
#define LINES_ACROSS 1000   /* larger photos are read in steps of several pixels */
#define SAMPLES 64          /* along a side, less its corners */
#define BLUR 2              /* lines that its inner edge takes */

/* In levels of brightness. */
#define MIN_WHITE 210
#define MAX_BLACK 24
#define MIN_STEP 20

/* Shares of a side. The step may be missing where a white border meets a white sky. */
#define MIN_BLANK_SHARE 0.9
#define MIN_STEP_SHARE 0.55

#define FRAME_DISTANCE 0.15 /* camera heights; well beyond the near plane */
#define TEXTURE_MARGIN 16   /* pixels inside the border that its texture keeps */

typedef enum { LEFT, TOP, RIGHT, BOTTOM } Side;

static int size_across(const PopupImage *photo, Side side) {
  return side == LEFT || side == RIGHT ? photo->width : photo->height;
}

/* Brightness along the line `inset` pixels inside a side. FALSE if some of it is transparent. */
static gboolean read_line(const PopupImage *photo, Side side, int inset, float line[SAMPLES]) {
  int across = side <= TOP ? inset : size_across(photo, side) - 1 - inset;
  for (int i = 0; i < SAMPLES; i++) {
    double along = MAX_WIDTH + (1 - 2 * MAX_WIDTH) * (i + 0.5) / SAMPLES;
    const guint8 *pixel = side == LEFT || side == RIGHT
                              ? popup_image_at(photo, across, (int)(along * photo->height))
                              : popup_image_at(photo, (int)(along * photo->width), across);
    if (photo->channels == 4 && pixel[3] < POPUP_OPAQUE_ENOUGH)
      return FALSE;
    line[i] = popup_luma(pixel);
  }
  return TRUE;
}

static gboolean is_blank(const float line[SAMPLES]) {
  int white = 0, black = 0;
  for (int i = 0; i < SAMPLES; i++) {
    white += line[i] >= MIN_WHITE;
    black += line[i] <= MAX_BLACK;
  }
  return MAX(white, black) >= MIN_BLANK_SHARE * SAMPLES;
}

static gboolean steps_between(const float outer[SAMPLES], const float inner[SAMPLES]) {
  int lighter = 0, darker = 0;
  for (int i = 0; i < SAMPLES; i++) {
    lighter += outer[i] > inner[i] + MIN_STEP;
    darker += outer[i] < inner[i] - MIN_STEP;
  }
  return MAX(lighter, darker) >= MIN_STEP_SHARE * SAMPLES;
}

/* It starts blank, and ends at the innermost step from a blank line: frames may have several. */
static double find_width(const PopupImage *photo, Side side) {
  int size = size_across(photo, side), step = 1 + size / LINES_ACROSS, width = 0;
  for (int inset = 0; inset + BLUR * step < MAX_WIDTH * size; inset += step) {
    float outer[SAMPLES], inner[SAMPLES];
    if (!read_line(photo, side, inset, outer) ||
        !read_line(photo, side, inset + BLUR * step, inner) || (inset == 0 && !is_blank(outer)))
      return 0;
    if (is_blank(outer) && steps_between(outer, inner))
      width = inset + (BLUR + 1) * step;
  }
  return (double)width / size;
}

gboolean popup_border_find(const PopupImage *photo, PopupBorder *border) {
  *border = (PopupBorder){find_width(photo, LEFT), find_width(photo, TOP), find_width(photo, RIGHT),
                          find_width(photo, BOTTOM)};
  double widest = fmax(fmax(border->left, border->right), fmax(border->top, border->bottom));
  gboolean lone = border->left + border->top + border->right + border->bottom == widest;
  return widest > 0 && (!lone || widest <= MAX_LONE_WIDTH);
}

static PopupBox inside(PopupBorder border, const PopupImage *image) {
  return (PopupBox){(int)lround(border.left * image->width),
                    (int)lround(border.top * image->height),
                    (int)lround((1 - border.right) * image->width),
                    (int)lround((1 - border.bottom) * image->height)};
}

static int reflect_into(int value, int first, int end) {
  return value < first ? 2 * first - 1 - value : value >= end ? 2 * end - 1 - value : value;
}

PopupImage *popup_border_replace(const PopupImage *image, PopupBorder border) {
  PopupImage *copy = popup_image_new(image->width, image->height, image->channels);
  const PopupBox box = inside(border, image);
  for (int y = 0; y < image->height; y++) {
    int row = reflect_into(y, box.top, box.bottom);
    for (int x = 0, count; x < image->width; x += count) {
      count = x == box.left ? box.right - box.left : 1;
      memcpy(popup_image_at(copy, x, y),
             popup_image_at(image, reflect_into(x, box.left, box.right), row),
             (gsize)count * image->channels);
    }
  }
  return copy;
}

/* Its middle stays black, which takes next to no room in a JPEG. */
static PopupImage *frame_texture(const PopupImage *photo, PopupBorder border) {
  PopupImage *texture = popup_image_new(photo->width, photo->height, 3);
  const PopupBox hole = popup_box_grow(inside(border, photo), -TEXTURE_MARGIN, photo);
  for (int y = 0; y < photo->height; y++)
    for (int x = 0; x < photo->width; x++)
      if (x < hole.left || x >= hole.right || y < hole.top || y >= hole.bottom)
        memcpy(popup_image_at(texture, x, y), popup_image_at(photo, x, y), 3);
  return texture;
}

PopupMesh *popup_border_frame(const PopupImage *photo, PopupBorder border,
                              const PopupCamera *camera) {
  PopupMesh *mesh = popup_mesh_new(POPUP_MESH_BORDER);
  mesh->texture = frame_texture(photo, border);
  const double right = 1 - border.right, bottom = 1 - border.bottom;
  /* The outer and the inner corner at the start of each side, anticlockwise. */
  const PopupPoint corners[] = {{0, 0}, {border.left, border.top}, {0, 1}, {border.left, bottom},
                                {1, 1}, {right, bottom},           {1, 0}, {right, border.top}};
  const double widths[] = {border.left, border.bottom, border.right, border.top};
  for (guint side = 0; side < G_N_ELEMENTS(widths); side++) {
    if (widths[side] == 0)
      continue;
    guint32 first = mesh->vertices->len;
    for (guint i = 0; i < 4; i++) {
      PopupPoint corner = corners[(2 * side + i) % G_N_ELEMENTS(corners)];
      PopupVector place = popup_vector_add(camera->position,
                                           popup_vector_scale(popup_camera_ray(camera, corner),
                                                              FRAME_DISTANCE * camera->position.y));
      PopupVertex vertex = {(float)place.x, (float)place.y, (float)place.z, (float)corner.x,
                            (float)corner.y};
      g_array_append_val(mesh->vertices, vertex);
    }
    const guint32 triangles[] = {first, first + 2, first + 1, first + 1, first + 2, first + 3};
    g_array_append_vals(mesh->indices, triangles, G_N_ELEMENTS(triangles));
  }
  return mesh;
}
