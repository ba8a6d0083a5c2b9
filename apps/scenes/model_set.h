// The models of a scene that is read from files, each placed once or more.
#ifndef APPS_MODEL_SET_H
#define APPS_MODEL_SET_H

#include "scene.h"

typedef struct placed_model {
    scene_addition desc;
    culet_model *model;
    bool owns_model;            // else an earlier one has the same path
    culet_placement *placement; // once it is attached
    uint32_t first_id;
} placed_model;

// Starts zeroed. The first is the scene's own file, where it is.
typedef struct model_set {
    placed_model *each;
    uint32_t count;
} model_set;

// Passes on the result of loading or cooking a model, in the command's terms.
culet_result model_result(culet_result result, culet_error *error);

// Fills in what the files say. Free the set after a failure too.
culet_result model_set_load(model_set *set, const scene_desc *desc, scene_info *info,
                            culet_error *error);
void model_set_free(model_set *set);

// `animation` is one of the first model's. Other models play all of theirs, unless it is none.
culet_result model_set_pose(model_set *set, int32_t animation, double seconds, culet_error *error);

// The additions are at rest until the set is posed again.
culet_result model_set_attach(model_set *set, culet_renderer *renderer, culet_error *error);

// Sets the box alone, around all that is placed so far, in its current pose.
void model_set_measure(const model_set *set, scene_contents *box);

// The one that has an object of the scene, which must exist.
const placed_model *model_set_find(const model_set *set, uint32_t object);

// The text at `index` of the models' lists, taken one after the other; NULL past the last.
typedef const char *model_text(const culet_model *model, uint32_t index);
const char *model_set_text(const model_set *set, model_text *text_at, uint32_t index);

#endif
