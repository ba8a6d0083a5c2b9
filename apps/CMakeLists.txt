add_subdirectory(support)
add_subdirectory(scenes)
add_subdirectory(culet)
