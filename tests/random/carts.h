// Placements of cart.gltf: a body of two primitives that close it, and a wheel that is animated.
#ifndef TESTS_CARTS_H
#define TESTS_CARTS_H

#include "oracle.h"
#include "stage.h"

enum { MOST_CARTS = 4, CART_INSTANCES = 3 };

typedef struct carts carts;

carts *carts_create(culet_renderer *renderer, dice *d, const stage *s);
void carts_destroy(carts *p); // NULL is allowed

// One frame's worth of changes.
void carts_edit(carts *p);

// Returns how many it has written.
size_t carts_describe(const carts *p, oracle_instance instances[MOST_CARTS * CART_INSTANCES]);

#endif
