/* popup-train-strokes: the trees that decide how far a stroke spreads. A first forest learns from
 * single strokes. The final one learns from several, drawn where the first left mistakes. */
#include <stdlib.h>

#include "base/error.h"
#include "command.h"
#include "common/progress.h"
#include "label/strokes/spread.h"
#include "strokes/lesson.h"

#define FIRST_TREES 40
#define FIRST_STRIDE 8 /* the first forest sees one photo in this many */
#define TREES 200

typedef struct {
  const GPtrArray *samples, *labellers;
  int stride;
  PopupForest forest;
  guint32 seed;
  PopupExampleTable *tables;
  GError **errors;
} Course;

static void teach(int index, gpointer data) {
  const Course *course = data;
  PopupLesson lesson = {course->labellers->pdata[index % course->labellers->len], course->forest,
                        course->seed + index};
  course->tables[index] = popup_example_table_new(sizeof(PopupClues));
  popup_lesson_give(lesson, course->samples->pdata[index * course->stride], &course->tables[index],
                    &course->errors[index]);
}

static PopupTree *train(Course course, int tree_count, GRand *random, GError **error) {
  int count = ((int)course.samples->len - 1) / course.stride + 1;
  g_autofree PopupExampleTable *tables = course.tables = g_new0(PopupExampleTable, count);
  g_autofree GError **errors = course.errors = g_new0(GError *, count);
  course.seed = g_rand_int(random);
  PopupProgress progress;
  popup_for_each(count, teach, &course, popup_progress_start(&progress, "Strokes"));
  g_auto(PopupExampleTable) table = popup_example_table_new(sizeof(PopupClues));
  for (int i = 0; i < count; i++)
    popup_example_table_absorb(&table, &tables[i]);
  if (!popup_pass_on_first_error(errors, count, error))
    return NULL;
  if (table.weights->len == 0) {
    g_set_error_literal(error, POPUP_ERROR, POPUP_ERROR_EMPTY, "No label needs a stroke.");
    return NULL;
  }
  return popup_example_table_boost(&table, tree_count, random,
                                   popup_progress_start(&progress, "Trees"));
}

static GBytes *train_twice(const GPtrArray *samples, const GPtrArray *labellers, guint32 seed,
                           GError **error) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  Course course = {.samples = samples, .labellers = labellers, .stride = FIRST_STRIDE};
  g_autofree PopupTree *first = train(course, FIRST_TREES, random, error);
  course.stride = 1;
  course.forest = (PopupForest){first, FIRST_TREES};
  g_autofree PopupTree *trees = first ? train(course, TREES, random, error) : NULL;
  return trees ? popup_spread_model_write((PopupForest){trees, TREES}) : NULL;
}

static GPtrArray *load_labellers(const char *methods, GError **error) {
  g_auto(GStrv) names = g_strsplit(*methods ? methods : "auto", ",", -1);
  g_autoptr(GPtrArray) labellers =
      g_ptr_array_new_with_free_func((GDestroyNotify)popup_labeller_free);
  for (char **name = names; *name; name++) {
    PopupLabeller *labeller = popup_labeller_new(*name, NULL, error);
    if (!labeller)
      return NULL;
    g_ptr_array_add(labellers, labeller);
  }
  return g_steal_pointer(&labellers);
}

int main(int argc, char **argv) {
  int seed = 0;
  g_autofree char *methods = NULL;
  const GOptionEntry options[] = {
      {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "The same seed gives the same file", "N"},
      {"methods", 0, 0, G_OPTION_ARG_STRING, &methods,
       "The methods whose mistakes it learns, in turn (default: auto)", "NAME,..."},
      G_OPTION_ENTRY_NULL,
  };
  if (!popup_command_parse("FOLDER MODEL", "Trains the spreading of strokes on a data folder.",
                           options, 2, &argc, &argv))
    return EXIT_FAILURE;
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) labellers = load_labellers(methods ? methods : "", &error);
  g_autoptr(GPtrArray) samples = labellers ? popup_data_folder_list(argv[1], &error) : NULL;
  g_autoptr(GBytes) model = samples ? train_twice(samples, labellers, seed, &error) : NULL;
  if (!model || !g_file_set_contents(argv[2], g_bytes_get_data(model, NULL),
                                     (gssize)g_bytes_get_size(model), &error))
    return popup_command_fail(error);
  return EXIT_SUCCESS;
}
