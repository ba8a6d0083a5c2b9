find_package(OpenEXR 3.1 CONFIG REQUIRED GLOBAL)
target_link_libraries(culet_import_objects PUBLIC OpenEXR::OpenEXRCore)
target_link_libraries(culet_import PRIVATE OpenEXR::OpenEXRCore)

target_sources(culet_import_objects PRIVATE exr.c job.c load.c radiance.c)
