/* What a reader works with. A call that returns false or nullptr has filled `error`, and whatever
 * was allocated is freed with the loader, so a reader that meets a failure just returns false. */
#pragma once

#include "base/source.h"
#include "formats/files/folder.h"
#include "model/model.h"

#include <moter/load.h>

/* What neighbours.h remembers during a load. */
typedef struct neighbourhood {
    folder_cache folders;  /* unless the files are a disk, which has its own */
    const char *places_of; /* the model's path when the places were worked out */
    moter_strings places;
    uint32_t near_place_count; /* the model's folder and the roots */
} neighbourhood;

typedef struct loader {
    moter_model *model;
    arena *memory;              /* the model's: for what the model keeps */
    arena scratch;              /* freed when the load ends */
    moter_load_options options; /* with the defaults filled in */
    moter_error *error;
    const moter_texture *texture_override; /* from the options or the settings file */
    neighbourhood neighbours;
} loader;

/* Reads a file that has to be there. Its bytes last until the load ends. */
bool loader_read(loader *load, const char *path, source *file);

/* Reads a file that may be absent. Returning false is not an error. */
bool loader_read_if_present(loader *load, const char *path, source *file);

/* Keeps a warning on the model, once. Returns false only if memory ran out. */
PRINTF_LIKE(2) bool loader_warn(loader *load, const char *format, ...);

/* Warns if `count` passes what an engine takes. That does not matter to moter, so the warning is
 * kept only for an outline, whose purpose is to describe the model. */
bool loader_note_limit(loader *load, int64_t count, const char *what, const char *engine,
                       int limit);

/* Adds a part to the model, with room for positions and indices. */
moter_part *loader_add_part(loader *load, uint32_t frame_count, uint32_t vertex_count,
                            uint32_t triangle_count);

/* Adds a clip that moves the newest part at the model's rate. */
moter_clip *loader_add_clip(loader *load, const char *name, uint32_t first_frame,
                            uint32_t frame_count, bool loops);

/* For formats whose corners choose a UV apart from their vertex: computes normals if the part has
 * none, then splits its vertices at the seams. All indices must have been checked. */
bool loader_weld_uvs(loader *load, moter_part *part, const uint32_t *corner_uvs,
                     const moter_vec2 *uvs);
