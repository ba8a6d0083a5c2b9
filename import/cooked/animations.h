// The sections of animations, which follow all that they drive.
#ifndef CULET_IMPORT_COOKED_ANIMATIONS_H
#define CULET_IMPORT_COOKED_ANIMATIONS_H

#include "cooked/shared.h"

void cooked_animations(cooked_tables *t);

#endif
