find_file(CULET_DEFAULT_FONT NAMES SourceCodePro-Regular.ttf SourceCodePro-Regular.otf
    PATH_SUFFIXES fonts share/fonts share/fonts/adobe-source-code-pro
        share/fonts/adobe-source-code-pro-fonts
    DOC "The TrueType or OpenType file that is built into the import library"
    REQUIRED)

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/default_font.c)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DFONT=${CULET_DEFAULT_FONT} -DOUTPUT=${embedded}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedFont.cmake
    DEPENDS ${CULET_DEFAULT_FONT} EmbedFont.cmake
    COMMENT "Embedding the default font"
    VERBATIM)
# A target of another folder sees a generated file only through a target of this one.
add_custom_target(culet_default_font DEPENDS ${embedded})
add_dependencies(culet_import_objects culet_default_font)

pkg_check_modules(FREETYPE REQUIRED IMPORTED_TARGET GLOBAL freetype2)
target_link_libraries(culet_import_objects PUBLIC PkgConfig::FREETYPE)
target_link_libraries(culet_import PRIVATE PkgConfig::FREETYPE)
target_sources(culet_import_objects PRIVATE atlas.c font.c text.c utf8.c ${embedded})
