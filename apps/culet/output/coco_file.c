#include "coco_file.h"

#include "failure.h"
#include "frame_name.h"
#include "staged_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void begin_entry(FILE *stream, bool *has_entries, uint64_t id)
{
    fprintf(stream, "%s\n    {\"id\": %llu", *has_entries ? "," : "", (unsigned long long)id);
    *has_entries = true;
}

// ---- Categories ---------------------------------------------------------------------------------

// 0 when out of memory.
static uint32_t category_of(coco_file *file, uint32_t object)
{
    const char *name = file->scene ? scene_object_name(file->scene, object) : NULL;
    name = name && *name ? name : "object";
    json_int_t next = (json_int_t)json_object_size(file->categories) + 1;
    if (!json_object_get(file->categories, name))
        json_object_set_new(file->categories, name, json_integer(next));
    return (uint32_t)json_integer_value(json_object_get(file->categories, name));
}

// Of all objects, seen or not, so that every run on a scene has the same.
static bool list_categories(coco_file *file)
{
    file->categories = json_object();
    uint32_t count = file->scene ? scene_get_info(file->scene).contents.objects : 0;
    for (uint32_t object = 1; object <= count; object++)
        if (category_of(file, object) == 0)
            return false;
    return file->categories != NULL;
}

static bool write_categories(const coco_file *file)
{
    bool has_entries = false, written = true;
    const char *key;
    json_t *id;
    json_object_foreach(file->categories, key, id)
    {
        begin_entry(file->stream, &has_entries, (uint64_t)json_integer_value(id));
        json_t *name = json_string(key);
        fputs(", \"name\": ", file->stream);
        written &= json_dumpf(name, file->stream, JSON_ENCODE_ANY) == 0;
        fputs(", \"supercategory\": \"object\"}", file->stream);
        json_decref(name);
    }
    return written;
}

// ---- Images -------------------------------------------------------------------------------------

// As a list of rows, from values that go column after column. Fifteen digits hide the rounding of
// their way through the camera, and adding 0 drops the sign of a zero.
static void write_matrix(FILE *stream, const char *key, const double *values, int size)
{
    fprintf(stream, ", \"%s\": %s", key, values ? "[[" : "null");
    for (int i = 0; values && i < size * size; i++) {
        const char *after = i + 1 == size * size ? "]]" : (i + 1) % size == 0 ? "], [" : ", ";
        fprintf(stream, "%.15g%s", values[i % size * size + i / size] + 0.0, after);
    }
}

static void write_camera(FILE *stream, const culet_view_desc *view)
{
    culet_rect part =
        view->viewport.width ? view->viewport : (culet_rect){0, 0, view->width, view->height};
    culet_intrinsics lens = {0};
    bool is_pinhole = culet_camera_get_intrinsics(&view->camera, part.width, part.height, &lens,
                                                  NULL) == CULET_OK;
    const double k[] = {lens.fx, 0, 0, 0, lens.fy, 0, lens.cx + part.x, lens.cy + part.y, 1};
    write_matrix(stream, "K", is_pinhole ? k : NULL, 3);
    double pose[16];
    bool has_pose = culet_camera_get_pose(&view->camera, CULET_AXES_OPENCV, pose, NULL) == CULET_OK;
    write_matrix(stream, "pose", has_pose ? pose : NULL, 4);
}

static bool write_image(coco_file *file, const coco_image *image)
{
    FILE *stream = file->images;
    begin_entry(stream, &file->has_images, image->frame);
    fprintf(stream, ", \"width\": %u, \"height\": %u, \"file_name\": ", image->view.width,
            image->view.height);
    if (json_dumpf(image->file_name, stream, JSON_ENCODE_ANY) != 0)
        return false;
    write_camera(stream, &image->view);
    fputc('}', stream);
    return !ferror(stream);
}

static bool copy_images(const coco_file *file)
{
    if (fseek(file->images, 0, SEEK_SET) != 0)
        return false;
    char text[BUFSIZ];
    while (!feof(file->images) && !ferror(file->images))
        fwrite(text, 1, fread(text, 1, sizeof text, file->images), file->stream);
    return !ferror(file->images);
}

// ---- Annotations --------------------------------------------------------------------------------

static bool write_annotation(coco_file *file, const coco_image *image, size_t index)
{
    const culet_coverage *object = &image->objects[index];
    const culet_rect *box = &object->bounds;
    uint32_t category = category_of(file, object->id);
    begin_entry(file->stream, &file->has_annotations, ++file->last_annotation);
    fprintf(file->stream,
            ", \"image_id\": %u, \"category_id\": %u, \"iscrowd\": 0, "
            "\"object\": %u, \"bbox\": [%u, %u, %u, %u], \"area\": %u, \"visible_fraction\": %.9g, "
            "\"segmentation\": {\"size\": [%u, %u], \"counts\": \"%s\"}}",
            image->frame, category, object->id, box->x, box->y, box->width, box->height,
            object->pixels, (double)object->pixels / image->alone_pixels[index], image->view.height,
            image->view.width, image->masks[index].text);
    return category != 0 && !ferror(file->stream);
}

// ---- The file -----------------------------------------------------------------------------------

static culet_result close_file(coco_file *file, bool written, culet_error *error)
{
    culet_result result = staged_files_close(file->path, file->stream, written, error);
    file->stream = NULL;
    fclose(file->images);
    return result;
}

static culet_result open_file(coco_file *file, uint32_t frame, culet_error *error)
{
    if (file->stream)
        return CULET_OK;
    free(file->path);
    file->path = frame_name(file->pattern, frame);
    if (!file->path || (!file->categories && !list_categories(file)))
        return fail_out_of_memory(error);
    file->images = tmpfile();
    if (!file->images)
        return fail_with(error, CULET_ERROR_FILE, "cannot make a temporary file for %s: %s",
                         file->path, strerror(errno));
    culet_result result = staged_files_open(file->path, &file->stream, error);
    if (result != CULET_OK) {
        fclose(file->images);
        return result;
    }
    file->has_images = file->has_annotations = false;
    fprintf(file->stream,
            "{\n  \"info\": {\"description\": \"Rendered by Culet\", \"version\": \"%s\"},\n"
            "  \"licenses\": [],\n  \"annotations\": [",
            culet_version());
    return CULET_OK;
}

culet_result coco_file_add(coco_file *file, const coco_image *image, culet_error *error)
{
    RETURN_IF_FAILED(open_file(file, image->frame, error));
    bool written = write_image(file, image);
    for (size_t i = 0; i < image->count && written; i++)
        written = write_annotation(file, image, i);
    return written && fflush(file->stream) == 0 ? CULET_OK : close_file(file, false, error);
}

culet_result coco_file_close(coco_file *file, uint32_t frame, culet_error *error)
{
    RETURN_IF_FAILED(open_file(file, frame, error));
    FILE *stream = file->stream;
    bool written = fputs("\n  ],\n  \"images\": [", stream) >= 0 && copy_images(file) &&
                   fputs("\n  ],\n  \"categories\": [", stream) >= 0 && write_categories(file) &&
                   fputs("\n  ]\n}\n", stream) >= 0 && !ferror(stream);
    return close_file(file, written, error);
}

void coco_file_free(coco_file *file)
{
    if (file->stream)
        close_file(file, false, &(culet_error){0});
    free(file->path);
    json_decref(file->categories);
}
