/* Agglomerative clustering. Two neighbouring groups join at the cost
 *
 *   |difference of their mean embeddings|^2 + BORDER_COST * mean chance of a border between them
 *
 * in rounds with a rising limit, so that the surest joins come first. */
#include "label/network/grouping.h"

#include <math.h>

#include "base/disjoint-sets.h"
#include "image/distance.h"

constexpr float MAX_COST = 6.7f; /* training set the odds even at a squared distance of 4 */
constexpr float BORDER_COST = 9.0f;
constexpr float GAP_BORDER = 0.7f;     /* the chance that stands for a gap, as behind a pole */
constexpr int LEAST_CELLS = 3;         /* of a piece */
constexpr float THIN = 0.5f;           /* a group's mean chance of border */
constexpr float BLEND_DISTANCE = 1.5f; /* squared, from a mixture of two other pieces */
constexpr float FAINT_BORDER = 0.42f;  /* the mean chance along two groups' common outline */
constexpr float SCRAP_SHARE = 0.1f;    /* of its host's area, at most */
constexpr float SCRAP_CONTACT = 2.0f;  /* sides of a square of its area, at least */
constexpr int REACH = 2;               /* cells; how far an outline may move from its cells */

static const float LIMITS[] = {0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.65f, 0.8f, 1, 1}; /* of MAX_COST */
static const int GAPS[] = {1, 3, 6, 10}; /* cells; only the last round reaches across gaps */

typedef struct {
  float mean[POPUP_EMBEDDING];
  float border; /* mean chance */
  int cells;
} Group;

typedef struct {
  int width, height, count;
  int *parents;
  Group *groups;  /* each at its root's index */
  float *borders; /* each cell's chance */
} Grid;

typedef struct {
  int a, b, touches;
  float border, cost;
} Link;

static float squared_distance(const float *a, const float *b) {
  float sum = 0;
  for (int c = 0; c < POPUP_EMBEDDING; c++)
    sum += (a[c] - b[c]) * (a[c] - b[c]);
  return sum;
}

static float cost_of(const Grid *grid, int a, int b, const Link *link) {
  /* The network sees borders all over what is small, so there they say little. */
  float trust = 1 - MAX(grid->groups[a].border, grid->groups[b].border);
  float border = link->touches ? link->border / (float)link->touches : GAP_BORDER;
  return squared_distance(grid->groups[a].mean, grid->groups[b].mean) +
         BORDER_COST * trust * border;
}

static int by_ends(gconstpointer a, gconstpointer b) {
  const Link *first = a, *second = b;
  return first->a != second->a ? first->a - second->a : first->b - second->b;
}

static int by_cost(gconstpointer a, gconstpointer b) {
  float first = ((const Link *)a)->cost, second = ((const Link *)b)->cost;
  return (first > second) - (first < second);
}

static void add_link(Grid *grid, GArray *links, int cell, int other, gboolean touching) {
  int a = popup_sets_find(grid->parents, cell), b = popup_sets_find(grid->parents, other);
  float border = touching ? (grid->borders[cell] + grid->borders[other]) / 2 : 0;
  if (a != b)
    g_array_append_vals(links, &(Link){MIN(a, b), MAX(a, b), touching, border, 0}, 1);
}

/* One Link for each two groups that are one of the first `gaps` of GAPS apart. */
static GArray *find_links(Grid *grid, int gaps) {
  GArray *array = g_array_new(FALSE, FALSE, sizeof(Link));
  for (int cell = 0; cell < grid->count; cell++)
    for (int i = 0; i < gaps; i++) {
      if (cell % grid->width + GAPS[i] < grid->width)
        add_link(grid, array, cell, cell + GAPS[i], i == 0);
      if (cell + GAPS[i] * grid->width < grid->count)
        add_link(grid, array, cell, cell + GAPS[i] * grid->width, i == 0);
    }
  g_array_sort(array, by_ends);
  Link *links = (Link *)array->data;
  guint count = 0;
  for (guint i = 0; i < array->len; i++)
    if (count > 0 && by_ends(&links[count - 1], &links[i]) == 0) {
      links[count - 1].touches += links[i].touches;
      links[count - 1].border += links[i].border;
    } else {
      links[count++] = links[i];
    }
  return g_array_set_size(array, count);
}

static void join(Grid *grid, int a, int b) {
  Group *kept = &grid->groups[MIN(a, b)], *lost = &grid->groups[MAX(a, b)];
  kept->cells += lost->cells;
  float share = (float)lost->cells / (float)kept->cells;
  for (int c = 0; c < POPUP_EMBEDDING; c++)
    kept->mean[c] += share * (lost->mean[c] - kept->mean[c]);
  kept->border += share * (lost->border - kept->border);
  lost->cells = 0;
  popup_sets_join(grid->parents, a, b);
}

static void join_below(Grid *grid, float limit, int gaps) {
  g_autoptr(GArray) array = find_links(grid, gaps);
  for (guint i = 0; i < array->len; i++) {
    Link *link = &g_array_index(array, Link, i);
    link->cost = cost_of(grid, link->a, link->b, link);
  }
  g_array_sort(array, by_cost);
  for (guint i = 0; i < array->len && g_array_index(array, Link, i).cost < limit; i++) {
    const Link *link = &g_array_index(array, Link, i);
    int a = popup_sets_find(grid->parents, link->a), b = popup_sets_find(grid->parents, link->b);
    if (a != b && cost_of(grid, a, b, link) < limit)
      join(grid, a, b);
  }
}

/* The embedding drifts across a large wall or crown, and leaves scraps that no border sets off. */
static void absorb_scraps(Grid *grid) {
  g_autoptr(GArray) array = find_links(grid, 1);
  for (guint i = 0; i < array->len; i++) {
    Link *link = &g_array_index(array, Link, i);
    link->cost = link->border / (float)link->touches;
  }
  g_array_sort(array, by_cost);
  for (guint i = 0; i < array->len && g_array_index(array, Link, i).cost < FAINT_BORDER; i++) {
    const Link *link = &g_array_index(array, Link, i);
    int a = popup_sets_find(grid->parents, link->a), b = popup_sets_find(grid->parents, link->b);
    int scrap = MIN(grid->groups[a].cells, grid->groups[b].cells);
    int host = MAX(grid->groups[a].cells, grid->groups[b].cells);
    if ((float)scrap < SCRAP_SHARE * (float)host &&
        (float)link->touches > SCRAP_CONTACT * sqrtf((float)scrap))
      join(grid, a, b);
  }
}

static float distance_to_mixture(const float *point, const float *a, const float *b) {
  float to_a = squared_distance(point, a), to_b = squared_distance(point, b);
  float span = squared_distance(a, b) + 1e-6f;
  float t = CLAMP((to_a - to_b + span) / (2 * span), 0, 1);
  return (1 - t) * to_a + t * to_b - t * (1 - t) * span;
}

/* Along an outline the embedding passes from one piece to the next, and leaves thin groups. */
static gboolean is_blend(const Grid *grid, int root, const GArray *links) {
  const Group *group = &grid->groups[root];
  g_autoptr(GPtrArray) neighbours = g_ptr_array_new();
  for (guint i = 0; group->border > THIN && i < links->len; i++) {
    const Link *link = &g_array_index(links, Link, i);
    Group *other = &grid->groups[link->a + link->b - root];
    if ((link->a == root || link->b == root) && other->cells >= LEAST_CELLS)
      g_ptr_array_add(neighbours, other->mean);
  }
  for (guint i = 0; i < neighbours->len; i++)
    for (guint k = 0; k < i; k++)
      if (distance_to_mixture(group->mean, neighbours->pdata[i], neighbours->pdata[k]) <
          BLEND_DISTANCE)
        return TRUE;
  return FALSE;
}

static int largest_first(gconstpointer a, gconstpointer b) {
  return ((const Group *)b)->cells - ((const Group *)a)->cells;
}

/* The groups that are pieces, largest first. There is at least one. */
static GPtrArray *choose_pieces(Grid *grid) {
  g_autoptr(GPtrArray) groups = g_ptr_array_new();
  for (int cell = 0; cell < grid->count; cell++)
    if (grid->groups[cell].cells >= LEAST_CELLS || cell == 0)
      g_ptr_array_add(groups, &grid->groups[cell]);
  g_ptr_array_sort_values(groups, largest_first);
  g_autoptr(GArray) links = find_links(grid, 2);
  GPtrArray *pieces = g_ptr_array_new();
  for (guint i = 0; i < groups->len && pieces->len < POPUP_RELIEF_MAX_PIECES; i++) {
    Group *group = groups->pdata[i];
    if (i == 0 ||
        (group->cells >= LEAST_CELLS && !is_blend(grid, (int)(group - grid->groups), links)))
      g_ptr_array_add(pieces, group);
  }
  return pieces;
}

/* Each cell's number. One that is in no piece takes that of the nearest cell that is. */
static PopupImage *number_cells(Grid *grid, const GPtrArray *pieces) {
  PopupImage *numbers = popup_image_new(grid->width, grid->height, 1);
  for (guint i = 0; i < pieces->len; i++)
    numbers->pixels[(Group *)pieces->pdata[i] - grid->groups] = (guint8)(i + 1);
  for (int cell = 0; cell < grid->count; cell++)
    numbers->pixels[cell] = numbers->pixels[popup_sets_find(grid->parents, cell)];
  popup_map_fill_gaps(numbers);
  return numbers;
}

/* Of the pieces around cell (x, y), the one nearest to `vector`. */
static guint8 choose_number(const PopupImage *numbers, const GPtrArray *pieces, int x, int y,
                            const float *vector) {
  guint8 best = 0, last = 0;
  float least = INFINITY;
  for (int v = MAX(y - REACH, 0); v <= MIN(y + REACH, numbers->height - 1); v++)
    for (int u = MAX(x - REACH, 0); u <= MIN(x + REACH, numbers->width - 1); u++) {
      guint8 number = *popup_image_at(numbers, u, v);
      if (number == last || number == best)
        continue;
      last = number;
      float distance = squared_distance(vector, ((Group *)pieces->pdata[number - 1])->mean);
      best = distance < least ? number : best;
      least = MIN(least, distance);
    }
  return best;
}

PopupImage *popup_group_cells(const PopupTensor *embedding, const PopupTensor *relief, int width,
                              int height) {
  int count = embedding->width * embedding->height;
  g_assert(embedding->width > 0 && count >= embedding->width);
  g_autofree int *parents = popup_sets_new(count);
  g_autofree Group *groups = g_new0(Group, count);
  g_autofree float *borders = g_new0(float, count);
  for (int cell = 0; cell < count; cell++) {
    borders[cell] = 1 / (1 + expf(-popup_tensor_at(relief, cell, 0)[POPUP_BORDER]));
    groups[cell] = (Group){.border = borders[cell], .cells = 1};
    memcpy(groups[cell].mean, popup_tensor_at(embedding, cell, 0), sizeof groups->mean);
  }
  Grid grid = {embedding->width, embedding->height, count, parents, groups, borders};
  for (gsize i = 0; i < G_N_ELEMENTS(LIMITS); i++)
    join_below(&grid, LIMITS[i] * MAX_COST, i + 1 < G_N_ELEMENTS(LIMITS) ? 1 : G_N_ELEMENTS(GAPS));
  absorb_scraps(&grid);

  g_autoptr(GPtrArray) pieces = choose_pieces(&grid);
  g_autoptr(PopupImage) numbers = number_cells(&grid, pieces);
  PopupImage *map = popup_image_new(width, height, 1);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      float u = ((float)x + 0.5f) / (float)width, v = ((float)y + 0.5f) / (float)height;
      float vector[POPUP_EMBEDDING] = {};
      popup_tensor_add_sample(embedding, u, v, 1, vector);
      *popup_image_at(map, x, y) = choose_number(numbers, pieces, (int)(u * (float)grid.width),
                                                 (int)(v * (float)grid.height), vector);
    }
  return map;
}
