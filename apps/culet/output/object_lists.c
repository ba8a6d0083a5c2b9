#include "object_lists.h"

#include "common/vec3.h"
#include "text.h"

#include <jansson.h>

static bool write_name(FILE *stream, const loaded_scene *scene, uint32_t object)
{
    json_t *name = json_pack("s?", scene ? scene_object_name(scene, object) : NULL);
    fputs(", \"name\": ", stream);
    bool written = json_dumpf(name, stream, JSON_ENCODE_ANY) == 0;
    json_decref(name);
    return written;
}

// With all their digits, which a site far from the origin needs.
static void write_point(FILE *stream, const double xyz[3])
{
    if (vec3_finite(vec3_from(xyz)))
        fprintf(stream, "[%s, %s, %s]", exact(xyz[0]).text, exact(xyz[1]).text, exact(xyz[2]).text);
    else
        fputs("null", stream);
}

static void begin_entry(FILE *stream, bool is_first, uint32_t id)
{
    fprintf(stream, "%s\n  {\"id\": %u", is_first ? "" : ",", id);
}

static bool end_list(FILE *stream)
{
    fputs("\n]\n", stream);
    return !ferror(stream);
}

static bool write_object(FILE *stream, const loaded_scene *scene, uint32_t id)
{
    scene_object object = {0};
    bool has_node = scene_get_object(scene, id, &object);
    begin_entry(stream, id == 1, id);
    if (scene_model(scene, 1))
        fprintf(stream, ", \"placement\": %u", object.placement);
    fprintf(stream, ", \"node\": %s", has_node ? exact(object.node.file_index).text : "null");
    if (!write_name(stream, scene, id))
        return false;
    fprintf(stream,
            ", \"extras\": %s, \"bounds\": ", object.node.extras ? object.node.extras : "null");
    if (!object.has_bounds)
        return fputs("null}", stream) != EOF;
    fputc('[', stream);
    write_point(stream, object.box.min);
    fputs(", ", stream);
    write_point(stream, object.box.max);
    return fputs("]}", stream) != EOF;
}

bool write_objects(FILE *stream, const void *content)
{
    const loaded_scene *scene = content;
    uint32_t count = scene_get_info(scene).contents.objects;
    fputc('[', stream);
    for (uint32_t id = 1; id <= count; id++)
        if (!write_object(stream, scene, id))
            return false;
    return end_list(stream);
}

bool write_coverage(FILE *stream, const void *content)
{
    const seen_objects *seen = content;
    fputc('[', stream);
    for (size_t i = 0; i < seen->list.count; i++) {
        const culet_coverage *object = &seen->list.objects[i];
        const culet_rect *box = &object->bounds;
        begin_entry(stream, i == 0, object->id);
        if (!write_name(stream, seen->scene, object->id))
            return false;
        fprintf(stream,
                ", \"pixels\": %u, \"rectangle\": {\"x\": %u, \"y\": %u, \"width\": %u, "
                "\"height\": %u}}",
                object->pixels, box->x, box->y, box->width, box->height);
    }
    return end_list(stream);
}

bool write_hit(FILE *stream, const loaded_scene *scene, const culet_hit *hit)
{
    if (hit->id == 0)
        return fputs("null\n", stream) != EOF;
    fprintf(stream, "{\"id\": %u", hit->id);
    if (!write_name(stream, scene, hit->id))
        return false;
    fprintf(stream, ", \"pixel\": [%u, %u], \"depth\": %.9g, \"position\": ", hit->x, hit->y,
            (double)hit->depth);
    write_point(stream, hit->position);
    return fprintf(stream, ", \"normal\": [%.7g, %.7g, %.7g]}\n", (double)hit->normal[0],
                   (double)hit->normal[1], (double)hit->normal[2]) > 0;
}
