/* What the files that read and write Wavefront OBJ share. */
#pragma once

#include "base/text.h"
#include "formats/files/folder.h"
#include "formats/loader.h"

typedef struct obj_face {
    uint32_t first_corner, corner_count;
    uint32_t material;
} obj_face;

/* A material as one object or group uses it, which makes a surface. */
typedef struct obj_material {
    span name, group;
} obj_material;

/* Neighbouring "f", "vt" or "usemtl" lines: the text that a sequence repeats in every file. */
typedef struct obj_run {
    span text;
    uint32_t positions_before, normals_before;
} obj_run;

/* One file's statements. Its spans point into the file. */
typedef struct obj_file {
    moter_vec3 *positions, *colors;
    moter_normal *normals;
    moter_vec2 *uvs; /* the first stands for "none" */
    uint32_t position_count, color_count, normal_count, uv_count;

    uint32_t *corner_vertices, *corner_uvs, *corner_normals;
    obj_face *faces;
    uint32_t corner_count, face_count;
    bool lacks_normals; /* some corner has none that can be used */

    obj_material *materials;
    span *libraries;
    obj_run *runs;
    uint32_t material_count, library_count, run_count;
    span ignored[16]; /* keywords whose meaning is lost, up to the first that is unset */
    bool has_short_faces, uses_bad_uvs;
} obj_file;

bool obj_parse(arena *memory, const source *file, obj_file *parsed);

/* The rest of a line, without its comment. */
span obj_name(span rest);

/* The first of the file's `materials` that has this name, or their count. */
uint32_t obj_first_use(const obj_file *file, span material);

/* What a later file of a sequence has of its own. */
typedef struct obj_pose {
    moter_vec3 *positions;
    moter_normal *normals; /* nullptr if they are not wanted */
    span library;          /* its first */
    bool is_recolored;
} obj_pose;

/* Fills in the pose from a file that repeats all else of `first` byte for byte. Returns false, with
 * no error, for any other file. */
bool obj_parse_repeat(span text, const obj_file *first, obj_pose *pose);

/* A model that is being read: its first file, and the keyframes so far. */
typedef struct obj_model {
    loader *load;
    source file;
    obj_file first;
    moter_part *part;
    moter_normal *normals; /* [frame * first.normal_count + normal], or nullptr to compute them */
} obj_model;

/* Reads `file` into the first keyframe of a new part. Finish once the others are filled in. */
bool obj_model_start(obj_model *model, uint32_t frame_count);
bool obj_model_finish(obj_model *model);

/* Looks the surfaces' materials up, by name, in the .mtl files that the model names. */
bool obj_read_materials(const obj_model *model);

/* Whether a later file's "mtllib" says the same as the first file's. */
bool obj_library_matches(const obj_model *model, span name);

/* In a material: its grey Kd is meant, and is not an exporter's default. */
#define OBJ_TINT_NOTE "# Kd tints map_Kd"

/* Takes red, green and blue from 0 to 1. */
moter_color obj_color(moter_vec3 channels);

/* Files named PREFIX, a number, SUFFIX. */
typedef struct obj_family {
    span prefix;
    const char *suffix;
    bool is_decimal; /* the number may have a fraction, as a time does */
} obj_family;

bool obj_family_has(obj_family family, const char *name, double *number);

bool is_obj_file(const folder_entry *entry);

/* The path, without an extension, of the companions of a sequence in that folder. */
char *obj_family_stem(arena *memory, const char *folder, obj_family family);

/* Whether the folder is a sequence, and if so, which files are its keyframes. */
bool obj_family_of(folder_listing listing, obj_family *family);
