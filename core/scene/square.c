#include "scene/square.h"

#include "base/parallel.h"
#include "image/box.h"
#include "scene/mesh/decimate.h"
#include "scene/paint/atlas.h"
#include "scene/paint/chart.h"

constexpr int REST_MARGIN = 16; /* texels, and a JPEG's block */

/* A mesh's textures on their way into one. The last is what is left of its own. */
typedef struct {
  int count;
  PopupChart charts[POPUP_MAX_PANELS];
  PopupImage *pictures[POPUP_MAX_PANELS + 1];
  PopupPoint places[POPUP_MAX_PANELS + 1];
  PopupBox rest;
} Sheet;

typedef struct {
  const PopupMesh *mesh;
  const PopupPanels *panels;
  int max_side;
  PopupChart charts[POPUP_MAX_PANELS];
} Charting;

static void chart_panel(int panel, int end, gpointer data) {
  Charting *job = data;
  job->charts[panel] = popup_chart_make(job->mesh, job->panels, panel, job->max_side);
}

/* Numbers the panels anew, without those that get no chart. */
static void straighten(Sheet *sheet, const PopupMesh *mesh, PopupPanels *panels, int max_side) {
  Charting job = {mesh, panels, .max_side = max_side};
  popup_parallel_for(panels->count, 1, chart_panel, &job);
  int numbers[POPUP_MAX_PANELS];
  for (int i = 0; i < panels->count; i++) {
    PopupChart chart = job.charts[i];
    numbers[i] = chart.image ? sheet->count : POPUP_NO_PANEL;
    if (chart.image) {
      sheet->charts[sheet->count] = chart;
      sheet->pictures[sheet->count++] = chart.image;
    }
  }
  for (guint f = 0; f < popup_mesh_count_faces(mesh); f++)
    if (panels->of_face[f] != POPUP_NO_PANEL)
      panels->of_face[f] = numbers[panels->of_face[f]];
}

/* NULL if all of the mesh has charts. */
static PopupImage *cut_rest(Sheet *sheet, const PopupMesh *mesh, const int *panel_of_face) {
  PopupBox box = POPUP_EMPTY_BOX;
  for (guint f = 0; f < popup_mesh_count_faces(mesh); f++) {
    PopupFace face = popup_mesh_get_face(mesh, f);
    for (int i = 0; i < 3 && panel_of_face[f] == POPUP_NO_PANEL; i++)
      popup_box_include(&box, (int)face.texels[i].x, (int)face.texels[i].x, (int)face.texels[i].y);
  }
  if (box.left > box.right)
    return NULL;
  box = popup_box_grow(box, REST_MARGIN, popup_image_box(mesh->texture));
  box.left -= box.left % REST_MARGIN;
  box.top -= box.top % REST_MARGIN;
  sheet->rest = box;
  PopupImage *rest = popup_image_new(box.right - box.left, box.bottom - box.top, 3);
  for (int y = 0; y < rest->height; y++)
    memcpy(popup_image_at(rest, 0, y), popup_image_at(mesh->texture, box.left, box.top + y),
           (gsize)3 * rest->width);
  return rest;
}

static PopupVertex map_vertex(const Sheet *sheet, const PopupMesh *mesh, guint32 index, int panel,
                              const PopupImage *atlas) {
  PopupVertex vertex = g_array_index(mesh->vertices, PopupVertex, index);
  PopupPoint texel =
      panel == POPUP_NO_PANEL
          ? (PopupPoint){(double)vertex.u * mesh->texture->width - sheet->rest.left,
                         (double)vertex.v * mesh->texture->height - sheet->rest.top}
          : popup_chart_locate(&sheet->charts[panel], popup_mesh_get_position(mesh, index));
  PopupPoint place = sheet->places[panel == POPUP_NO_PANEL ? sheet->count : panel];
  vertex.u = (float)((place.x + texel.x) / atlas->width);
  vertex.v = (float)((place.y + texel.y) / atlas->height);
  return vertex;
}

/* A vertex on a fold becomes one for each chart. */
static void rebuild(PopupMesh *square, const Sheet *sheet, const PopupMesh *mesh,
                    const int *panel_of_face) {
  g_autofree guint32 *indices =
      g_memdup2(mesh->indices->data, mesh->indices->len * sizeof(guint32));
  popup_panels_decimate(mesh, panel_of_face, indices);
  g_autofree guint32 *copies = g_new0(guint32, (gsize)mesh->vertices->len * (sheet->count + 1));
  for (guint i = 0; i < mesh->indices->len; i++) {
    guint face = i / 3;
    if (indices[3 * face] == indices[3 * face + 1])
      continue;
    int panel = panel_of_face[face];
    guint32 *copy = &copies[(gsize)(panel + 1) * mesh->vertices->len + indices[i]]; /* from 1 */
    if (!*copy) {
      PopupVertex vertex = map_vertex(sheet, mesh, indices[i], panel, square->texture);
      *copy = g_array_append_val(square->vertices, vertex)->len;
    }
    g_array_append_vals(square->indices, &(guint32){*copy - 1}, 1);
  }
}

/* Leaves `square` with no texture if it would gain nothing. */
static void flatten(PopupMesh *square, const PopupMesh *mesh, const PopupCamera *camera,
                    int max_side) {
  g_autofree PopupPanels *panels = popup_panels_find(mesh, camera);
  Sheet sheet = {};
  straighten(&sheet, mesh, panels, max_side);
  if (sheet.count == 0)
    return;
  g_autoptr(PopupImage) rest = sheet.pictures[sheet.count] =
      cut_rest(&sheet, mesh, panels->of_face);
  square->texture =
      popup_atlas_pack(sheet.pictures, sheet.count + (rest != NULL), max_side, sheet.places);
  if (square->texture)
    rebuild(square, &sheet, mesh, panels->of_face);
  for (int i = 0; i < sheet.count; i++)
    popup_image_unref(sheet.pictures[i]);
}

static PopupVector turn(PopupVector vector, double angle) {
  return (PopupVector){vector.x * cos(angle) + vector.z * sin(angle), vector.y,
                       vector.z * cos(angle) - vector.x * sin(angle)};
}

typedef struct {
  const PopupScene *scene;
  PopupScene *square;
  int max_texture_size;
  double angle;
} Squaring;

static void square_mesh(int index, int end, gpointer data) {
  const Squaring *job = data;
  const PopupMesh *mesh = job->scene->meshes->pdata[index];
  PopupMesh *square = job->square->meshes->pdata[index] = popup_mesh_new(mesh->role);
  square->name = g_strdup(mesh->name);
  square->kind = mesh->kind;
  square->origin = turn(mesh->origin, job->angle);
  if (mesh->kind == POPUP_KIND_WALL || mesh->kind == POPUP_KIND_CEILING)
    flatten(square, mesh, &job->scene->camera, job->max_texture_size);
  if (!square->texture) {
    square->texture = popup_image_ref(mesh->texture);
    g_array_append_vals(square->vertices, mesh->vertices->data, mesh->vertices->len);
    g_array_append_vals(square->indices, mesh->indices->data, mesh->indices->len);
  }
  for (guint i = 0; i < square->vertices->len; i++) {
    PopupVertex *vertex = &g_array_index(square->vertices, PopupVertex, i);
    PopupVector turned = turn((PopupVector){vertex->x, 0, vertex->z}, job->angle);
    vertex->x = (float)turned.x;
    vertex->z = (float)turned.z;
  }
}

PopupScene *popup_scene_square_up(const PopupScene *scene, int max_texture_size) {
  double angle = popup_panels_find_turn(scene);
  PopupScene *square = popup_scene_new(&scene->camera);
  memcpy(square->window, scene->window, sizeof scene->window);
  square->subject_depth = scene->subject_depth;
  square->near_depth = scene->near_depth;
  square->confidence = scene->confidence;
  PopupCamera *camera = &square->camera;
  PopupVector *axes[] = {&camera->position, &camera->right, &camera->up, &camera->forward};
  for (gsize i = 0; i < G_N_ELEMENTS(axes); i++)
    *axes[i] = turn(*axes[i], angle);
  g_ptr_array_set_size(square->meshes, (int)scene->meshes->len);
  popup_parallel_for((int)scene->meshes->len, 1, square_mesh,
                     &(Squaring){scene, square, max_texture_size, angle});
  return square;
}
