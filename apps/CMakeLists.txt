add_subdirectory(support)
add_subdirectory(scenes)
