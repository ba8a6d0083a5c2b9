// Hides, selects and tints a scene's objects by their names.
#ifndef APPS_OBJECT_RULES_H
#define APPS_OBJECT_RULES_H

#include "scene.h"

// The scene is attached to the renderer. `hidden_by` starts NULL for each object, by its number,
// and ends as scene_hiding_rule() says. A rule that matches no object is refused.
culet_result apply_object_rules(const loaded_scene *scene, culet_renderer *renderer,
                                const object_rule *rules, uint32_t count,
                                const object_rule **hidden_by, culet_error *error);

#endif
