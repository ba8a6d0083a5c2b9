#include "assimp/files.h"

#include "base/file.h"

#include <stdio.h>
#include <string.h>

#define MAX_FILE_BYTES UINT32_MAX // assimp counts them in 32 bits

enum { MAX_NAME_BYTES = 1024, MOST_FOLDERS_TRIED = 8 };

// ---- Reading ------------------------------------------------------------------------------------

static void list_file(assimp_reader *reader, const char *path)
{
    culet_model *model = reader->model;
    uint32_t count = model->file_count;
    if (assimp_intern(reader, reader->listed_files, path, strlen(path), count) != count)
        return;
    if (count == reader->file_room) {
        reader->file_room = 2 * count + 8;
        const char **files = (const char **)assimp_keep(reader, reader->file_room, sizeof *files);
        for (uint32_t i = 0; files && i < count; i++)
            files[i] = model->files[i];
        model->files = files;
    }
    const char *kept = model_keep_string(model, path);
    if (model->files && kept)
        model->files[model->file_count++] = kept;
    else
        assimp_out_of_memory(reader);
}

static bool charge_file(assimp_reader *reader, const import_file *file)
{
    const char *key = file->identity;
    uint32_t next = (uint32_t)json_object_size(reader->files);
    bool is_first = assimp_intern(reader, reader->files, key, strlen(key), next) == next;
    return assimp_within_limit(reader, file->size, MAX_FILE_BYTES, "bytes in one file") &&
           import_charge_reading(&reader->budget, file->size, is_first, &reader->failure);
}

assimp_bytes assimp_read_file(assimp_reader *reader, const char *path, const char **cause)
{
    import_file file;
    *cause = import_file_open(&file, path);
    uint8_t *data = NULL;
    if (!*cause && !assimp_failed(reader) && charge_file(reader, &file))
        data = assimp_scratch(reader, (size_t)file.size + 2, 1);
    if (data)
        *cause = import_file_read(&file, 0, data, (size_t)file.size);
    import_file_close(&file);
    return data && !*cause ? (assimp_bytes){data, (size_t)file.size} : (assimp_bytes){0};
}

bool assimp_read_own_file(assimp_reader *reader)
{
    const char *path = reader->desc->path, *cause;
    reader->source.bytes = assimp_read_file(reader, path, &cause);
    if (cause)
        return assimp_fail(reader, CULET_ERROR_FILE, "%s", cause);
    list_file(reader, path);
    return !assimp_failed(reader) && import_root_init(&reader->root, path, reader->desc->root,
                                                      reader->scratch, &reader->failure);
}

char *assimp_own_stem(assimp_reader *reader)
{
    const char *name = reader->desc->path + import_folder_length(reader->desc->path);
    size_t length = (size_t)(strrchr(name, '.') - name);
    char *stem = assimp_scratch(reader, length + 1, 1);
    return stem ? memcpy(stem, name, length) : NULL;
}

// ---- Finding ------------------------------------------------------------------------------------

// Drops blanks, quotes and the scheme of a URL, and turns backslashes.
static void tidy_name(const char *name, char tidy[MAX_NAME_BYTES])
{
    static const char around[] = " \t\r\"", scheme[] = "file://";
    name += strspn(name, around);
    name += strncmp(name, scheme, strlen(scheme)) == 0 ? strlen(scheme) : 0;
    snprintf(tidy, MAX_NAME_BYTES, "%s", name);
    for (size_t end = strlen(tidy); end > 0 && strchr(around, tidy[end - 1]); end--)
        tidy[end - 1] = '\0';
    for (char *at = strchr(tidy, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
}

static bool is_absolute(const char *name)
{
    return name[0] == '/' || (name[0] && name[1] == ':');
}

typedef struct found_file {
    const char *path, *real; // from the model's folder, and without links
} found_file;

// A path that leads to no file within the root leaves the cause in `failure`.
static found_file try_path(assimp_reader *reader, const char *folder, const char *name,
                           import_failure *failure)
{
    const char *own = reader->desc->path;
    size_t start = import_folder_length(own), size = start + strlen(folder) + strlen(name) + 1;
    char *path = assimp_scratch(reader, size, 1);
    if (!path)
        return (found_file){0};
    snprintf(path, size, "%.*s%s%s", (int)start, own, folder, name);
    const char *real = import_root_resolve(&reader->root, path, failure);
    if (!real && failure->code == CULET_ERROR_FILE && import_match_case(path, start))
        real = import_root_resolve(&reader->root, path, failure);
    if (!real && failure->code == CULET_ERROR_MEMORY)
        assimp_out_of_memory(reader);
    return (found_file){path, real};
}

// Files travel with their model, so a name is also tried with ever fewer of its folders.
static found_file try_endings(assimp_reader *reader, const char *name)
{
    const char *endings[MOST_FOLDERS_TRIED];
    int count = 0;
    for (size_t at = strlen(name); at > 0 && count < MOST_FOLDERS_TRIED; at--)
        if (name[at - 1] == '/')
            endings[count++] = name + at;
    found_file file = {0};
    import_failure failure;
    while (!file.real && count-- > 0) {
        file = try_path(reader, reader->library_folder, endings[count], &failure);
        if (!file.real && *reader->library_folder)
            file = try_path(reader, "", endings[count], &failure);
    }
    return file;
}

// Leaves in `failure` why the name itself leads nowhere.
static found_file search(assimp_reader *reader, const char *name, import_failure *failure)
{
    found_file named = {0}, other = {0};
    if (is_absolute(name)) {
        named.path = named.real = import_root_find(&reader->root, name);
    } else {
        named = try_path(reader, reader->library_folder, name, failure);
        if (!named.real && *reader->library_folder)
            other = try_path(reader, "", name, &(import_failure){0});
    }
    if (!named.real && !other.real)
        other = try_endings(reader, name);
    return other.real ? other : named;
}

static found_file locate(assimp_reader *reader, const char *name, bool is_needed)
{
    char tidy[MAX_NAME_BYTES];
    tidy_name(name, tidy);
    import_failure failure = {0};
    found_file file = search(reader, tidy, &failure);
    if (file.path)
        list_file(reader, file.path);
    if (!file.real && is_needed && failure.code == CULET_ERROR_OUTSIDE_ROOT)
        assimp_fail(reader, failure.code, "%s", failure.cause);
    return assimp_failed(reader) ? (found_file){0} : file;
}

const char *assimp_locate(assimp_reader *reader, const char *name, bool is_needed)
{
    return locate(reader, name, is_needed).real;
}

// ---- Material libraries -------------------------------------------------------------------------

// In place of a library that is missing, assimp asks for the one that is named like the model.
static found_file locate_library(assimp_reader *reader, const char *name)
{
    char own[MAX_NAME_BYTES];
    bool is_fallback = strcmp(name, ASSIMP_OWN_NAME ".mtl") == 0;
    const char *stem = is_fallback ? assimp_own_stem(reader) : NULL;
    if (stem)
        snprintf(own, sizeof own, "%s.mtl", stem);
    found_file file = locate(reader, stem ? own : name, !is_fallback);
    if (file.real && is_fallback)
        reader->missing_library = NULL;
    else if (!file.real && !is_fallback && !reader->missing_library)
        reader->missing_library = assimp_keep_text(reader, name);
    return file;
}

// The names of its textures start from there.
static const char *folder_of_library(assimp_reader *reader, found_file file)
{
    if (file.path == file.real) // its name was absolute
        return "";
    const char *name = file.path + import_folder_length(reader->desc->path);
    size_t length = import_folder_length(name);
    char *folder = assimp_scratch(reader, length + 1, 1);
    return folder ? memcpy(folder, name, length) : "";
}

assimp_bytes assimp_open_library(void *user, const char *name)
{
    assimp_reader *reader = user;
    if (reader->format != ASSIMP_OBJ || assimp_failed(reader))
        return (assimp_bytes){0};
    reader->library_folder = "";
    found_file file = locate_library(reader, name);
    if (!file.real)
        return (assimp_bytes){0};
    reader->library_folder = folder_of_library(reader, file);
    const char *cause;
    assimp_bytes bytes = assimp_read_file(reader, file.real, &cause);
    if (cause && cause != import_is_empty)
        assimp_omit(reader, AFFECTS_SHAPE, "the materials of \"%.120s\": %s", name, cause);
    return bytes;
}
