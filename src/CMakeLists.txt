add_library(culet INTERFACE)
target_include_directories(culet INTERFACE ${PROJECT_SOURCE_DIR}/include)
