// One program, so that its tests share a renderer's pipelines.
#include "tiles.h"

static void *shared;

int share_studio(void **state)
{
    *state = shared;
    return 0;
}

int main(void)
{
    studio_open(&shared);
    int failures = run_lobes() + run_furnace() + run_occlusion() + run_tangents();
    studio_close(&shared);
    return failures;
}
