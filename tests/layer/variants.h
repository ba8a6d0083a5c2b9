// The specialized modules, which all processes share through files in the build folder.
#ifndef TESTS_VARIANTS_H
#define TESTS_VARIANTS_H

#include "specialize.h"

// As drop_dead_code(), which it calls only for a module that it has not seen.
spirv_code find_variant(spirv_code module);

#endif
