/* Which pictures in a model's folder are its skins, when it names none that can be found. */
#include "base/path.h"
#include "formats/files/neighbours.h"
#include "formats/formats.h"
#include "formats/textures/skins.h"
#include "formats/textures/textures.h"
#include "image/image.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

/* The strongest first. From HAS_ICON on, they count only if the model has the folder to itself. */
typedef enum evidence {
    SAME_NAME,   /* sydney.bmp */
    NAME_BEGINS, /* faerie2.bmp, tris0.png, knight_red.tga */
    HAS_ICON,    /* grunt.pcx, beside grunt_i.pcx */
    CALLED_SKIN, /* skin.pcx, texture.jpg */
    SAME_SIZE,
    NO_EVIDENCE,
} evidence;

/* A picture whose name ends in one of these words shows the model, or adds to a skin. */
static const char *const OTHER_USES[] = {
    "i",      "icon",     "preview",   "thumb", "thumbnail", "screenshot", "shot",
    "render", "n",        "nm",        "norm",  "normal",    "bump",       "spec",
    "gloss",  "specular", "glow",      "luma",  "pants",     "shirt",      "reflect",
    "ao",     "mask",     "roughness", "sheet", "bg",        "logo",       "background",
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
    return in->size.width > 0 && path && files->read(files->user, path, &bytes, NULL) &&
           image_measure(bytes, &width, &height, NULL) && width == in->size.width &&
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
        return NAME_BEGINS;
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

moter_strings skins_guess(loader *load, const char *path, moter_image size)
{
    moter_strings found = {0};
    guesser in = {load, path_folder(&load->scratch, path), path_name(path), .size = size};
    if (!in.folder) {
        return found;
    }
    in.listing = neighbours_list(load, in.folder);
    in.owns_folder = owns_folder(&in);
    evidence *weights = ARENA_NEW(&load->scratch, evidence, in.listing.count);
    for (uint32_t i = 0; weights && i < in.listing.count; i++) {
        weights[i] = weigh(&in, in.listing.entries[i].name);
    }
    for (evidence wanted = 0; weights && wanted < NO_EVIDENCE; wanted++) {
        for (uint32_t i = 0; i < in.listing.count && found.count < MOST_SKINS; i++) {
            const char *picture =
                weights[i] == wanted
                    ? picture_with_stem(load, in.folder, stem_of(in.listing.entries[i].name))
                    : NULL;
            if (picture && !strings_add(&load->scratch, &found, picture)) {
                return found;
            }
        }
    }
    arena_release(&load->scratch, weights);
    return found;
}
