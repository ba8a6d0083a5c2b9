#include "trajectory/colmap.h"

#include "trajectory/colmap_binary.h"
#include "trajectory/colmap_text.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef bool step(colmap_model *model, trajectory_reader *reader);

typedef struct form {
    const char *extension;
    step *read_cameras, *read_images;
} form;

// COLMAP too takes the binary files where there are both.
static const form forms[] = {{".bin", colmap_read_binary_cameras, colmap_read_binary_images},
                             {".txt", colmap_read_text_cameras, colmap_read_text_images}};

// Where a model may be.
typedef struct location {
    char *path;        // begins with the folder that was given, and has room for the rest
    size_t length;     // of that folder, with its separator
    const char *inner; // a folder within that, or ""
    const form *form;
} location;

enum { PATH_ROOM = sizeof "/sparse/0/cameras.bin" };

static const char *path_of(const location *at, const char *stem)
{
    snprintf(at->path + at->length, PATH_ROOM - 1, "%s%s%s", at->inner, stem, at->form->extension);
    return at->path;
}

// NULL if a file is there.
static const char *probe(const char *path)
{
    import_file file = {0};
    const char *cause = import_open_regular_file(&file, path);
    import_file_close(&file);
    return cause;
}

static int count_files(const location *at)
{
    int count = !probe(path_of(at, "cameras"));
    return count + !probe(path_of(at, "images"));
}

// Takes a whole model or else half of one, so that reading it names the file that is missing.
static bool find_in_folder(location *at)
{
    static const char *const folders[] = {"", "sparse/0/", "sparse/", "0/"};
    if (!strchr(import_path_separators, at->path[at->length - 1]))
        at->path[at->length++] = '/';
    for (int wanted = 2; wanted > 0; wanted--)
        for (size_t i = 0; i < COUNT(folders) * COUNT(forms); i++) {
            at->inner = folders[i / COUNT(forms)];
            at->form = &forms[i % COUNT(forms)];
            if (count_files(at) == wanted)
                return true;
        }
    return false;
}

// A TUM trajectory may well be named cameras.txt or frames.txt, so text needs the model beside it.
static bool find_beside(location *at, const char *path)
{
    static const char *const stems[] = {"cameras", "images", "points3D", "rigs", "frames"};
    at->length = import_folder_length(path);
    for (size_t i = 0; i < COUNT(stems) * COUNT(forms); i++) {
        at->form = &forms[i % COUNT(forms)];
        if (strcmp(path_of(at, stems[i / COUNT(forms)]), path) == 0)
            return count_files(at) >= (at->form == &forms[0] ? 1 : 2);
    }
    return false;
}

static bool read_file(colmap_model *model, trajectory_status *status, const char *path, step *read,
                      step *end)
{
    trajectory_reader reader = {.status = status, .path = path};
    bool is_read = trajectory_open(&reader) && trajectory_add_file(model->trajectory, &reader) &&
                   read(model, &reader) && end(model, &reader);
    trajectory_close(&reader);
    return is_read;
}

// An image has its own pose, so the rigs and frames of newer models add nothing.
static bool read_model(culet_trajectory *trajectory, trajectory_status *status, const location *at)
{
    colmap_model model = {.trajectory = trajectory};
    bool is_read =
        read_file(&model, status, path_of(at, "cameras"), at->form->read_cameras,
                  colmap_end_cameras) &&
        read_file(&model, status, path_of(at, "images"), at->form->read_images, colmap_end_images);
    free(model.pinholes);
    return is_read;
}

bool trajectory_try_colmap(culet_trajectory *trajectory, trajectory_reader *given)
{
    location at = {.length = strlen(given->path), .inner = ""};
    at.path = malloc(at.length + PATH_ROOM);
    if (!at.path)
        return trajectory_out_of_memory(given);
    memcpy(at.path, given->path, at.length + 1);

    const char *cause = probe(given->path);
    bool is_folder = cause == import_is_folder;
    bool is_found = is_folder ? find_in_folder(&at) : !cause && find_beside(&at, given->path);
    if (is_folder && !is_found)
        trajectory_fail_as(given, CULET_ERROR_FILE,
                           "is a folder with no COLMAP model: no cameras and images, as .bin or "
                           ".txt, are in it or its sparse/0; for other formats, name the file");
    bool is_read = is_found && read_model(trajectory, given->status, &at);
    free(at.path);
    return is_read;
}
