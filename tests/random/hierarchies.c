#include "hierarchies.h"

#include "world.h"

#include <culet/culet_import.h>

#include <stdlib.h>

typedef struct source {
    culet_cooked *cooked;
    uint32_t holders;
} source;

static culet_result read_page(void *user, uint32_t page, culet_page *contents, culet_error *error)
{
    const culet_hierarchy *whole = culet_cooked_meshes(((source *)user)->cooked)->hierarchy;
    return whole->read(whole->user, page, contents, error);
}

static void retain(void *user)
{
    ((source *)user)->holders++;
}

static void release(void *user)
{
    source *own = user;
    if (--own->holders > 0)
        return;
    culet_cooked_destroy(own->cooked);
    free(own);
}

bool set_as_hierarchy(culet_renderer *renderer, const culet_mesh_desc *desc, bool streams,
                      culet_mesh *mesh)
{
    const culet_cook_desc cooking = {
        .meshes = desc, .mesh_count = 1, .hierarchy_triangles = 1, .threads = 1};
    culet_cooked *cooked;
    if (culet_cook(&cooking, &cooked) != CULET_OK || !culet_cooked_meshes(cooked)->hierarchy) {
        culet_cooked_destroy(cooked);
        return false;
    }
    source *own = malloc(sizeof *own);
    assert_non_null(own);
    *own = (source){cooked, 1};
    culet_hierarchy hierarchy = *culet_cooked_meshes(cooked)->hierarchy;
    hierarchy.streams = streams;
    hierarchy.read = read_page;
    hierarchy.retain = retain;
    hierarchy.release = release;
    hierarchy.user = own;
    const culet_mesh_desc paged = {.hierarchy = &hierarchy};
    assert_done(renderer, CULET_IS_NULL(*mesh) ? culet_meshes_create(renderer, &paged, 1, mesh)
                                               : culet_mesh_update(renderer, *mesh, &paged));
    release(own);
    return true;
}
