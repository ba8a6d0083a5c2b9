#include "source.h"

#include <sched.h>
#include <stdio.h>

static culet_result read_page(void *user, uint32_t page, culet_page *contents, culet_error *error)
{
    source *s = user;
    while (s->is_stuck)
        sched_yield();
    s->reads++;
    culet_result result = s->whole->read(s->whole->user, page, contents, error);
    if (s->broken_page != page + 1)
        return result;
    if (s->spoil) {
        s->spoil(contents);
        return result;
    }
    (void)snprintf(error->message, sizeof error->message, "the disk has gone");
    return CULET_ERROR_FILE;
}

static void retain(void *user)
{
    ((source *)user)->holders++;
}

static void release(void *user)
{
    ((source *)user)->holders--;
}

culet_mesh_desc source_open(source *s, const culet_hierarchy *whole)
{
    *s = (source){.desc = *whole, .whole = whole};
    s->desc.streams = true;
    s->desc.read = read_page;
    s->desc.retain = retain;
    s->desc.release = release;
    s->desc.user = s;
    return (culet_mesh_desc){.label = "rock", .hierarchy = &s->desc};
}
