find_package(Threads REQUIRED)
culet_add_test(embedding SOURCES test_embedding.c spy.c
    LIBRARIES example_engine pages_fixture Threads::Threads)
use_bundled_vulkan(embedding)
culet_add_test(delivery BOTH_RASTERIZERS SOURCES test_delivery.c LIBRARIES example_engine)
use_bundled_vulkan(delivery)
use_bundled_vulkan(delivery_compute)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME snippets COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/snippets.py)
