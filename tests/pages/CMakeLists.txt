find_package(Threads REQUIRED)
add_library(pages_fixture STATIC rock.c source.c)
culet_configure_target(pages_fixture)
target_include_directories(pages_fixture PUBLIC . ../random)
target_link_libraries(pages_fixture PUBLIC core_fixture culet_import Threads::Threads)

culet_add_test(pages_cuts BOTH_RASTERIZERS SOURCES test_cuts.c LIBRARIES pages_fixture)
culet_add_test(pages_streaming SOURCES test_streaming.c nesting.c LIBRARIES pages_fixture core_internals)
