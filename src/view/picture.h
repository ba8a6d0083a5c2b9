// From a viewport's pixels to the picture that the user is given.
#ifndef CULET_VIEW_PICTURE_H
#define CULET_VIEW_PICTURE_H

#include "view/view.h"

enum { PIXEL_BYTES = 4 };

culet_result picture_check_output(context *ctx, culet_output output);
culet_result picture_check_room(context *ctx, const view_settings *settings, size_t bytes);

// `source` may be NULL if the viewport is empty.
void picture_unpack(const view_settings *settings, culet_output output, const void *source,
                    void *pixels);

#endif
