#include "nesting.h"

#include "fixture.h"

#include "renderer/renderer.h"
#include "scene/transform.h"

static void assert_encloses(const page_bounds *parent, const page_bounds *child)
{
    double apart = vec3_length(vec3_sub(widen(parent->center), widen(child->center)));
    assert_true(parent->reach >= child->reach + apart);
    assert_true(parent->inner_error >= child->error);
}

void assert_pages_nest(const culet_renderer *renderer)
{
    const scene *s = &renderer->scene;
    for (size_t mesh = 0; mesh < s->residency.meshes.count; mesh++) {
        const hierarchy *h = s->residency.meshes.items[mesh];
        const page_record *records = scene_page(s, h->first_page);
        for (uint32_t page = 0; page < h->desc.page_count; page++)
            for (uint32_t i = 0; i < h->desc.pages[page].parent_count; i++) {
                uint32_t parent = hierarchy_parents(h, page)[i];
                assert_encloses(&records[parent].bounds, &records[page].bounds);
                if (h->states[page].residence)
                    assert_true(parent < h->kept || h->states[parent].residence);
            }
    }
}
