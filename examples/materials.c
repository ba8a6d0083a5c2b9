#include "materials.h"

#include "materials_spirv.h"

typedef struct constants {
    VkDeviceAddress ids, instances, details;
    culet_vulkan_camera camera;
} constants;

static void create_pipeline(VkDevice device, VkShaderModule module, materials *m)
{
    const VkStructureType stage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    const VkPipelineShaderStageCreateInfo stages[] = {
        {.sType = stage, .stage = VK_SHADER_STAGE_VERTEX_BIT, .module = module, .pName = "place"},
        {.sType = stage, .stage = VK_SHADER_STAGE_FRAGMENT_BIT, .module = module, .pName = "paint"},
    };
    const VkVertexInputBindingDescription positions = {.stride = 3 * sizeof(float)};
    const VkVertexInputAttributeDescription position = {.format = VK_FORMAT_R32G32B32_SFLOAT};
    const VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &positions,
        .vertexAttributeDescriptionCount = 1,
        .pVertexAttributeDescriptions = &position};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = VK_TRUE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}};
    const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                     VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_DEPTH_BIAS};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 4,
        .pDynamicStates = states};
    const VkPipelineRenderingCreateInfo formats = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &m->image.format,
        .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT};
    const VkGraphicsPipelineCreateInfo info = {.sType =
                                                   VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .pNext = &formats,
                                               .stageCount = 2,
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .pDynamicState = &dynamic,
                                               .layout = m->layout};
    VK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &m->pipeline));
}

materials engine_create_materials(const engine *e, VkExtent2D extent)
{
    VkDevice device = e->host.device;
    materials m = {.image = engine_create_image(e, VK_FORMAT_R8G8B8A8_UNORM, extent)};
    const VkPushConstantRange range = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(constants)};
    const VkPipelineLayoutCreateInfo layout = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &range};
    VK(vkCreatePipelineLayout(device, &layout, NULL, &m.layout));
    const VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = sizeof materials_spirv,
                                           .pCode = materials_spirv};
    VkShaderModule module;
    VK(vkCreateShaderModule(device, &code, NULL, &module));
    create_pipeline(device, module, &m);
    vkDestroyShaderModule(device, module, NULL);
    return m;
}

void engine_destroy_materials(const engine *e, const materials *m)
{
    vkDestroyPipeline(e->host.device, m->pipeline, NULL);
    vkDestroyPipelineLayout(e->host.device, m->layout, NULL);
    engine_destroy_image(e, &m->image);
}

static void begin_rendering(const materials *m, const culet_vulkan_draws *draws)
{
    VkCommandBuffer commands = draws->command_buffer;
    const VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    bool is_first = draws->phase == CULET_VULKAN_MAIN;
    engine_barrier(commands, m->image.image, is_first ? VK_IMAGE_LAYOUT_UNDEFINED : layout, layout);
    const VkRenderingAttachmentInfo color = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = m->image.view,
                                             .imageLayout = layout,
                                             .loadOp = is_first ? VK_ATTACHMENT_LOAD_OP_CLEAR
                                                                : VK_ATTACHMENT_LOAD_OP_LOAD,
                                             .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea.extent = draws->extent,
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &color,
                                  .pDepthAttachment = &draws->depth};
    const VkViewport all = {0, 0, (float)draws->extent.width, (float)draws->extent.height, 0, 1};
    vkCmdBeginRendering(commands, &info);
    vkCmdSetViewport(commands, 0, 1, &all);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

void engine_draw(void *user, const culet_vulkan_draws *draws)
{
    if (draws->phase == CULET_VULKAN_BLENDED)
        return;
    const materials *m = user;
    VkCommandBuffer commands = draws->command_buffer;
    const constants c = {draws->ids, draws->instances, draws->details, draws->camera};
    begin_rendering(m, draws);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, m->pipeline);
    vkCmdPushConstants(commands, m->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof c, &c);
    vkCmdSetDepthBias(commands, 0, 0, draws->depth_bias_slope);
    vkCmdBindIndexBuffer(commands, draws->indices, 0, VK_INDEX_TYPE_UINT32);
    vkCmdBindVertexBuffers(commands, 0, 1, &draws->positions, &(VkDeviceSize){0});
    for (uint32_t i = 0; i < draws->list_count; i++) {
        const culet_vulkan_draw_list *list = &draws->lists[i];
        if (list->topology != VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST || list->masked)
            continue; // these would have pipelines of their own
        vkCmdSetCullMode(commands, list->cull_mode);
        vkCmdDrawIndexedIndirectCount(commands, draws->commands, list->offset, draws->counts,
                                      list->count_offset, list->max_count,
                                      sizeof(culet_vulkan_command));
    }
    vkCmdEndRendering(commands);
}
