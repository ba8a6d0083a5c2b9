// The records of shared/blending.h, for the shaders that need them to import.
import lib.records;

#include "../shared/blending.h"
