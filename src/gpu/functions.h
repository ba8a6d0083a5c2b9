// The Vulkan functions that Culet calls, looked up for each renderer.
#ifndef CULET_GPU_FUNCTIONS_H
#define CULET_GPU_FUNCTIONS_H

#include <vulkan/vulkan_core.h>

// clang-format off
#define INSTANCE_FUNCTIONS(X) \
    X(CreateDebugUtilsMessengerEXT) X(CreateDevice) X(DestroyDebugUtilsMessengerEXT) \
    X(EnumerateDeviceExtensionProperties) \
    X(DestroyInstance) X(EnumeratePhysicalDevices) X(GetDeviceProcAddr) \
    X(GetPhysicalDeviceFeatures2) X(GetPhysicalDeviceFormatProperties) \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties) \
    X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceQueueFamilyProperties) \
    X(DestroySurfaceKHR) \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR) X(GetPhysicalDeviceSurfaceFormatsKHR) \
    X(GetPhysicalDeviceSurfacePresentModesKHR) X(GetPhysicalDeviceSurfaceSupportKHR) \
    X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT) X(SetDebugUtilsObjectNameEXT)

#define DEVICE_FUNCTIONS(X) \
    X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(BeginCommandBuffer) \
    X(CmdBeginRendering) X(CmdBindDescriptorSets) X(CmdBindIndexBuffer) X(CmdBindPipeline) \
    X(CmdBindVertexBuffers) X(CmdCopyBuffer) X(CmdCopyBufferToImage) \
    X(CmdCopyImageToBuffer) X(CmdDispatch) \
    X(CmdDispatchIndirect) X(CmdDrawIndexed) X(CmdDrawIndexedIndirect) \
    X(CmdDrawIndexedIndirectCount) X(CmdEndRendering) X(CmdFillBuffer) X(CmdPipelineBarrier2) \
    X(CmdPushConstants) X(CmdResetQueryPool) X(CmdSetCullMode) X(CmdSetDepthBias) \
    X(CmdSetLineWidth) \
    X(CmdSetScissor) X(CmdSetViewport) X(CmdUpdateBuffer) X(CmdWriteTimestamp2) \
    X(CreateCommandPool) X(CreateComputePipelines) X(CreateDescriptorPool) \
    X(CreateDescriptorSetLayout) X(CreateGraphicsPipelines) X(CreateImageView) \
    X(CreatePipelineLayout) X(CreateQueryPool) X(CreateSemaphore) X(CreateShaderModule) \
    X(DestroyCommandPool) X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout) \
    X(DestroyDevice) X(DestroyImageView) X(DestroyPipeline) X(DestroyPipelineLayout) \
    X(DestroyQueryPool) X(DestroySemaphore) X(DestroyShaderModule) X(EndCommandBuffer) \
    X(GetBufferDeviceAddress) X(GetDeviceQueue) X(GetQueryPoolResults) \
    X(GetSemaphoreCounterValue) X(QueueSubmit2) X(ResetCommandPool) X(ResetDescriptorPool) \
    X(CmdDrawIndirect) X(CmdDrawIndirectCount) \
    X(CmdBlitImage) X(CmdDraw) X(CreateSampler) X(DestroySampler) \
    X(CreatePipelineCache) X(DestroyPipelineCache) X(GetPipelineCacheData) \
    X(AcquireNextImageKHR) X(CreateSwapchainKHR) X(DestroySwapchainKHR) \
    X(GetSwapchainImagesKHR) X(QueuePresentKHR) X(QueueWaitIdle) \
    X(GetMemoryFdKHR) X(UpdateDescriptorSets) X(WaitSemaphores)
// clang-format on

typedef struct vulkan_functions {
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
#define DECLARE_FUNCTION(name) PFN_vk##name name;
    INSTANCE_FUNCTIONS(DECLARE_FUNCTION)
    DEVICE_FUNCTIONS(DECLARE_FUNCTION)
#undef DECLARE_FUNCTION
} vulkan_functions;

#endif
