/* The 3D model, as the writers and the renderer take it. Metres, +Y up, the ground at y = 0. */
#pragma once

#include "camera/camera.h"
#include "image/image.h"

typedef struct {
  float x, y, z; /* from the mesh's origin */
  float u, v;    /* fractions of the texture from its top left corner, as in glTF */
} PopupVertex;

typedef enum {
  POPUP_MESH_GROUND,
  POPUP_MESH_OBJECT,
  POPUP_MESH_BORDER, /* see border.h; it is named as the last object */
  POPUP_MESH_SKY,
} PopupMeshRole;

/* Cut to its silhouette, so its texture is opaque. */
typedef struct {
  char *name; /* "ground", "object-1", ... or "sky" */
  PopupMeshRole role;
  PopupVector origin;  /* an object's foot */
  GArray *vertices;    /* PopupVertex */
  GArray *indices;     /* guint32, three a triangle, anticlockwise from the photo's camera */
  PopupImage *texture; /* RGB */
} PopupMesh;

/* A counted reference that never changes once it is built. */
typedef struct {
  PopupCamera camera;
  GPtrArray *meshes;       /* PopupMesh; at least one, and none is empty */
  GPtrArray *folds, *cuts; /* polylines in the photo, as in the paper's Figure 4 */
  GPtrArray *outlines;     /* the rest of that figure's cuts: up, over and down each wall */
  double subject_depth;    /* metres along the camera's axis to the point worth orbiting */
  double near_depth;       /* the same to the nearest things that catch the eye */
} PopupScene;

/* An empty list of polylines, each a GArray of PopupPoint in fractions of the photo. */
GPtrArray *popup_polylines_new(void);

/* Has empty arrays, and no name or texture. */
PopupMesh *popup_mesh_new(PopupMeshRole role);
void popup_mesh_free(PopupMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupMesh, popup_mesh_free)

PopupScene *popup_scene_new(const PopupCamera *camera);
/* Takes the mesh, and names it by its role. */
void popup_scene_add(PopupScene *scene, PopupMesh *mesh);
PopupScene *popup_scene_ref(const PopupScene *scene);
void popup_scene_unref(PopupScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupScene, popup_scene_unref)
