// What the parts of the oracle share.
#ifndef TESTS_CASTER_H
#define TESTS_CASTER_H

#include "oracle.h"

#include <float.h>

// How far a rasterizer may move a vertex along each axis, in pixels. It covers both the snapping
// and the renderer's push along the depth slope, which are 1/256 each.
#define SNAP (1.0 / 128)
// The relative error of a short chain of float operations, and of a position held as two floats.
#define ROUNDING (4.0 * FLT_EPSILON)
#define POSITION_ROUNDING 0x1p-46
// How far a clip plane may yield so as to keep a face that lies in it, in errors of a corner.
#define YIELD 3

typedef struct span {
    double low, high;
} span;

static inline span product(span a, span b)
{
    const double ends[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (span){fmin(fmin(ends[0], ends[1]), fmin(ends[2], ends[3])),
                  fmax(fmax(ends[0], ends[1]), fmax(ends[2], ends[3]))};
}

typedef enum hit { MISSES, MAY_HIT, HITS } hit;

// It keeps the points whose height is at least 0.
typedef struct plane {
    vector normal; // of length 1
    double offset; // the eye's height
} plane;

typedef struct corner {
    vector point; // from the eye
    double error; // how far from there floats may put it
} corner;

// What a ray meets: a triangle, or a cap.
typedef struct surface {
    const oracle_instance *instance;
    uint32_t triangle;
    const plane *cap;
    span distance;    // of a cap
    bool is_compound; // a cap of a solid with several parts
} surface;

// What is right or wrong with a pixel's normal, motion and base colour, if it shows a surface.
typedef struct finding {
    const char *wrong_output; // or NULL
    vector expected;
    double tolerance;
    bool pins_normal, pins_color, is_moving, is_bending;
} finding;

// What may be seen through one pixel.
typedef struct sight {
    double sure_depth;    // a surface is certainly here, and no further than this; else 0
    double rival_depth;   // the nearest that another instance than the one shown may come; else 0
    double tie_depth;     // the same, of those that certainly cover the pixel
    double sampled_depth; // the nearest that the instance shown may come in a panorama's cone
    bool is_cut;
    bool meets_plane; // a surface is too near a clip plane here to say on which side
    surface shown;    // of the instance shown, at the depth shown; zero if it has none there
    finding finding;
} sight;

typedef struct caster {
    const oracle_frame *frame;
    const lens *lens;
    const oracle_picture *picture;
    const oracle_surfaces *surfaces;
    const oracle_instance **earlier; // by slot
    size_t earlier_count;
    plane planes[CULET_MAX_CLIP_PLANES];
    uint32_t plane_count;
    sight *sights; // of the whole picture
} caster;

// ---- caster.c -----------------------------------------------------------------------------------

// Zeroed. It does not fail.
void *allocate(size_t count, size_t size);

caster caster_create(const oracle_frame *frame, const oracle_picture *picture,
                     const oracle_surfaces *surfaces);
void caster_destroy(caster *c);

static inline double height_of(const plane *p, vector point)
{
    return dot(p->normal, point) + p->offset;
}

// The angle within which a panorama's pixel has its sample.
static inline double cone_of(const lens *l)
{
    return 1 / fmax(l->zoom, l->zoom_across);
}

// From the viewport to the picture.
size_t pixel_at(const caster *c, size_t column, size_t row);

vector axis_of(const culet_transform *transform, size_t axis);
double determinant_of(const culet_transform *transform);
bool is_finite(const culet_transform *transform);

// Whether the view draws it at all.
bool is_shown(const oracle_instance *instance, const culet_draw_options *options);

// Where it hides what is behind it. With a mask or a texture's alpha, that may be in any part.
typedef enum solidity { SOLID, MAYBE_SOLID, SEE_THROUGH } solidity;
solidity solidity_of(const oracle_instance *instance);

uint32_t triangle_count(const culet_mesh_desc *mesh);
size_t vertex_of(const culet_mesh_desc *mesh, uint32_t triangle, uint32_t i);
bool deforms(const culet_mesh_desc *mesh);

// In the mesh's space. Its error is that of posing.
corner posed_vertex(const oracle_instance *instance, size_t vertex);

// Returns the largest of their errors.
double place_triangle(const lens *l, const oracle_instance *instance, uint32_t triangle,
                      vector points[3]);

void note_hit(const caster *c, size_t column, size_t row, hit outcome, span depth,
              const surface *met);

// ---- triangles.c, panorama.c, caps.c and surfaces.c ---------------------------------------------

void cast_at_triangles(const caster *c, const oracle_instance *instance);
void cast_around(const caster *c, const oracle_instance *instance);
void cast_at_caps(const caster *c);
finding judge_surface(const caster *c, size_t column, size_t row, const surface *met);

#endif
