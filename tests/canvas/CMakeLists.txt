add_library(canvas_fixture STATIC easel.c painter.c)
culet_configure_target(canvas_fixture)
target_link_libraries(canvas_fixture PUBLIC core_fixture)

culet_add_test(canvas_order SOURCES test_order.c LIBRARIES canvas_fixture)
culet_add_test(canvas_sprites SOURCES test_sprites.c LIBRARIES canvas_fixture)
culet_add_test(canvas_views SOURCES test_views.c LIBRARIES canvas_fixture)
culet_add_test(canvas_text SOURCES test_text.c
    LIBRARIES canvas_fixture culet_import PkgConfig::FREETYPE)
target_compile_definitions(test_canvas_text PRIVATE FONT_FILE="${CULET_DEFAULT_FONT}")
