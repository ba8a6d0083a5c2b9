#include "gpu/pipeline.h"

#include "gpu/capabilities.h"

culet_result gpu_create_pipeline_layout(gpu_device *gpu)
{
    VkDescriptorSetLayoutBinding bindings[SAMPLED_BINDINGS + STORAGE_BINDINGS];
    VkDescriptorBindingFlags flags[COUNT_OF(bindings)];
    for (uint32_t i = 0; i < COUNT_OF(bindings); i++) {
        flags[i] = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT;
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = i < SAMPLED_BINDINGS ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE
                                                   : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT,
        };
    }
    VkDescriptorSetLayoutCreateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pNext =
            &(VkDescriptorSetLayoutBindingFlagsCreateInfo){
                .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
                .bindingCount = COUNT_OF(flags),
                .pBindingFlags = flags,
            },
        .bindingCount = COUNT_OF(bindings),
        .pBindings = bindings,
    };
    VkDescriptorSetLayout set_layout;
    TRY_VK(gpu, gpu->vk.CreateDescriptorSetLayout(gpu->device, &set_info, NULL, &set_layout),
           "creating the descriptor layout");
    gpu->image_set_layout = set_layout;

    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 2,
        .pSetLayouts = (VkDescriptorSetLayout[]){set_layout, gpu->texture_set_layout},
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){PIPELINE_STAGES, 0, MAX_PUSH_BYTES},
    };
    VkPipelineLayout layout;
    TRY_VK(gpu, gpu->vk.CreatePipelineLayout(gpu->device, &info, NULL, &layout),
           "creating the pipeline layout");
    gpu->pipeline_layout = layout;
    return CULET_OK;
}

void gpu_destroy_pipeline_layout(gpu_device *gpu)
{
    gpu->vk.DestroyPipelineLayout(gpu->device, gpu->pipeline_layout, NULL);
    gpu->vk.DestroyDescriptorSetLayout(gpu->device, gpu->image_set_layout, NULL);
}

static VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind, VkShaderModule module,
                                             const char *entry,
                                             const VkSpecializationInfo *constants)
{
    return (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .module = module,
        .pName = entry,
        .pSpecializationInfo = constants,
    };
}

static VkResult create_compute(gpu_device *gpu, const gpu_pipeline_desc *desc,
                               VkShaderModule module, const VkSpecializationInfo *constants,
                               VkPipeline *pipeline)
{
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage(VK_SHADER_STAGE_COMPUTE_BIT, module, desc->compute, constants),
        .layout = gpu->pipeline_layout,
    };
    return gpu->vk.CreateComputePipelines(gpu->device, gpu->pipeline_cache, 1, &info, NULL,
                                          pipeline);
}

static const VkPrimitiveTopology topologies[] = {
    [CULET_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    [CULET_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
    [CULET_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
};

static VkResult create_graphics(gpu_device *gpu, const gpu_pipeline_desc *desc,
                                VkShaderModule module, const VkSpecializationInfo *constants,
                                VkPipeline *pipeline)
{
    const VkPipelineShaderStageCreateInfo stages[] = {
        stage(VK_SHADER_STAGE_VERTEX_BIT, module, desc->vertex, constants),
        stage(VK_SHADER_STAGE_FRAGMENT_BIT, module, desc->fragment, constants),
    };
    VkPipelineVertexInputStateCreateInfo positions = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = !desc->is_flat && !desc->pulls_vertices,
        .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = 12},
        .vertexAttributeDescriptionCount = !desc->is_flat && !desc->pulls_vertices,
        .pVertexAttributeDescriptions =
            &(VkVertexInputAttributeDescription){.format = VK_FORMAT_R32G32B32_SFLOAT},
    };
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[desc->topology],
    };
    VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
    };
    VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = VK_TRUE,
    };
    VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
    };
    VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = !desc->is_flat && !desc->tests_itself,
        .depthWriteEnable = !desc->blends,
        // Depth is reversed. Of surfaces that tie, the last drawn wins.
        .depthCompareOp =
            desc->replaces_depth ? VK_COMPARE_OP_ALWAYS : VK_COMPARE_OP_GREATER_OR_EQUAL,
    };
    VkPipelineColorBlendAttachmentState attachments[MAX_COLORS];
    uint32_t colors = 0;
    for (; colors < MAX_COLORS && desc->color_formats[colors]; colors++)
        attachments[colors] = (VkPipelineColorBlendAttachmentState){
            .blendEnable = desc->blends,
            .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                              VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
        };
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colors,
        .pAttachments = attachments,
    };
    const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                      VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_DEPTH_BIAS,
                                      VK_DYNAMIC_STATE_LINE_WIDTH};
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext =
            &(VkPipelineRenderingCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                .colorAttachmentCount = colors,
                .pColorAttachmentFormats = desc->color_formats,
                .depthAttachmentFormat = desc->is_flat ? VK_FORMAT_UNDEFINED : DEPTH_FORMAT,
            },
        .stageCount = desc->fragment ? 2 : 1,
        .pStages = stages,
        .pVertexInputState = &positions,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                .dynamicStateCount = COUNT_OF(dynamic),
                .pDynamicStates = dynamic,
            },
        .layout = gpu->pipeline_layout,
    };
    return gpu->vk.CreateGraphicsPipelines(gpu->device, gpu->pipeline_cache, 1, &info, NULL,
                                           pipeline);
}

culet_result gpu_create_pipeline(gpu_device *gpu, const gpu_pipeline_desc *desc,
                                 VkPipeline *pipeline)
{
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = desc->code->bytes,
        .pCode = desc->code->words,
    };
    VkShaderModule module;
    TRY_VK(gpu, gpu->vk.CreateShaderModule(gpu->device, &info, NULL, &module), "loading a shader");
    const uint32_t values[] = {gpu->info.raster == CULET_RASTER_COMPUTE, // see records.slang
                               desc->compute && gpu->info.kind == CULET_DEVICE_SOFTWARE,
                               desc->clips,
                               desc->is_panorama,
                               desc->shows_all,
                               desc->lighting,
                               desc->has_pages};
    VkSpecializationMapEntry entries[COUNT_OF(values)];
    for (uint32_t i = 0; i < COUNT_OF(values); i++)
        entries[i] = (VkSpecializationMapEntry){i, i * (uint32_t)sizeof *values, sizeof *values};
    const VkSpecializationInfo constants = {COUNT_OF(entries), entries, sizeof values, values};
    VkPipeline made;
    VkResult result = desc->compute ? create_compute(gpu, desc, module, &constants, &made)
                                    : create_graphics(gpu, desc, module, &constants, &made);
    gpu->vk.DestroyShaderModule(gpu->device, module, NULL);
    TRY_VK(gpu, result, "creating a pipeline");
    gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)made,
             desc->compute ? desc->compute : desc->vertex);
    *pipeline = made;
    return CULET_OK;
}
