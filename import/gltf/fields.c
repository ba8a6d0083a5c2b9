#include "gltf/fields.h"

#include "model/values.h"

#include <string.h>

static void read_field(gltf_document *doc, json_t *json, const gltf_field *field, double *numbers)
{
    for (uint32_t i = 0; i < field->width; i++)
        numbers[i] = field->fallback;
    const char *key = field->path;
    for (const char *end; json && (end = strchr(key, '/')); key = end + 1) {
        char owner[48] = {0};
        memcpy(owner, key, (size_t)(end - key));
        json = gltf_object(doc, json, owner);
    }
    if (json && field->width > 1)
        gltf_numbers(doc, json, key, numbers, field->width);
    else if (json)
        *numbers = gltf_number(doc, json, key, field->fallback);
}

void gltf_read_fields(gltf_document *doc, json_t *json, const gltf_field *fields, double *numbers)
{
    for (const gltf_field *field = fields; field->path; field++)
        read_field(doc, json, field, numbers + field->slot);
}

model_values *gltf_make_values(gltf_reader *reader, uint32_t count)
{
    model_values *values = reader->doc->failed ? NULL : model_make_values(reader->model, count);
    if (!values)
        gltf_out_of_memory(reader->doc);
    return values;
}

model_values *gltf_read_values(gltf_reader *reader, json_t *json, const gltf_field *fields,
                               uint32_t count)
{
    model_values *values = gltf_make_values(reader, count);
    if (values)
        gltf_read_fields(reader->doc, json, fields, values->rest);
    return values;
}
