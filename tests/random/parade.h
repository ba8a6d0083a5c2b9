// Many instances that are moved in the same order frame after frame, which the renderer learns to
// stream. Now and then they break step.
#ifndef TESTS_PARADE_H
#define TESTS_PARADE_H

#include "oracle.h"
#include "stage.h"

enum { PARADE_SIZE = 9000 };

typedef struct parade parade;

parade *parade_create(culet_renderer *renderer, dice *d, const stage *s);
void parade_destroy(parade *p); // NULL is allowed

// One frame's worth of moves.
void parade_march(parade *p);

void parade_describe(const parade *p, oracle_instance instances[PARADE_SIZE]);

#endif
