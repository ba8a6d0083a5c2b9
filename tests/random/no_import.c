// In place of carts.c and hierarchies.c, for a program without the import library.
#include "carts.h"
#include "hierarchies.h"

bool set_as_hierarchy(culet_renderer *renderer, const culet_mesh_desc *desc, bool streams,
                      culet_mesh *mesh)
{
    (void)renderer, (void)desc, (void)streams, (void)mesh;
    return false;
}

carts *carts_create(culet_renderer *renderer, dice *d, const stage *s)
{
    (void)renderer, (void)d, (void)s;
    return NULL;
}

void carts_destroy(carts *p)
{
    (void)p;
}

void carts_edit(carts *p)
{
    (void)p;
}

size_t carts_describe(const carts *p, oracle_instance instances[MOST_CARTS * CART_INSTANCES])
{
    (void)p, (void)instances;
    return 0;
}
