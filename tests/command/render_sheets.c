#include "support/wedge.h"

#include <jansson.h>

static json_t *read_json(sandbox *box, const char *name)
{
    json_t *root = json_loads((const char *)sandbox_read(box, name).data, 0, nullptr);
    require(root);
    return root;
}

static rectangle frame_of(json_t *root, size_t index, int *duration)
{
    int x = 0, y = 0, width = 0, height = 0;
    require(json_unpack(json_array_get(json_object_get(root, "frames"), index), "{s{sisisisi}si}",
                        "frame", "x", &x, "y", &y, "w", &width, "h", &height, "duration",
                        duration) == 0);
    return (rectangle){x, y, x + width, y + height};
}

static void assert_meta(json_t *root, const char *key, const char *part)
{
    char text[2048] = "";
    json_dumpb(json_object_get(json_object_get(root, "meta"), key), text, sizeof text - 1,
               JSON_COMPACT | JSON_ENCODE_ANY);
    assert_contains(text, part);
}

TEST(every_cell_of_every_clip_keeps_a_margin_and_some_just_so)
{
    sandbox box = wedge_sandbox();
    must_run(&box, WEDGE "--sheet --clip all --directions 8 --pitch 30 --size 40x64 -o s.png");
    const moter_image sheet = sandbox_picture(&box, "s.png");
    assert_int_equal(sheet.width, 6 * 40);
    assert_int_equal(sheet.height, 8 * 64);
    json_t *root = read_json(&box, "s.json");
    assert_int_equal(json_array_size(json_object_get(root, "frames")), 48);
    uint32_t least_margin = UINT32_MAX;
    for (uint32_t i = 0; i < 48; i++) {
        int duration = 0;
        const rectangle cell = frame_of(root, i, &duration), part = covered_part(&sheet, cell);
        assert_int_equal(cell.left, i % 6 * 40);
        assert_int_equal(cell.top, i / 6 * 64);
        assert_int_equal(duration, 250);
        assert_true(part.right > part.left);
        least_margin = MIN(MIN(least_margin, MIN(part.left, part.top)),
                           MIN(40 - part.right, 64 - part.bottom));
    }
    assert_in_range(least_margin, 1, 2);
    assert_meta(root, "image", "\"s.png\"");
    assert_meta(root, "size", "{\"w\":240,\"h\":512}");
    assert_meta(root, "frameTags",
                "{\"name\":\"sway_1\",\"from\":6,\"to\":9,\"direction\":\"forward\",\"color\":\"#"
                "000000ff\"}");
    assert_meta(root, "frameTags",
                "{\"name\":\"grow_7\",\"from\":46,\"to\":47,\"direction\":\"forward\",\"color\":\"#"
                "000000ff\",\"repeat\":\"1\"}");
    json_decref(root);
    sandbox_close(&box);
}

/* The wedge grows to 4 units, which a cell of 42 pixels shows at 10 pixels a unit. */
TEST(cells_share_one_scale_and_turn_about_the_origin)
{
    sandbox box = wedge_sandbox();
    must_run(&box, WEDGE "--sheet --clip grow --directions 4 --size 60x42 -o s.png");
    const moter_image sheet = sandbox_picture(&box, "s.png");
    static const uint32_t SIDES[4][2] = {{20, 40}, {20, 50}, {20, 40}, {10, 40}};
    for (uint32_t i = 0; i < 8; i++) {
        const uint32_t x = i % 2 * 60, y = i / 2 * 42;
        const rectangle part = covered_part(&sheet, (rectangle){x, y, x + 60, y + 42});
        const uint32_t *sides = SIDES[i / 2];
        assert_near(part.left, sides[0], 1);
        assert_near(part.right, sides[1], 1);
        assert_near(part.top, i % 2 ? 1 : 31, 1);
        assert_int_equal(part.bottom, 41);
    }
    json_t *root = read_json(&box, "s.json");
    assert_meta(root, "slices", "\"pivot\":{\"x\":30,\"y\":41}");
    json_decref(root);
    sandbox_close(&box);
}

TEST(rows_too_wide_for_a_picture_go_on_below)
{
    sandbox box = wedge_sandbox();
    must_run(&box, WEDGE "--sheet --fps 6 --directions 2 --size 4000x8 -o s.png");
    const moter_image sheet = sandbox_picture(&box, "s.png");
    assert_int_equal(sheet.width, 16000);
    assert_int_equal(sheet.height, 32);
    json_t *root = read_json(&box, "s.json");
    int total = 0, duration = 0;
    for (size_t i = 0; i < 6; i++, total += duration) {
        frame_of(root, i, &duration);
    }
    assert_int_equal(total, 1000);
    assert_int_equal(frame_of(root, 11, &duration).left, 4000);
    assert_int_equal(frame_of(root, 11, &duration).top, 24);
    json_decref(root);
    must_fail(&box, WEDGE "--sheet --directions 400 -o t.png", 1, "the limit of 16384 pixels");
    sandbox_close(&box);
}

TEST(a_different_json_file_is_replaced_only_by_force)
{
    sandbox box = wedge_sandbox();
    sandbox_write(&box, text_file("s.json", "mine"));
    must_fail(&box, WEDGE "--sheet -o s.png", 1, "s.json: a different file");
    assert_string_equal(files_written(&box), "s.json\n");
    assert_string_equal((const char *)sandbox_read(&box, "s.json").data, "mine");
    must_run(&box, WEDGE "--sheet --force -o s.png && " WEDGE "--sheet --unlit -o s.png");
    assert_string_equal(files_written(&box), "s.json s.png\n");
    sandbox_close(&box);
}

RUN_TESTS(cmocka_unit_test(every_cell_of_every_clip_keeps_a_margin_and_some_just_so),
          cmocka_unit_test(cells_share_one_scale_and_turn_about_the_origin),
          cmocka_unit_test(rows_too_wide_for_a_picture_go_on_below),
          cmocka_unit_test(a_different_json_file_is_replaced_only_by_force))
