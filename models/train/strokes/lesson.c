#include "strokes/lesson.h"

#include <math.h>

#include "common/crop.h"
#include "image/resample.h"
#include "label/edges/settle.h"
#include "label/labelling.h"
#include "label/strokes/spread.h"
#include "simulated-user.h"

#define STROKES 5
#define SURE_PICK_AREA 0.05f   /* of a photo; smaller patches are sampled, to save memory */
#define AGREEING_INTEREST 0.2f /* of a patch that already has the brush's label */
#define NEAR_INTEREST 4.0f     /* of one near the stroke */
#define NEAR 0.15f             /* diagonals */
#define MAX_TINT 0.35          /* of a channel's gamma, as a logarithm */

/* Shares of the photos. */
#define CROPPED 0.6
#define BLACK_AND_WHITE 0.15
#define SWAPPED_CHANNELS 0.35
#define WITH_OBJECTS 0.25
#define PLANTS_AS_OBJECTS 0.06
#define SLOPPY 0.2

static gboolean chance(GRand *random, double share) {
  return g_rand_double(random) < share;
}

/* The methods know the training photos too well to make their usual mistakes, unless the colours
 * are strange. */
static PopupImage *recolour(const PopupImage *photo, GRand *random) {
  if (chance(random, BLACK_AND_WHITE))
    return popup_photo_desaturate(photo);
  PopupImage *result = popup_image_copy(photo);
  int turn = chance(random, SWAPPED_CHANNELS) ? g_rand_int_range(random, 1, 3) : 0;
  double gamma = g_rand_double_range(random, -MAX_TINT, MAX_TINT);
  for (int c = 0; c < 3; c++) {
    double exponent = exp(gamma + g_rand_double_range(random, -MAX_TINT, MAX_TINT) / 2);
    guint8 curve[256];
    for (int level = 0; level < 256; level++)
      curve[level] = (guint8)lround(255 * pow(level / 255.0, exponent));
    for (gsize i = 0; i < popup_image_bytes(photo); i += photo->channels)
      result->pixels[i + c] = curve[photo->pixels[i + (c + turn) % 3]];
  }
  return result;
}

static PopupHand choose_hand(GRand *random) {
  PopupHand hand = POPUP_USUAL_HAND;
  hand.length *= exp(g_rand_double_range(random, -1, 1));
  hand.width *= exp(g_rand_double_range(random, -1, 1));
  hand.objects = chance(random, WITH_OBJECTS);
  hand.sloppy = chance(random, SLOPPY);
  return hand;
}

/* People also paint a tree in front of a house as an object. */
static void make_plants_objects(PopupImage *truth) {
  for (gsize i = 0; i < popup_image_area(truth); i++)
    if (truth->pixels[i] == POPUP_LABEL_OBJECT)
      truth->pixels[i] = POPUP_LABEL_VERTICAL;
    else if (truth->pixels[i] == POPUP_LABEL_VEGETATION)
      truth->pixels[i] = POPUP_LABEL_OBJECT;
}

/* An object that was missed may follow the vertical brush, but one that was found must stay. */
static gboolean should_follow(PopupLabel truth, const PopupPatch *patch, PopupBrush brush) {
  PopupBrush wanted = popup_brush_for_label(truth);
  return wanted == brush || (wanted == POPUP_BRUSH_OBJECT && brush == POPUP_BRUSH_VERTICAL &&
                             patch->label != POPUP_BRUSH_OBJECT);
}

static void add_examples(const PopupExampleTable *table, const PopupPatches *graph,
                         const PopupClues *clues, PopupBrush brush, const PopupImage *truth,
                         GRand *random) {
  g_autofree PopupClassShares *counts = g_new0(PopupClassShares, graph->count);
  for (gsize i = 0; i < popup_image_area(truth); i++) {
    int id = graph->ids[i];
    if (truth->pixels[i] != POPUP_LABEL_NONE)
      counts[id].of[should_follow(truth->pixels[i], &graph->patches[id], brush)]++;
  }
  for (int i = 0; i < graph->count; i++) {
    const PopupPatch *patch = &graph->patches[i];
    float known = counts[i].of[0] + counts[i].of[1];
    float weight = known / (float)popup_image_area(truth) *
                   (patch->label == brush ? AGREEING_INTEREST : 1) *
                   (clues[i].start_distance < NEAR ? NEAR_INTEREST : 1);
    if (patch->painted == POPUP_BRUSH_NONE && chance(random, weight / SURE_PICK_AREA))
      popup_example_table_add(
          table, &clues[i], (PopupClassShares){{counts[i].of[0] / known, counts[i].of[1] / known}},
          MAX(weight, SURE_PICK_AREA));
  }
}

static void correct(const PopupImage *photo, const PopupImage *truth, const PopupImage *likelihoods,
                    PopupForest forest, GRand *random, const PopupExampleTable *table) {
  PopupHand hand = choose_hand(random);
  g_autoptr(PopupSuperpixels) superpixels = popup_patches_segment(photo);
  g_autoptr(PopupImage) painted = popup_image_new(photo->width, photo->height, 1);
  g_autoptr(PopupImage) first_labels = popup_settle_labels(photo, likelihoods);
  g_autoptr(PopupImage) revised = popup_image_ref(likelihoods);
  for (int stroke = 0; stroke < (forest.count ? STROKES : 1); stroke++) {
    g_autoptr(PopupImage) labels = popup_settle_labels(photo, revised);
    for (gsize i = 0; i < popup_image_area(labels); i++)
      labels->pixels[i] = painted->pixels[i] ? truth->pixels[i] : labels->pixels[i];
    g_autoptr(PopupImage) mistakes = popup_find_mistakes(truth, labels, hand);
    if (!popup_paint_stroke(painted, mistakes, hand))
      return;
    g_autoptr(PopupPatches) graph =
        popup_patches_new(photo, superpixels, likelihoods, first_labels, painted);
    g_auto(PopupClueSets) clues = popup_clues_find(graph);
    for (PopupBrush brush = 0; brush < POPUP_BRUSH_COUNT; brush++)
      if (clues.of[brush])
        add_examples(table, graph, clues.of[brush], brush, truth, random);
    popup_image_unref(revised);
    revised = popup_spread_by_clues(graph, &clues, forest, likelihoods);
  }
}

gboolean popup_lesson_give(PopupLesson lesson, const PopupSample *sample,
                           const PopupExampleTable *table, GError **error) {
  g_autoptr(PopupImage) loaded = NULL;
  g_autoptr(PopupImage) loaded_truth = NULL;
  if (!popup_sample_load(sample, &loaded, &loaded_truth, error))
    return FALSE;
  g_autoptr(GRand) random = g_rand_new_with_seed(lesson.seed);
  PopupCrop part = chance(random, CROPPED) ? popup_crop_choose(g_rand_int(random)) : POPUP_NO_CROP;
  g_autoptr(PopupImage) cropped = popup_crop(loaded, part);
  g_autoptr(PopupImage) cropped_truth = popup_crop(loaded_truth, part);
  g_autoptr(PopupImage) small = popup_image_fit_area(cropped, POPUP_LABEL_SMALL_AREA);
  g_autoptr(PopupImage) photo = recolour(small, random);
  g_autoptr(PopupImage) truth =
      popup_image_resize_nearest(cropped_truth, photo->width, photo->height);
  if (chance(random, PLANTS_AS_OBJECTS / WITH_OBJECTS))
    make_plants_objects(truth);

  g_autoptr(PopupAnalysis) analysis = popup_analyse(lesson.labeller, photo, 0, 0, NULL, error);
  if (!analysis)
    return FALSE;
  g_autoptr(PopupImage) likelihoods =
      popup_image_resize(analysis->likelihoods, photo->width, photo->height);
  correct(photo, truth, likelihoods, lesson.forest, random, table);
  return TRUE;
}
