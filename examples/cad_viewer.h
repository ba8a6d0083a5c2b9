// The core of a CAD viewer. It keeps handles alone, and asks Culet for all else. A part is known by
// its id, and 0 is none. The renderer's logger hears of failures.
#ifndef CAD_VIEWER_H
#define CAD_VIEWER_H

#include <culet/culet_import.h>

typedef struct cad_viewer {
    culet_renderer *renderer;
    culet_view view;
    culet_material ghost; // what x-rayed parts are made of
    culet_placement *models[2];
} cad_viewer;

culet_result cad_load(cad_viewer *cad, int slot, const char *path, double x, culet_error *error);
uint32_t cad_pick(const cad_viewer *cad, int x, int y);
const char *cad_name(const cad_viewer *cad, uint32_t id);
void cad_highlight(const cad_viewer *cad, uint32_t id);
void cad_isolate(const cad_viewer *cad, uint32_t id);
void cad_xray(const cad_viewer *cad, uint32_t id); // sees through all other parts
void cad_explode(const cad_viewer *cad, double amount);
void cad_section(const cad_viewer *cad, const double plane[4]); // zeros cut nothing

#endif
