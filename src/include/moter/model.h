/* The one model type that every format is read into. It is plain data, owned by the model as a
 * whole. Every index and range in a loaded model is in bounds and every number is finite.
 * Nothing changes a loaded model, so any number of threads may read it. */
#ifndef MOTER_MODEL_H
#define MOTER_MODEL_H

#include "types.h"

enum {
    MOTER_MAX_TRIANGLES = 50000000,
    MOTER_MAX_FRAMES = 65536,
    MOTER_MAX_IMAGE_SIDE = 16384,
    MOTER_MAX_PARTS = 8,
    MOTER_MAX_LAYERS = 4,
};

typedef enum moter_texture_origin {
    MOTER_TEXTURE_FILE,
    MOTER_TEXTURE_EMBEDDED,
    MOTER_TEXTURE_MISSING, /* the image is a checker */
} moter_texture_origin;

typedef struct moter_texture {
    moter_texture_origin origin;
    const char *path;    /* where it was found; for other origins, what the model calls it */
    moter_bytes encoded; /* the picture as a file; empty if the model held bare pixels */
    moter_image image;
    const uint8_t *glow; /* one byte a pixel, 255 where light does not matter; or NULL */
    uint32_t index;      /* its place in moter_model.textures */

    /* A texture that changes with time is a ring: it shows for `seconds`, then `next` does. */
    const struct moter_texture *next;
    double seconds;
} moter_texture;

typedef enum moter_alpha {
    MOTER_ALPHA_OPAQUE, /* alpha is ignored */
    MOTER_ALPHA_MASK,   /* drawn only where alpha reaches the cutoff */
    MOTER_ALPHA_BLEND,
    MOTER_ALPHA_ADD,
} moter_alpha;

typedef enum moter_wrap { MOTER_WRAP_REPEAT, MOTER_WRAP_CLAMP, MOTER_WRAP_MIRROR } moter_wrap;

typedef struct moter_material {
    const char *name;             /* the skin, shader or material as the file names it, or "" */
    const moter_texture *texture; /* or NULL */
    moter_color color;            /* multiplies the texture */
    moter_alpha alpha;
    float alpha_cutoff;
    moter_wrap wrap[2];
    bool two_sided;
} moter_material;

/* A run of a part's triangles that share a material. A part's surfaces cover it, in order. */
typedef struct moter_surface {
    const char *name;
    uint32_t first_triangle, triangle_count;
    moter_material *materials; /* one a skin, at least one: see moter_surface_material() */
    uint32_t material_count;
} moter_surface;

/* A child's point (x, y, z) lands at origin + x * axes[0] + y * axes[1] + z * axes[2]. */
typedef struct moter_placement {
    moter_vec3 origin, axes[3];
} moter_placement;

/* A named, moving place on a part, where another part may be carried. */
typedef struct moter_tag {
    const char *name;
    moter_placement *frames; /* one a keyframe */
} moter_tag;

/* A unit vector in the layout of GL_INT_2_10_10_10_REV. */
typedef uint32_t moter_normal;

/* A mesh with its keyframes. Most models have one; a Quake III player has three. */
typedef struct moter_part {
    const char *name;
    uint32_t frame_count; /* at least 1 */
    uint32_t vertex_count, triangle_count;

    moter_vec3 *positions; /* [frame * vertex_count + vertex] */
    moter_normal *normals; /* likewise */
    moter_vec2 *uvs;       /* one a vertex; the origin is the picture's top left */
    moter_color *colors;   /* one a vertex, or NULL */
    uint32_t *indices;     /* three a triangle; front faces run counter-clockwise */

    /* Seams and creases split a vertex of the file into several that always lie together. The
     * last `split_count` vertices are such copies, and `split_from` holds the original of each. */
    uint32_t *split_from;
    uint32_t split_count;

    const char **frame_names; /* one a keyframe, or NULL */
    moter_box *frame_bounds;  /* one a keyframe */
    moter_surface *surfaces;
    uint32_t surface_count;
    moter_tag *tags;
    uint32_t tag_count;

    /* Every part but the first rides on a tag of an earlier one. */
    uint32_t parent, parent_tag;

    struct moter_packing *packing; /* private */
} moter_part;

typedef struct moter_clip {
    const char *name;
    uint32_t first_frame, frame_count;
    uint32_t loop_count; /* how many keyframes at the end repeat; 0 holds the last one */
    bool reversed;
    bool is_default;    /* plays unless another is chosen; with none marked, the first clip does */
    uint8_t parts;      /* bit n is set if it moves part n */
    double rate;        /* keyframes a second */
    const float *holds; /* how long each keyframe lasts, in units of 1 / rate; NULL if evenly */
    moter_file sound;   /* an encoded sound that starts, and loops, with the clip; or empty */
} moter_clip;

typedef struct moter_layer {
    const moter_texture *texture;
    double scroll[2]; /* textures a second; positive moves the picture left and down */
    double span[2];   /* the share of the texture that is in view */
} moter_layer;

/* Scrolling pictures, the farthest first, over a plain colour. */
typedef struct moter_background {
    moter_color color;
    moter_layer layers[MOTER_MAX_LAYERS];
    uint32_t layer_count;
} moter_background;

typedef struct moter_strings {
    const char **items;
    uint32_t count;
} moter_strings;

typedef struct moter_model {
    const char *path;
    const char *format; /* "MD2", "glTF" and so on */
    moter_part parts[MOTER_MAX_PARTS];
    uint32_t part_count; /* at least 1 */
    moter_clip *clips;
    uint32_t clip_count; /* at least 1 */
    double rate;         /* keyframes a second for a bare range of frames */
    double scale;        /* what the file's positions were multiplied by */
    moter_texture **textures;
    uint32_t texture_count;
    moter_strings skins;                /* names; empty if there is nothing to choose from */
    uint32_t skin;                      /* the one that the load options chose */
    bool is_retextured;                 /* the options or the settings replaced its textures */
    const moter_background *background; /* from the settings file, or NULL */
    moter_strings warnings;             /* what was wrong but did not stop the load */
    moter_strings sources;              /* files whose change would change the model */
    struct moter_arena *memory;         /* private */
} moter_model;

/* Frees the model and all that it points to. Accepts NULL. */
MOTER_API void moter_model_free(moter_model *model);

/* The surface's material in that skin, or its first if it has no such skin. */
MOTER_API const moter_material *moter_surface_material(const moter_surface *surface, uint32_t skin);

/* The texture of the ring that shows at `time`. Accepts NULL. */
MOTER_API const moter_texture *moter_texture_at(const moter_texture *texture, double time);

#endif
