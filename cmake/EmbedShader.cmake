# Script: writes the module SPIRV, called NAME.spv, to the C file OUTPUT as shader_NAME.
cmake_minimum_required(VERSION 3.25)

cmake_path(GET SPIRV STEM name)
file(READ ${SPIRV} bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${bytes}")
file(WRITE ${OUTPUT} "// Generated from ${name}.slang.
#include \"shader_code.h\"

static const uint32_t words[] = {
${words}};

const shader_code shader_${name} = {\"${name}\", words, sizeof words};
")
