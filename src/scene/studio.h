// The built-in studio: a grey room with white soft boxes.
#ifndef CULET_SCENE_STUDIO_H
#define CULET_SCENE_STUDIO_H

enum { STUDIO_WIDTH = 512, STUDIO_HEIGHT = STUDIO_WIDTH / 2 };

// As the pixels of a culet_environment_image.
void studio_draw(float *pixels);

#endif
