/* A glTF file that is being read: its JSON, and the bytes that the JSON points to.
 * A value of the wrong kind fills the error, sets `failed` and reads as absent. So a function may
 * take several values and then check once. */
#pragma once

#include "formats/gltf/gltf.h"
#include "formats/loader.h"

#define GLTF_NONE UINT32_MAX

/* A JSON value, or the absence of one, with its place in the document for messages. */
typedef struct gltf_item {
    json_t *json;
    const char *list; /* the top-level list whose entry `index` it lies in, or nullptr */
    uint32_t index;
    const char *key;
} gltf_item;

typedef struct gltf_floats {
    const float *values;
    uint32_t count, width;
} gltf_floats;

typedef struct gltf_document {
    loader *load;
    arena *scratch;
    const source *file;
    gltf_item root;
    moter_bytes binary_chunk;
    bool failed;

    /* Each of these is read when it is first needed, and only once. */
    moter_bytes *buffers;
    gltf_floats *accessors;
    const moter_texture **images;
} gltf_document;

/* container.c */

/* Parses a .gltf or .glb file. The caller releases `root.json`, even after a failure. */
bool gltf_open(gltf_document *doc, loader *load, source *file);

/* item.c */

/* "LIST[INDEX]: cause". The first failure stands. */
PRINTF_LIKE(3) bool gltf_fail(gltf_document *doc, gltf_item where, const char *format, ...);

gltf_item gltf_field(gltf_item object, const char *key);
gltf_item gltf_element(gltf_item array, uint32_t index);
gltf_item gltf_extension(gltf_item object, const char *name);
uint32_t gltf_length(gltf_document *doc, gltf_item array);

/* The length of a top-level list, and one of its entries. */
uint32_t gltf_count(gltf_document *doc, const char *list);
gltf_item gltf_entry(const gltf_document *doc, const char *list, uint32_t index);

/* The entry whose index is `reference`. If that is absent, so is the result, at GLTF_NONE. */
gltf_item gltf_follow(gltf_document *doc, gltf_item reference, const char *list);

/* The same, but an absent reference is a failure. */
gltf_item gltf_require(gltf_document *doc, gltf_item reference, const char *list);

uint32_t gltf_integer(gltf_document *doc, gltf_item item, uint32_t if_absent);
double gltf_number(gltf_document *doc, gltf_item item, double if_absent);
const char *gltf_string(gltf_document *doc, gltf_item item, const char *if_absent);

/* Reads a list of exactly `count` numbers, and says whether there was one. */
bool gltf_numbers(gltf_document *doc, gltf_item item, float *values, uint32_t count);

/* uri.c */

bool gltf_is_data_uri(const char *uri);
bool gltf_decode_data_uri(gltf_document *doc, gltf_item uri, moter_bytes *bytes);

/* The URI as a path, with its %XX escapes undone. */
const char *gltf_uri_path(gltf_document *doc, const char *uri);

/* accessor.c */

bool gltf_view_bytes(gltf_document *doc, gltf_item view, moter_bytes *bytes);

/* The accessor that `reference` names, which must have `count` elements of `width` components.
 * A count of 0 accepts any, and a width of 0 accepts 3 or 4. `values` is nullptr on failure. */
gltf_floats gltf_read_floats(gltf_document *doc, gltf_item reference, uint32_t width,
                             uint64_t count);

/* Returns a new array in the scratch arena. */
uint32_t *gltf_read_indices(gltf_document *doc, gltf_item reference, uint32_t *count);
