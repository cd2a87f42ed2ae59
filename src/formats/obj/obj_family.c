/* Which files of a folder make a sequence. */
#include "base/path.h"
#include "formats/files/files.h"
#include "formats/formats.h"
#include "formats/obj/obj.h"

#include <string.h>
#include <strings.h>

static const char DIGITS[] = "0123456789";

/* The digits after the point of the number at `at`. They end where the number does. */
static span fraction_at(const char *at, bool is_decimal)
{
    at += strspn(at, DIGITS);
    at += is_decimal && *at == '.' && is_digit(at[1]);
    return (span){at, at + strspn(at, DIGITS)};
}

bool obj_family_has(obj_family family, const char *name, double *number)
{
    const size_t length = span_length(family.prefix);
    if (strncasecmp(name, family.prefix.begin, length) != 0 || !is_digit(name[length])) {
        return false;
    }
    const span fraction = fraction_at(name + length, family.is_decimal);
    double digits = 0, scale = 1;
    for (const char *at = name + length; at < fraction.end; at++) {
        digits = is_digit(*at) ? digits * 10 + (*at - '0') : digits;
        scale *= at >= fraction.begin ? 10 : 1;
    }
    *number = digits / scale;
    return strcasecmp(fraction.end, family.suffix) == 0;
}

char *obj_family_stem(arena *memory, const char *folder, obj_family family)
{
    span stem = family.prefix;
    while (!span_is_empty(stem) && strchr("_-. 0123456789", stem.end[-1])) {
        stem.end--;
    }
    stem = span_is_empty(stem) ? span_of("frames") : stem;
    const char *name = arena_text(memory, stem.begin, span_length(stem));
    return name ? path_join(memory, folder, name) : nullptr;
}

static bool is_model_file(const folder_entry *entry)
{
    return !entry->is_folder && entry->name[0] != '.' && format_of_path(entry->name);
}

bool is_obj_file(const folder_entry *entry)
{
    return is_model_file(entry) && path_has_extension(entry->name, ".obj");
}

/* Twice the number of members. Reading "0.25" and "0.5" as times earns one more, but not reading
 * "2.9" and "2.10" so, since a time's zeros are either all there or all left out. */
static uint32_t score_of(folder_listing listing, obj_family family)
{
    uint32_t count = 0;
    size_t shortest = SIZE_MAX, longest = 0;
    bool has_last_zero = false;
    for (uint32_t i = 0; i < listing.count; i++) {
        const folder_entry *at = &listing.entries[i];
        double number = 0;
        if (is_obj_file(at) && obj_family_has(family, at->name, &number)) {
            const span fraction =
                fraction_at(at->name + span_length(family.prefix), family.is_decimal);
            count++;
            shortest = MIN(shortest, span_length(fraction));
            longest = MAX(longest, span_length(fraction));
            has_last_zero |= span_length(fraction) > 1 && fraction.end[-1] == '0';
        }
    }
    return 2 * count + (shortest < longest && !has_last_zero);
}

/* A sequence outnumbers the folder's other models two to one, so the middle OBJ file is of it. Any
 * run of digits in that name may be the one that counts. */
bool obj_family_of(folder_listing listing, obj_family *family)
{
    uint32_t objs = 0, models = 0, folders = 0, best = 0;
    for (uint32_t i = 0; i < listing.count; i++) {
        objs += is_obj_file(&listing.entries[i]);
        models += is_model_file(&listing.entries[i]);
        folders += listing.entries[i].is_folder;
    }
    const char *name = "";
    for (uint32_t i = 0, seen = 0; i < listing.count && seen <= objs / 2; i++) {
        name = is_obj_file(&listing.entries[i]) ? listing.entries[i].name : name;
        seen += is_obj_file(&listing.entries[i]);
    }
    for (const char *at = name; (at = strpbrk(at, DIGITS)); at += strspn(at, DIGITS)) {
        for (int is_decimal = 1; is_decimal >= 0; is_decimal--) {
            const obj_family candidate = {{name, at}, fraction_at(at, is_decimal).end, is_decimal};
            const uint32_t score = score_of(listing, candidate);
            if (score >= best) {
                best = score;
                *family = candidate;
            }
        }
    }
    const uint32_t most = best / 2;
    return most > (folders > 0) && most >= 2 * (models - most);
}

bool is_obj_sequence(folder_listing listing)
{
    obj_family family;
    return obj_family_of(listing, &family);
}

/* The counts of vertices and of faces, in one number. */
static uint64_t mesh_size(moter_bytes bytes)
{
    uint64_t size = 0;
    for (span rest = span_of_bytes(bytes); !span_is_empty(rest);) {
        span line = span_take_line(&rest);
        const span keyword = span_take_word(&line);
        if (span_length(keyword) == 1) {
            size += (uint64_t)(*keyword.begin == 'v') << 32 | (*keyword.begin == 'f');
        }
    }
    return size;
}

bool is_obj_collection(arena *memory, const moter_files *files, const char *folder,
                       folder_listing listing)
{
    obj_family family = {.prefix = span_of(""), .suffix = ""};
    const bool is_numbered = obj_family_of(listing, &family);
    uint64_t sizes[2];
    uint32_t count = 0;
    for (uint32_t i = 0; is_numbered && i < listing.count && count < 2; i++) {
        double number = 0;
        const char *name = listing.entries[i].name;
        const char *path =
            obj_family_has(family, name, &number) ? path_join(memory, folder, name) : nullptr;
        moter_bytes bytes;
        if (path && files->read(files->user, path, &bytes, nullptr)) {
            sizes[count++] = mesh_size(bytes);
        }
    }
    if (count > 0 && disk_of(files)) {
        disk_end_load(disk_of(files));
    }
    return count == 2 && sizes[0] != sizes[1];
}
