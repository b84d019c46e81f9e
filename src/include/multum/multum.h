/* multum for C99. It needs no C++ runtime. docs/embedding.md is the guide.
 *
 * Each type and call stands for the one of the same name in the C++ headers, whose comments give the whole contract.
 * Configs and targets start zeroed; frames, materials and lamps start from their multum_default_ functions.
 * Memory that is handed to a _create call may have any alignment and contents, and must outlive the object; freeing it
 * is all the clean-up there is. A pointer may be null only where it says so. */
#ifndef MULTUM_MULTUM_H
#define MULTUM_MULTUM_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, readability-implicit-bool-conversion) */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Numbers ---- */

typedef int64_t multum_q32;    /* 32.32 fixed point */
typedef int32_t multum_q30;    /* 2.30 */
typedef int64_t multum_micros; /* scene time */
typedef uint32_t multum_argb;  /* 0xAARRGGBB, sRGB-encoded, with straight alpha */

#define MULTUM_Q32_ONE INT64_C(0x100000000)
#define MULTUM_Q30_ONE INT32_C(0x40000000)
#define MULTUM_NONE UINT32_C(0xffffffff) /* an index that refers to nothing */

typedef struct {
    multum_q32 x, y, z;
} multum_vec3;
typedef struct {
    multum_q30 x, y, z;
} multum_direction;
typedef struct {
    multum_q30 x, y, z, w;
} multum_quaternion;
typedef struct {
    multum_vec3 low, high;
} multum_box;

/* Maps p to rows * 2^exponent * p + translation. The largest entry is from 2^29 to 2^30. */
typedef struct {
    int32_t rows[3][3];
    int32_t exponent;
    multum_vec3 translation;
} multum_affine;

/* Scales, then rotates, then moves. A zeroed one has a scale of 0, so start from multum_at. */
typedef struct {
    multum_vec3 position;
    multum_quaternion rotation; /* of any length; zero for none */
    multum_vec3 scale;
} multum_placement;

multum_quaternion multum_rotation_about(multum_vec3 axis, multum_q32 degrees);
multum_quaternion multum_rotation_then(multum_quaternion first, multum_quaternion second);

/* ---- Errors ---- */

enum {
    MULTUM_OK,
    MULTUM_ERROR_BAD_SIZE,
    MULTUM_ERROR_BAD_TILE_SIZE,
    MULTUM_ERROR_BAD_THREAD_COUNT,
    MULTUM_ERROR_UNKNOWN_SIMD,
    MULTUM_ERROR_TOO_LITTLE_MEMORY,
    MULTUM_ERROR_BAD_TARGET,
    MULTUM_ERROR_BAD_CAMERA,
    MULTUM_ERROR_WRONG_SCENE,
    MULTUM_ERROR_BAD_LOD_SETTINGS,
    MULTUM_ERROR_BAD_LOOK,
    MULTUM_ERROR_BAD_BUDGET,
    MULTUM_ERROR_NOT_A_PACK,
    MULTUM_ERROR_MISALIGNED_PACK,
    MULTUM_ERROR_TRUNCATED_PACK,
    MULTUM_ERROR_NEWER_PACK,
    MULTUM_ERROR_DAMAGED_PACK,
    MULTUM_ERROR_NOT_FOUND,
    MULTUM_ERROR_BAD_MODEL,
    MULTUM_ERROR_WORLD_FULL,
    MULTUM_ERROR_STALE_INSTANCE,
    MULTUM_ERROR_BAD_PARENT,
    MULTUM_ERROR_BAD_TRANSFORM,
    MULTUM_ERROR_BAD_MESH,
    MULTUM_ERROR_BAD_TEXTURE
};

/* `message` is a string literal that names the cause, or null if all went well. A call that fails changes nothing. */
typedef struct {
    int code;
    const char* message;
} multum_error;

/* ---- Packs and names ---- */

typedef struct multum_assets multum_assets;
typedef struct {
    uint64_t opaque[64];
} multum_pack;

/* The bytes start at a multiple of 4, and must outlive all that is made from the pack. Nothing is copied.
 * A failed call leaves `pack` unchanged. Other calls reject a zeroed one with MULTUM_ERROR_NOT_A_PACK. */
multum_error multum_pack_open(multum_pack* pack, const void* bytes, size_t size);
multum_error multum_pack_verify(const multum_pack* pack);
/* Points into `pack`. */
const multum_assets* multum_pack_assets(const multum_pack* pack);

typedef enum { MULTUM_NAMED_NODE, MULTUM_NAMED_MESH, MULTUM_NAMED_ANIMATION, MULTUM_NAMED_CAMERA } multum_named;

uint32_t multum_count_of(const multum_assets* assets, multum_named table);
const char* multum_name_of(const multum_assets* assets, multum_named table, uint32_t index);
multum_error multum_find_named(uint32_t* index, const multum_assets* assets, multum_named table, const char* name);
/* 0 for an animation that does not exist. */
multum_micros multum_duration_of(const multum_assets* assets, uint32_t animation);

/* ---- Cameras ---- */

enum { MULTUM_PERSPECTIVE, MULTUM_ORTHOGRAPHIC };

typedef struct {
    multum_q32 half_height; /* of the view: at distance 1 for perspective, else in scene units */
    multum_q32 near_plane;
    multum_q32 far_plane; /* 0: none, for perspective only */
    uint32_t projection;
    uint32_t reserved;
} multum_lens;

typedef struct {
    multum_vec3 eye;
    multum_direction right, up, back; /* orthonormal; it looks along -back */
    multum_lens lens;
} multum_camera;

multum_q32 multum_half_height_of(multum_q32 degrees);
multum_error multum_camera_look_at(multum_camera* camera, multum_vec3 eye, multum_vec3 target, multum_lens lens);
multum_camera multum_camera_placed(const multum_affine* world, multum_lens lens);
/* A three-quarter view that just holds the box in a picture of this size. */
multum_camera multum_camera_framing(multum_box box, uint32_t width, uint32_t height);

/* ---- Textures and meshes made at run time ---- */

typedef struct multum_texture multum_texture;
typedef struct multum_mesh multum_mesh;

size_t multum_texture_memory_needed(uint32_t width, uint32_t height);
multum_error multum_texture_create(multum_texture** texture, uint32_t width, uint32_t height, void* memory,
                                   size_t size);
/* `count` and `stride` are in pixels; a stride of 0 means that rows are packed. */
multum_error multum_texture_update(multum_texture* texture, const multum_argb* pixels, size_t count, size_t stride);
/* It has one texture, number 0. */
const multum_assets* multum_texture_assets(multum_texture* texture);

enum { MULTUM_WRAP_REPEAT, MULTUM_WRAP_CLAMP, MULTUM_WRAP_MIRROR };
enum {
    MULTUM_FILTER_NEAREST,
    MULTUM_FILTER_BILINEAR,
    MULTUM_FILTER_NEAREST_MIP,
    MULTUM_FILTER_BILINEAR_MIP,
    MULTUM_FILTER_NEAREST_MIP_LINEAR,
    MULTUM_FILTER_TRILINEAR
};
enum { MULTUM_ALPHA_OPAQUE, MULTUM_ALPHA_CUTOUT, MULTUM_ALPHA_BLEND };

typedef struct {
    uint8_t wrap_u, wrap_v;
    uint8_t minify, magnify;
    int16_t mip_bias; /* in 256ths of a level */
    uint8_t lowest_level, highest_level;
} multum_sampler;

typedef struct {
    uint32_t texture; /* or MULTUM_NONE */
    multum_sampler sampler;
    uint16_t colour[4];    /* linear R, G, B, A; 65535 is 1 */
    uint16_t alpha_cutoff; /* 0 to 256 */
    uint8_t alpha_mode;
    bool two_sided;
    bool unlit;
    uint8_t stroke; /* 0 */
    uint16_t roughness;
    uint16_t emission[3];
    uint16_t reserved;
    uint32_t emission_texture;
} multum_material;

/* White and opaque, without a texture. */
multum_material multum_default_material(void);

typedef struct {
    multum_vec3 position;
    multum_q32 u, v;
    multum_direction normal; /* zero for that of each triangle */
    multum_argb colour;      /* multiplies the material's, so 0 is black */
} multum_vertex;

typedef struct {
    uint32_t triangles;              /* the most that it will hold */
    const multum_material* material; /* null for the default */
    const multum_assets* textures;   /* what the material's texture numbers refer to, or null */
} multum_mesh_config;

size_t multum_mesh_memory_needed(const multum_mesh_config* config);
multum_error multum_mesh_create(multum_mesh** mesh, const multum_mesh_config* config, void* memory, size_t size);
/* Triangles are anticlockwise from the front. With null for `indices`, each three vertices are one. */
multum_error multum_mesh_update(multum_mesh* mesh, const multum_vertex* vertices, size_t vertex_count,
                                const uint32_t* indices, size_t index_count);
multum_error multum_mesh_set_material(multum_mesh* mesh, const multum_material* material);
const multum_assets* multum_mesh_assets(multum_mesh* mesh);

/* ---- Worlds ---- */

typedef struct multum_world multum_world;

enum { MULTUM_LAMP_DIRECTIONAL, MULTUM_LAMP_POINT, MULTUM_LAMP_SPOT };

typedef struct {
    multum_q32 intensity;            /* lux if directional, else candela */
    multum_q32 range;                /* 0: endless */
    uint32_t node;                   /* ignored */
    multum_q30 cos_inner, cos_outer; /* of a spot's angles from its axis, which is -Z */
    uint16_t colour[3];              /* linear */
    uint8_t kind;
    uint8_t reserved;
} multum_lamp;

/* A white point of 1 candela. */
multum_lamp multum_default_lamp(void);

typedef struct {
    const multum_assets* assets; /* null for instances that only group others, or carry a lamp */
    uint32_t capacity;           /* instances at a time */
    const char* node;            /* takes only this node and those below it; null for all */
    const char* mesh;            /* or only this mesh */
    const multum_lamp* lamp;     /* each instance gets a copy; null for none */
    const void* lod;             /* null, or a multum::LodSettings from C++ */
    bool still;                  /* never animated, so without memory for poses */
} multum_model;

/* A checked handle. A zeroed one is no instance. */
typedef struct {
    uint64_t serial; /* no two instances of a world ever have the same */
    uint32_t model;
    uint32_t slot; /* below the model's capacity */
} multum_instance;

size_t multum_world_memory_needed(const multum_model* models, size_t count);
multum_error multum_world_create(multum_world** world, const multum_model* models, size_t count, void* memory,
                                 size_t size);

/* `instance` may be null. */
multum_error multum_spawn(multum_instance* instance, multum_world* world, uint32_t model, multum_placement placement);
/* Removes its descendants too. */
multum_error multum_remove(multum_world* world, multum_instance instance);
/* Hangs it from a node of `parent`, or from its origin with MULTUM_NONE. A zeroed parent is the world itself. */
multum_error multum_reparent(multum_world* world, multum_instance instance, multum_instance parent, uint32_t node);
multum_error multum_move(multum_world* world, multum_instance instance, multum_placement placement);
multum_error multum_set_transform(multum_world* world, multum_instance instance, const multum_affine* transform);
multum_error multum_set_hidden(multum_world* world, multum_instance instance, bool hidden);
multum_error multum_tint(multum_world* world, multum_instance instance, multum_argb colour);
multum_error multum_animate(multum_world* world, multum_instance instance, uint32_t animation, multum_micros time,
                            bool loop);
multum_error multum_set_lamp(multum_world* world, multum_instance instance, const multum_lamp* lamp);

bool multum_world_contains(multum_world* world, multum_instance instance);
uint32_t multum_world_count(multum_world* world, uint32_t model);
multum_box multum_world_bounds(multum_world* world);
/* Afterwards, and until the next change, several renderers may draw the world at once. */
void multum_world_update(multum_world* world);
/* From an instance, or one of its nodes, to the world. */
multum_error multum_instance_transform(multum_affine* transform, multum_world* world, multum_instance instance,
                                       uint32_t node);
multum_error multum_instance_camera(multum_camera* camera, multum_world* world, multum_instance instance,
                                    uint32_t index);
multum_error multum_instance_bounds(multum_box* box, multum_world* world, multum_instance instance);

/* ---- Text and sprites over the scene ---- */

typedef struct {
    const multum_argb* pixels;
    uint16_t width, height;
    uint32_t stride; /* in pixels; 0: rows are packed */
} multum_sprite;

typedef struct {
    uint64_t pattern; /* 8x8 cells, stretched over the rectangle */
    int16_t x, y;
    uint16_t width, height;
    multum_argb colour;
    const multum_sprite* sprite; /* takes the pattern's place, unless null */
} multum_mark;

/* Marks in the caller's array: one for each rectangle, sprite and character. Set `count` to 0 to start again. */
typedef struct {
    multum_mark* marks;
    size_t capacity;
    size_t count;
} multum_overlay;

#define MULTUM_CHARACTER_WIDTH 6 /* pixels, at scale 1 */
#define MULTUM_LINE_HEIGHT 9

/* Each counts from a top left corner, and returns false if the array ran out. */
bool multum_overlay_rectangle(multum_overlay* overlay, int x, int y, int width, int height, multum_argb colour);
bool multum_overlay_text(multum_overlay* overlay, int x, int y, const char* line, multum_argb colour, int scale);
/* The sprite and its pixels must last until the frame is drawn. `colour` multiplies them. */
bool multum_overlay_sprite(multum_overlay* overlay, int x, int y, const multum_sprite* sprite, multum_argb colour,
                           int scale);

/* ---- Targets ---- */

/* Each comment gives a pixel's bytes in the order of their addresses. */
typedef enum {
    MULTUM_XRGB8888,              /* B, G, R, 255 */
    MULTUM_RGB565,                /* gggbbbbb, rrrrrggg */
    MULTUM_RGB565_BE,             /* rrrrrggg, gggbbbbb: what SPI panels take */
    MULTUM_BGR565,                /* gggrrrrr, bbbbbggg */
    MULTUM_BGR565_BE,             /* bbbbbggg, gggrrrrr */
    MULTUM_RGB888,                /* R, G, B */
    MULTUM_BGR888,                /* B, G, R */
    MULTUM_XBGR8888,              /* R, G, B, 255 */
    MULTUM_ARGB8888,              /* B, G, R, A */
    MULTUM_ARGB8888_PREMULTIPLIED /* B, G, R, A, with the colour multiplied by alpha */
} multum_format;

/* 0 for a format that does not exist. */
size_t multum_bytes_per_pixel(multum_format format);

/* A finished rectangle of the target, in the target's own columns and rows. */
typedef struct {
    uint32_t x, y, width, height;
    const uint8_t* pixels; /* its top left one */
    size_t stride;         /* in bytes */
} multum_region;

typedef struct {
    void* pixels;  /* a whole frame, or with `strip_rows` one or more strips, which take turns */
    size_t size;   /* in bytes */
    size_t stride; /* bytes from one row to the next; 0: rows are packed */
    /* Takes each strip, or with `track_changes` each changed rectangle. Null for none; strips need one. */
    void (*sink)(void* context, const multum_region* region);
    void* context;
    bool resend; /* counts everything as changed */
} multum_target;

/* ---- Drawing ---- */

typedef struct multum_renderer multum_renderer;

/* The host's threads. `run` calls job(argument, worker) once for each worker below `count`, on any threads, and
 * returns when all calls have. Without `run`, the calling thread draws alone. */
typedef struct {
    void (*run)(void* context, uint32_t count, void (*job)(void* argument, uint32_t worker), void* argument);
    void* context;
} multum_executor;

/* The host's monotonic clock, for `stage_times`. Any thread may call it. */
typedef struct {
    int64_t (*nanoseconds)(void* context);
    void* context;
} multum_clock;

typedef struct {
    uint32_t width, height; /* of the picture, before any rotation */
    multum_format format;
    uint32_t quarter_turns; /* clockwise, from the picture to the target */
    uint32_t strip_rows;    /* 0 draws whole frames */
    bool track_changes;
    bool supersample;
    uint32_t threads; /* 0 counts as 1 */
    multum_executor executor;
    multum_clock clock;
    uint32_t tile_width, tile_height; /* 0 lets the renderer choose */
    const char* simd;                 /* null for the fastest */
} multum_renderer_config;

typedef enum {
    MULTUM_VIEW_SHADED,
    MULTUM_VIEW_MIP_LEVEL,
    MULTUM_VIEW_LOD_LEVEL,
    MULTUM_VIEW_OVERDRAW,
    MULTUM_VIEW_WIREFRAME
} multum_view;

typedef struct {
    multum_direction sun; /* toward it; zero for none */
    uint16_t ambient;     /* 65535 is 1 */
    multum_q32 exposure;  /* of one lux; 0 turns the packs' lamps off, and counts as 1 for those of models */
    bool highlights;
} multum_light;

typedef struct {
    multum_q32 start, end; /* along the view axis; both 0 for no fog */
    multum_argb colour;    /* 0 for the background's */
} multum_fog;

typedef struct {
    multum_q32 max_error; /* in pixels */
    multum_q32 hysteresis;
    multum_micros interval, fade;
    int32_t forced_level; /* negative: select by the error */
} multum_lod;

typedef struct {
    multum_camera camera;
    multum_micros time; /* paces the levels of detail */
    multum_light light;
    multum_argb background; /* its alpha counts only in a format that has one */
    multum_fog fog;
    multum_lod lod;
    multum_overlay overlay;
    int32_t filter; /* replaces every sampler's, unless negative */
    uint8_t anisotropy;
    multum_view view;
    uint32_t width, height; /* to draw fewer pixels than the renderer was created for; else 0 */
} multum_frame;

multum_frame multum_default_frame(void);
/* Takes the sun, ambient light and background that a pack was made for. False if it has none. */
bool multum_frame_take_setting(multum_frame* frame, const multum_pack* pack);

typedef struct {
    uint64_t triangles; /* in the selected levels of the objects in view */
    uint32_t objects;   /* in view */
    uint32_t lod_switches;
    uint32_t objects_per_level[16];
    uint32_t redrawn_tiles; /* took two passes for lack of working memory */
    int64_t stage_times[7]; /* nanoseconds: select, depth, cut-outs, shade, blend, overlay, store */
} multum_stats;

typedef struct {
    multum_instance instance;
    uint32_t object, node, mesh, material; /* as its model's assets number them */
    multum_q32 distance;                   /* along the view axis */
    multum_vec3 position;
} multum_hit;

/* Enough to draw ordinary tiles in one pass; and the least that is accepted, which gives the same pixels. */
size_t multum_renderer_memory_needed(const multum_renderer_config* config, multum_world* world);
size_t multum_renderer_least_memory(const multum_renderer_config* config, multum_world* world);
multum_error multum_renderer_create(multum_renderer** renderer, const multum_renderer_config* config,
                                    multum_world* world, void* memory, size_t size);
/* `stats` may be null. */
multum_error multum_draw(multum_stats* stats, multum_renderer* renderer, multum_world* world, const multum_frame* frame,
                         const multum_target* target);
/* The surface at a pixel of the last picture, counted before any rotation. False for the background. */
bool multum_pick(multum_hit* hit, multum_renderer* renderer, uint32_t x, uint32_t y);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming, readability-implicit-bool-conversion) */
#include <multum/convert.h>

#endif
