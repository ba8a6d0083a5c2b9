#include "object_rules.h"

#include "failure.h"
#include "name_glob.h"

#include <stdlib.h>
#include <string.h>

typedef struct rule_work {
    const loaded_scene *scene;
    culet_renderer *renderer;
    uint32_t objects;
    bool *matched; // by object
    culet_error *error;
} rule_work;

// ---- Matching -----------------------------------------------------------------------------------

typedef bool name_test(const char *glob, const char *name);

static bool is_same(const char *glob, const char *name)
{
    return strcmp(glob, name) == 0;
}

static void match_nodes(const culet_placement *placement, name_test *test, const char *glob,
                        bool *matched)
{
    culet_placement_info placed = culet_placement_get_info(placement);
    uint32_t subtree_end = 0; // of the latest node that matched
    culet_model_node node;
    for (uint32_t i = 0; culet_model_get_node(placed.model, i, &node); i++) {
        if (i >= subtree_end && test(glob, node.name))
            subtree_end = i + node.descendants + 1;
        for (uint32_t own = 0; i < subtree_end && own < node.objects; own++)
            matched[culet_placement_id(placement, node.first_object + own)] = true;
    }
}

static bool match_objects(rule_work *work, name_test *test, const char *glob)
{
    for (uint32_t object = 1; object <= work->objects; object++)
        work->matched[object] = test(glob, scene_object_name(work->scene, object));
    for (uint32_t i = 0; scene_placement(work->scene, i); i++)
        match_nodes(scene_placement(work->scene, i), test, glob, work->matched);
    return memchr(work->matched + 1, true, work->objects) != NULL;
}

// Exporters write names such as "Door [1207]", and users paste them.
static culet_result match_rule(rule_work *work, const object_rule *rule)
{
    static const char *const options[] = {[RULE_HIDE] = "--hide",
                                          [RULE_ONLY] = "--only",
                                          [RULE_SELECT] = "--select",
                                          [RULE_TINT] = "--tint"};
    if ((strpbrk(rule->glob, "[\\") && match_objects(work, is_same, rule->glob)) ||
        match_objects(work, glob_matches, rule->glob))
        return CULET_OK;
    return fail_with(work->error, CULET_ERROR_ARGUMENT,
                     "%s '%s' matches no object or ancestor of one; a glob covers a whole name, "
                     "and 'culet info SCENE --objects FILE.json' lists the objects",
                     options[rule->action], rule->glob);
}

// ---- Editing ------------------------------------------------------------------------------------

// Of the objects that matched. Only counts them if `capacity` is 0.
static uint32_t list_instances(const rule_work *work, culet_instance *instances, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t object = 1; object <= work->objects; object++)
        if (work->matched[object])
            count +=
                scene_object_instances(work->scene, object, capacity ? instances + count : NULL,
                                       capacity ? capacity - count : 0);
    return count;
}

static culet_result edit(const rule_work *work, const object_rule *rule)
{
    uint32_t count = list_instances(work, NULL, 0);
    culet_instance *instances = calloc((size_t)count + 1, sizeof *instances);
    if (!instances)
        return fail_out_of_memory(work->error);
    list_instances(work, instances, count);
    culet_renderer *renderer = work->renderer;
    culet_result result;
    if (rule->action == RULE_TINT)
        result = culet_instances_set_tints(renderer, instances, count, rule->tint, 1);
    else if (rule->action == RULE_SELECT)
        result = culet_instances_select(renderer, instances, count, true);
    else
        result = culet_instances_hide(renderer, instances, count, true);
    free(instances);
    return renderer_result(result, renderer, work->error);
}

// Whatever their order, what one rule hides no other shows.
static culet_result apply_all(rule_work *work, const object_rule *rules, uint32_t count,
                              const object_rule **hidden_by)
{
    bool is_first = true;
    for (const object_rule *rule = rules; rule < rules + count; rule++) {
        if (rule->action != RULE_ONLY)
            continue;
        RETURN_IF_FAILED(match_rule(work, rule));
        for (uint32_t object = 1; object <= work->objects; object++)
            hidden_by[object] =
                (is_first || hidden_by[object]) && !work->matched[object] ? rule : NULL;
        is_first = false;
    }
    for (const object_rule *rule = rules; rule < rules + count; rule++) {
        if (rule->action == RULE_ONLY)
            continue;
        RETURN_IF_FAILED(match_rule(work, rule));
        if (rule->action != RULE_HIDE)
            RETURN_IF_FAILED(edit(work, rule));
        for (uint32_t object = 1; rule->action == RULE_HIDE && object <= work->objects; object++)
            if (work->matched[object])
                hidden_by[object] = rule;
    }
    for (uint32_t object = 1; object <= work->objects; object++)
        work->matched[object] = hidden_by[object] != NULL;
    return edit(work, &(object_rule){.action = RULE_HIDE});
}

culet_result apply_object_rules(const loaded_scene *scene, culet_renderer *renderer,
                                const object_rule *rules, uint32_t count,
                                const object_rule **hidden_by, culet_error *error)
{
    uint32_t objects = scene_get_info(scene).contents.objects;
    rule_work work = {scene, renderer, objects, calloc((size_t)objects + 1, sizeof(bool)), error};
    culet_result result =
        work.matched ? apply_all(&work, rules, count, hidden_by) : fail_out_of_memory(error);
    free(work.matched);
    return result;
}
