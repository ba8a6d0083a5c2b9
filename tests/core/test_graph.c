// Planning barriers, with no GPU.
#include "graph/graph.h"

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

typedef struct bench {
    context ctx;
    graph graph;
    gpu_resource *buffer, *image;
} bench;

static gpu_resource *make_resource(const char *name, uint32_t mips)
{
    gpu_resource *resource = calloc(1, sizeof *resource + mips * sizeof(gpu_state));
    assert_non_null(resource);
    resource->name = name;
    resource->mips = mips;
    resource->layers = 1;
    resource->bytes = 100;
    return resource;
}

static int setup(void **state)
{
    bench *b = calloc(1, sizeof *b);
    assert_non_null(b);
    b->ctx = context_make((culet_allocator){0}, (culet_logger){0});
    graph_reset(&b->graph, &b->ctx);
    b->buffer = make_resource("list", 1);
    b->image = make_resource("pyramid", 4);
    b->image->aspect = VK_IMAGE_ASPECT_COLOR_BIT;
    *state = b;
    return 0;
}

static int teardown(void **state)
{
    bench *b = *state;
    graph_free(&b->graph);
    free(b->buffer);
    free(b->image);
    free(b);
    return 0;
}

static void add(bench *b, const char *name, gpu_resource *resource, use_kind kind)
{
    graph_use_all(&b->graph, resource, kind);
    graph_add_pass(&b->graph, name, NULL, NULL, 0);
}

static void assert_listing(bench *b, const char *expected)
{
    byte_array text = {0};
    assert_int_equal(graph_plan(&b->graph), CULET_OK);
    assert_int_equal(graph_list_transitions(&b->graph, &text), CULET_OK);
    assert_string_equal((const char *)text.items, expected);
    ARRAY_FREE(&b->ctx, &text);
}

static void assert_refused(bench *b, const char *cause)
{
    assert_int_equal(graph_plan(&b->graph), CULET_ERROR_ARGUMENT);
    assert_non_null(strstr(b->ctx.error.message, cause));
}

static void each_kind_of_reader_waits_once(void **state)
{
    bench *b = *state;
    add(b, "cull", b->buffer, USE_COMPUTE_WRITE);
    add(b, "draw", b->buffer, USE_INDIRECT);
    add(b, "again", b->buffer, USE_INDIRECT);
    add(b, "place", b->buffer, USE_VERTEX_READ);
    add(b, "clear", b->buffer, USE_COPY_WRITE);
    assert_listing(b, "draw: list: indirect arguments after compute\n"
                      "place: list: vertex shader read after compute\n"
                      "clear: list: copy write after compute draw-indirect vertex-shader\n");
}

static void each_mip_has_its_own_state(void **state)
{
    bench *b = *state;
    graph_use_range(&b->graph, b->image, USE_COMPUTE_WRITE, (subresources){0, 1, 0, 1});
    graph_add_pass(&b->graph, "base", NULL, NULL, 0);
    graph_use_range(&b->graph, b->image, USE_COMPUTE_READ, (subresources){0, 1, 0, 1});
    graph_use_range(&b->graph, b->image, USE_COMPUTE_WRITE, (subresources){1, 3, 0, 1});
    graph_add_pass(&b->graph, "rest", NULL, NULL, 0);
    graph_export(&b->graph, b->image, USE_COMPUTE_SAMPLE);
    assert_listing(b, "base: pyramid mips 0-0: compute write after nothing; undefined -> general\n"
                      "rest: pyramid mips 0-0: compute read after compute\n"
                      "rest: pyramid mips 1-3: compute write after nothing; undefined -> general\n"
                      "export: pyramid mips 0-3: compute sample after compute; "
                      "general -> read-only\n");
}

static void a_read_before_a_write_is_refused(void **state)
{
    bench *b = *state;
    graph_use_range(&b->graph, b->image, USE_COMPUTE_WRITE, (subresources){0, 2, 0, 1});
    graph_add_pass(&b->graph, "build", NULL, NULL, 0);
    add(b, "test", b->image, USE_COMPUTE_SAMPLE);
    assert_refused(b, "pass test reads pyramid (mip 2");
}

static void discarded_contents_cannot_be_read(void **state)
{
    bench *b = *state;
    add(b, "fill", b->buffer, USE_COPY_WRITE);
    graph_discard(&b->graph, b->buffer);
    add(b, "count", b->buffer, USE_COMPUTE_UPDATE);
    assert_refused(b, "pass count reads list");
}

static void state_carries_over_only_when_committed(void **state)
{
    bench *b = *state;
    for (int commits = 0; commits < 2; commits++) {
        graph_reset(&b->graph, &b->ctx);
        add(b, "fill", b->buffer, USE_COPY_WRITE);
        assert_listing(b, "");
        if (commits)
            graph_commit(&b->graph);
    }
    graph_reset(&b->graph, &b->ctx);
    add(b, "read", b->buffer, USE_COMPUTE_READ);
    assert_listing(b, "read: list: compute read after transfer\n");
}

static void indirect_commands_must_fit_their_buffer(void **state)
{
    bench *b = *state;
    add(b, "fill", b->buffer, USE_COPY_WRITE);
    graph_use_indirect(&b->graph, b->buffer, 8, 4, 24, 20);
    assert_int_equal(b->graph.failure, CULET_OK);
    graph_use_indirect(&b->graph, b->buffer, 12, 4, 24, 20);
    assert_refused(b, "byte 104 of list");
}

#define GRAPH_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GRAPH_TEST(each_kind_of_reader_waits_once),
        GRAPH_TEST(each_mip_has_its_own_state),
        GRAPH_TEST(a_read_before_a_write_is_refused),
        GRAPH_TEST(discarded_contents_cannot_be_read),
        GRAPH_TEST(state_carries_over_only_when_committed),
        GRAPH_TEST(indirect_commands_must_fit_their_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
