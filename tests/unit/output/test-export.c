#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "base/error.h"
#include "base/parallel.h"
#include "output/export.h"
#include "sample-scene.h"

static char *own_folder;

static PopupScene *scene_of(int texture_side, guint32 cells) {
  PopupScene *scene = sample_scene_new();
  sample_add_screen(scene, POPUP_MESH_OBJECT, 7, cells, sample_noise(texture_side, texture_side));
  return scene;
}

static void remove_folder(gpointer path) {
  g_autoptr(GDir) names = g_dir_open(path, 0, NULL);
  for (const char *name; (name = g_dir_read_name(names));) {
    g_autofree char *file = g_build_filename(path, name, NULL);
    g_assert_no_errno(g_remove(file));
  }
  g_assert_no_errno(g_rmdir(path));
  g_clear_pointer(&own_folder, g_free);
}

/* Each test has a folder of its own. GLib's isolated folders would
 * hide the JPEG encoder from a GdkPixbuf that is built on glycin. */
static const char *folder(void) {
  if (!own_folder) {
    own_folder = g_dir_make_tmp(NULL, NULL);
    g_test_queue_destroy(remove_folder, own_folder);
  }
  return own_folder;
}

static gboolean export(const PopupScene *scene, const char *name, const PopupTask *task,
                       GError **error) {
  PopupFormat format = POPUP_FORMAT_GLB;
  g_assert_true(popup_format_parse(strrchr(name, '.') + 1, &format, NULL));
  g_autoptr(GFile) file = g_file_new_build_filename(folder(), name, NULL);
  return popup_scene_export(scene, format, file, task, error);
}

static void export_new(const char *name) {
  g_autoptr(PopupScene) scene = scene_of(16, 1);
  g_assert_true(export(scene, name, NULL, NULL));
}

static char *read_file(const char *name) {
  g_autofree char *path = g_build_filename(folder(), name, NULL);
  char *content = NULL;
  g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
  return content;
}

static void write_file(const char *name, const char *content) {
  g_autofree char *path = g_build_filename(folder(), name, NULL);
  g_assert_true(g_file_set_contents(path, content, -1, NULL));
}

static int count_files(void) {
  g_autoptr(GDir) dir = g_dir_open(folder(), 0, NULL);
  int count = 0;
  while (g_dir_read_name(dir))
    count++;
  return count;
}

/* The name of a VRML model's first texture, which must exist. */
static char *texture_of(const char *model) {
  g_autofree char *text = read_file(model);
  g_auto(GStrv) parts = g_regex_split_simple("url \"([-\\w]+\\.jpg)\"", text, G_REGEX_RAW, 0);
  g_assert_nonnull(parts[1]);
  g_free(read_file(parts[1]));
  return g_strdup(parts[1]);
}

static void test_formats(void) {
  PopupFormat format = POPUP_FORMAT_GLB;
  g_autoptr(GError) error = NULL;
  g_assert_true(popup_format_parse("WRL", &format, NULL));
  g_assert_cmpint(format, ==, POPUP_FORMAT_VRML);
  g_assert_false(popup_format_parse("obj", &format, &error));
  g_assert_error(error, POPUP_ERROR, POPUP_ERROR_ARGUMENT);
}

static void test_glb_lengths(void) {
  g_autoptr(PopupScene) scene = scene_of(15, 3);
  g_autoptr(GBytes) glb = popup_scene_to_glb(scene, NULL);
  const guint32 *words = g_bytes_get_data(glb, NULL);
  g_assert_cmpmem(words, 4, "glTF", 4);
  g_assert_cmpuint(words[2], ==, g_bytes_get_size(glb));
  g_assert_cmpuint(words[3] % 4, ==, 0);
  const guint32 *binary = words + 5 + words[3] / 4;
  g_assert_cmpmem(binary + 1, 4, "BIN", 4);
  g_assert_cmpuint(28 + words[3] + binary[0], ==, words[2]);
}

static void test_named_images_and_wide_indices(void) {
  g_autoptr(PopupScene) scene = scene_of(16, 256);
  sample_add_screen(scene, POPUP_MESH_SKY, 9, 1, sample_plain(0));
  g_assert_true(export(scene, "a.gltf", NULL, NULL));
  g_assert_cmpint(count_files(), ==, 1);
  g_autofree char *text = read_file("a.gltf");
  g_autoptr(JsonNode) root = json_from_string(text, NULL);
  g_autoptr(JsonNode) images = json_path_query("$.images[*].name", root, NULL);
  g_autofree char *names = json_to_string(images, FALSE);
  g_assert_cmpstr(names, ==, "[\"object-1\",\"object-2\"]");
  g_autoptr(JsonNode) types = json_path_query("$.accessors[*].componentType", root, NULL);
  g_autofree char *list = json_to_string(types, FALSE);
  g_assert_cmpstr(list, ==, "[5126,5126,5125,5126,5126,5123]");
}

static void test_old_textures_go(void) {
  export_new("é \"1\".wrl");
  export_new("è \"1\".wrl");
  export_new("é \"1\".wrl");
  g_assert_cmpint(count_files(), ==, 4);
  g_free(texture_of("é \"1\".wrl"));
  g_free(texture_of("è \"1\".wrl"));
}

static void test_edited_texture_stays(void) {
  g_autoptr(PopupScene) scene = scene_of(16, 1);
  g_assert_true(export(scene, "a.wrl", NULL, NULL));
  g_autofree char *edited = texture_of("a.wrl");
  write_file(edited, "retouched");
  g_assert_true(export(scene, "a.wrl", NULL, NULL));
  g_autofree char *fresh = texture_of("a.wrl");
  g_assert_cmpstr(fresh, !=, edited);
  export_new("a.wrl");
  g_autofree char *content = read_file(edited);
  g_assert_cmpstr(content, ==, "retouched");
  g_assert_cmpint(count_files(), ==, 3);
}

static void test_refusals(void) {
  g_autoptr(PopupScene) scene = scene_of(16, 1);
  g_autoptr(GError) error = NULL;
  g_assert_false(export(scene, "missing/a.wrl", NULL, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_clear_error(&error);

  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_assert_false(export(scene, "a.wrl", &(PopupTask){.cancellable = cancellable}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint(count_files(), ==, 0);
}

#ifdef G_OS_UNIX
/* Bytes in a file: room for the texture of a small scene, and no more. */
constexpr int FULL_DISK = 20000;

/* Past the limit, a write fails or, by default, kills the process. */
static rlim_t limit_file_size(rlim_t bytes) {
  struct rlimit limit;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &limit));
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, limit.rlim_max}));
  return limit.rlim_cur;
}

static void test_full_disk(gconstpointer name) {
  export_new(name);
  int count = count_files();
  g_autofree char *before = read_file(name);
  g_autoptr(PopupScene) scene = scene_of(16, 64);
  g_autoptr(GError) error = NULL;
  void (*handler)(int) = signal(SIGXFSZ, SIG_IGN);
  rlim_t usual = limit_file_size(FULL_DISK);
  gboolean exported = export(scene, name, NULL, &error);
  limit_file_size(usual);
  signal(SIGXFSZ, handler);
  g_assert_false(exported);
  g_assert_nonnull(strstr(error->message, name));
  g_autofree char *after = read_file(name);
  g_assert_cmpstr(after, ==, before);
  g_assert_cmpint(count_files(), ==, count);
}

/* It forks, since an emulated program cannot start itself again as GLib's subprocesses do. */
static void test_killed(void) {
  popup_parallel_set_threads(1);
  export_new("a.wrl");
  g_autofree char *before = texture_of("a.wrl");
  g_autoptr(PopupScene) scene = scene_of(16, 64);
  pid_t child = fork();
  if (child == 0) {
    signal(SIGXFSZ, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){});
    limit_file_size(FULL_DISK);
    _exit(export(scene, "a.wrl", NULL, NULL));
  }
  int status = 0;
  g_assert_no_errno(waitpid(child, &status, 0));
  g_assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
  g_assert_cmpint(count_files(), ==, 4);
  g_autofree char *after = texture_of("a.wrl");
  g_assert_cmpstr(after, ==, before);
  export_new("a.wrl");
  g_assert_cmpint(count_files(), ==, 2);
}

static void test_link_and_permissions_stay(void) {
  write_file("private.glb", "old");
  g_autofree char *target = g_build_filename(folder(), "private.glb", NULL);
  g_autoptr(GFile) link = g_file_new_build_filename(folder(), "link.glb", NULL);
  g_assert_no_errno(g_chmod(target, 0600));
  g_assert_true(g_file_make_symbolic_link(link, "private.glb", NULL, NULL));
  export_new("link.glb");
  g_autofree char *content = read_file("private.glb");
  g_assert_true(g_str_has_prefix(content, "glTF"));
  GStatBuf status;
  g_assert_no_errno(g_stat(target, &status));
  g_assert_cmpint(status.st_mode & 0777, ==, 0600);
}
#endif

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/export/formats", test_formats);
  g_test_add_func("/export/glb-lengths", test_glb_lengths);
  g_test_add_func("/export/named-images-and-wide-indices", test_named_images_and_wide_indices);
  g_test_add_func("/export/old-textures-go", test_old_textures_go);
  g_test_add_func("/export/edited-texture-stays", test_edited_texture_stays);
  g_test_add_func("/export/refusals", test_refusals);
#ifdef G_OS_UNIX
  g_test_add_data_func("/export/full-disk-gltf", "a.gltf", test_full_disk);
  g_test_add_data_func("/export/full-disk-vrml", "a.wrl", test_full_disk);
  g_test_add_func("/export/killed", test_killed);
  g_test_add_func("/export/link-and-permissions-stay", test_link_and_permissions_stay);
#endif
  return g_test_run();
}
