#include "formats/formats.h"

#include "base/path.h"

/* Formats with a magic number come before those that are known by the look of their text. */
static const format FORMATS[] = {
    {"MD2", ".md2", 10, is_md2, read_md2, write_md2},
    {"MD3", ".md3", 10, is_md3, read_md3, write_md3},
    {"MDL", ".mdl", 10, is_mdl, read_mdl, write_mdl},
    {"glTF", ".glb", 30, is_glb, read_gltf, write_gltf},
    {"glTF", ".gltf", 30, is_gltf, read_gltf, write_gltf},
    {"MESH3DANIMX", ".mesh3danimx", 1.5, is_mesh3danimx, read_mesh3danimx, write_mesh3danimx},
    {"OBJ", ".obj", 24, is_obj, read_obj, write_obj},
};

static const folder_format FOLDER_FORMATS[] = {
    {".md3", is_player, read_player},
    {".obj", is_obj_sequence, read_obj_sequence},
};

const folder_format *format_of_folder(folder_listing listing)
{
    for (size_t i = 0; i < COUNT_OF(FOLDER_FORMATS); i++) {
        if (FOLDER_FORMATS[i].recognises(listing)) {
            return &FOLDER_FORMATS[i];
        }
    }
    return NULL;
}

const format *format_of_path(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (path_has_extension(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

const format *format_of_file(const source *file)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i].recognises && FORMATS[i].recognises(file->bytes)) {
            return &FORMATS[i];
        }
    }
    return format_of_path(file->path);
}
