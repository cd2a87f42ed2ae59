/* Which pictures in a model's folder are its skins, when it names none that can be found. */
#include "base/path.h"
#include "formats/files/game_folder.h"
#include "formats/files/neighbours.h"
#include "formats/formats.h"
#include "formats/textures/skins.h"
#include "formats/textures/textures.h"
#include "image/image.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

/* The strongest first. From USUAL_NAME on, they count only if the model has the folder to itself.
 */
typedef enum evidence {
    SAME_NAME,     /* sydney.bmp */
    NAMED_DEFAULT, /* knight_default.tga */
    NAME_BEGINS,   /* faerie2.bmp, tris0.png, knight_red.tga */
    USUAL_NAME,    /* default.jpg, or the grunt.pcx that Quake 2 starts with */
    HAS_ICON,      /* cipher.pcx, beside cipher_i.pcx */
    CALLED_SKIN,   /* skin.pcx, texture.jpg */
    SAME_SIZE,
    NO_EVIDENCE,
} evidence;

/* A picture whose name ends in one of these words shows the model, or adds to a skin. */
static const char *const OTHER_USES[] = {
    "i",     "icon", "preview", "thumb",      "thumbnail", "screenshot", "shot",  "render",
    "n",     "nm",   "norm",    "normal",     "bump",      "spec",       "gloss", "specular",
    "glow",  "luma", "pants",   "shirt",      "reflect",   "ao",         "mask",  "roughness",
    "sheet", "bg",   "logo",    "background", "masks",     "normals",
};

typedef struct guesser {
    loader *load;
    const char *folder, *model;
    folder_listing listing;
    moter_image size;
    bool owns_folder;
} guesser;

static span stem_of(const char *name)
{
    return (span){name, path_extension(name)};
}

static bool has_other_use(span stem)
{
    while (stem.end > stem.begin && is_digit(stem.end[-1])) {
        stem.end--;
    }
    span word = {stem.end, stem.end};
    while (word.begin > stem.begin && isalpha((unsigned char)word.begin[-1])) {
        word.begin--;
    }
    for (size_t i = 0; i < COUNT_OF(OTHER_USES); i++) {
        if (span_equals(word, OTHER_USES[i])) {
            return true;
        }
    }
    return false;
}

/* Whether a word or a number ends after that many characters. */
static bool breaks_at(const char *name, size_t length)
{
    const unsigned char last = (unsigned char)name[length - 1], next = (unsigned char)name[length];
    return !isalnum(next) || !isalnum(last) || !isdigit(last) != !isdigit(next);
}

/* Whether another model's name covers more than `ours` characters of the picture's. */
static bool belongs_to_another(const guesser *in, span stem, size_t ours)
{
    for (size_t length = ours + 1; length <= span_length(stem); length++) {
        const folder_listing namesakes =
            listing_with_stem(in->listing, (span){stem.begin, stem.begin + length});
        for (uint32_t i = 0; i < namesakes.count && breaks_at(stem.begin, length); i++) {
            if (format_of_path(namesakes.entries[i].name)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_icon(const guesser *in, span stem)
{
    char icon[512];
    snprintf(icon, sizeof icon, "%.*s_i", (int)span_length(stem), stem.begin);
    return listing_with_stem(in->listing, span_of(icon)).count > 0;
}

static bool has_expected_size(const guesser *in, const char *name)
{
    const moter_files *files = in->load->options.files;
    const char *path = path_join(&in->load->scratch, in->folder, name);
    moter_bytes bytes;
    uint32_t width = 0, height = 0;
    return in->size.width > 0 && path && files->read(files->user, path, &bytes, nullptr) &&
           image_measure(bytes, &width, &height, nullptr) && width == in->size.width &&
           height == in->size.height;
}

static evidence weigh(const guesser *in, const char *name)
{
    const span stem = stem_of(name);
    const size_t length = span_length(stem_of(in->model));
    const bool begins = length > 0 && span_length(stem) >= length &&
                        strncasecmp(name, in->model, length) == 0 && breaks_at(name, length);
    if (begins && span_length(stem) == length) {
        return SAME_NAME;
    }
    const span rest = {stem.begin + (begins ? length : 0), stem.end};
    if (!(begins || in->owns_folder) || !picture_rank(name) || has_other_use(rest) ||
        belongs_to_another(in, stem, begins ? length : 0)) {
        return NO_EVIDENCE;
    }
    if (begins) {
        return span_equals(rest, "_default") ? NAMED_DEFAULT : NAME_BEGINS;
    }
    if (span_equals(stem, "default") || (span_equals(stem, "grunt") && has_icon(in, stem))) {
        return USUAL_NAME;
    }
    if (has_icon(in, stem)) {
        return HAS_ICON;
    }
    if (strncasecmp(name, "w_", 2) == 0 || span_equals(stem, "weapon")) {
        return NO_EVIDENCE;
    }
    if (strcasestr(name, "skin") || strcasestr(name, "textur") || strcasestr(name, "diffuse")) {
        return CALLED_SKIN;
    }
    return has_expected_size(in, name) ? SAME_SIZE : NO_EVIDENCE;
}

/* Quake 2 calls the main model of a folder tris.md2, whatever lies beside it. */
static bool owns_folder(const guesser *in)
{
    for (uint32_t i = 0; i < in->listing.count; i++) {
        const char *name = in->listing.entries[i].name;
        if (path_has_extension(name, path_extension(in->model)) &&
            strcasecmp(name, in->model) != 0) {
            return span_equals(stem_of(in->model), "tris");
        }
    }
    return true;
}

static bool has_stem(moter_strings paths, span stem)
{
    for (uint32_t i = 0; i < paths.count; i++) {
        if (spans_match(stem_of(path_name(paths.items[i])), stem)) {
            return true;
        }
    }
    return false;
}

static void guess_in_folder(const guesser *in, moter_strings *found)
{
    arena *scratch = &in->load->scratch;
    evidence *weights = ARENA_NEW(scratch, evidence, in->listing.count);
    for (uint32_t i = 0; weights && i < in->listing.count; i++) {
        weights[i] = weigh(in, in->listing.entries[i].name);
    }
    for (evidence wanted = 0; weights && wanted < NO_EVIDENCE; wanted++) {
        for (uint32_t i = 0; i < in->listing.count && found->count < MOST_SKINS; i++) {
            const char *name = in->listing.entries[i].name;
            const char *picture = weights[i] == wanted && !has_stem(*found, stem_of(name))
                                      ? picture_with_stem(in->load, in->folder, stem_of(name))
                                      : nullptr;
            if (picture && !strings_add(scratch, found, picture)) {
                return;
            }
        }
    }
    arena_release(scratch, weights);
}

span stem_without_level(span stem)
{
    const char *mark = memrchr(stem.begin, '_', span_length(stem));
    const bool is_level = mark && mark > stem.begin && is_digit(stem.end[-1]) &&
                          (mark + 2 == stem.end || span_equals((span){mark, stem.end - 1}, "_lod"));
    return is_level ? (span){stem.begin, mark} : stem;
}

/* The model of which this one is a level of detail, or nullptr. */
static const char *full_model(loader *load, const char *folder, const char *model)
{
    const span stem = stem_without_level(stem_of(model));
    const char *name = stem.end == path_extension(model)
                           ? nullptr
                           : arena_printf(&load->scratch, "%.*s%s", (int)span_length(stem), model,
                                          path_extension(model));
    return name ? neighbour_file(load, folder, name) : nullptr;
}

static moter_strings guess_in_twins(loader *load, const char *folder, const char *model,
                                    moter_image size)
{
    moter_strings found = {};
    const moter_strings folders = folder_twins(load, folder);
    guesser in = {load, .model = model, .size = size, .owns_folder = true};
    for (uint32_t i = 0; i < folders.count; i++) {
        in.folder = folders.items[i];
        in.listing = neighbours_list(load, in.folder);
        in.owns_folder = in.owns_folder && owns_folder(&in);
        guess_in_folder(&in, &found);
    }
    return found;
}

moter_strings skins_guess(loader *load, const char *path, moter_image size)
{
    const char *folder = path_folder(&load->scratch, path), *model = path_name(path);
    if (!folder) {
        return (moter_strings){};
    }
    moter_strings found = guess_in_twins(load, folder, model, size);
    const char *full = found.count == 0 ? full_model(load, folder, model) : nullptr;
    if (full) {
        return guess_in_twins(load, folder, path_name(full), size);
    }
    /* In Sauerbraten, the models of neighbouring folders share a skin above them. */
    const char *above = found.count == 0 && span_equals(stem_of(model), "tris")
                            ? neighbour_parent(load, folder)
                            : nullptr;
    const char *shared = above ? picture_with_stem(load, above, span_of("skin")) : nullptr;
    return !shared || strings_add(&load->scratch, &found, shared) ? found : (moter_strings){};
}

const char *skins_of_surface(loader *load, const char *path, const char *surface)
{
    const char *folder = path_folder(&load->scratch, path);
    const moter_strings folders = folder ? folder_twins(load, folder) : (moter_strings){};
    const span stem = stem_without_level(stem_of(path_name(path)));
    const char *both =
        arena_printf(&load->scratch, "%.*s_%s", (int)span_length(stem), stem.begin, surface);
    const char *named = picture_among(load, folders, both);
    return named ? named : picture_among(load, folders, surface);
}

const char *skins_only_picture(loader *load, const char *path)
{
    const char *folder = path_folder(&load->scratch, path), *only = nullptr;
    const folder_listing listing = folder ? neighbours_list(load, folder) : (folder_listing){};
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        const char *picture = picture_rank(name) && !has_other_use(stem_of(name))
                                  ? picture_with_stem(load, folder, stem_of(name))
                                  : nullptr;
        if ((picture && only && strcmp(picture, only) != 0) ||
            (format_of_path(name) && strcasecmp(name, path_name(path)) != 0)) {
            return nullptr;
        }
        only = picture ? picture : only;
    }
    return only;
}
