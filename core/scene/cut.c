#include "scene/cut.h"

/* Feet are cut apart when they differ by this ratio and by this tangent, and the gap
 * between them is too narrow for a wall that turns from the camera by MAX_TURN, a tangent. */
#define MIN_JUMP_RATIO 1.3
#define MIN_JUMP 0.022
#define MAX_TURN 2.0

/* Below this ratio, a building is only cut along an edge that costs less than this a row. */
#define SURE_JUMP_RATIO 1.9
#define MAX_EDGE_COST 0.55

/* How far a cut may stray from the upright to follow an edge, in diagonals, and at what cost a
 * pixel, where crossing plain colour costs 1. */
#define STRAIGHT_REACH 0.03
#define RAGGED_REACH 0.1
#define STRAIGHT_SWERVE_COST 3.0f
#define RAGGED_SWERVE_COST 0.15f
#define STRAY_COST 0.25f

/* The difference between neighbours, summed over R, G and B, that halves the cost of a cut. */
#define EDGE_CONTRAST 40.0f

/* Of the cuts that the user sees, in fractions of the photo. */
#define SHOWN_TOLERANCE 0.004

static double ramp_width(double y1, double y2, const PopupLevel *level) {
  return fabs(log(y1 / y2)) * level->scale / MAX_TURN;
}

static gboolean jumps(PopupPoint end, PopupPoint start, const PopupLevel *level) {
  return fmax(end.y, start.y) > MIN_JUMP_RATIO * fmin(end.y, start.y) &&
         fabs(end.y - start.y) > MIN_JUMP * level->scale &&
         start.x - end.x < ramp_width(end.y, start.y, level);
}

void popup_foot_join(GArray *foot, const GArray *next, const PopupLevel *level) {
  g_autoptr(GArray) rest = g_array_copy((GArray *)next);
  PopupPoint end = *popup_polyline_last(foot), start = popup_polyline_points(rest)[0];
  double lacking = fmax(ramp_width(end.y, start.y, level), 1) - (start.x - end.x);
  /* The ramp takes its room from the farther foot, so that nothing upright ends on the ground. */
  GArray *farther = end.y < start.y ? foot : rest;
  double left = popup_polyline_points(farther)[0].x, right = popup_polyline_last(farther)->x;
  double taken = CLAMP(lacking, 0, 0.9 * (right - left));
  popup_foot_set_span(farther, farther == rest ? left + taken : left,
                      farther == foot ? right - taken : right);
  g_array_append_vals(foot, rest->data, rest->len);
}

typedef struct {
  const PopupLayout *layout;
  int region;
  PopupBox box;
  PopupVector upright; /* the line on the grid that the cut keeps near */
  int reach;
  float swerve_cost;
} Seam;

static int upright_at(const Seam *seam, int y) {
  double x = -(seam->upright.y * (y + 0.5) + seam->upright.z) / seam->upright.x;
  return (int)fmin(fmax(x + 0.5, 0), seam->layout->owners->width);
}

/* The cost of parting pixel (x, y) from pixel (x - dx, y - dy). */
static float parting_cost(const Seam *seam, int x, int y, int dx, int dy) {
  const PopupImage *owners = seam->layout->owners, *photo = seam->layout->photo;
  if (x < dx || y < dy || x >= owners->width || *popup_image_at(owners, x, y) != seam->region ||
      *popup_image_at(owners, x - dx, y - dy) != seam->region)
    return 0;
  const guint8 *a = popup_image_at(photo, x, y), *b = popup_image_at(photo, x - dx, y - dy);
  int difference = abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]);
  return EDGE_CONTRAST / (EDGE_CONTRAST + (float)difference);
}

/* Takes the cheapest cuts up to the row below `y` through row `y`; `from` notes where they were. */
static void climb_row(const Seam *seam, int y, float *costs, gint16 *from) {
  int width = 2 * seam->reach + 1, left = upright_at(seam, y) - seam->reach;
  for (int i = 0; i < width; i++)
    from[i] = (gint16)i;
  for (int direction = 1; direction >= -1; direction -= 2)
    for (int i = direction > 0 ? 1 : width - 2; i >= 0 && i < width; i += direction) {
      float cost = costs[i - direction] + seam->swerve_cost;
      if (cost < costs[i] && y + 1 < seam->box.bottom)
        cost += parting_cost(seam, left + i - (direction > 0), y + 1, 0, 1);
      if (cost < costs[i]) {
        costs[i] = cost;
        from[i] = from[i - direction];
      }
    }
  for (int i = 0; i < width; i++)
    costs[i] += parting_cost(seam, left + i, y, 1, 0) +
                STRAY_COST * (float)abs(i - seam->reach) / (float)seam->reach;
}

/* For each row of the box, the first pixel to the right of the cheapest cut. */
static int *find_seam(const Seam *seam) {
  int width = 2 * seam->reach + 1, height = seam->box.bottom - seam->box.top, best = 0;
  g_autofree float *costs = g_new0(float, width);
  g_autofree gint16 *from = g_new0(gint16, (gsize)width * height);
  for (int row = height - 1; row >= 0; row--)
    climb_row(seam, seam->box.top + row, costs, from + (gsize)row * width);
  for (int i = 1; i < width; i++)
    if (costs[i] < costs[best])
      best = i;
  int *starts = g_new0(int, height);
  for (int row = 0; row < height; row++) {
    starts[row] = upright_at(seam, seam->box.top + row) - seam->reach + best;
    best = from[(gsize)row * width + best];
  }
  return starts;
}

static gboolean follows_an_edge(const Seam *seam, const int *starts) {
  double cost = 0, rows = 0;
  for (int y = seam->box.top; y < seam->box.bottom; y++) {
    float parting = parting_cost(seam, starts[y - seam->box.top], y, 1, 0);
    cost += parting;
    rows += parting > 0;
  }
  return cost <= MAX_EDGE_COST * rows;
}

static void part_along(PopupLayout *layout, const Seam *seam, const int *starts, int wall) {
  const PopupImage *owners = layout->owners;
  const PopupBox box = seam->box;
  g_autoptr(GArray) line = popup_polyline_new();
  for (int y = box.top; y < box.bottom; y++) {
    guint8 *row = popup_image_at(owners, 0, y);
    int start = CLAMP(starts[y - box.top], box.left, box.right);
    if (start > box.left && start < box.right && row[start - 1] == seam->region &&
        row[start] == seam->region)
      popup_polyline_add(line, (double)start / owners->width, (y + 0.5) / owners->height);
    for (int i = start; i < box.right; i++)
      row[i] = row[i] == seam->region ? wall : row[i];
  }
  if (line->len >= 2) {
    popup_polyline_simplify(line, SHOWN_TOLERANCE);
    g_ptr_array_add(layout->cuts, g_steal_pointer(&line));
  }
}

/* Cuts upward between the end of one foot and the start of the next, and returns a new wall with
 * what lies to the right; or POPUP_NO_SURFACE if the two had better be joined. */
static int cut_upward(PopupLayout *layout, int region, PopupBox box, PopupPoint end,
                      PopupPoint start) {
  if (!jumps(end, start, &layout->level))
    return POPUP_NO_SURFACE;
  const PopupSurface *surface = &layout->surfaces[region];
  gboolean straight = surface->kind == POPUP_LABEL_STRUCTURE;
  /* What lies between two feet hangs over from the nearer one. */
  double x = end.y > start.y ? start.x : end.x;
  Seam seam = {layout,
               region,
               box,
               popup_level_line(&layout->level, (PopupVector){1, 0, -x}),
               1 + (int)((straight ? STRAIGHT_REACH : RAGGED_REACH) * layout->level.diagonal),
               straight ? STRAIGHT_SWERVE_COST : RAGGED_SWERVE_COST};
  g_autofree int *starts = find_seam(&seam);
  gboolean sure = !straight || surface->by_user ||
                  fmax(end.y, start.y) > SURE_JUMP_RATIO * fmin(end.y, start.y);
  int wall = sure || follows_an_edge(&seam, starts) ? popup_layout_add(layout, surface->kind)
                                                    : POPUP_NO_SURFACE;
  if (wall != POPUP_NO_SURFACE)
    part_along(layout, &seam, starts, wall);
  return wall;
}

void popup_cut_region(PopupLayout *layout, int region, const PopupProfile *profile,
                      const GPtrArray *feet) {
  PopupSurface *surfaces = layout->surfaces;
  surfaces[region].foot = g_array_copy(feet->pdata[0]);
  for (guint i = 1; i < feet->len; i++) {
    GArray *next = feet->pdata[i];
    int wall = cut_upward(layout, region, profile->box, *popup_polyline_last(surfaces[region].foot),
                          popup_polyline_points(next)[0]);
    if (wall == POPUP_NO_SURFACE) {
      popup_foot_join(surfaces[region].foot, next, &layout->level);
      continue;
    }
    surfaces[wall].foot = g_array_copy(next);
    surfaces[wall].by_user = surfaces[region].by_user;
    region = wall;
  }
}
