#include "scene/regions.h"

#include "image/components.h"
#include "scene/buildable.h"

/* In fractions of the grid's area. */
#define MIN_SKY_AREA 0.00002
#define MIN_GROUND_AREA 0.0003
#define MIN_OBJECT_AREA 0.0002
#define MIN_WALL_AREA 0.0008

/* Necks thinner than twice this part of the diagonal do not connect. */
#define EROSION 0.003

/* The surfaces left over are for cuts. */
#define MAX_REGIONS 150

/* Owners of pixels that have yet to be given to a surface. */
enum { OPEN = 255, ON_CUT = 254 };

static double min_area(int label) {
  return label == POPUP_LABEL_SKY      ? MIN_SKY_AREA
         : label == POPUP_LABEL_GROUND ? MIN_GROUND_AREA
         : label == POPUP_LABEL_OBJECT ? MIN_OBJECT_AREA
                                       : MIN_WALL_AREA;
}

static int surface_for(PopupLayout *layout, int label, int area) {
  if (label == POPUP_LABEL_NONE)
    return POPUP_NO_SURFACE;
  if (label == POPUP_LABEL_DISTANT)
    return POPUP_BACKDROP;
  if (label == POPUP_LABEL_SPARE ||
      area < min_area(label) * (double)popup_image_area(layout->owners))
    return OPEN;
  if (label == POPUP_LABEL_GROUND || label == POPUP_LABEL_SKY)
    return label == POPUP_LABEL_SKY ? POPUP_SKY : POPUP_GROUND;
  return layout->count < MAX_REGIONS ? popup_layout_add(layout, label) : OPEN;
}

/* Gives each component of `labels` that is large enough a surface, where pixels are still open. */
static void claim_components(PopupLayout *layout, const PopupImage *labels) {
  g_autoptr(GArray) runs = popup_components_find(labels);
  g_autofree guint8 *surfaces = g_new(guint8, runs->len);
  for (int i = 0; i < (int)runs->len; i++) {
    PopupRun run = g_array_index(runs, PopupRun, i);
    guint8 *owner = popup_image_at(layout->owners, run.left, run.y);
    if (*owner != OPEN)
      continue;
    if (run.component == i)
      surfaces[i] = surface_for(layout, *popup_image_at(labels, run.left, run.y), run.area);
    memset(owner, surfaces[run.component], run.right - run.left);
  }
}

static int neighbours_of(const PopupImage *image, int pixel, int neighbours[4]) {
  int x = pixel % image->width, count = 0;
  if (pixel + image->width < (int)popup_image_area(image))
    neighbours[count++] = pixel + image->width;
  if (x > 0)
    neighbours[count++] = pixel - 1;
  if (x + 1 < image->width)
    neighbours[count++] = pixel + 1;
  if (pixel >= image->width)
    neighbours[count++] = pixel - image->width;
  return count;
}

/* Surfaces from `first` to `last` spread over the open pixels, within their labels if given. */
static void spread(PopupImage *owners, int first, int last, const PopupImage *labels) {
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
  guint8 *pixels = owners->pixels, *end = pixels + popup_image_area(owners);
  int neighbours[4];
  for (guint8 *open = pixels; (open = memchr(open, OPEN, end - open)); open++)
    for (int n = neighbours_of(owners, (int)(open - pixels), neighbours); n-- > 0;)
      if (pixels[neighbours[n]] >= first && pixels[neighbours[n]] <= last)
        g_array_append_val(queue, neighbours[n]);
  for (guint i = 0; i < queue->len; i++) {
    int pixel = g_array_index(queue, int, i);
    for (int n = neighbours_of(owners, pixel, neighbours); n-- > 0;)
      if (pixels[neighbours[n]] == OPEN &&
          (!labels || labels->pixels[neighbours[n]] == labels->pixels[pixel])) {
        pixels[neighbours[n]] = pixels[pixel];
        g_array_append_val(queue, neighbours[n]);
      }
  }
}

/* Erodes only what has no kind. Eroding a tree would part its crown from its trunk. */
static PopupImage *erode(const PopupImage *labels, int radius) {
  PopupImage *cores = popup_image_copy(labels);
  const int width = labels->width, last_row = labels->height - 1;
  for (int y = 0; y <= last_row; y++) {
    const guint8 *row = popup_image_at(labels, 0, y);
    const guint8 *above = popup_image_at(labels, 0, MAX(y - radius, 0));
    const guint8 *below = popup_image_at(labels, 0, MIN(y + radius, last_row));
    guint8 *core = popup_image_at(cores, 0, y);
    for (int x = radius; x < width - radius; x++) {
      int differs = (row[x - radius] ^ row[x]) | (row[x + radius] ^ row[x]) | (above[x] ^ row[x]) |
                    (below[x] ^ row[x]);
      core[x] = row[x] == POPUP_LABEL_VERTICAL && differs ? POPUP_LABEL_SPARE : row[x];
    }
  }
  return cores;
}

/* Specks in the sky are the tips of something, and would be left behind when the camera moves.
 * Going upward, each piece of a broken pole finds the one below it. */
static void adopt_strays(PopupLayout *layout, const PopupImage *labels) {
  g_autoptr(GArray) runs = popup_components_find(layout->owners);
  g_autofree guint8 *walls = g_new0(guint8, runs->len);
  g_autofree guint8 *sought = g_new0(guint8, runs->len);
  for (int i = (int)runs->len - 1; i >= 0; i--) {
    PopupRun run = g_array_index(runs, PopupRun, i),
             top = g_array_index(runs, PopupRun, run.component);
    guint8 *owner = popup_image_at(layout->owners, run.left, run.y);
    if (*owner != OPEN)
      continue;
    gboolean in_sky =
        top.y == 0 || *popup_image_at(layout->owners, top.left, top.y - 1) == POPUP_SKY;
    if (!sought[run.component] && in_sky &&
        *popup_image_at(labels, top.left, top.y) != POPUP_LABEL_GROUND)
      walls[run.component] = popup_layout_wall_near(layout, run.left, run.y, POPUP_NO_SURFACE);
    sought[run.component] = TRUE;
    if (walls[run.component])
      memset(owner, walls[run.component], run.right - run.left);
  }
}

void popup_regions_find(PopupLayout *layout, const PopupImage *labels) {
  layout->level.far_line = popup_buildable_far_line(labels, &layout->level);
  layout->surfaces[POPUP_BACKDROP].foot =
      popup_foot_new_level(0, labels->width, layout->level.far_line);
  PopupImage *owners = layout->owners;
  gsize area = popup_image_area(owners);
  g_autoptr(PopupImage) marked = popup_buildable_labels(labels, &layout->level);
  g_autoptr(PopupImage) cores = erode(marked, (int)(EROSION * layout->level.diagonal));
  memset(owners->pixels, OPEN, area);
  claim_components(layout, cores);
  spread(owners, POPUP_FIRST_REGION, layout->count, marked);

  /* Thin things, such as poles, have no core. */
  guint8 *leftovers = cores->pixels;
  const guint8 *owner = owners->pixels, *label = marked->pixels;
  for (gsize i = 0; i < area; i++)
    leftovers[i] = owner[i] == OPEN ? label[i] : POPUP_LABEL_NONE;
  claim_components(layout, cores);

  spread(owners, POPUP_FIRST_REGION, layout->count, NULL);
  adopt_strays(layout, marked);
  spread(owners, POPUP_NO_SURFACE, layout->count, NULL);
  if (owners->pixels[0] == OPEN) /* there is nothing but specks */
    memset(owners->pixels, popup_layout_add(layout, POPUP_LABEL_VERTICAL), area);
}

static int owner_at(const PopupImage *owners, PopupPoint point) {
  gboolean inside =
      point.x >= 0 && point.y >= 0 && point.x < owners->width && point.y < owners->height;
  return inside ? *popup_image_at(owners, (int)point.x, (int)point.y) : POPUP_NO_SURFACE;
}

/* The polyline on the grid in steps of at most half a pixel, less what is far outside. */
static GArray *walk_along(const GArray *cut, const PopupImage *grid) {
  GArray *steps = popup_polyline_new();
  const PopupPoint *points = popup_polyline_points(cut);
  for (guint i = 1; i < cut->len; i++) {
    PopupPoint a = {points[i - 1].x * grid->width, points[i - 1].y * grid->height};
    PopupPoint b = {points[i].x * grid->width, points[i].y * grid->height};
    int count =
        (int)fmin(ceil(2 * popup_point_distance(a, b)), 16.0 * (grid->width + grid->height));
    for (int step = 0; step < count; step++) {
      PopupPoint point = popup_point_mix(a, b, (double)step / count);
      g_array_append_val(steps, point);
    }
  }
  return steps;
}

/* Marks the pixel under `point` if it is the region's. FALSE if it never was. */
static gboolean mark_cut(PopupImage *owners, int region, PopupPoint point) {
  int owner = owner_at(owners, point);
  if (owner == region)
    *popup_image_at(owners, (int)point.x, (int)point.y) = ON_CUT;
  return owner == region || owner == ON_CUT;
}

static void continue_cut(PopupImage *owners, int region, PopupPoint from, PopupPoint end) {
  double length = popup_point_distance(from, end);
  for (int step = 0; length > 0; step++)
    if (!mark_cut(owners, region, popup_point_mix(from, end, 1 + step / (2 * length))))
      break;
}

/* Each sizeable part of the region becomes a region of its own. */
static void separate_parts(PopupLayout *layout, int region) {
  PopupImage *owners = layout->owners;
  g_autoptr(GArray) runs = popup_components_find(owners);
  g_autofree guint8 *parts = g_new(guint8, runs->len);
  int first_part = layout->count;
  for (int i = 0; i < (int)runs->len; i++) {
    PopupRun run = g_array_index(runs, PopupRun, i);
    guint8 *owner = popup_image_at(owners, run.left, run.y);
    if (*owner != region && *owner != ON_CUT)
      continue;
    if (run.component == i) {
      gboolean counts =
          *owner == region && run.area >= MIN_OBJECT_AREA * (double)popup_image_area(owners);
      parts[i] = counts ? popup_layout_add(layout, layout->surfaces[region].kind) : 0;
      layout->surfaces[parts[i]].by_user = parts[i] != POPUP_NO_SURFACE;
    }
    memset(owner, parts[run.component] ? parts[run.component] : OPEN, run.right - run.left);
  }
  spread(owners, first_part, layout->count, NULL);
  for (gsize i = 0; i < popup_image_area(owners); i++)
    if (owners->pixels[i] == OPEN)
      owners->pixels[i] = region;
}

void popup_regions_cut(PopupLayout *layout, const GArray *cut) {
  g_autoptr(GArray) walk = walk_along(cut, layout->owners);
  const PopupPoint *steps = popup_polyline_points(walk);
  int crossed[POPUP_MAX_SURFACES] = {0}, region = POPUP_FIRST_REGION, count = (int)walk->len;
  for (int i = 0; i < count; i++)
    crossed[owner_at(layout->owners, steps[i])]++;
  for (int s = POPUP_FIRST_REGION; s < layout->count; s++)
    if (crossed[s] > crossed[region])
      region = s;
  if (crossed[region] == 0)
    return;

  for (int i = 0; i < count; i++)
    mark_cut(layout->owners, region, steps[i]);
  continue_cut(layout->owners, region, steps[count / 4], steps[0]);
  continue_cut(layout->owners, region, steps[count * 3 / 4], steps[count - 1]);
  separate_parts(layout, region);
}
