find_package(Threads REQUIRED)
culet_add_test(embedding SOURCES test_embedding.c spy.c LIBRARIES example_engine Threads::Threads)
use_bundled_vulkan(embedding)
