add_library(culet_reload STATIC absent.c)
culet_configure_target(culet_reload)
target_include_directories(culet_reload PUBLIC ..)
target_link_libraries(culet_reload PUBLIC culet)
