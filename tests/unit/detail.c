#include "base/vector.h"
#include "model/model.h"
#include "support/check.h"
#include "support/distance.h"
#include "support/sheet.h"

#include <stdlib.h>

/* Levels are measured at chosen places, and the surface between them may stray a little more. */
constexpr double SAMPLING_SLACK = 1.5;

typedef struct built {
    moter_model *model;
    const moter_part *part;
    moter_detail *detail;
    const moter_detail_level *levels, *end;
} built;

static built build(moter_model *model)
{
    moter_detail *detail = moter_detail_build(model, nullptr, nullptr);
    require(detail);
    const moter_part_detail first = detail->parts[0];
    return (built){model, model->parts, detail, first.levels, first.levels + first.level_count};
}

static void release(const built *mesh)
{
    moter_detail_free(mesh->detail);
    moter_model_free(mesh->model);
}

static const moter_detail_level *coarsest_within(const built *mesh, float error)
{
    const moter_detail_level *level = mesh->levels;
    while (level + 1 < mesh->end && level[1].error <= error) {
        level++;
    }
    return level;
}

static double stray_in(const built *mesh, const moter_detail_level *level, uint32_t frame)
{
    const moter_vec3 *positions = part_positions(mesh->part, frame);
    return fmax(farthest_stray(positions, mesh->levels, level),
                farthest_stray(positions, level, mesh->levels));
}

static moter_vec3 shape_flat(float u, float v, float time)
{
    return (moter_vec3){u + time, v, 0};
}

/* One vertex leaps out in keyframe 5 of 16, which no evenly spread sample would meet. */
static moter_vec3 shape_twitch(float u, float v, float time)
{
    return (moter_vec3){u, v, u == 0.25f && v == 0.5f && time == 5.0f / 16 ? 0.2f : 0};
}

static moter_vec3 shape_notched(float u, float v, float time)
{
    return (moter_vec3){u + time, v * (u == 0.25f ? 0.8f : 1), 0};
}

static int compare_triangles(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint32_t[3]));
}

TEST(first_level_has_every_triangle_and_later_ones_shrink)
{
    const built mesh = build(sheet_create(shape_flag, 24, 4));
    assert_in_range(mesh.end - mesh.levels, 15, 100);
    for (const moter_detail_level *level = mesh.levels + 1; level < mesh.end; level++) {
        assert_true(level->error > level[-1].error);
        assert_in_range(level->triangle_count, 1, level[-1].triangle_count - 1);
        assert_int_equal(level->surface_triangles[0], level->triangle_count);
    }
    assert_near(mesh.levels->error, 0, 0);
    assert_int_equal(mesh.levels->triangle_count, 1152);
    qsort(mesh.levels->indices, 1152, sizeof(uint32_t[3]), compare_triangles);
    qsort(mesh.part->indices, 1152, sizeof(uint32_t[3]), compare_triangles);
    assert_memory_equal(mesh.levels->indices, mesh.part->indices, 1152 * sizeof(uint32_t[3]));
    release(&mesh);
}

TEST(error_bounds_the_distance_both_ways_in_every_keyframe)
{
    sheet_shape *const shapes[] = {shape_flag, shape_limb, shape_hinge, shape_notched};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const built mesh = build(sheet_create(shapes[i], 12, 5));
        for (const moter_detail_level *level = mesh.levels + 1; level < mesh.end; level += 2) {
            for (uint32_t frame = 0; frame < 5; frame++) {
                assert_near(stray_in(&mesh, level, frame), 0, level->error * SAMPLING_SLACK);
            }
        }
        release(&mesh);
    }
}

TEST(a_mesh_that_is_split_among_threads_keeps_the_bound_and_builds_alike_twice)
{
    const built mesh = build(sheet_create(shape_flag, 130, 3));
    const built again = build(sheet_create(shape_flag, 130, 3));
    const moter_detail_level *level = coarsest_within(&mesh, 0.005f),
                             *twin = coarsest_within(&again, 0.005f);
    assert_in_range(level->triangle_count, 50, 33800 / 40);
    assert_near(stray_in(&mesh, level, 2), 0, level->error * SAMPLING_SLACK);
    assert_int_equal(level->triangle_count, twin->triangle_count);
    assert_memory_equal(level->indices, twin->indices, level->triangle_count * sizeof(uint32_t[3]));
    release(&mesh);
    release(&again);
}

TEST(a_flat_sheet_needs_two_triangles_on_each_side_of_its_seam)
{
    const built mesh = build(sheet_create(shape_flat, 16, 3));
    assert_int_equal(coarsest_within(&mesh, 0.001f)->triangle_count, 4);
    release(&mesh);
}

TEST(a_hinge_that_is_flat_in_the_first_keyframe_survives)
{
    const built mesh = build(sheet_create(shape_hinge, 16, 6));
    const moter_detail_level *level = coarsest_within(&mesh, 0.01f);
    assert_int_equal(level->triangle_count, 8);
    assert_near(stray_in(&mesh, level, 3), 0, 1e-5);
    release(&mesh);
}

TEST(a_movement_in_a_single_keyframe_survives)
{
    const built mesh = build(sheet_create(shape_twitch, 8, 16));
    const moter_detail_level *level = coarsest_within(&mesh, 0.02f);
    assert_in_range(level->triangle_count, 8, 40);
    assert_near(stray_in(&mesh, level, 5), 0, 0.02);
    release(&mesh);
}

static bool is_right_half(const built *mesh, uint32_t vertex)
{
    return mesh->part->uvs[vertex].x > 0.5f;
}

TEST(seams_neither_smear_nor_open)
{
    const built mesh = build(sheet_create(shape_flag, 24, 4));
    uint32_t fewest_on_seam = UINT32_MAX;
    for (const moter_detail_level *level = mesh.levels; level < mesh.end && level->error < 0.1f;
         level++) {
        uint32_t rows_on_seam[2] = {};
        for (uint32_t i = 0; i < level->triangle_count * 3; i++) {
            const bool is_right = is_right_half(&mesh, level->indices[i]);
            const moter_vec2 uv = mesh.part->uvs[level->indices[i]];
            assert_int_equal(is_right, is_right_half(&mesh, level->indices[i - i % 3]));
            rows_on_seam[is_right] |= fabsf(uv.x - 0.5f) < 0.201f ? 1u << lroundf(uv.y * 40) : 0;
        }
        assert_int_equal(rows_on_seam[0], rows_on_seam[1]);
        fewest_on_seam = MIN(fewest_on_seam, (uint32_t)__builtin_popcount(rows_on_seam[0]));
    }
    assert_in_range(fewest_on_seam, 2, 4); /* of 25 */
    release(&mesh);
}

static bool uses_vertex(const moter_detail_level *level, uint32_t vertex)
{
    bool found = false;
    for (uint32_t i = 0; i < level->triangle_count * 3; i++) {
        found |= level->indices[i] == vertex;
    }
    return found;
}

TEST(a_flat_sheet_keeps_vertices_that_pin_its_texture_or_colour)
{
    constexpr int PULLED = 2 * 10 + 2;
    constexpr int RED = 6 * 10 + 7;
    moter_model *model = sheet_create(shape_flat, 8, 2);
    moter_part *part = model->parts;
    part->uvs[PULLED].y += 0.05f;
    part->colors = ARENA_NEW(model->memory, moter_color, part->vertex_count);
    require(part->colors);
    part->colors[RED].r = 255;
    const built mesh = build(model);
    const moter_detail_level *level = coarsest_within(&mesh, 0.01f);
    assert_in_range(level->triangle_count, 8, 64);
    assert_true(uses_vertex(level, PULLED) && uses_vertex(level, RED));
    release(&mesh);
}

TEST(surfaces_stay_apart_and_blended_ones_keep_their_order)
{
    moter_model *model = sheet_create(shape_flag, 16, 2);
    moter_part *part = model->parts;
    part->surfaces[0].triangle_count = 256;
    const moter_surface *top = part_add_surface(model->memory, part, "top", 256, 1);
    require(top);
    top->materials->alpha = MOTER_ALPHA_BLEND;
    const built mesh = build(model);
    assert_memory_equal(mesh.levels->indices + 768, part->indices + 768, 768 * sizeof(uint32_t));

    const moter_detail_level *level = coarsest_within(&mesh, 0.02f);
    assert_in_range(level->triangle_count, 8, 200);
    for (uint32_t i = 0; i < level->triangle_count * 3; i++) {
        const float above_border = part->uvs[level->indices[i]].y - 0.3f;
        assert_true(i / 3 < level->surface_triangles[0] ? above_border < 1e-6f
                                                        : above_border > -1e-6f);
    }
    release(&mesh);
}

TEST(a_random_tangle_gives_levels_that_index_its_vertices)
{
    for (uint64_t round = 1; round <= 20; round++) {
        uint64_t seed = round;
        moter_model *model = sheet_create(shape_limb, 8, 2);
        const moter_part *part = model->parts;
        for (uint64_t i = 0; i < round * 20; i++) {
            part->indices[random_below(&seed, 384)] =
                random_below(&seed, i % 2 ? 3 : part->vertex_count);
        }
        const built mesh = build(model);
        for (const moter_detail_level *level = mesh.levels; level < mesh.end; level++) {
            assert_in_range(level->triangle_count, 1, 128);
            for (uint32_t i = 0; i < level->triangle_count * 3; i++) {
                assert_in_range(level->indices[i], 0, part->vertex_count - 1);
            }
        }
        release(&mesh);
    }
}

static bool stop_halfway(void *user, float done)
{
    *(int *)user += done >= 0.5f;
    return done < 0.5f;
}

TEST(progress_cancels_and_exact_only_builds_one_level)
{
    moter_model *model = sheet_create(shape_flag, 16, 2);
    moter_error error;
    int refusals = 0;
    assert_null(moter_detail_build(
        model, &(moter_detail_options){.progress = {stop_halfway, &refusals}}, &error));
    assert_int_equal(error.status, MOTER_ERROR_CANCELLED);
    assert_int_equal(refusals, 1);

    moter_detail *detail =
        moter_detail_build(model, &(moter_detail_options){.exact_only = true}, nullptr);
    require(detail);
    assert_int_equal(detail->parts[0].level_count, 1);
    moter_detail_free(detail);
    moter_model_free(model);
}

RUN_TESTS(
    cmocka_unit_test(first_level_has_every_triangle_and_later_ones_shrink),
    cmocka_unit_test(error_bounds_the_distance_both_ways_in_every_keyframe),
    cmocka_unit_test(a_mesh_that_is_split_among_threads_keeps_the_bound_and_builds_alike_twice),
    cmocka_unit_test(a_flat_sheet_needs_two_triangles_on_each_side_of_its_seam),
    cmocka_unit_test(a_hinge_that_is_flat_in_the_first_keyframe_survives),
    cmocka_unit_test(a_movement_in_a_single_keyframe_survives),
    cmocka_unit_test(seams_neither_smear_nor_open),
    cmocka_unit_test(a_flat_sheet_keeps_vertices_that_pin_its_texture_or_colour),
    cmocka_unit_test(surfaces_stay_apart_and_blended_ones_keep_their_order),
    cmocka_unit_test(a_random_tangle_gives_levels_that_index_its_vertices),
    cmocka_unit_test(progress_cancels_and_exact_only_builds_one_level))
