/* The table of formats. To add one, write its reader or writer and give it a row in formats.c. */
#pragma once

#include "formats/files/folder.h"
#include "formats/loader.h"
#include "formats/saver.h"

/* A reader adds a part and its clips to the model. It may leave normals and UVs out. */
typedef bool format_reader(loader *load, source *file);
typedef bool format_writer(saver *save);
typedef bool format_test(moter_bytes bytes);

typedef struct format {
    const char *name;
    const char *extension;
    double rate; /* keyframes a second, where the file does not say */
    format_test *recognises;
    format_reader *read;
    format_writer *write;
    bool is_text;
} format;

/* By content first, and failing that by extension. nullptr if neither is known. */
const format *format_of_file(const source *file);
const format *format_of_path(const char *path);

/* Fails unless the path names a format that has a writer, or a folder. */
bool check_output_name(const char *path, moter_error *error);

/* A model that is a whole folder. Its name and rate are those of the format of its files. */
typedef bool folder_test(folder_listing listing);
typedef bool folder_reader(loader *load, const char *path, folder_listing listing);

typedef struct folder_format {
    const char *extension;
    folder_test *recognises;
    folder_reader *read;
    bool (*is_part)(const char *name); /* nullptr if everything in the folder is */
} folder_format;

/* nullptr if the folder is not one model. */
const folder_format *format_of_folder(folder_listing listing);

format_test is_glb, is_gltf;
format_reader read_gltf;
format_writer write_gltf;

format_test is_md2, is_mdl;
format_reader read_md2, read_mdl;

format_test is_md3;
format_reader read_md3;
folder_test is_player;
folder_reader read_player;
bool is_player_part(const char *name);

format_test is_mesh3danimx;
format_reader read_mesh3danimx;

format_test is_obj;
format_reader read_obj;
folder_test is_obj_sequence;
folder_reader read_obj_sequence;

/* Whether numbered OBJ files are models of their own, going by the first two. Not during a load. */
bool is_obj_collection(arena *memory, const moter_files *files, const char *folder,
                       folder_listing listing);

format_writer write_md2, write_md3, write_mdl, write_mesh3danimx, write_obj;

/* Whether the path, like "f%04d.obj", stands for numbered files. */
bool is_obj_pattern(const char *path);
