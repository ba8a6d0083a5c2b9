#include "graph/use.h"

#define STAGE(name) VK_PIPELINE_STAGE_2_##name##_BIT
#define ACCESS(name) VK_ACCESS_2_##name##_BIT
#define LAYOUT(name) VK_IMAGE_LAYOUT_##name
#define FRAGMENT_TESTS (STAGE(EARLY_FRAGMENT_TESTS) | STAGE(LATE_FRAGMENT_TESTS))

static const use_traits traits[USE_KIND_COUNT] = {
    [USE_COPY_READ] = {"copy read", STAGE(ALL_TRANSFER), ACCESS(TRANSFER_READ), 0,
                       LAYOUT(TRANSFER_SRC_OPTIMAL), true},
    [USE_COPY_WRITE] = {"copy write", STAGE(ALL_TRANSFER), 0, ACCESS(TRANSFER_WRITE),
                        LAYOUT(TRANSFER_DST_OPTIMAL), false},
    [USE_COMPUTE_READ] = {"compute read", STAGE(COMPUTE_SHADER), ACCESS(SHADER_STORAGE_READ), 0,
                          LAYOUT(GENERAL), true},
    [USE_COMPUTE_SAMPLE] = {"compute sample", STAGE(COMPUTE_SHADER), ACCESS(SHADER_SAMPLED_READ), 0,
                            LAYOUT(READ_ONLY_OPTIMAL), true},
    [USE_COMPUTE_WRITE] = {"compute write", STAGE(COMPUTE_SHADER), 0, ACCESS(SHADER_STORAGE_WRITE),
                           LAYOUT(GENERAL), false},
    [USE_COMPUTE_UPDATE] = {"compute update", STAGE(COMPUTE_SHADER), ACCESS(SHADER_STORAGE_READ),
                            ACCESS(SHADER_STORAGE_WRITE), LAYOUT(GENERAL), true},
    [USE_INDIRECT] = {"indirect arguments", STAGE(DRAW_INDIRECT), ACCESS(INDIRECT_COMMAND_READ), 0,
                      LAYOUT(UNDEFINED), true},
    [USE_INDICES] = {"indices", STAGE(INDEX_INPUT), ACCESS(INDEX_READ), 0, LAYOUT(UNDEFINED), true},
    [USE_VERTICES] = {"vertices", STAGE(VERTEX_ATTRIBUTE_INPUT), ACCESS(VERTEX_ATTRIBUTE_READ), 0,
                      LAYOUT(UNDEFINED), true},
    [USE_VERTEX_READ] = {"vertex shader read", STAGE(VERTEX_SHADER), ACCESS(SHADER_STORAGE_READ), 0,
                         LAYOUT(GENERAL), true},
    [USE_FRAGMENT_READ] = {"fragment shader read", STAGE(FRAGMENT_SHADER),
                           ACCESS(SHADER_STORAGE_READ), 0, LAYOUT(GENERAL), true},
    [USE_FRAGMENT_SAMPLE] = {"fragment shader sample", STAGE(FRAGMENT_SHADER),
                             ACCESS(SHADER_SAMPLED_READ), 0, LAYOUT(READ_ONLY_OPTIMAL), true},
    [USE_COLOR_WRITE] = {"colour write", STAGE(COLOR_ATTACHMENT_OUTPUT), 0,
                         ACCESS(COLOR_ATTACHMENT_WRITE), LAYOUT(ATTACHMENT_OPTIMAL), false},
    [USE_COLOR_UPDATE] = {"colour update", STAGE(COLOR_ATTACHMENT_OUTPUT),
                          ACCESS(COLOR_ATTACHMENT_READ), ACCESS(COLOR_ATTACHMENT_WRITE),
                          LAYOUT(ATTACHMENT_OPTIMAL), true},
    [USE_DEPTH_WRITE] = {"depth write", FRAGMENT_TESTS, ACCESS(DEPTH_STENCIL_ATTACHMENT_READ),
                         ACCESS(DEPTH_STENCIL_ATTACHMENT_WRITE), LAYOUT(ATTACHMENT_OPTIMAL), false},
    [USE_DEPTH_UPDATE] = {"depth update", FRAGMENT_TESTS, ACCESS(DEPTH_STENCIL_ATTACHMENT_READ),
                          ACCESS(DEPTH_STENCIL_ATTACHMENT_WRITE), LAYOUT(ATTACHMENT_OPTIMAL), true},
    [USE_DEPTH_TEST] = {"depth test", FRAGMENT_TESTS, ACCESS(DEPTH_STENCIL_ATTACHMENT_READ), 0,
                        LAYOUT(READ_ONLY_OPTIMAL), true},
    [USE_HOST_READ] = {"host read", STAGE(HOST), ACCESS(HOST_READ), 0, LAYOUT(GENERAL), true},
};

const use_traits *use_traits_of(use_kind kind)
{
    return &traits[kind];
}
