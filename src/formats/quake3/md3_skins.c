/* What an MD3's surfaces wear: the shaders that .skin files give them, or else their own. */
#include "base/path.h"
#include "formats/files/game_folder.h"
#include "formats/files/neighbours.h"
#include "formats/quake/quake.h"
#include "formats/quake3/md3.h"
#include "formats/quake3/q3_tokens.h"
#include "formats/quake3/shader_scripts.h"
#include "formats/textures/skins.h"
#include "formats/textures/textures.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

typedef struct skin_file {
    const char *name;
    const moter_part *part;
    span *shaders; /* one a surface; empty where the file names none */
} skin_file;

typedef struct wardrobe {
    loader *load;
    skin_file *files;
    uint32_t file_count;
    shader_library library;
} wardrobe;

/* The game drops a last "_1" or "_2" from a surface's name: detail levels share their skins. */
static span without_level(span name)
{
    name.end -= span_length(name) > 2 && name.end[-2] == '_' ? 2 : 0;
    return name;
}

static span field_text(span field)
{
    span text, word;
    q3_take_word(&field, &text);
    while (q3_take_word(&field, &word)) {
        text.end = word.end;
    }
    return text;
}

/* Takes the words of the next line that has any. A comment may span lines. */
static bool take_entry(span *rest, span *entry)
{
    span word;
    const char *begin = rest->begin;
    if (!q3_take_word(rest, &word)) {
        return false;
    }
    entry->begin = word.begin - (word.begin > begin && word.begin[-1] == '"');
    q3_skip_line(rest);
    entry->end = rest->begin;
    return true;
}

/* Returns whether the file names any surface of the part. */
static bool read_skin(span text, const moter_part *part, span *shaders)
{
    bool fits = false;
    for (int exact = 1; exact >= 0; exact--) {
        for (span rest = text, entry; take_entry(&rest, &entry);) {
            const span surface = field_text(span_take_until(&entry, ','));
            const span shader = field_text(span_take_until(&entry, ','));
            for (uint32_t i = 0; i < part->surface_count && !span_is_empty(shader); i++) {
                const span name = span_of(part->surfaces[i].name);
                if (span_is_empty(shaders[i]) &&
                    spans_match(exact ? name : without_level(name), surface)) {
                    shaders[i] = shader;
                    fits = true;
                }
            }
        }
    }
    return fits;
}

/* The skin that a file holds for the model: MODEL.md3_NAME.skin, STEM_NAME.skin or STEM.skin. */
static span skin_name(const char *file, span model, span stem)
{
    const span whole = {file, path_extension(file)};
    const span starts[] = {model, stem};
    for (size_t i = 0; i < COUNT_OF(starts) && path_has_extension(file, ".skin"); i++) {
        const size_t length = span_length(starts[i]);
        if (spans_match(whole, starts[i])) {
            return span_of("default");
        }
        if (span_length(whole) > length && file[length] == '_' &&
            strncasecmp(file, starts[i].begin, length) == 0) {
            return (span){file + length + 1, whole.end};
        }
    }
    return span_of("");
}

static const skin_file *find_file(const wardrobe *skins, const moter_part *part, span name)
{
    for (uint32_t i = 0; i < skins->file_count; i++) {
        if ((!part || skins->files[i].part == part) && span_equals(name, skins->files[i].name)) {
            return &skins->files[i];
        }
    }
    return nullptr;
}

static bool keep_file(wardrobe *skins, skin_file skin)
{
    skin_file *slot = skin.shaders
                          ? ARENA_APPEND(&skins->load->scratch, skins->files, skins->file_count)
                          : nullptr;
    if (slot) {
        *slot = skin;
    }
    return slot;
}

/* gun_flash.skin and gun_flash_red.skin may be meant for gun_flash.md3, and not for gun.md3. */
static bool may_be_anothers(loader *load, const char *path, const char *name)
{
    const char *folder = path_folder(&load->scratch, path);
    const char *model = path_with_ending(&load->scratch, path_name(path), ".md3");
    return strchr(name, '_') || (folder && model && !span_equals(span_of(name), "default") &&
                                 neighbour_file(load, folder, model));
}

static bool add_file(wardrobe *skins, const moter_part *part, const char *path, span name)
{
    loader *load = skins->load;
    const skin_file skin = {arena_text(&load->scratch, name.begin, span_length(name)), part,
                            ARENA_NEW(&load->scratch, span, part->surface_count)};
    if (!path || !skin.name || !skin.shaders) {
        return false;
    }
    source file;
    const bool is_read = loader_read_if_present(load, path, &file);
    file.error = nullptr;
    if (!is_read || !source_decode_text(&file, &load->scratch)) {
        return loader_warn(load, "%s cannot be read as text, and is left out", path);
    }
    if (read_skin(span_of_bytes(file.bytes), part, skin.shaders)) {
        return keep_file(skins, skin);
    }
    return part->triangle_count == 0 || may_be_anothers(load, path, skin.name) ||
           loader_warn(load, "%s fits no surface: expected a row like '%s,SHADER'", path,
                       part->surfaces->name);
}

static bool gather_files(wardrobe *skins, const md3_part *worn, span stem)
{
    loader *load = skins->load;
    const char *own_folder = path_folder(&load->scratch, worn->path);
    const moter_strings folders = own_folder ? folder_twins(load, own_folder) : (moter_strings){};
    for (uint32_t i = 0; i < folders.count; i++) {
        const folder_listing listing = neighbours_list(load, folders.items[i]);
        for (uint32_t j = 0; j < listing.count; j++) {
            const char *file = listing.entries[j].name;
            const span name = skin_name(file, span_of(path_name(worn->path)), stem);
            if (!span_is_empty(name) && !listing.entries[j].is_folder &&
                !find_file(skins, worn->part, name) &&
                !add_file(skins, worn->part, path_join(&load->scratch, folders.items[i], file),
                          name)) {
                return false;
            }
        }
    }
    return folders.count > 0;
}

static bool is_default(const char *name)
{
    return strcasecmp(name, "default") == 0 || strcmp(name, "0") == 0;
}

/* The default comes first, and 2 before 10. */
static int compare_files(const void *first, const void *second)
{
    const skin_file *a = first, *b = second;
    const int by_default = is_default(b->name) - is_default(a->name);
    const int by_length =
        is_digit(*a->name) && is_digit(*b->name) ? (int)strlen(a->name) - (int)strlen(b->name) : 0;
    const int by_digit = is_digit(*b->name) - is_digit(*a->name);
    return by_default  ? by_default
           : by_digit  ? by_digit
           : by_length ? by_length
                       : strcasecmp(a->name, b->name);
}

static uint32_t most_own_shaders(const md3_part *parts, uint32_t part_count)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < part_count; i++) {
        for (uint32_t j = 0; j < parts[i].part->surface_count; j++) {
            most = MAX(most, parts[i].shaders[j].count);
        }
    }
    return most;
}

static bool name_skins(wardrobe *skins, uint32_t own_count)
{
    arena *memory = skins->load->memory;
    moter_strings *names = &skins->load->model->skins;
    bool ok = true;
    if (skins->file_count == 0) {
        for (uint32_t i = 0; ok && own_count > 1 && i < MIN(own_count, MOST_SKINS); i++) {
            char name[16];
            snprintf(name, sizeof name, "%u", i);
            ok = strings_add(memory, names, name);
        }
        return ok;
    }
    qsort(skins->files, skins->file_count, sizeof *skins->files, compare_files);
    for (uint32_t i = 0; ok && i < skins->file_count && names->count < MOST_SKINS; i++) {
        const char *name = skins->files[i].name;
        ok = (i > 0 && strcasecmp(name, skins->files[i - 1].name) == 0) ||
             strings_add(memory, names, name);
    }
    return ok;
}

/* id's players overwrite the first letter of "models/..." with a NUL, to leave all to the skin. */
static span own_shader(md3_shaders shaders, uint32_t skin, char *room)
{
    if (shaders.count == 0) {
        return span_of("");
    }
    memcpy(room, shaders.records + (size_t)(skin % shaders.count) * MD3_SHADER_SIZE, MD3_NAME_SIZE);
    if (!room[0] && strncasecmp(room + 1, "odels", 5) == 0) {
        room[0] = 'm';
    }
    return quake_text((const uint8_t *)room, MD3_NAME_SIZE);
}

/* A part that has no file for a skin wears its first. */
static span skin_shader(const wardrobe *skins, const moter_part *part, uint32_t surface,
                        uint32_t skin)
{
    const moter_strings names = skins->load->model->skins;
    const skin_file *file =
        skin < names.count ? find_file(skins, part, span_of(names.items[skin])) : nullptr;
    for (uint32_t i = 0; !file && i < skins->file_count; i++) {
        file = skins->files[i].part == part ? &skins->files[i] : nullptr;
    }
    return file ? file->shaders[surface] : span_of("");
}

/* Whether some surface's own shader exists or, for `exists` false, does not. */
static bool has_own_shader(wardrobe *skins, const md3_part *worn, bool exists)
{
    for (uint32_t i = 0; i < worn->part->surface_count; i++) {
        char room[MD3_NAME_SIZE];
        if (worn->part->surfaces[i].triangle_count > 0 &&
            shader_exists(skins->load, &skins->library, own_shader(worn->shaders[i], 0, room)) ==
                exists) {
            return true;
        }
    }
    return false;
}

/* Files that give only alternatives leave the model's own shaders as the default. */
static bool add_own_skin(wardrobe *skins, const md3_part *worn)
{
    if (skins->file_count == 0 || find_file(skins, nullptr, span_of("default")) ||
        find_file(skins, nullptr, span_of("0")) || has_own_shader(skins, worn, false)) {
        return true;
    }
    span *none = ARENA_NEW(&skins->load->scratch, span, worn->part->surface_count);
    return keep_file(skins, (skin_file){"default", worn->part, none});
}

/* The pictures beside a part that may stand in for its shaders, sought when first needed. */
typedef struct spares {
    bool is_sought;
    const char *likeliest, *only;
} spares;

/* Leaves the material without a texture if there is no such picture. */
static bool wear_spare(loader *load, const md3_part *worn, spares *spare, const char *surface,
                       moter_material *material)
{
    if (!spare->is_sought) {
        const moter_strings guesses = skins_guess(load, worn->path, (moter_image){});
        *spare = guesses.count ? (spares){true, guesses.items[0], nullptr}
                               : (spares){true, nullptr, skins_only_picture(load, worn->path)};
    }
    const bool suits_all = spare->likeliest && worn->part->surface_count == 1;
    const char *picture = suits_all ? nullptr : skins_of_surface(load, worn->path, surface);
    picture = picture ? picture : spare->likeliest;
    const bool is_expected = picture && !*material->name;
    picture = picture || *material->name ? picture : spare->only;
    return !picture || ((is_expected || skins_note_guess(load, material->name, picture)) &&
                        (material->texture = texture_at_path(load, picture)));
}

static bool dress_part(wardrobe *skins, const md3_part *worn)
{
    loader *load = skins->load;
    const uint32_t skin_count = MAX(load->model->skins.count, 1);
    const bool is_lost = load->model->skins.count == 0 && !has_own_shader(skins, worn, true);
    spares spare = {};
    for (uint32_t i = 0; i < worn->part->surface_count; i++) {
        moter_surface *surface = &worn->part->surfaces[i];
        if (surface->triangle_count == 0) {
            continue;
        }
        surface->materials = ARENA_NEW(load->memory, moter_material, skin_count);
        surface->material_count = skin_count;
        if (!surface->materials) {
            return false;
        }
        moter_material guess = {};
        for (uint32_t skin = 0; skin < skin_count; skin++) {
            char room[MD3_NAME_SIZE];
            span name = skin_shader(skins, worn->part, i, skin);
            if (span_is_empty(name)) {
                name = own_shader(worn->shaders[i], skins->file_count ? 0 : skin, room);
            }
            const bool may_guess = (is_lost || span_is_empty(name)) && !load->texture_override;
            if (may_guess && !guess.name) {
                guess = material_plain(arena_text(load->memory, name.begin, span_length(name)));
                if (!guess.name || !wear_spare(load, worn, &spare, surface->name, &guess)) {
                    return false;
                }
            }
            if (may_guess && guess.texture) {
                surface->materials[skin] = guess;
            } else if (!shader_material(load, &skins->library, name, &surface->materials[skin])) {
                return false;
            }
        }
    }
    return true;
}

bool md3_dress(loader *load, const md3_part *parts, uint32_t part_count)
{
    wardrobe skins = {.load = load};
    for (uint32_t i = 0; i < part_count; i++) {
        const span stem = {path_name(parts[i].path), path_extension(parts[i].path)};
        const uint32_t count_before = skins.file_count;
        const span full = stem_without_level(stem);
        if (!gather_files(&skins, &parts[i], stem) ||
            (skins.file_count == count_before && full.end < stem.end &&
             !gather_files(&skins, &parts[i], full))) {
            return false;
        }
    }
    bool ok = (part_count > 1 || add_own_skin(&skins, parts)) &&
              name_skins(&skins, most_own_shaders(parts, part_count));
    for (uint32_t i = 0; ok && i < part_count; i++) {
        ok = dress_part(&skins, &parts[i]);
    }
    return ok;
}
