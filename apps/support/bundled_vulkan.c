#include "bundled_vulkan.h"

#include "platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The loader ignores these variables when the user has set VK_DRIVER_FILES or VK_LAYER_PATH.
static void add_search_folder(const char *variable, const char *folder)
{
    if (platform_path_kind(folder) != PATH_FOLDER)
        return;
    const char *earlier = getenv(variable);
    if (!earlier || !*earlier) {
        platform_set_variable(variable, folder);
        return;
    }
    size_t size = strlen(earlier) + strlen(folder) + 2;
    char *list = malloc(size);
    if (!list)
        return;
    snprintf(list, size, "%s%c%s", earlier, PLATFORM_LIST_SEPARATOR, folder);
    platform_set_variable(variable, list);
    free(list);
}

void use_bundled_vulkan(void)
{
    if (CULET_VULKAN_DATA_DIR[0] == '\0')
        return;
    add_search_folder("VK_ADD_DRIVER_FILES", CULET_VULKAN_DATA_DIR "/icd.d");
    add_search_folder("VK_ADD_LAYER_PATH", CULET_VULKAN_DATA_DIR "/explicit_layer.d");
}
