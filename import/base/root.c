#include "base/root.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

static char *copy_start(import_root *root, const char *text, size_t length)
{
    // One more byte, for the "." of an empty folder.
    char *copy = import_arena_alloc(root->memory, length + 2, 1);
    root->is_out_of_memory |= !copy;
    return copy ? memcpy(copy, text, length) : NULL;
}

// NULL, with a `cause` unless memory has run out, if the path leads nowhere.
static char *resolve(import_root *root, const char *path, const char **cause)
{
    char *real = NULL;
    *cause = path ? import_real_path(path, &real) : NULL;
    char *copy = real ? copy_start(root, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

// Ends in "/.", which only a folder can, or else it is ".".
static char *folder_of(import_root *root, const char *path)
{
    size_t length = path ? import_folder_length(path) : 0;
    char *folder = path ? copy_start(root, path, length) : NULL;
    if (folder)
        folder[length] = '.';
    return folder;
}

// A model that is a link has two folders of its own. Its paths start from where the link is, and a
// tree of links, as caches and build tools make, has its files where the link leads.
bool import_root_init(import_root *root, const char *model_path, const char *folder,
                      import_arena *memory, import_failure *failure)
{
    *root = (import_root){.model_path = model_path, .memory = memory};
    const char *cause;
    if (folder) {
        root->folders[0] = resolve(root, folder, &cause);
        if (cause)
            return import_fail(failure, CULET_ERROR_ARGUMENT, "the root \"%.200s\": %s", folder,
                               cause);
    } else {
        const char *real = resolve(root, model_path, &cause);
        root->folders[0] = resolve(root, folder_of(root, model_path), &cause);
        root->folders[1] = resolve(root, folder_of(root, real), &cause);
    }
    return !root->is_out_of_memory || import_fail(failure, CULET_ERROR_MEMORY, "out of memory");
}

static bool is_within(const char *real, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    return folder && strncmp(real, folder, length) == 0 &&
           (real[length] == '\0' || strchr(import_path_separators, real[length]) ||
            import_folder_length(folder) == length);
}

static bool is_within_root(const import_root *root, const char *real)
{
    return is_within(real, root->folders[0]) || is_within(real, root->folders[1]);
}

// The nearest folder above an absent file. NULL if a link on the way leads nowhere: that must look
// like one that leads outside, or a refusal would tell which files exist there.
static const char *nearest_folder(import_root *root, const char *path)
{
    char *rest = copy_start(root, path, strlen(path));
    const char *cause;
    while (rest && !root->is_out_of_memory && !import_is_link(rest)) {
        size_t length = import_folder_length(rest);
        if (length <= import_folder_length(root->model_path))
            return resolve(root, folder_of(root, rest), &cause);
        rest[length - 1] = '\0';
        const char *real = resolve(root, rest, &cause);
        if (real)
            return real;
    }
    return NULL;
}

const char *import_root_resolve(import_root *root, const char *path, import_failure *failure)
{
    const char *cause, *name = path + import_folder_length(root->model_path);
    const char *real = resolve(root, path, &cause);
    const char *found = real ? real : nearest_folder(root, path);
    if (root->is_out_of_memory)
        import_fail(failure, CULET_ERROR_MEMORY, "out of memory");
    else if (!found || !is_within_root(root, found))
        import_fail(failure, CULET_ERROR_OUTSIDE_ROOT,
                    "\"%.200s\" does not lead to a file within \"%.200s\"", name,
                    root->folders[0] ? root->folders[0] : ".");
    else if (cause)
        import_fail(failure, CULET_ERROR_FILE, "\"%.200s\": %s", name, cause);
    else
        return real;
    return NULL;
}

const char *import_root_find(import_root *root, const char *path)
{
    // On Windows, merely resolving the path of a share would connect to its machine.
    if (strspn(path, "/\\") > 1)
        return NULL;
    const char *cause, *real = resolve(root, path, &cause);
    return real && is_within_root(root, real) ? real : NULL;
}
