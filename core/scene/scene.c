#include "scene/scene.h"

GPtrArray *popup_polylines_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

PopupMesh *popup_mesh_new(PopupMeshRole role) {
  PopupMesh *mesh = g_new0(PopupMesh, 1);
  mesh->role = role;
  mesh->vertices = g_array_new(FALSE, FALSE, sizeof(PopupVertex));
  mesh->indices = g_array_new(FALSE, FALSE, sizeof(guint32));
  return mesh;
}

void popup_mesh_free(PopupMesh *mesh) {
  g_free(mesh->name);
  g_array_unref(mesh->vertices);
  g_array_unref(mesh->indices);
  g_clear_pointer(&mesh->texture, popup_image_unref);
  g_free(mesh);
}

PopupScene *popup_scene_new(const PopupCamera *camera) {
  PopupScene *scene = g_atomic_rc_box_new0(PopupScene);
  scene->camera = *camera;
  scene->meshes = g_ptr_array_new_with_free_func((GDestroyNotify)popup_mesh_free);
  scene->folds = popup_polylines_new();
  scene->cuts = popup_polylines_new();
  scene->outlines = popup_polylines_new();
  return scene;
}

static gboolean is_numbered(const PopupMesh *mesh) {
  return mesh->role == POPUP_MESH_OBJECT || mesh->role == POPUP_MESH_BORDER;
}

void popup_scene_add(PopupScene *scene, PopupMesh *mesh) {
  int number = 1;
  for (guint i = 0; i < scene->meshes->len; i++)
    number += is_numbered(scene->meshes->pdata[i]);
  mesh->name = is_numbered(mesh) ? g_strdup_printf("object-%d", number)
                                 : g_strdup(mesh->role == POPUP_MESH_SKY ? "sky" : "ground");
  g_ptr_array_add(scene->meshes, mesh);
}

PopupScene *popup_scene_ref(const PopupScene *scene) {
  return g_atomic_rc_box_acquire((gpointer)scene);
}

static void scene_clear(gpointer data) {
  PopupScene *scene = data;
  g_ptr_array_unref(scene->meshes);
  g_ptr_array_unref(scene->folds);
  g_ptr_array_unref(scene->cuts);
  g_ptr_array_unref(scene->outlines);
}

void popup_scene_unref(PopupScene *scene) {
  g_atomic_rc_box_release_full(scene, scene_clear);
}
