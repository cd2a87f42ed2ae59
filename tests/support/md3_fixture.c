#include "support/md3_fixture.h"

#include "formats/quake/quake.h"
#include "formats/quake3/md3.h"
#include "image/image.h"

/* These tests run on little-endian machines. */
static void add_words(buffer *out, const uint32_t *words, size_t count)
{
    buffer_bytes(out, words, count * sizeof *words);
}

static void add_text(buffer *out, size_t size, const char *text)
{
    quake_store_text(buffer_extend(out, size), size, text ? text : "");
}

static uint32_t count_names(const char *const *names, uint32_t most)
{
    uint32_t count = 0;
    while (count < most && names[count]) {
        count++;
    }
    return count;
}

static void add_surface(buffer *out, const md3_fixture *fixture, uint32_t index)
{
    const uint32_t frames = fixture->frame_count;
    const uint32_t shaders = count_names(fixture->surfaces[index].shaders, 3);
    const uint32_t triangles_at = MD3_SURFACE_SIZE + shaders * MD3_SHADER_SIZE;
    const uint32_t uvs_at = triangles_at + 12, vertices_at = uvs_at + 24;
    buffer_string(out, "IDP3");
    add_text(out, MD3_NAME_SIZE, fixture->surfaces[index].name);
    add_words(out,
              (uint32_t[]){0, frames, shaders, 3, 1, triangles_at, MD3_SURFACE_SIZE, uvs_at,
                           vertices_at, vertices_at + frames * 24},
              10);
    for (uint32_t i = 0; i < shaders; i++) {
        add_text(out, MD3_NAME_SIZE, fixture->surfaces[index].shaders[i]);
        buffer_extend(out, 4);
    }
    add_words(out, (uint32_t[]){0, 1, 2}, 3);
    buffer_bytes(out, (float[]){0, 1, 0, 0, 0.5f, 1}, 24);
    for (uint32_t frame = 0; frame < frames; frame++) {
        const uint16_t x = (uint16_t)(64 * frame), z = (uint16_t)(640 * index);
        buffer_bytes(out, (uint16_t[]){x, 0, z, 64, x, 0, z + 128, 64, x, 64, z, 64}, 24);
    }
}

moter_file md3_file(arena *memory, const char *path, md3_fixture fixture)
{
    fixture.frame_count = MAX(fixture.frame_count, 1);
    const uint32_t frames = fixture.frame_count, tags = count_names(fixture.tags, 3);
    const uint32_t tags_at = MD3_HEADER_SIZE + frames * MD3_FRAME_SIZE;
    uint32_t surfaces = 0;
    while (surfaces < COUNT_OF(fixture.surfaces) && fixture.surfaces[surfaces].name) {
        surfaces++;
    }
    buffer out = {.memory = memory};
    buffer_bytes(&out, "IDP3\17\0\0", 8);
    add_text(&out, MD3_NAME_SIZE, path);
    add_words(&out,
              (uint32_t[]){0, frames, tags, surfaces, 0, MD3_HEADER_SIZE, tags_at,
                           tags_at + frames * tags * MD3_TAG_SIZE, 0},
              9);
    for (uint32_t frame = 0; frame < frames; frame++) {
        buffer_extend(&out, MD3_FRAME_SIZE - MD3_FRAME_NAME_SIZE);
        add_text(&out, MD3_FRAME_NAME_SIZE, frame < 4 ? fixture.frame_names[frame] : nullptr);
    }
    for (uint32_t frame = 0; frame < frames; frame++) {
        for (uint32_t i = 0; i < tags; i++) {
            add_text(&out, MD3_NAME_SIZE, fixture.tags[i]);
            buffer_bytes(&out, (float[]){0, 0, 20 + (float)frame, 0, 1, 0, -1, 0, 0, 0, 0, 1}, 48);
        }
    }
    for (uint32_t i = 0; i < surfaces; i++) {
        add_surface(&out, &fixture, i);
    }
    return (moter_file){path, buffer_contents(&out)};
}

moter_file with_word(arena *memory, moter_file file, size_t offset, uint32_t value)
{
    uint8_t *copy = arena_copy(memory, file.bytes.data, file.bytes.size, 1);
    memcpy(copy + offset, &value, sizeof value);
    file.bytes.data = copy;
    return file;
}

moter_file plain_picture(arena *memory, const char *path, uint32_t width)
{
    moter_image image;
    buffer out = {.memory = memory};
    require(image_allocate(memory, &image, width, 1) && png_encode(&image, &out));
    return (moter_file){path, buffer_contents(&out)};
}

const char *player_rows(arena *memory, const char *keywords, const char *legs_run)
{
    const char *text = keywords;
    for (int row = 0; row < 25; row++) {
        text = row == 15
                   ? arena_printf(memory, "%s%s\r\n", text, legs_run)
                   : arena_printf(memory, "%s%d\t2\t0\t15\t// row %d\r\n", text, 2 * row, row);
    }
    return text;
}

void player_files(arena *memory, moter_file files[PLAYER_FILE_COUNT])
{
    const moter_file all[PLAYER_FILE_COUNT] = {
        text_file(PLAYER_FOLDER "/animation.cfg", player_rows(memory, "sex f\n", "30 2 2 20")),
        text_file(PLAYER_FOLDER "/upper_default.skin", "tag_head,\nu_torso,skins/cloak // cut\n"),
        text_file("scripts/ann.shader", "skins/cloak\n{\ncull none\n{\nmap skins/plain.tga\n"
                                        "alphaFunc GE128\n}\n{\nanimMap 4 a b\n}\n}\n"),
        md3_file(memory, PLAYER_FOLDER "/head.md3",
                 (md3_fixture){.tags = {"tag_head"}, .surfaces = {{"h_head", {"skins/plain"}}}}),
        md3_file(memory, PLAYER_FOLDER "/lower.md3",
                 (md3_fixture){36, .tags = {"tag_weapon", "tag_torso"},
                               .surfaces = {{.name = "l_legs"}}}),
        md3_file(memory, PLAYER_FOLDER "/upper.md3",
                 (md3_fixture){26, .tags = {"tag_torso", "tag_head", "tag_weapon"},
                               .surfaces = {{.name = "u_torso"}}}),
        text_file(PLAYER_FOLDER "/lower_default.skin", "l_legs,skins/plain.tga"),
        text_file(PLAYER_FOLDER "/lower_red.skin", "l_legs,skins/red.tga"),
        md3_file(memory, "models/gun.md3",
                 (md3_fixture){3, .tags = {"tag_flash"}, .surfaces = {{"gun", {"skins/red"}}}}),
        plain_picture(memory, "skins/plain.png", 1),
        plain_picture(memory, "skins/red.png", 2),
    };
    memcpy(files, all, sizeof all);
}
