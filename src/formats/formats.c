#include "formats/formats.h"

#include "base/path.h"

/* Formats with a magic number come before those that are known by the look of their text. */
static const format FORMATS[] = {
    {"MD2", ".md2", 10, is_md2, read_md2, write_md2, false},
    {"MD3", ".md3", 10, is_md3, read_md3, write_md3, false},
    {"MDL", ".mdl", 10, is_mdl, read_mdl, write_mdl, false},
    {"glTF", ".glb", 30, is_glb, read_gltf, write_gltf, false},
    {"glTF", ".gltf", 30, is_gltf, read_gltf, write_gltf, true},
    {"MESH3DANIMX", ".mesh3danimx", 1.5, is_mesh3danimx, read_mesh3danimx, write_mesh3danimx, true},
    {"OBJ", ".obj", 24, is_obj, read_obj, write_obj, true},
};

static const folder_format FOLDER_FORMATS[] = {
    {".md3", is_player, read_player, is_player_part},
    {".obj", is_obj_sequence, read_obj_sequence, nullptr},
};

const folder_format *format_of_folder(folder_listing listing)
{
    for (size_t i = 0; i < COUNT_OF(FOLDER_FORMATS); i++) {
        if (FOLDER_FORMATS[i].recognises(listing)) {
            return &FOLDER_FORMATS[i];
        }
    }
    return nullptr;
}

const format *format_of_path(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (path_has_extension(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return nullptr;
}

/* Of texts, only UTF-16 holds NUL bytes. */
static bool may_be_text(moter_bytes bytes)
{
    return bytes_start_with(bytes, "\xff\xfe") || bytes_start_with(bytes, "\xfe\xff") ||
           bytes.size == 0 || !memchr(bytes.data, 0, MIN(bytes.size, 4096));
}

const format *format_of_file(const source *file)
{
    const bool is_binary = !may_be_text(file->bytes);
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (!(is_binary && FORMATS[i].is_text) && FORMATS[i].recognises(file->bytes)) {
            return &FORMATS[i];
        }
    }
    return format_of_path(file->path);
}
