add_library(saboteur STATIC saboteur.c)
culet_configure_target(saboteur)
target_link_libraries(saboteur PUBLIC core_fixture)
target_compile_definitions(saboteur PRIVATE _GNU_SOURCE) # for _Unwind_Backtrace

culet_add_test(arguments SOURCES test_arguments.c LIBRARIES core_fixture)
culet_add_test(failures BOTH_RASTERIZERS SOURCES test_failures.c script.c LIBRARIES saboteur)
culet_add_test(soak SOURCES test_soak.c LIBRARIES saboteur)
culet_add_test(hosted_failures SOURCES test_hosted.c LIBRARIES saboteur example_engine core_internals)
