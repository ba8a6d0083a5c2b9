# Script: writes the file FONT to the C file OUTPUT as default_font.
cmake_minimum_required(VERSION 3.25)

file(READ ${FONT} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${bytes}")
file(WRITE ${OUTPUT} "// Generated from a font file.
#include <stddef.h>
#include <stdint.h>

const uint8_t default_font[] = {
${bytes}};

const size_t default_font_size = sizeof default_font;
")
