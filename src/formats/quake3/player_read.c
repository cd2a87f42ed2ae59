/* A Quake III player: a folder whose legs carry a torso, which carries a head. */
#include "base/path.h"
#include "base/vector.h"
#include "formats/files/game_folder.h"
#include "formats/formats.h"
#include "formats/quake3/md3.h"
#include "formats/textures/skins.h"

#include <strings.h>

static const struct player_part {
    const char *name, *file, *parent_tag;
} PARTS[] = {
    {"lower", "lower.md3", nullptr},
    {"upper", "upper.md3", "tag_torso"},
    {"head", "head.md3", "tag_head"},
};

static bool has_file(folder_listing listing, const char *name)
{
    for (uint32_t i = 0; i < listing.count; i++) {
        if (!listing.entries[i].is_folder && strcasecmp(listing.entries[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool is_player(folder_listing listing)
{
    return has_file(listing, PARTS[0].file) && has_file(listing, PARTS[1].file);
}

bool is_player_part(const char *name)
{
    const span stem = stem_without_level((span){name, path_extension(name)});
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        found |= span_equals(stem, PARTS[i].name);
    }
    return found && path_has_extension(name, ".md3");
}

/* As in the game, a part whose tag is missing stands at its parent's origin. */
static bool join(loader *load, uint32_t index)
{
    moter_part *part = &load->model->parts[index], *parent = part - 1;
    const char *name = PARTS[index].parent_tag;
    part->parent = index - 1;
    part->parent_tag = part_find_tag(parent, name);
    if (part->parent_tag < parent->tag_count) {
        return true;
    }
    moter_placement *frames = ARENA_NEW(load->memory, moter_placement, parent->frame_count);
    moter_tag *tag = frames ? ARENA_APPEND(load->memory, parent->tags, parent->tag_count) : nullptr;
    if (!tag) {
        return false;
    }
    for (uint32_t i = 0; i < parent->frame_count; i++) {
        frames[i] = PLACEMENT_IDENTITY;
    }
    *tag = (moter_tag){name, frames};
    return loader_warn(load, "%s has no %s", PARTS[index - 1].file, name);
}

static bool read_clips(loader *load, const char *path)
{
    source file;
    if (path) {
        return loader_read(load, path, &file) && read_player_clips(load, &file);
    }
    for (uint32_t i = 0; i < 2; i++) {
        moter_clip *clip =
            loader_add_clip(load, PARTS[i].name, 0, load->model->parts[i].frame_count, true);
        if (!clip) {
            return false;
        }
        clip->parts = (uint8_t)(1u << i);
    }
    return loader_warn(load, "the player has no animation.cfg, so each part plays all its frames");
}

bool read_player(loader *load, const char *folder, folder_listing)
{
    const moter_strings folders = folder_twins(load, folder);
    md3_part parts[COUNT_OF(PARTS)];
    uint32_t count = 0;
    for (; count < COUNT_OF(PARTS); count++) {
        const char *path = file_among(load, folders, PARTS[count].file);
        if (!path) {
            break;
        }
        source file;
        if (!loader_read(load, path, &file) || !md3_read_shape(load, &file, &parts[count]) ||
            (count > 0 && !join(load, count))) {
            return false;
        }
        parts[count].part->name = PARTS[count].name;
    }
    if (count < 2) {
        return fail(load->error, MOTER_ERROR_FILE, "there is no %s", PARTS[count].file);
    }
    return (count == COUNT_OF(PARTS) || loader_warn(load, "there is no %s", PARTS[count].file)) &&
           md3_dress(load, parts, count) &&
           read_clips(load, file_among(load, folders, "animation.cfg"));
}
