#include "support/generated.h"

#include "base/vector.h"
#include "image/image.h"
#include "image/palette.h"
#include "model/model.h"

constexpr int FRAME_COUNT = 7;
constexpr int PICTURE_SIDE = 32;

static moter_color random_color(uint64_t *seed)
{
    return palette_color(quake_palette,
                         (uint8_t)(1 + random_below(seed, QUAKE_FIRST_FULLBRIGHT - 1)));
}

/* Four quarters of one colour each. */
static const moter_texture *add_picture(moter_model *model, uint64_t *seed)
{
    moter_texture *texture = ARENA_NEW(model->memory, moter_texture, 1);
    moter_texture **slot = ARENA_APPEND(model->memory, model->textures, model->texture_count);
    require(texture && slot);
    *texture =
        (moter_texture){MOTER_TEXTURE_EMBEDDED, "picture", .index = model->texture_count - 1};
    require(image_allocate(model->memory, &texture->image, PICTURE_SIDE, PICTURE_SIDE));
    moter_color quarters[4];
    for (int i = 0; i < 4; i++) {
        quarters[i] = random_color(seed);
    }
    for (uint32_t i = 0; i < PICTURE_SIDE * PICTURE_SIDE; i++) {
        texture->image.pixels[i] =
            quarters[i / (PICTURE_SIDE / 2) % 2 + i / (PICTURE_SIDE * PICTURE_SIDE / 2) * 2];
    }
    return *slot = texture;
}

static void shape_square(moter_part *part, uint32_t square, uint32_t side, float phase)
{
    static const uint32_t CORNERS[] = {0, 1, 3, 0, 3, 2};
    for (uint32_t i = 0; i < 6; i++) {
        part->indices[6 * square + i] = 4 * square + CORNERS[i];
    }
    for (uint32_t i = 0; i < 4 * FRAME_COUNT; i++) {
        const uint32_t frame = i / 4, column = square % side + i % 2,
                       row = square / side + i / 2 % 2;
        const float x = (float)column * 100 / (float)side - 40, y = (float)row * 90 / (float)side;
        part_positions(part, frame)[4 * square + i % 4] =
            (moter_vec3){x + (float)frame, y, 9 * sinf(x / 30 + y / 50 + (float)frame + phase)};
    }
}

/* A square shows one quarter of its picture, or one colour that is lighter on one side. */
static void dress_square(moter_part *part, uint32_t square, dress kind, uint64_t *seed)
{
    const uint32_t quarters = kind == DRESS_TILES ? 12 : 2;
    const float shift = kind == DRESS_TILES ? -3 : 0;
    const float u = (float)random_below(seed, quarters) / 2 + shift;
    const float v = (float)random_below(seed, quarters) / 2 + shift;
    const moter_color color = random_color(seed);
    for (uint32_t i = 0; i < 4; i++) {
        part->uvs[4 * square + i] =
            (moter_vec2){u + (i % 2 ? 0.4f : 0.1f), v + (i / 2 ? 0.1f : 0.4f)};
        if (part->colors) {
            part->colors[4 * square + i] = color;
            part->colors[4 * square + i].g = (uint8_t)MIN(color.g + square % 2 * i * 2, 255);
        }
    }
}

static void add_surfaces(moter_model *model, dress kind, uint64_t *seed)
{
    moter_part *part = model->parts;
    const uint32_t count = kind == DRESS_MATERIALS ? 3 : 1,
                   share = part->triangle_count / 2 / count * 2;
    for (uint32_t i = 0; i < count; i++) {
        const moter_surface *surface =
            part_add_surface(model->memory, part, "sheet",
                             i + 1 < count ? share : part->triangle_count - i * share, 1);
        require(surface);
        if (i == 2) {
            surface->materials->color = random_color(seed);
        } else if (kind != DRESS_VERTEX_COLORS) {
            surface->materials->texture = add_picture(model, seed);
        }
    }
}

moter_model *generate_model(uint64_t seed, uint32_t side, dress kind)
{
    static const moter_clip CLIPS[] = {{"walk 2", 0, 4, 4, .rate = 12.5, .parts = 1},
                                       {"fall", 4, 3, 0, .rate = 30, .reversed = true, .parts = 1}};
    moter_model *model = model_create(0, nullptr);
    require(model);
    arena *memory = model->memory, scratch = {};
    *model = (moter_model){"generated",     "generated",
                           .part_count = 1, .clips = arena_copy(memory, CLIPS, 2, sizeof *CLIPS),
                           .clip_count = 2, .rate = 10,
                           .scale = 1,      .memory = memory};
    moter_part *part = model->parts;
    *part = (moter_part){"", FRAME_COUNT, 4 * side * side, 2 * side * side,
                         .uvs = ARENA_NEW(memory, moter_vec2, 4 * side * side)};
    part->colors =
        kind == DRESS_VERTEX_COLORS ? ARENA_NEW(memory, moter_color, part->vertex_count) : nullptr;
    require(part->uvs && part_allocate(memory, part));
    const float phase = random_between(&seed, 0, 6);
    for (uint32_t square = 0; square < side * side; square++) {
        shape_square(part, square, side, phase);
        dress_square(part, square, kind, &seed);
    }
    add_surfaces(model, kind, &seed);
    require(model_validate(model, nullptr) && part_compute_normals(memory, &scratch, part));
    arena_free(&scratch);
    return model;
}

moter_save_report must_save(sandbox *box, const moter_model *model, const char *name,
                            const moter_save_options *options)
{
    moter_save_report report;
    moter_error error;
    if (!moter_model_save(model, sandbox_path(box, name), options, &report, &error)) {
        fail_test("%s", error.message);
    }
    return report;
}

moter_model *must_open(sandbox *box, const char *name)
{
    moter_error error;
    moter_model *model = moter_model_load(sandbox_path(box, name), nullptr, &error);
    if (!model) {
        fail_test("%s", error.message);
    }
    return model;
}

double largest_corner_gap(const moter_part *a, const moter_part *b)
{
    assert_int_equal(a->frame_count, b->frame_count);
    assert_int_equal(a->triangle_count, b->triangle_count);
    double largest = 0;
    for (uint32_t frame = 0; frame < a->frame_count; frame++) {
        for (size_t i = 0; i < (size_t)a->triangle_count * 3; i++) {
            const moter_vec3 gap = vec3_sub(part_positions(a, frame)[a->indices[i]],
                                            part_positions(b, frame)[b->indices[i]]);
            largest = MAX(largest, vec3_length(gap));
        }
    }
    return largest;
}

moter_color triangle_color(const moter_part *part, uint32_t triangle)
{
    const moter_surface *surface = part->surfaces;
    while (triangle >= surface->first_triangle + surface->triangle_count) {
        surface++;
    }
    const moter_material *material = surface->materials;
    float u = 0, v = 0, r = 0, g = 0, b = 0;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t vertex = part->indices[3 * (size_t)triangle + i];
        const moter_color color = part->colors ? part->colors[vertex] : COLOR_WHITE;
        u += part->uvs[vertex].x / 3;
        v += part->uvs[vertex].y / 3;
        r += (float)(color.r * material->color.r) / (3 * 255 * 255);
        g += (float)(color.g * material->color.g) / (3 * 255 * 255);
        b += (float)(color.b * material->color.b) / (3 * 255 * 255);
    }
    moter_color texel = COLOR_WHITE;
    if (material->texture) {
        const moter_image image = material->texture->image;
        const uint32_t x = (uint32_t)((u - floorf(u)) * (float)image.width) % image.width;
        const uint32_t y = (uint32_t)((v - floorf(v)) * (float)image.height) % image.height;
        texel = image.pixels[y * image.width + x];
    }
    return (moter_color){(uint8_t)lrintf(r * (float)texel.r), (uint8_t)lrintf(g * (float)texel.g),
                         (uint8_t)lrintf(b * (float)texel.b), 255};
}
