/* The one resolver from the name that a model stores to a picture file. */
#include "base/path.h"
#include "formats/files/neighbours.h"
#include "formats/textures/skins.h"
#include "formats/textures/textures.h"
#include "image/image.h"

#include <strings.h>

/* MD2 and MD3 keep a name in 64 bytes, so one of this length may have lost its end. */
constexpr int CUT_LENGTH = 63;

int picture_rank(const char *path)
{
    static const char *const EXTENSIONS[] = {".gif", ".bmp", ".pcx", ".jpeg",
                                             ".jpg", ".png", ".tga"};
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        if (path_has_extension(path, EXTENSIONS[i])) {
            return (int)i + 1;
        }
    }
    return 0;
}

/* A GIF, or a PNG that moter drew, is named after a model because it shows the model. */
static bool may_stand_in(const loader *load, const char *path)
{
    const moter_files *files = load->options.files;
    moter_bytes bytes;
    if (path_has_extension(path, ".png")) {
        return strings_have(load->model->sources, path) ||
               (files->read(files->user, path, &bytes, nullptr) && !png_is_drawing(bytes));
    }
    return !path_has_extension(path, ".gif");
}

const char *picture_with_stem(loader *load, const char *folder, span stem)
{
    const folder_listing namesakes = listing_with_stem(neighbours_list(load, folder), stem);
    const char *best = nullptr;
    for (uint32_t i = 0; i < namesakes.count; i++) {
        const folder_entry *entry = &namesakes.entries[i];
        if (!entry->is_folder && path_extension(entry->name) == entry->name + span_length(stem) &&
            picture_rank(entry->name) > (best ? picture_rank(best) : 0)) {
            const char *path = path_join(&load->scratch, folder, entry->name);
            best = path && may_stand_in(load, path) ? path : best;
        }
    }
    return best;
}

const char *picture_among(loader *load, moter_strings folders, const char *stem)
{
    const char *path = nullptr;
    for (uint32_t i = 0; stem && *stem && i < folders.count && !path; i++) {
        path = picture_with_stem(load, folders.items[i], span_of(stem));
    }
    return path;
}

static const char *match_picture(loader *load, const char *folder, const char *name)
{
    const char *path = picture_rank(name) ? neighbour_file(load, folder, name) : nullptr;
    path = path ? path : picture_with_stem(load, folder, span_of(name));
    return path ? path : picture_with_stem(load, folder, (span){name, path_extension(name)});
}

static const char *match_cut_picture(loader *load, const char *folder, const char *name)
{
    const folder_listing longer = listing_with_prefix(neighbours_list(load, folder), span_of(name));
    span stem = {};
    for (uint32_t i = 0; i < longer.count; i++) {
        const char *whole = longer.entries[i].name;
        const span other = {whole, path_extension(whole)};
        if (!picture_rank(whole)) {
            continue;
        }
        if (stem.begin && strncasecmp(stem.begin, whole, span_length(stem)) != 0) {
            return nullptr;
        }
        stem = stem.begin ? stem : other;
    }
    return stem.begin ? picture_with_stem(load, folder, stem) : nullptr;
}

const char *texture_locate(loader *load, const char *from, const char *name)
{
    const bool means_beside = name[0] == '.' && !strchr("./\\", name[1]);
    const char *path = neighbour_search(load, from, name, match_picture);
    if (!path && means_beside) {
        path = neighbour_search(load, from, name + 1, match_picture);
    }
    if (!path && strlen(name) >= CUT_LENGTH) {
        path = neighbour_search(load, from, name, match_cut_picture);
    }
    /* What has no picture's extension may be a picture all the same. */
    return path || picture_rank(name) ? path : neighbour_find(load, from, name);
}

static const char *match_unsupported(loader *load, const char *folder, const char *name)
{
    static const char *const EXTENSIONS[] = {".dds", ".wal", ".webp", ".ktx", ".crn"};
    const folder_listing namesakes =
        listing_with_stem(neighbours_list(load, folder), (span){name, path_extension(name)});
    for (uint32_t i = 0; i < namesakes.count; i++) {
        for (size_t k = 0; k < COUNT_OF(EXTENSIONS); k++) {
            if (path_has_extension(namesakes.entries[i].name, EXTENSIONS[k])) {
                return path_join(&load->scratch, folder, namesakes.entries[i].name);
            }
        }
    }
    return nullptr;
}

static bool warn_of_missing(loader *load, const char *from, const char *name)
{
    const char *folder = neighbour_home(load, from);
    const char *tidy = neighbour_tidy_path(load, name);
    if (!folder || !tidy) {
        return false;
    }
    if (!*tidy) {
        return loader_warn(load,
                           "the model names no texture, and no picture in '%s' is named after it "
                           "(--texture gives one)",
                           folder);
    }
    /* DarkPlaces keeps DDS files in a tree of their own. The search goes on without that folder. */
    const char *in_tree = path_join(&load->scratch, "dds", tidy);
    const char *other =
        in_tree ? neighbour_search(load, from, in_tree, match_unsupported) : nullptr;
    if (other) {
        return loader_warn(
            load, "texture '%s' exists only as %s, a kind of picture that moter does not read",
            name, other);
    }
    const char *awaited = path_join(&load->scratch, folder, path_name(tidy));
    return awaited && strings_add(load->memory, &load->model->sources, awaited) &&
           loader_warn(load, "no texture '%s' in '%s'%s or the folders above it (--root adds one)",
                       name, folder, load->options.roots.count ? ", the roots" : "");
}

const moter_texture *texture_find_from(loader *load, const char *from, const char *name)
{
    if (load->texture_override) {
        return load->texture_override;
    }
    const moter_strings guesses =
        *name ? (moter_strings){} : skins_guess(load, from, (moter_image){});
    const char *path = guesses.count ? guesses.items[0] : texture_locate(load, from, name);
    if (path) {
        return texture_at_path(load, path);
    }
    return warn_of_missing(load, from, name) ? texture_missing(load, name) : nullptr;
}

const moter_texture *texture_find(loader *load, const char *name)
{
    return texture_find_from(load, load->model->path, name);
}
