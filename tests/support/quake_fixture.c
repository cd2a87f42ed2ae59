#include "support/quake_fixture.h"

#include "formats/quake/quake.h"

constexpr int TOWARD_X = 52;

static const uint8_t CORNERS[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};

#define PUT(out, type, ...) buffer_bytes(out, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static int32_t count_names(const char *names)
{
    int32_t count = names != nullptr;
    for (; names && *names; names++) {
        count += *names == '|';
    }
    return count;
}

static void put_name(buffer *out, span *names, size_t size)
{
    const span name = span_take_until(names, '|');
    memcpy(buffer_extend(out, size), name.begin, MIN(span_length(name), size));
}

static void put_pose(buffer *out, span *names, int32_t frame, uint8_t normal)
{
    put_name(out, names, 16);
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        PUT(out, uint8_t, (uint8_t)frame, CORNERS[i][0], CORNERS[i][1], normal ? normal : TOWARD_X);
    }
}

buffer md2_build(arena *memory, md2_fixture spec)
{
    span frames = span_of(spec.frames ? spec.frames : ""), skins = span_of("");
    const int32_t frame_count = count_names(frames.begin), skin_count = count_names(spec.skins);
    const int32_t uvs_at = 68 + 64 * skin_count, frames_at = uvs_at + 20 + 24;
    const int32_t commands_at = frames_at + 56 * frame_count;
    buffer out = {.memory = memory};
    buffer_string(&out, "IDP2");
    PUT(&out, int32_t, 8, FIXTURE_SKIN_WIDTH, FIXTURE_SKIN_HEIGHT, 56, skin_count, 4, 5, 2, 14,
        frame_count, 68, uvs_at, uvs_at + 20, frames_at, commands_at, commands_at + 56);
    skins = spec.skins ? span_of(spec.skins) : skins;
    for (int32_t i = 0; i < skin_count; i++) {
        put_name(&out, &skins, 64);
    }
    PUT(&out, int16_t, 0, 3, 0, 0, 3, 0, 3, 3, 4, 3);
    PUT(&out, int16_t, 0, 1, 2, 0, 1, 2, 0, 2, 3, 4, 2, 3);
    for (int32_t i = 0; i < frame_count; i++) {
        PUT(&out, float, 1, 2, 4, 10, 20, 30);
        put_pose(&out, &frames, i, spec.normal);
    }
    PUT(&out, int32_t, -4);
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        PUT(&out, float, CORNERS[i][0], CORNERS[i][1]);
        PUT(&out, int32_t, (int32_t)i);
    }
    PUT(&out, int32_t, 0);
    return out;
}

static void put_skins(buffer *out, const mdl_fixture *spec)
{
    uint8_t color = spec->first_color;
    for (uint32_t skin = 0; skin < spec->skin_count; skin++) {
        const uint32_t grouped = skin == 0 ? spec->skin_group_count : 0;
        PUT(out, uint32_t, grouped > 0);
        if (grouped) {
            PUT(out, uint32_t, grouped);
            buffer_bytes(out, spec->times, grouped * sizeof(float));
        }
        for (uint32_t picture = 0; picture < MAX(grouped, 1); picture++, color++) {
            for (int texel = 0; texel < FIXTURE_SKIN_WIDTH * FIXTURE_SKIN_HEIGHT; texel++) {
                PUT(out, uint8_t, (uint8_t)(color + texel));
            }
        }
    }
}

buffer mdl_build(arena *memory, mdl_fixture spec)
{
    span frames = span_of(spec.frames ? spec.frames : "");
    const uint32_t pose_count = (uint32_t)count_names(frames.begin);
    buffer out = {.memory = memory};
    buffer_string(&out, "IDPO");
    PUT(&out, int32_t, 6);
    PUT(&out, float, 1, 2, 4, 10, 20, 30, 0, 0, 0, 0);
    PUT(&out, uint32_t, spec.skin_count, FIXTURE_SKIN_WIDTH, FIXTURE_SKIN_HEIGHT, 4, 2,
        pose_count + 1 - MAX(spec.group_count, 1), 0, (uint32_t)spec.flags, 0);
    put_skins(&out, &spec);
    PUT(&out, int32_t, 32, 0, 3, 0, 0, 0, 32, 3, 0, 0, 7, 3);
    PUT(&out, int32_t, 1, 0, 1, 2, 0, 0, 2, 3);
    for (uint32_t pose = 0; pose < pose_count; pose++) {
        if (pose - spec.group_first >= spec.group_count) {
            PUT(&out, int32_t, 0);
        } else if (pose == spec.group_first) {
            PUT(&out, uint32_t, 1, spec.group_count, 0, 0);
            buffer_bytes(&out, spec.times, spec.group_count * sizeof(float));
        }
        buffer_extend(&out, 8);
        put_pose(&out, &frames, (int32_t)pose, 0);
    }
    return out;
}

buffer pcx_build(arena *memory, uint16_t width, uint16_t height, uint8_t planes, uint16_t line_size,
                 moter_bytes data)
{
    buffer out = {.memory = memory};
    PUT(&out, uint8_t, 0x0a, 5, 1, 8);
    PUT(&out, uint16_t, 1, 1, width, height);
    buffer_extend(&out, 53);
    PUT(&out, uint8_t, planes);
    PUT(&out, uint16_t, line_size);
    buffer_extend(&out, 60);
    buffer_bytes(&out, data.data, data.size);
    if (planes == 1) {
        PUT(&out, uint8_t, 0x0c);
        for (int i = 0; i < 256; i++) {
            PUT(&out, uint8_t, (uint8_t)i, (uint8_t)(255 - i), 7);
        }
    }
    return out;
}

moter_file picture_file(arena *memory, const char *path, uint16_t width, uint16_t height)
{
    const size_t size = (size_t)width * height;
    const moter_bytes pixels = {arena_array(memory, size, 1), size};
    return built_file(path, pcx_build(memory, width, height, 1, width, pixels));
}

void spoil(buffer file, size_t offset, int32_t value)
{
    memcpy(file.data + offset, &value, sizeof value);
}
