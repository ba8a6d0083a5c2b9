#include "explanation.h"

#include "box.h"
#include "json_file.h"
#include "text.h"

#include <math.h>

// ---- In words -----------------------------------------------------------------------------------

static void print_object(const loaded_scene *scene, uint32_t object)
{
    const char *name = scene_object_name(scene, object);
    printf("%u", object);
    if (name && *name) {
        fputs(" '", stdout);
        print_escaped(stdout, name);
        putchar('\'');
    }
}

static void print_fate(culet_fate fate)
{
    static const char *const words[] = {
        [CULET_FATE_OUTSIDE_FRUSTUM] = "not drawn: it is outside the camera's view",
        [CULET_FATE_SUB_PIXEL] = "not drawn: it covers the centre of no pixel",
        [CULET_FATE_HISTORY_INVALID] = "drawn in the first pass, with no last frame to judge by",
        [CULET_FATE_MAIN_VISIBLE] = "drawn in the first pass",
        [CULET_FATE_POST_VISIBLE] = "drawn in the second pass: hidden in the last frame, not now",
        [CULET_FATE_OCCLUDED] = "not drawn: other objects hide it",
        [CULET_FATE_HIDDEN] = "not drawn: it has been hidden, or is in none of the view's layers",
        [CULET_FATE_CLIPPED] = "not drawn: a clip plane cuts all of it away",
    };
    printf("%s (%s)\n", words[fate], culet_fate_name(fate));
}

static void print_reason(const object_explanation *about, culet_fate fate)
{
    scene_object object;
    bool has_node = scene_get_object(about->scene, about->object, &object);
    const object_rule *rule = scene_hiding_rule(about->scene, about->object);
    if (fate == CULET_FATE_HIDDEN && rule && rule->action == RULE_HIDE) {
        fputs("  because     it matches --hide '", stdout);
        print_escaped(stdout, rule->glob);
        puts("'");
    } else if (fate == CULET_FATE_HIDDEN && rule) {
        puts("  because     it matches no --only");
    } else if (has_node && object.node.hidden) {
        puts("  because     the file hides its node");
    }
    for (int i = 0; fate == CULET_FATE_CLIPPED && has_node && i < CULET_MAX_CLIP_PLANES; i++) {
        const double *plane = about->view.draw.clip_planes[i];
        if (object.has_bounds && !box_reaches_plane(&object.box, plane))
            printf("  because     it lies beyond --clip %s,%s,%s,%s\n", exact(plane[0]).text,
                   exact(plane[1]).text, exact(plane[2]).text, exact(plane[3]).text);
    }
}

static void print_rectangle(const object_explanation *about, const culet_explanation *instance)
{
    const culet_rect *box = &instance->rectangle;
    if (box->width == 0 || box->height == 0) {
        puts("  rectangle   none");
        return;
    }
    printf("  rectangle   %ux%u pixels at %u,%u; ", box->width, box->height, box->x, box->y);
    if (instance->is_blended && !about->view.draw.solid_glass)
        puts("it is blended, so it owns none of them without --glass solid");
    else
        printf("the object shows in %s of them\n",
               instance->pixels > 0 ? grouped(instance->pixels).text : "none");
}

static void print_test(const char *heading, const culet_depth_test *test)
{
    printf("  %-11s ", heading);
    if (!test->made) {
        puts("not tested");
        return;
    }
    printf("%s: its bounds start at depth %.6g, and ", test->hidden ? "hidden" : "not hidden",
           test->nearest);
    if (isinf(test->furthest))
        fputs("the background shows there", stdout);
    else
        printf("what is drawn there ends at %.6g", test->furthest);
    printf(" (mip %u)\n", test->mip);
}

static void print_hiders(const loaded_scene *scene, const culet_explanation *instance)
{
    double area = (double)instance->rectangle.width * instance->rectangle.height;
    const char *heading = instance->fate == CULET_FATE_OCCLUDED ? "hidden by" : "behind";
    for (uint32_t i = 0; i < instance->hider_count; i++) {
        const culet_hider *hider = &instance->hiders[i];
        printf("  %-11s object ", i == 0 ? heading : "");
        print_object(scene, hider->id);
        printf(" in %s pixel%s (%.3g%%)\n", grouped(hider->pixels).text, plural(hider->pixels),
               100.0 * hider->pixels / area);
    }
}

void print_explanation(const object_explanation *about)
{
    fputs("Object ", stdout);
    print_object(about->scene, about->object);
    printf(" in frame %u, %ux%u, mode %s\n", about->frame, about->view.width, about->view.height,
           mode_name(about->view.mode));
    if (about->instance_count == 0)
        puts("\nIt has no instances in this frame, so there is nothing to draw.");
    for (uint32_t i = 0; i < about->instance_count; i++) {
        const culet_explanation *instance = &about->instances[i];
        if (about->instance_count > 1)
            printf("\nInstance %u of %u is ", i + 1, about->instance_count);
        else
            fputs("\nIt is ", stdout);
        print_fate(instance->fate);
        print_reason(about, instance->fate);
        if (about->history_reset)
            printf("  history     reset: %s\n", about->history_reset);
        print_rectangle(about, instance);
        if (instance->clusters > 0)
            printf("  %u of its %u clusters were drawn.\n", instance->clusters_drawn,
                   instance->clusters);
        if (instance->previous.made || instance->current.made) {
            print_test("last frame", &instance->previous);
            print_test("this frame", &instance->current);
        }
        print_hiders(about->scene, instance);
    }
}

// ---- As JSON ------------------------------------------------------------------------------------
// json_pack() takes over each "o", and fails on a NULL one, so one check at the end is enough.

static json_t *depth_value(double depth)
{
    return isfinite(depth) ? json_real(depth) : json_null();
}

static json_t *test_value(const culet_depth_test *test)
{
    if (!test->made)
        return json_null();
    return json_pack("{s:b, s:i, s:o, s:o}", "hidden", test->hidden, "mip", (int)test->mip,
                     "nearest", depth_value(test->nearest), "furthest",
                     depth_value(test->furthest));
}

static json_t *rectangle_value(const culet_rect *box)
{
    if (box->width == 0 || box->height == 0)
        return json_null();
    return json_pack("{s:i, s:i, s:i, s:i}", "x", (int)box->x, "y", (int)box->y, "width",
                     (int)box->width, "height", (int)box->height);
}

static json_t *instance_value(const loaded_scene *scene, const culet_explanation *instance)
{
    json_t *hiders = json_array();
    for (uint32_t i = 0; i < instance->hider_count; i++) {
        const culet_hider *hider = &instance->hiders[i];
        hiders = with_item(hiders, json_pack("{s:I, s:s?, s:I}", "object", (json_int_t)hider->id,
                                             "name", scene_object_name(scene, hider->id), "pixels",
                                             (json_int_t)hider->pixels));
    }
    return json_pack("{s:s, s:b, s:o, s:I, s:I, s:I, s:o, s:o, s:o}", "fate",
                     culet_fate_name(instance->fate), "blended", instance->is_blended, "rectangle",
                     rectangle_value(&instance->rectangle), "pixels", (json_int_t)instance->pixels,
                     "clusters", (json_int_t)instance->clusters, "clusters_drawn",
                     (json_int_t)instance->clusters_drawn, "previous",
                     test_value(&instance->previous), "current", test_value(&instance->current),
                     "hiders", hiders);
}

json_t *explanation_document(const object_explanation *about)
{
    json_t *instances = json_array();
    for (uint32_t i = 0; i < about->instance_count; i++)
        instances = with_item(instances, instance_value(about->scene, &about->instances[i]));
    return json_pack("{s:I, s:s?, s:I, s:s, s:s?, s:o}", "object", (json_int_t)about->object,
                     "name", scene_object_name(about->scene, about->object), "frame",
                     (json_int_t)about->frame, "mode", mode_name(about->view.mode), "history_reset",
                     about->history_reset, "instances", instances);
}
