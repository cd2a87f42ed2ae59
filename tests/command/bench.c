#include "support/sandbox.h"

#include <jansson.h>
#include <stdlib.h>

/* Two quads that slide apart: a red opaque one behind a see-through green one. */
static void write_panes(sandbox *box)
{
    sandbox_write(box,
                  text_file("panes/0.obj", "mtllib panes.mtl\n"
                                           "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"
                                           "v 1 1 1\nv 3 1 1\nv 3 3 1\nv 1 3 1\n"
                                           "usemtl glass\nf 5 6 7 8\nusemtl wall\nf 1 2 3 4\n"));
    sandbox_write(box, text_file("panes/panes.mtl",
                                 "newmtl wall\nKd 1 0 0\nnewmtl glass\nKd 0 1 0\nd 0.5\n"));
    must_run(box, "sed 's/^v 3/v 4/' panes/0.obj > panes/1.obj");
}

static uint32_t count_different(moter_image one, moter_image other, int slack)
{
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)one.width * one.height; i++) {
        const moter_color a = one.pixels[i], b = other.pixels[i];
        count += abs(a.r - b.r) > slack || abs(a.g - b.g) > slack || abs(a.b - b.b) > slack;
    }
    return count;
}

static moter_image picture_by(sandbox *box, const char *arguments, const char *method)
{
    must_run(box, "moter bench %s --frames 1 --method %s --save out.png", arguments, method);
    const moter_image picture = sandbox_picture(box, "out.png");
    assert_true(picture.width == 1280 && picture.height == 720);
    return picture;
}

static void assert_methods_agree(sandbox *box, const char *arguments)
{
    const moter_image exact = picture_by(box, arguments, "gpu");
    uint32_t covered = 0;
    for (size_t i = 0; i < 1280 * 720; i++) {
        covered += exact.pixels[i].r != 0x28;
    }
    assert_in_range(covered, 50000, 500000);
    assert_in_range(count_different(exact, picture_by(box, arguments, "immediate"), 8), 0,
                    covered / 500);
    assert_in_range(count_different(exact, picture_by(box, arguments, "cpu"), 8), 0, covered / 500);
    assert_in_range(count_different(exact, picture_by(box, arguments, "gpu-lod"), 40), 0,
                    covered / 25);
}

TEST(all_four_methods_draw_the_same_crowd)
{
    sandbox box = sandbox_open();
    assert_methods_agree(&box, "--triangles 10000 --instances 4");
    sandbox_close(&box);
}

TEST(all_four_methods_agree_on_colours_and_transparency)
{
    sandbox box = sandbox_open();
    write_panes(&box);
    assert_methods_agree(&box, "panes");
    sandbox_close(&box);
}

TEST(the_quad_and_the_strips_draw_the_same_background)
{
    sandbox box = sandbox_open();
    assert_in_range(count_different(picture_by(&box, "--triangles 8", "quad"),
                                    picture_by(&box, "--triangles 8", "strips"), 4),
                    0, 100);
    sandbox_close(&box);
}

static double number_of(const json_t *results, size_t index, const char *key)
{
    const json_t *value = json_object_get(json_array_get(results, index), key);
    require(json_is_number(value));
    return json_number_value(value);
}

TEST(json_counts_the_work_of_each_method)
{
    enum { IMMEDIATE, CPU, GPU, GPU_LOD };
    sandbox box = sandbox_open();
    json_t *root = json_loads(
        must_run(&box, "moter bench --triangles 400 --instances 400 --frames 2 --json").output, 0,
        nullptr);
    const char *renderer = nullptr;
    int triangles = 0, instances = 0;
    double load_ms = 0;
    json_t *results = nullptr;
    require(json_unpack(root, "{ss si si sF so}", "renderer", &renderer, "triangles", &triangles,
                        "instances", &instances, "load_ms", &load_ms, "results", &results) == 0);
    assert_true(*renderer && triangles == 400 && instances == 400 && load_ms > 0);
    assert_int_equal(json_array_size(results), 4);
    for (size_t i = IMMEDIATE; i <= GPU_LOD; i++) {
        assert_true(number_of(results, i, "median_ms") > 0 &&
                    number_of(results, i, "prepare_ms") > 0);
        assert_true(number_of(results, i, "p99_ms") >= number_of(results, i, "median_ms"));
        assert_true((number_of(results, i, "triangles_drawn") == 160000) == (i != GPU_LOD));
    }
    assert_near(number_of(results, IMMEDIATE, "draw_calls"), 160000, 0);
    assert_near(number_of(results, CPU, "draw_calls"), 400, 0);
    assert_near(number_of(results, GPU, "draw_calls"), 8, 0); /* one a keyframe pair */
    assert_true(number_of(results, GPU, "upload_bytes") * 20 <
                number_of(results, CPU, "upload_bytes"));
    json_decref(root);
    sandbox_close(&box);
}

TEST(the_table_gives_speeds_against_the_first_method)
{
    sandbox box = sandbox_open();
    const outcome run = must_run(&box, "moter bench --triangles 1600 --frames 1 --method cpu,gpu");
    assert_contains(run.output, "1,600 triangles, 1 instance,");
    assert_contains(strstr(run.output, "\ncpu "), " 1.0x ");
    assert_contains(run.output, "\ngpu ");
    assert_string_equal(run.messages, "");
    sandbox_close(&box);
}

TEST(wrong_usage_is_refused_with_its_cause)
{
    static const char *const CASES[][2] = {{"--method gpu,fast", "no method 'fast'"},
                                           {"--method gpu,gpu", "gpu twice"},
                                           {"x.md2 --triangles 5", "not both"},
                                           {"--sweep --instances 5", "--sweep chooses"},
                                           {"--save x.md2", "ends in .png"}};
    sandbox box = sandbox_open();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const outcome run = sandbox_run(&box, "moter bench %s", CASES[i][0]);
        assert_int_equal(run.status, 2);
        assert_contains(run.messages, CASES[i][1]);
    }
    assert_contains(sandbox_run(&box, "moter bench --triangles 60000000").messages,
                    "limit of 50000000");
    sandbox_close(&box);
}

RUN_TESTS(cmocka_unit_test(all_four_methods_draw_the_same_crowd),
          cmocka_unit_test(all_four_methods_agree_on_colours_and_transparency),
          cmocka_unit_test(the_quad_and_the_strips_draw_the_same_background),
          cmocka_unit_test(json_counts_the_work_of_each_method),
          cmocka_unit_test(the_table_gives_speeds_against_the_first_method),
          cmocka_unit_test(wrong_usage_is_refused_with_its_cause))
