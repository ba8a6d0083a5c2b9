add_subdirectory(support)
add_subdirectory(scenes)
add_subdirectory(window)
add_subdirectory(culet)
