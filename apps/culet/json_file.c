#include "json_file.h"

json_t *with_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

// Nine digits tell any two floats apart.
bool write_json(FILE *stream, const void *document)
{
    return json_dumpf(document, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0 &&
           fputc('\n', stream) != EOF;
}
