#ifndef APPS_BUNDLED_VULKAN_H
#define APPS_BUNDLED_VULKAN_H

// Lets the Vulkan loader find the software driver and the validation layer of the build
// environment, after those of the system and the user. It edits the process's environment, so call
// it first in main().
void use_bundled_vulkan(void);

#endif
