#include "gl/rig.h"
#include "render/crowd.h"

static size_t allocations, uploaded_bytes;
static PFNGLBUFFERDATAPROC real_buffer_data;
static PFNGLBUFFERSUBDATAPROC real_buffer_sub_data;

/* The linker sends moter's own calls here, but not the driver's. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size),
    *__real_realloc(void *items, size_t size);

void *__wrap_malloc(size_t size)
{
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *items, size_t size)
{
    allocations++;
    return __real_realloc(items, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void count_buffer_data(GLenum kind, GLsizeiptr size, const void *data, GLenum usage)
{
    uploaded_bytes += size;
    real_buffer_data(kind, size, data, usage);
}

static void count_buffer_sub_data(GLenum kind, GLintptr offset, GLsizeiptr size, const void *data)
{
    uploaded_bytes += size;
    real_buffer_sub_data(kind, offset, size, data);
}

/* Squares that tile the view, in rows of `side`, with their times spread over `seconds`. */
static moter_instance *tiles(uint32_t side, uint32_t count, double seconds)
{
    moter_instance *instances = ARENA_NEW(&rig.memory, moter_instance, count);
    const float half = 1 / (float)side;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t column = i % side, row = i / side;
        instances[i] = instance_at((float)(2 * column + 1) * half - 1,
                                   (float)(2 * row + 1) * half - 1, half, seconds * i / count);
    }
    return instances;
}

TEST(a_steady_frame_allocates_nothing_and_uploads_no_vertex)
{
    show(square_model(8));
    moter_instance *instances = tiles(4, 16, 1);
    allocations = 0;
    draw(flat_view(), instances, 16);
    assert_true(allocations > 0);

    real_buffer_data = glad_glBufferData;
    real_buffer_sub_data = glad_glBufferSubData;
    glad_glBufferData = count_buffer_data;
    glad_glBufferSubData = count_buffer_sub_data;
    for (int frame = 0; frame < 40; frame++) {
        for (int i = 0; i < 16; i++) {
            instances[i].time += 0.1 * i;
        }
        allocations = uploaded_bytes = 0;
        const moter_draw_counts counts = draw(flat_view(), instances, 16);
        assert_int_equal(allocations, 0);
        assert_int_equal(uploaded_bytes, 16 * sizeof(crowd_member));
        assert_int_equal(counts.upload_bytes, uploaded_bytes);
    }
}

TEST(draw_calls_follow_keyframe_pairs_and_not_instances)
{
    show(square_model(6));
    for (uint32_t side = 4; side <= 64; side *= 4) {
        const moter_draw_counts counts =
            draw(flat_view(), tiles(side, side * side, 6), side * side);
        assert_int_equal(counts.draw_calls, 6);
        assert_int_equal(counts.triangles, 2 * side * side);
    }
}

TEST(a_hundred_thousand_instances_all_appear)
{
    show(square_model(6));
    use_canvas(400, 400, false);
    clear_to(0, 0, 0, 0);
    const moter_draw_counts counts = draw(flat_view(), tiles(400, 100000, 6), 100000);
    assert_int_equal(counts.draw_calls, 6);
    const moter_image picture = snapshot();
    uint32_t covered = 0;
    for (uint32_t i = 0; i < 400 * 400; i++) {
        covered += picture.pixels[i].a == 255;
    }
    assert_int_equal(covered, 100000);
}

TEST(instances_out_of_view_are_left_out_but_one_on_the_edge_is_drawn)
{
    show(square_model(1));
    moter_instance instances[] = {instance_at(2, 0, 0.25f, 0), instance_at(0, -2, 0.25f, 0),
                                  instance_at(0, 0, 0.25f, 0), instance_at(-1.2f, 0, 0.25f, 0)};
    instances[2].transform.m[14] = 3;
    assert_int_equal(draw(flat_view(), instances, 3).draw_calls, 0);
    clear_to(0, 0, 0, 0);
    assert_int_equal(draw(flat_view(), instances, 4).triangles, 2);
    const moter_image picture = snapshot();
    assert_color(pixel_at(&picture, 0, 32), 255, 255, 255, 255, 0);
}

TEST(a_mirrored_instance_keeps_its_front_and_its_light)
{
    show(square_model(1));
    moter_instance instances[] = {instance_at(-0.5f, 0, 0.2f, 0), instance_at(-0.5f, 0, 0.2f, 0)};
    instances[1].transform.m[0] *= -1;
    moter_view lit = flat_view();
    lit.style.unlit = false;
    moter_image pictures[2];
    for (int i = 0; i < 2; i++) {
        clear_to(0, 0, 0, 0);
        draw(lit, &instances[i], 1);
        pictures[i] = snapshot();
    }
    assert_int_equal(pixel_at(&pictures[1], 16, 32).a, 255);
    assert_in_range(picture_gap(&pictures[0], &pictures[1]), 0, 1);
    assert_int_equal(draw(lit, instances, 2).draw_calls, 2);
}

RUN_GL_TESTS(GL_TEST(a_steady_frame_allocates_nothing_and_uploads_no_vertex),
             GL_TEST(draw_calls_follow_keyframe_pairs_and_not_instances),
             GL_TEST(a_hundred_thousand_instances_all_appear),
             GL_TEST(instances_out_of_view_are_left_out_but_one_on_the_edge_is_drawn),
             GL_TEST(a_mirrored_instance_keeps_its_front_and_its_light))
