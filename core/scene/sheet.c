#include "scene/sheet.h"

#include "scene/silhouette.h"
#include "scene/triangles.h"

/* Of inner corners, in diagonals. */
#define GROUND_SPACING 0.04
#define WALL_SPACING 0.08

/* How much farther than the frame the scene goes, to each side and up and down. */
#define SIDE_MARGIN (22 * POPUP_DEGREE)
#define END_MARGIN (12 * POPUP_DEGREE)
#define MAX_HALF_ANGLE (72 * POPUP_DEGREE)

/* A camera that orbits something far passes many widths of the near ground. */
#define GROUND_REFLECTIONS 3

/* Reflections stop short of where walls would tower: see PopupLevel's `ahead`. */
#define MIN_REFLECTED_AHEAD 0.4

/* Beyond the frame and in the sky, texture may slide this many times as far. */
#define REFLECTED_SLIDE 32
#define SKY_SLIDE 2

/* The pixels beyond a frame of `size` pixels that widen its half angle by `margin`. */
static double reach_for(double half_tangent, int size, double margin) {
  double wider = tan(fmin(atan(half_tangent) + margin, MAX_HALF_ANGLE));
  return CLAMP(size / 2.0 * (wider / half_tangent - 1), 0, size);
}

static void reflect_at_frame(GArray **triangles, const PopupExtent *extent,
                             const PopupLayout *layout, double sideways) {
  const PopupLevel *level = &layout->level;
  gboolean is_object = layout->surfaces[extent->surface].kind == POPUP_LABEL_OBJECT;
  int width = level->width, height = level->height;
  double endways = reach_for(level->camera.half_height, height, END_MARGIN);
  if (extent->box.top == 0 && !is_object &&
      popup_linear(level->ahead, (PopupPoint){width / 2.0, -endways}) > MIN_REFLECTED_AHEAD)
    popup_triangles_reflect(triangles, (PopupVector){0, 1, 0}, endways);
  if (extent->box.bottom == height)
    popup_triangles_reflect(triangles, (PopupVector){0, -1, height}, endways);
  for (int right = 0; right < 2; right++) {
    int strip = extent->repeated[right];
    for (int done = 0; strip && done < sideways; done = 2 * done + strip)
      popup_triangles_reflect(
          triangles, right ? (PopupVector){-1, 0, width + done} : (PopupVector){1, 0, done},
          fmin(sideways - done, done + strip));
  }
}

/* The levelled line through two points, positive on its right as one goes from `a` to `b`. */
static PopupVector line_through(const PopupLevel *level, PopupPoint a, PopupPoint b) {
  return popup_level_line(
      level, popup_vector_cross((PopupVector){a.x, a.y, 1}, (PopupVector){b.x, b.y, 1}));
}

static PopupVector at_least(PopupVector linear, double value) {
  return (PopupVector){linear.x, linear.y, linear.z - value};
}

/* Folds at each corner of the foot, and cuts off what would be under the ground. */
static GArray *fold_wall(const GArray *triangles, const GArray *foot, const PopupLevel *level) {
  GArray *folded = popup_triangles_new();
  g_autoptr(GArray) rest = g_array_copy((GArray *)triangles);
  const PopupPoint *corners = popup_polyline_points(foot);
  for (guint i = 0; i <= foot->len; i++) {
    PopupPoint left = i > 0 ? corners[i - 1] : (PopupPoint){corners[0].x - 1, corners[0].y};
    PopupPoint right = i < foot->len ? corners[i] : (PopupPoint){left.x + 1, left.y};
    g_autoptr(GArray) panel = NULL;
    if (i < foot->len) {
      PopupVector beyond = popup_level_line(level, (PopupVector){1, 0, -right.x});
      panel = popup_triangles_clip(rest, popup_vector_scale(beyond, -1));
      popup_triangles_trim(&rest, beyond);
    } else {
      panel = g_steal_pointer(&rest);
    }
    popup_triangles_trim(&panel, line_through(level, right, left));
    g_array_append_vals(folded, panel->data, panel->len);
  }
  return folded;
}

/* The ground is a rectangle that ends at the sky's foot, and is as wide as the sky. */
static void trim_ground(GArray **triangles, const PopupLayout *layout, double sideways) {
  const PopupLevel *level = &layout->level;
  double back = popup_foot_at(layout->surfaces[POPUP_SKY].foot, 0);
  PopupPoint left = {-sideways, back}, right = {level->width + sideways, back};
  PopupPoint vanishing = {level->centre, 0};
  popup_triangles_trim(triangles, line_through(level, left, right));
  popup_triangles_trim(triangles, at_least(level->drop, back * POPUP_MIN_AHEAD));
  popup_triangles_trim(triangles, line_through(level, vanishing, right));
  popup_triangles_trim(triangles, line_through(level, left, vanishing));
}

GArray *popup_sheet_cut(const PopupLayout *layout, const PopupExtent *extent, double tolerance,
                        gboolean wide) {
  const PopupLevel *level = &layout->level;
  const PopupSurface *surface = &layout->surfaces[extent->surface];
  gboolean is_ground = extent->surface == POPUP_GROUND;
  int spacing = 8 + (int)((is_ground ? GROUND_SPACING : WALL_SPACING) * level->diagonal);
  GArray *triangles =
      popup_silhouette_triangulate(extent->covered, extent->box, tolerance, spacing);

  double sideways = reach_for(level->camera.half_width, level->width, SIDE_MARGIN);
  if (wide)
    reflect_at_frame(&triangles, extent, layout,
                     is_ground ? GROUND_REFLECTIONS * level->width : sideways);
  if (is_ground)
    trim_ground(&triangles, layout, sideways);
  else
    popup_triangles_trim(&triangles, at_least(level->ahead, POPUP_MIN_AHEAD));
  if (extent->surface < POPUP_BACKDROP)
    return triangles;
  g_autoptr(GArray) flat = triangles;
  return fold_wall(flat, surface->foot, level);
}

typedef struct {
  const PopupLayout *layout;
  int surface;
  double slide;
} Division;

static gboolean slides_too_far(PopupPoint a, PopupPoint b, gconstpointer data) {
  const Division *division = data;
  const PopupLevel *level = &division->layout->level;
  double near_a = popup_layout_nearness(division->layout, division->surface, a);
  double near_b = popup_layout_nearness(division->layout, division->surface, b);
  double slide = popup_point_distance(a, b) * fabs(near_a - near_b) / (2 * (near_a + near_b));
  gboolean in_frame = fabs(a.x + b.x - level->width) < level->width + 0.01 &&
                      fabs(a.y + b.y - level->height) < level->height + 0.01;
  return slide > (in_frame ? 1 : REFLECTED_SLIDE) * division->slide;
}

GArray *popup_sheet_subdivide(const PopupLayout *layout, int surface, const GArray *sheet,
                              double slide) {
  Division division = {layout, surface, surface == POPUP_SKY ? SKY_SLIDE * slide : slide};
  return popup_triangles_subdivide(sheet, slides_too_far, &division);
}
