// Culet: draws millions of objects, lets the GPU decide what is visible, and gives exactly the
// picture of drawing everything.
//
// Conventions
// - Space is right-handed with +Y up. Front faces wind counter-clockwise.
// - In a desc, zero means the default. Descs and all they point to are copied during the call.
// - A call that fails changes nothing. It returns an error or a null handle, and
//   culet_last_error() gives the cause.
// - Edits belong to the next culet_render(); frames in flight never see them.
// - A renderer and all it owns is used by one thread at a time. Renderers share nothing.
#ifndef CULET_H
#define CULET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef CULET_API
#if defined(__GNUC__) && !defined(_WIN32)
#define CULET_API __attribute__((visibility("default")))
#else
#define CULET_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// The library's version, as "major.minor.patch".
CULET_API const char *culet_version(void);

// ---- Results ------------------------------------------------------------------------------------

typedef enum culet_result {
    CULET_OK,
    CULET_NOT_READY,           // not a failure: the GPU has yet to finish what was polled for
    CULET_ERROR_ARGUMENT,      // a null pointer or a value out of range
    CULET_ERROR_HANDLE,        // a null, destroyed or foreign handle
    CULET_ERROR_LIMIT,         // past a CULET_MAX_ limit or one of the device
    CULET_ERROR_MEMORY,        // the host is out of memory
    CULET_ERROR_DEVICE_MEMORY, // the device is out of memory
    CULET_ERROR_UNSUPPORTED,   // no device, or it lacks something
    CULET_ERROR_DEVICE,        // a Vulkan call failed
    CULET_ERROR_DEVICE_LOST,   // only destroying the renderer is still of use
    CULET_ERROR_FILE,          // a file cannot be read or written
    CULET_ERROR_FORMAT,        // data is broken, or needs what Culet does not read
    CULET_ERROR_OUTSIDE_ROOT,  // a model names a file outside the folder that it may read
} culet_result;

typedef struct culet_error {
    culet_result code;
    char message[1024]; // UTF-8, one line
} culet_error;

// A short fixed phrase for a result.
CULET_API const char *culet_result_name(culet_result result);

// Whether a call that needs the GPU's answer returns CULET_NOT_READY or blocks.
typedef enum culet_wait { CULET_POLL, CULET_WAIT } culet_wait;

// ---- Limits -------------------------------------------------------------------------------------

enum {
    CULET_MAX_INSTANCES = 1 << 26,
    CULET_MAX_MESHES = 1 << 20,
    CULET_MAX_MATERIALS = 1 << 20,
    CULET_MAX_VERTICES = 1 << 28, // of all meshes together
    CULET_MAX_INDICES = 1 << 30,  // of all meshes together
    CULET_MAX_LEVELS = 16,        // of one mesh, the full one included
    CULET_MAX_MOVE_SETS = 1 << 12,
    CULET_MAX_TEXTURES = 1 << 14,
    CULET_MAX_LIGHTS = 1 << 12,  // of one world
    CULET_MAX_WORLDS = 1 << 18,  // besides world 0
    CULET_MAX_JOINTS = 1 << 16,  // of one mesh
    CULET_MAX_INFLUENCES = 16,   // joints that move one vertex
    CULET_MAX_TARGETS = 1 << 12, // of one mesh
    CULET_MAX_VIEWS = 256,
    CULET_MAX_VIEW_CANVASES = 8,
    CULET_MAX_CLIP_PLANES = 6,
    CULET_MAX_LINE_WIDTH = 64, // pixels, of points too, unless the device allows fewer
    CULET_MAX_BATCHES = 256,
    CULET_MAX_BATCH_CAMERAS = 1 << 14,
    CULET_MAX_VIEW_SIZE = 16384, // pixels a side, of textures too, unless the device allows fewer
    CULET_MAX_FRAMES_IN_FLIGHT = 4,

    CULET_CLUSTER_TRIANGLES = 64, // see culet_mesh_desc::clusters
    CULET_LARGE_MESH = 2048,      // triangles
};

// ---- Handles ------------------------------------------------------------------------------------

// A handle is a slot that never moves and the generation of its occupant. A zeroed handle is null;
// a live one has a generation other than 0.
typedef struct culet_mesh {
    uint32_t slot, generation;
} culet_mesh;
typedef struct culet_material {
    uint32_t slot, generation;
} culet_material;
typedef struct culet_instance {
    uint32_t slot, generation;
} culet_instance;
typedef struct culet_move_set {
    uint32_t slot, generation;
} culet_move_set;
typedef struct culet_texture {
    uint32_t slot, generation;
} culet_texture;
typedef struct culet_light {
    uint32_t slot, generation;
} culet_light;
typedef struct culet_canvas {
    uint32_t slot, generation;
} culet_canvas;
typedef struct culet_view {
    uint32_t slot, generation;
} culet_view;
typedef struct culet_readback {
    uint32_t slot, generation;
} culet_readback;
typedef struct culet_batch {
    uint32_t slot, generation;
} culet_batch;

#define CULET_IS_NULL(handle) ((handle).generation == 0)

// ---- Devices and renderers ----------------------------------------------------------------------

typedef struct culet_renderer culet_renderer;

typedef enum culet_device_kind {
    CULET_DEVICE_OTHER,
    CULET_DEVICE_SOFTWARE,
    CULET_DEVICE_VIRTUAL,
    CULET_DEVICE_INTEGRATED,
    CULET_DEVICE_DISCRETE,
} culet_device_kind;

// What turns triangles into pixels. The two differ in a few pixels along edges, in the last bits of
// depth, and in which of two surfaces wins a tie.
typedef enum culet_raster {
    CULET_RASTER_AUTO, // compute on NVIDIA's data-centre cards, and else hardware if there is one
    CULET_RASTER_HARDWARE,
    CULET_RASTER_COMPUTE, // at full detail, its depth and IDs are the same bits on every device
} culet_raster;

// "auto", "hardware", "compute".
CULET_API const char *culet_raster_name(culet_raster raster);

typedef struct culet_device_info {
    char name[256];
    char driver[512];
    char missing[512]; // all that Culet needs and the device lacks; empty when it is usable
    culet_device_kind kind;
    uint32_t vulkan_version[3];
    uint64_t memory_bytes;     // device-local
    uint64_t max_buffer_bytes; // of one buffer
    uint32_t max_work_groups;  // in one dimension of a dispatch
    uint32_t max_view_size;
    uint32_t subgroup_size;
    bool multi_draw;                      // else each bin costs a draw call
    bool anisotropy;                      // else textures blur where they are seen at a slant
    bool timestamps;                      // else all GPU times are 0
    bool hardware_raster, compute_raster; // whether it can use each
    culet_raster raster; // the one in use, or in a list of devices what CULET_RASTER_AUTO takes
    bool wide_lines;     // else the hardware rasterizer's lines and points are one pixel wide
    uint8_t uuid[16];    // the same as CUDA and OpenGL give for it
} culet_device_info;

// Writes up to `capacity` devices, and to `count` how many there are. `error` may be NULL.
CULET_API culet_result culet_list_devices(culet_device_info *devices, uint32_t capacity,
                                          uint32_t *count, culet_error *error);

typedef enum culet_log_level {
    CULET_LOG_ERROR,      // a call is about to fail with this message
    CULET_LOG_VALIDATION, // a warning or error of the Vulkan validation layer
} culet_log_level;

typedef struct culet_logger {
    void (*write)(void *user, culet_log_level level, const char *message);
    void *user;
} culet_logger;

// `resize` works as realloc does, and frees when `bytes` is 0.
typedef struct culet_allocator {
    void *(*resize)(void *user, void *memory, size_t bytes);
    void *user;
} culet_allocator;

// Pretends that the device is a lesser one, to test the paths that such devices take.
typedef struct culet_device_limits {
    uint64_t max_buffer_bytes;
    uint32_t max_work_groups;
    uint32_t max_cluster_work; // entries of each list of clusters and triangles
    bool no_multi_draw;
    uint32_t max_primitive_bits; // in the compute rasterizer's keys, as if the scene were vast
} culet_device_limits;

typedef struct culet_renderer_desc {
    const char *device;        // an index into culet_list_devices(), or part of a name; the best
    uint32_t frames_in_flight; // 2
    bool validate;             // Vulkan validation with synchronization checks, sent to `logger`
    // Fills working buffers with junk before each view and puts canaries around every buffer that
    // shaders write. A broken one fails the call that collects its frame. Slow.
    bool check_memory;
    culet_device_limits limits;
    culet_logger logger;
    culet_allocator allocator; // realloc and free
    culet_error *error;        // if not NULL, receives the cause when creation fails
    culet_raster raster;
} culet_renderer_desc;

// On failure `*renderer` is NULL.
CULET_API culet_result culet_renderer_create(const culet_renderer_desc *desc,
                                             culet_renderer **renderer);

// Waits for the renderer's frames and frees all it owns. NULL is allowed.
CULET_API void culet_renderer_destroy(culet_renderer *renderer);

// The device in use, with the desc's limits applied. Valid as long as the renderer.
CULET_API const culet_device_info *culet_renderer_device(const culet_renderer *renderer);

// The latest failure of a call on this renderer. Valid as long as the renderer.
CULET_API const culet_error *culet_last_error(const culet_renderer *renderer);

// ---- Meshes -------------------------------------------------------------------------------------

// A coarser version of a mesh, made of the same vertices.
typedef struct culet_level_desc {
    const uint32_t *indices;
    uint32_t index_count;
    float error; // how far it strays from the full mesh, in mesh units; no less than the last one's
} culet_level_desc;

// Lines and points are as wide as the view says, and show over a face that they lie in. They cast
// no shadow and occlude nothing. Without normals they show their base colour plus their emission.
typedef enum culet_topology { CULET_TRIANGLES, CULET_LINES, CULET_POINTS } culet_topology;

// What a morph target adds to each vertex at weight 1: 3 finite values a vertex, or NULL for none.
typedef struct culet_morph_target {
    const float *positions, *normals, *tangents;
    // If not NULL, the target is sparse: it moves only these vertices, listed in rising order, and
    // the arrays above have 3 values for each of them. Memory and time then follow their number.
    const uint32_t *vertices;
    uint32_t vertex_count;
} culet_morph_target;

typedef struct culet_mesh_desc {
    const char *label;
    const float *positions; // 3 a vertex, finite
    const float *normals;   // 3 a vertex; NULL shades triangles flat
    const float *colors;    // 4 a vertex, linear RGBA in 0..1, multiplying the material's; white
    const float *tangents;  // 4 a vertex, as in glTF; NULL derives them from the normal map's UVs
    const float *uvs[2];    // 2 a vertex, (0, 0) at a texture's top left; 0
    uint32_t vertex_count;
    const uint32_t *indices; // 3 a triangle, 2 a line, 1 a point; NULL takes the vertices in order
    uint32_t index_count;
    culet_topology topology;
    const culet_level_desc *levels; // finest first, the full mesh not among them
    uint32_t level_count;

    // A skin: `influences` joints and weights for each vertex. Weights are scaled to add up to 1.
    const uint16_t *joints; // each below `joint_count`
    const float *weights;
    uint32_t influences, joint_count;

    const culet_morph_target *targets;
    uint32_t target_count;

    // In `occlusion`, an opaque mesh that has clusters is culled by those, and then by triangles. A
    // cluster is a run of up to CULET_CLUSTER_TRIANGLES, and should be a compact patch. These are
    // the lengths of the runs that make up the full mesh, and then each level. Without them, a
    // CULET_LARGE_MESH that does not deform is cut into full runs, and any other has none.
    const uint8_t *clusters;
    uint32_t cluster_count;
} culet_mesh_desc;

// Its bounds come from its vertices. An index past the vertices is an error.
CULET_API culet_mesh culet_mesh_create(culet_renderer *renderer, const culet_mesh_desc *desc);

// Creates all of the meshes, or none.
CULET_API culet_result culet_meshes_create(culet_renderer *renderer, const culet_mesh_desc *descs,
                                           size_t count, culet_mesh *meshes);

// Gives the mesh, and so each of its instances, new geometry of the same topology.
CULET_API culet_result culet_mesh_update(culet_renderer *renderer, culet_mesh mesh,
                                         const culet_mesh_desc *desc);

// Deforms the mesh, and so each of its instances, on the GPU: first its morph targets, then its
// skin. All values are finite. NULL leaves that part of the pose as it is; at first it is at rest.
// `joints`: 12 values each, a basis as in culet_transform and a translation, within the mesh's
// space. `weights`: one for each morph target. A mesh with neither cannot be posed.
CULET_API culet_result culet_mesh_pose(culet_renderer *renderer, culet_mesh mesh,
                                       const float *joints, const float *weights);

// The handle dies at once. Instances that use the mesh keep it until the last of them goes.
CULET_API culet_result culet_mesh_destroy(culet_renderer *renderer, culet_mesh mesh);
CULET_API culet_result culet_meshes_destroy(culet_renderer *renderer, const culet_mesh *meshes,
                                            size_t count);

// ---- Textures -----------------------------------------------------------------------------------

typedef struct culet_texture_desc {
    const char *label;
    uint32_t width, height;
    const uint8_t *pixels; // RGBA, top row first, with no padding; alpha is not premultiplied
    bool linear;           // data such as normals or roughness, rather than sRGB colour
} culet_texture_desc;

// Its mips are made on the GPU. Pixels go there 32 MiB at a time, so this may submit and wait.
CULET_API culet_texture culet_texture_create(culet_renderer *renderer,
                                             const culet_texture_desc *desc);

// Replaces all of its pixels, as with the frames of a video. `bytes` must hold them, at the size
// that it was created with.
CULET_API culet_result culet_texture_update(culet_renderer *renderer, culet_texture texture,
                                            const uint8_t *pixels, size_t bytes);

// The handle dies at once. Materials and sprites that use the texture keep it until the last goes.
CULET_API culet_result culet_texture_destroy(culet_renderer *renderer, culet_texture texture);

typedef enum culet_wrap { CULET_REPEAT, CULET_CLAMP, CULET_MIRROR } culet_wrap;
typedef enum culet_mips { CULET_MIPS_BLENDED, CULET_MIPS_NEAREST, CULET_MIPS_NONE } culet_mips;

// The default is trilinear, and anisotropic where the device can do that.
typedef struct culet_sampler {
    culet_wrap wrap_u, wrap_v;
    bool nearest_when_magnified, nearest_when_minified;
    culet_mips mips;
} culet_sampler;

// ---- Materials ----------------------------------------------------------------------------------

typedef enum culet_alpha_mode {
    CULET_ALPHA_OPAQUE,
    CULET_ALPHA_BLEND, // drawn last, far to near; not in depth or IDs; hides and shadows nothing
    CULET_ALPHA_MASK,  // opaque where alpha reaches the cutoff, and absent elsewhere
} culet_alpha_mode;

// Each multiplies its factor in the material, with channels as in glTF.
typedef enum culet_map_kind {
    CULET_MAP_BASE_COLOR,
    CULET_MAP_METALLIC_ROUGHNESS, // roughness in green, metalness in blue
    CULET_MAP_NORMAL,
    CULET_MAP_OCCLUSION, // in red; it dims the sky's light alone
    CULET_MAP_EMISSIVE,
    CULET_MAP_COUNT,
} culet_map_kind;

typedef struct culet_map {
    culet_texture texture; // null for none
    culet_sampler sampler;
    uint32_t uv_set;    // 0 or 1
    float transform[6]; // where U and V point, then an offset
} culet_map;

// The metallic-roughness model of glTF. Zero is a value like any other here, so start from
// culet_material_defaults().
typedef struct culet_material_desc {
    float base_color[4]; // linear RGBA
    float metallic, roughness;
    float emissive[3]; // linear, and not limited to 1
    float normal_scale, occlusion_strength;
    culet_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    bool unlit; // shows its base colour as it is, without exposure or tone mapping
    culet_map maps[CULET_MAP_COUNT];
} culet_material_desc;

// White, fairly rough, not metal, opaque and single-sided, with maps that change nothing.
CULET_API culet_material_desc culet_material_defaults(void);

// Start from culet_material_defaults(). Its textures must be alive.
CULET_API culet_material culet_material_create(culet_renderer *renderer,
                                               const culet_material_desc *desc);

// Creates all of the materials, or none.
CULET_API culet_result culet_materials_create(culet_renderer *renderer,
                                              const culet_material_desc *descs, size_t count,
                                              culet_material *materials);

// A change of `alpha_mode` or `double_sided` visits every instance; other changes cost little.
CULET_API culet_result culet_material_update(culet_renderer *renderer, culet_material material,
                                             const culet_material_desc *desc);

// As it was last given. The handles of its textures may since have died.
CULET_API culet_result culet_material_get(culet_renderer *renderer, culet_material material,
                                          culet_material_desc *desc);

// The handle dies at once. Instances that use the material keep it until the last of them goes.
CULET_API culet_result culet_material_destroy(culet_renderer *renderer, culet_material material);
CULET_API culet_result culet_materials_destroy(culet_renderer *renderer,
                                               const culet_material *materials, size_t count);

// ---- Instances ----------------------------------------------------------------------------------

// Any affine map: mirrored, sheared and flat ones too. One that is not finite draws nothing.
typedef struct culet_transform {
    double position[3];
    float basis[9]; // where the mesh's X, Y and Z axes point, one after the other
} culet_transform;

enum {
    CULET_HIDDEN = 1,   // it is not drawn, and neither occludes nor casts a shadow
    CULET_SELECTED = 2, // what shows of it has an outline
};

typedef struct culet_instance_desc {
    culet_mesh mesh;
    culet_material material; // light grey
    double position[3];
    const float *basis; // 9 values, as in culet_transform; NULL is the identity
    uint32_t id;        // its value in the ID picture, which instances may share; its slot + 1
    uint8_t tint[4];    // an sRGB colour that replaces the base colour, by a share of tint[3] / 255
    uint32_t layers;    // a bit for each that it is in; the first alone
    uint32_t flags;     // CULET_HIDDEN and CULET_SELECTED
    uint32_t world;     // whose cameras alone see it and its shadow; 0, which all cameras see
} culet_instance_desc;

// Its mesh, and its material if it names one, must be alive.
CULET_API culet_instance culet_instance_create(culet_renderer *renderer,
                                               const culet_instance_desc *desc);

// Creates all of the instances, or none. `instances` may be NULL if the handles are not wanted.
CULET_API culet_result culet_instances_create(culet_renderer *renderer,
                                              const culet_instance_desc *descs, size_t count,
                                              culet_instance *instances);

// The highest id that any instance has had, or 0. Those above it are free.
CULET_API uint32_t culet_highest_id(const culet_renderer *renderer);

// Replaces all that the desc describes. To change the transform alone, moving is cheaper.
CULET_API culet_result culet_instance_update(culet_renderer *renderer, culet_instance instance,
                                             const culet_instance_desc *desc);
CULET_API culet_result culet_instances_update(culet_renderer *renderer,
                                              const culet_instance *instances,
                                              const culet_instance_desc *descs, size_t count);

// Unlike all other calls, it takes a dead handle for no failure.
CULET_API bool culet_instance_exists(const culet_renderer *renderer, culet_instance instance);

// What an instance is now. A mesh or a material whose handle has died is null.
typedef struct culet_instance_info {
    culet_mesh mesh;
    culet_material material;
    culet_transform transform; // its position is NaN if it was not finite
    uint32_t id;
    uint8_t tint[4];
    uint32_t layers, flags, world;
} culet_instance_info;

CULET_API culet_result culet_instances_get(culet_renderer *renderer,
                                           const culet_instance *instances, size_t count,
                                           culet_instance_info *infos);

// These five change one thing of all of the instances, or of none. Unlike an update, they regroup
// nothing and upload a few bytes for each.
CULET_API culet_result culet_instances_hide(culet_renderer *renderer,
                                            const culet_instance *instances, size_t count,
                                            bool hidden);
CULET_API culet_result culet_instances_select(culet_renderer *renderer,
                                              const culet_instance *instances, size_t count,
                                              bool selected);
CULET_API culet_result culet_instances_set_layers(culet_renderer *renderer,
                                                  const culet_instance *instances, size_t count,
                                                  uint32_t layers);

// There is one tint of 4 bytes, or one material, for all of them or for each.
CULET_API culet_result culet_instances_set_tints(culet_renderer *renderer,
                                                 const culet_instance *instances, size_t count,
                                                 const uint8_t *tints, size_t tint_count);
CULET_API culet_result culet_instances_set_materials(culet_renderer *renderer,
                                                     const culet_instance *instances, size_t count,
                                                     const culet_material *materials,
                                                     size_t material_count);

// Changes the transform alone. One that is not finite draws nothing, and hides nothing.
CULET_API culet_result culet_instance_move(culet_renderer *renderer, culet_instance instance,
                                           const culet_transform *transform);

// Moves all, or none. If the same thousands move in each frame, a move set is quicker.
CULET_API culet_result culet_instances_move(culet_renderer *renderer,
                                            const culet_instance *instances,
                                            const culet_transform *transforms, size_t count);

// Instances that are moved together, frame after frame. An instance is in at most one set. It may
// still be moved, updated and destroyed by itself, at no cost to the others.
CULET_API culet_move_set culet_move_set_create(culet_renderer *renderer,
                                               const culet_instance *instances, size_t count);

// Moves all, or none. It takes a transform for each instance that the set was made of, in that
// order, and skips those that have been destroyed.
CULET_API culet_result culet_move_set_apply(culet_renderer *renderer, culet_move_set set,
                                            const culet_transform *transforms, size_t count);

// Its instances stay where they are.
CULET_API culet_result culet_move_set_destroy(culet_renderer *renderer, culet_move_set set);

// In all bulk calls that destroy, a handle may be listed more than once.
CULET_API culet_result culet_instance_destroy(culet_renderer *renderer, culet_instance instance);
CULET_API culet_result culet_instances_destroy(culet_renderer *renderer,
                                               const culet_instance *instances, size_t count);

// ---- Light --------------------------------------------------------------------------------------

// Colours are linear. A white matt surface that faces a light of illuminance pi, or is surrounded
// by a sky of 1, shows 1 before exposure and tone mapping.
typedef struct culet_environment {
    float to_sun[3];                        // a direction of any length
    float sun[3];                           // illuminance; the sun alone casts shadows
    float zenith[3], horizon[3], ground[3]; // the sky, which lights the scene and shows behind it
} culet_environment;

// A clear day, which a renderer starts with.
CULET_API culet_environment culet_environment_defaults(void);

// Replaces the sun and the sky, for every view.
CULET_API culet_result culet_set_environment(culet_renderer *renderer,
                                             const culet_environment *environment);

typedef enum culet_light_kind {
    CULET_LIGHT_POINT,
    CULET_LIGHT_SPOT,
    CULET_LIGHT_DIRECTIONAL,
} culet_light_kind;

// As in KHR_lights_punctual. Every pixel visits every light, so they suit dozens, not thousands.
typedef struct culet_light_desc {
    culet_light_kind kind;
    double position[3];
    float direction[3]; // in which it shines, of any length; -Z
    float color[3]; // times its intensity: illuminance at distance 1, or anywhere if directional
    float range;    // where it has faded to nothing; none
    float inner_angle, outer_angle; // of a spot, in radians from its axis; 0 and pi / 4
    uint32_t world;                 // whose cameras alone see its light; 0, which all cameras see
} culet_light_desc;

// It casts no shadow.
CULET_API culet_light culet_light_create(culet_renderer *renderer, const culet_light_desc *desc);

// Replaces all of its desc.
CULET_API culet_result culet_light_update(culet_renderer *renderer, culet_light light,
                                          const culet_light_desc *desc);

// Its handle is stale from then on.
CULET_API culet_result culet_light_destroy(culet_renderer *renderer, culet_light light);

// ---- Views --------------------------------------------------------------------------------------

// All modes give the same depth, IDs and colour, bit for bit, even where surfaces tie in depth.
typedef enum culet_mode {
    CULET_MODE_OCCLUSION, // frustum and two-pass occlusion culling on the GPU
    CULET_MODE_FRUSTUM,   // frustum culling on the GPU
    CULET_MODE_DIRECT,    // frustum culling on the CPU, and ordinary draws
    CULET_MODE_NONE,      // draws everything: the reference for the others
} culet_mode;

typedef struct culet_camera {
    double position[3];
    double forward[3];   // any length; -Z
    double up[3];        // any length; +Y, or another axis when the camera looks along it
    double fov_y;        // radians; 50 degrees
    double ortho_height; // above 0, the camera is orthographic and sees this height
    double near_plane;   // perspective: 0.1. Orthographic: as given, and it may be negative
    double far_plane;    // perspective: none. Orthographic: required

    // For a pinhole with focal lengths fx and fy whose axis meets a picture of w by h pixels at
    // (cx, cy) from its top left corner: tan(fov_y / 2) = h / (2 fy), aspect = (w fy) / (h fx) and
    // shift = (1/2 - cx / w, cy / h - 1/2).
    double aspect;    // the width of what it sees over the height; the viewport's
    double shift[2];  // moves what it sees right and up, in widths and heights of the picture
    double jitter[2]; // moves the samples right and down, by up to a pixel either way

    // It sees all around, in an equirectangular picture with `forward` in the middle. Its depth is
    // the distance from the eye. It has no `fov_y`, `ortho_height`, `aspect`, `shift` or `jitter`.
    // It is drawn as the six faces of a cube, which its planes cut and its counts are summed over.
    bool panorama;

    uint32_t world; // it sees the instances and lights of this world, and those of world 0
} culet_camera;

typedef struct culet_rect {
    uint32_t x, y, width, height; // pixels, from the top left
} culet_rect;

// How a view's colour is made. None of it changes depth or IDs.
typedef struct culet_look {
    float exposure;       // a factor; 1
    bool no_tone_mapping; // else Khronos PBR Neutral
    bool no_smoothing;    // else jagged edges are smoothed
    bool no_shadows;
    double shadow_distance; // from the eye; as far as the size of the scene's objects suggests
    bool plain_background;  // shows `background` in place of the sky
    float background[4];    // linear RGBA
    bool edges;             // dark lines along outlines and creases
    float cap_color[4]; // linear RGB, and its share; the rest is a dark shade of the solid's own
    float selection_color[3]; // linear RGB, of the outline around what is CULET_SELECTED; orange
} culet_look;

// What a view draws of the scene. Unlike its look, this changes depth and IDs too.
typedef struct culet_draw_options {
    uint32_t layers; // it draws the instances that are in any of these; all

    // Each keeps A x + B y + C z + D >= 0, and one of zeros is unused. What is cut away casts no
    // shadow. Where a plane cuts an opaque solid there is a cap, with the solid's id. A solid is a
    // closed mesh, or is closed by the meshes of instances that share an id and a transform.
    double clip_planes[CULET_MAX_CLIP_PLANES][4];
    bool no_caps;

    bool two_sided;   // draws back faces, whatever the material says
    bool solid_glass; // blended surfaces look the same, and own all the other pictures' pixels
    float line_width, point_size; // pixels, and no less than 1; 1
} culet_draw_options;

typedef struct culet_view_desc {
    const char *label;
    uint32_t width, height; // of its pictures. While either is 0, rendering skips the view
    culet_rect viewport;    // the part of the pictures that the camera fills; all
    culet_camera camera;
    culet_mode mode;
    float lod_pixels; // the largest error on screen that a coarser level may cause; 0: full detail
    culet_look look;
    bool no_scene; // draws only the look's `background` and the canvases
    // Drawn over the scene, first to last; see culet_canvas.h. Null and destroyed ones are skipped.
    culet_canvas canvases[CULET_MAX_VIEW_CANVASES];
    culet_draw_options draw;
    uint32_t outputs; // 1 << output for each from CULET_NORMALS on that is wanted
} culet_view_desc;

// It has no picture until it is rendered.
CULET_API culet_view culet_view_create(culet_renderer *renderer, const culet_view_desc *desc);

// Replaces all that the desc describes. The view keeps its history where that is still of use.
CULET_API culet_result culet_view_update(culet_renderer *renderer, culet_view view,
                                         const culet_view_desc *desc);

// Its desc as it was last given, with its latest camera. The label lasts until a view is created.
CULET_API culet_result culet_view_get(culet_renderer *renderer, culet_view view,
                                      culet_view_desc *desc);

// As culet_view_update(), for the camera alone.
CULET_API culet_result culet_view_set_camera(culet_renderer *renderer, culet_view view,
                                             const culet_camera *camera);

// Announces that the next frame has nothing to do with the last. The picture is right without it.
CULET_API culet_result culet_view_cut(culet_renderer *renderer, culet_view view);

// Frees its pictures and history, once the frames in flight are done with them.
CULET_API culet_result culet_view_destroy(culet_renderer *renderer, culet_view view);

// ---- Frames -------------------------------------------------------------------------------------

// Seals the edits made so far and submits one frame of the given views, each listed once. Blocks
// only while `frames_in_flight` earlier frames are unfinished.
CULET_API culet_result culet_render(culet_renderer *renderer, const culet_view *views,
                                    size_t count);

// The id of the latest frame. Frames count from 1.
CULET_API uint64_t culet_frame_id(const culet_renderer *renderer);

// ---- Pictures -----------------------------------------------------------------------------------

// Each has the view's size, top row first, with no padding, and 4 bytes a pixel unless it says so.
typedef enum culet_output {
    CULET_RGBA8,     // sRGB colour with straight alpha; 0 outside the viewport
    CULET_DEPTH,     // float: distance along the view axis; infinity where nothing is
    CULET_IDS,       // uint32_t: the instance's id; 0 where nothing is
    CULET_RAW_DEPTH, // float: the depth buffer itself, 1 at the near plane and 0 at the far one
    // 4 floats a pixel: linear light times the exposure, and alpha, by which it is premultiplied.
    // It is neither tone-mapped nor smoothed, and has the range and precision of half floats.
    CULET_LINEAR,

    // A view makes these only if its desc asks for them. Each is 0 where nothing is.
    CULET_NORMALS, // 3 floats: the unit shading normal in the world, on the side that is seen
    // 2 floats: where the surface point was in the viewport in the view's frame before, less where
    // it is now, in pixels. It is 0 unless that frame made motion too; after a cut, a change of
    // size or one to or from a panorama; and for a point that was behind the eye. New and updated
    // instances, and caps, count as still.
    CULET_MOTION,
    CULET_BASE_COLOR, // sRGB, with textures and tint but no light; its alpha is 255
} culet_output;

// Waits for the view's latest frame and copies one of its pictures. `bytes` must hold it.
CULET_API culet_result culet_view_read(culet_renderer *renderer, culet_view view,
                                       culet_output output, void *pixels, size_t bytes);

// The same without waiting: queues a copy, which later frames and edits leave untouched.
CULET_API culet_readback culet_view_request(culet_renderer *renderer, culet_view view,
                                            culet_output output);

// Hands over the picture, and on CULET_OK ends the handle. NULL `pixels` discards it at once.
CULET_API culet_result culet_readback_take(culet_renderer *renderer, culet_readback readback,
                                           culet_wait wait, void *pixels, size_t bytes);

// Copying a picture out can take longer than drawing it. So one that has arrived may be opened, and
// then read by any thread while the renderer is in use. It lasts until its readback ends.
typedef struct culet_picture culet_picture;

CULET_API culet_result culet_readback_open(culet_renderer *renderer, culet_readback readback,
                                           culet_wait wait, const culet_picture **picture);

// `error` may be NULL.
CULET_API culet_result culet_picture_read(const culet_picture *picture, void *pixels, size_t bytes,
                                          culet_error *error);

// ---- Statistics ---------------------------------------------------------------------------------

enum {
    CULET_STATS_KEPT = 8,         // frames
    CULET_MAX_TIMED_PASSES = 128, // names; if there were more, the last would be "other"
};

// What became of the instances in one frame of one view:
//     candidates = outside_frustum + sub_pixel + main + deferred
//     deferred   = post_visible + post_occluded
typedef struct culet_counts {
    uint32_t candidates;      // those of the camera's world, and of world 0
    uint32_t outside_frustum; // or hidden, in none of the view's layers, or cut away
    uint32_t sub_pixel;       // provably covers no sample
    uint32_t main;            // drawn in the first pass; without occlusion, all that is drawn
    uint32_t deferred;        // hidden in the last frame, so tested again in this one
    uint32_t post_visible;    // deferred, and drawn in the second pass
    uint32_t post_occluded;   // deferred, and proven hidden
    uint32_t history_invalid; // part of `main`: drawn for want of a last frame to judge by
} culet_counts;

// The clusters of the meshes that were drawn, in both passes together.
typedef struct culet_cluster_counts {
    uint32_t tested;
    uint32_t drawn;     // whose triangles were then tested one by one
    uint32_t fallbacks; // passes that had too much of this work, and drew whole meshes instead
} culet_cluster_counts;

typedef struct culet_pass_time {
    const char *name; // a constant of the library
    double ms;
} culet_pass_time;

typedef struct culet_stats {
    uint64_t frame;

    // Of the view. Shadows show in its times alone.
    culet_counts counts;
    culet_cluster_counts clusters;
    uint64_t triangles;        // sent to the rasterizer
    uint32_t draw_calls;       // the compute rasterizer counts one for each pass
    const char *history_reset; // why the view had no history, or NULL; a constant of the library
    uint32_t pass_count;
    culet_pass_time passes[CULET_MAX_TIMED_PASSES]; // the frame's uploads, then the view's passes
    double gpu_ms;                                  // their sum

    // Of the whole frame.
    uint64_t uploaded_bytes;
    uint64_t gpu_bytes; // in all of the renderer's buffers and images
    uint64_t peak_gpu_bytes;
    double cpu_ms; // in culet_render(), less any wait for an earlier frame; the sum of:
    double seal_ms, upload_ms, submit_ms;
} culet_stats;

// The statistics of one of the view's last CULET_STATS_KEPT frames; `frame` 0 means its latest.
CULET_API culet_result culet_view_stats(culet_renderer *renderer, culet_view view, uint64_t frame,
                                        culet_wait wait, culet_stats *stats);

// ---- Batches ------------------------------------------------------------------------------------

// Many cameras of one size, drawn by one call into one array for each output. Each picture is that
// of a new view with its camera, bit for bit, so cameras may be anywhere from one call to the next.
typedef struct culet_batch_desc {
    const char *label;
    uint32_t width, height;
    uint32_t capacity; // the most cameras of one call
    uint32_t outputs; // 1 << output for each that is wanted; CULET_RGBA8, CULET_DEPTH and CULET_IDS
    bool stays_on_gpu; // nothing is copied to the host; see culet_vulkan_batch_array()
    bool exported;     // the same, and other APIs can import its arrays; see culet_batch_export()
    culet_mode mode;
    float lod_pixels;
    culet_look look;
    culet_draw_options draw;
} culet_batch_desc;

// Each of its arrays must fit the device's `max_buffer_bytes`.
CULET_API culet_batch culet_batch_create(culet_renderer *renderer, const culet_batch_desc *desc);

// Changes its label, `lod_pixels`, `look` and `draw`. The rest of the desc must be as it was.
CULET_API culet_result culet_batch_update(culet_renderer *renderer, culet_batch batch,
                                          const culet_batch_desc *desc);

// Seals the edits made so far, and submits the pictures and their copy to the host. That takes one
// frame, or more if they would not fit the device's memory. With the hardware rasterizer, and in
// `direct` and `none`, it takes a frame for each camera. To draw one batch while another is copied
// and read, use two in turn. If it fails other than on its arguments, the batch has no pictures.
CULET_API culet_result culet_batch_render(culet_renderer *renderer, culet_batch batch,
                                          const culet_camera *cameras, size_t count);

// The same, with CULET_MOTION measured from the `earlier` camera of the same index, and from the
// scene as the batch's call before found it. In culet_batch_render(), each camera is its own
// earlier one. In the first call, and after a cut or a failure, the scene counts as still.
CULET_API culet_result culet_batch_render_from(culet_renderer *renderer, culet_batch batch,
                                               const culet_camera *cameras,
                                               const culet_camera *earlier, size_t count);
CULET_API culet_result culet_batch_cut(culet_renderer *renderer, culet_batch batch);

// Whether the pictures of the latest call are in the arrays on the GPU.
CULET_API culet_result culet_batch_finish(culet_renderer *renderer, culet_batch batch,
                                          culet_wait wait);

// A dedicated allocation that starts with one of a batch's arrays, as CUDA, OpenGL and Vulkan
// import it from an opaque file descriptor.
typedef struct culet_exported_array {
    int descriptor; // the caller's, to close or to hand over
    uint64_t bytes;
} culet_exported_array;

// Of a batch that is `exported`. Read the array once the batch is finished, and until it is
// rendered again.
CULET_API culet_result culet_batch_export(culet_renderer *renderer, culet_batch batch,
                                          culet_output output, culet_exported_array *array);

// The pictures of the latest call, one after the other, each as culet_view_read() gives it. They
// are read in place, and last until the batch is rendered again or destroyed.
CULET_API culet_result culet_batch_map(culet_renderer *renderer, culet_batch batch,
                                       culet_output output, culet_wait wait, const void **pixels);

// Of the latest call: sums over its cameras and frames. Counts stop at the most that they hold.
CULET_API culet_result culet_batch_stats(culet_renderer *renderer, culet_batch batch,
                                         culet_wait wait, culet_stats *stats);

// Waits for its copy, if one is under way.
CULET_API culet_result culet_batch_destroy(culet_renderer *renderer, culet_batch batch);

#ifdef __cplusplus
}
#endif

#endif
