/* What moter writes as glTF: to its own reader, and to one that knows nothing of its notes. */
#include "base/vector.h"
#include "model/model.h"
#include "support/fuzz.h"
#include "support/gltf.h"
#include "support/sandbox.h"

constexpr int VERTICES = 6;

static moter_vec3 random_point(uint64_t *seed)
{
    return (moter_vec3){random_between(seed, -4, 4), random_between(seed, -4, 4),
                        random_between(seed, -4, 4)};
}

/* Two surfaces of one triangle each, which jump about. */
static moter_part *add_part(moter_model *model, const char *name, uint32_t frames, uint64_t seed)
{
    arena *memory = model->memory;
    moter_part *part = &model->parts[model->part_count++];
    *part = (moter_part){.name = name,
                         .frame_count = frames,
                         .vertex_count = VERTICES,
                         .triangle_count = 2,
                         .normals = ARENA_NEW(memory, moter_normal, frames * VERTICES),
                         .uvs = ARENA_NEW(memory, moter_vec2, VERTICES)};
    require(part_allocate(memory, part) && part_add_surface(memory, part, "front", 1, 1) &&
            part_add_surface(memory, part, "back", 1, 1));
    for (uint32_t i = 0; i < frames * VERTICES; i++) {
        part->positions[i] = random_point(&seed);
        part->normals[i] = normal_pack(random_point(&seed));
        part->indices[i % VERTICES] = i % VERTICES;
        part->uvs[i % VERTICES] = (moter_vec2){random_between(&seed, 0, 1), (float)i};
    }
    return part;
}

static void add_clip(moter_model *model, moter_clip clip)
{
    clip.parts = clip.parts ? clip.parts : 1;
    *(moter_clip *)ARENA_APPEND(model->memory, model->clips, model->clip_count) = clip;
}

static moter_model *empty_model()
{
    moter_model *model = model_create(0, nullptr);
    require(model);
    model->path = "source";
    model->rate = 12;
    return model;
}

/* A clip of every kind. None plays keyframe 0. */
static moter_model *flipbook(uint32_t frames)
{
    static const float HOLDS[] = {1, 2.5f, 0.25f};
    moter_model *model = empty_model();
    moter_part *part = add_part(model, "", frames, frames);
    part->frame_names = ARENA_NEW(model->memory, const char *, frames);
    for (uint32_t i = 0; i < frames; i++) {
        part->frame_names[i] = i % 2 ? "same" : arena_printf(model->memory, "pose%u", i);
    }
    add_clip(model, (moter_clip){"run", 1, frames - 1, frames - 1, .rate = 10});
    add_clip(model, (moter_clip){"die", 2, 3, 0, .rate = 29.97, .is_default = true});
    add_clip(model, (moter_clip){"back", 1, 4, 4, .rate = 15, .reversed = true});
    add_clip(model, (moter_clip){"land", 1, 5, 2, .rate = 8});
    add_clip(model, (moter_clip){"blink", 3, 3, 3, .rate = 4, .holds = HOLDS});
    add_clip(model, (moter_clip){"idle", 4, 1, 1, .rate = 1.5});
    return model;
}

/* Legs, and a torso on a tag that turns about Y and rises. */
static moter_model *player()
{
    moter_model *model = empty_model();
    moter_part *legs = add_part(model, "lower", 4, 1);
    add_part(model, "upper", 3, 2);
    legs->tags = ARENA_NEW(model->memory, moter_tag, legs->tag_count = 1);
    *legs->tags = (moter_tag){"tag_torso", ARENA_NEW(model->memory, moter_placement, 4)};
    for (int i = 0; i < 4; i++) {
        const float sine = sinf(1.3f * (float)i), cosine = cosf(1.3f * (float)i);
        legs->tags->frames[i] =
            (moter_placement){{0, (float)i, 1}, {{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}}};
    }
    add_clip(model, (moter_clip){"LEGS_RUN", 0, 4, 4, .rate = 10, .parts = 1});
    add_clip(model, (moter_clip){"TORSO_WAVE", 1, 2, 0, .rate = 15, .parts = 2});
    return model;
}

static moter_save_report save(sandbox *box, moter_model *model, const char *name,
                              moter_save_options options)
{
    moter_save_report report;
    moter_error error = {};
    if (!model_validate(model, &error) ||
        !moter_model_save(model, sandbox_path(box, name), &options, &report, &error)) {
        fail_test("%s", error.message);
    }
    return report;
}

static moter_model *load(sandbox *box, const char *name)
{
    moter_error error;
    moter_model *model = moter_model_load(sandbox_path(box, name), nullptr, &error);
    if (!model) {
        fail_test("%s", error.message);
    }
    return model;
}

static moter_model *round_trip(moter_model *model, const char *name, moter_save_options options)
{
    sandbox box = sandbox_open();
    moter_save_report report = save(&box, model, name, options);
    moter_model *again = load(&box, name);
    moter_save_report_free(&report);
    sandbox_close(&box);
    return again;
}

/* Any change to the document makes the reader pass over the notes. */
static moter_model *round_trip_without_notes(moter_model *model, bool quantize)
{
    sandbox box = sandbox_open();
    moter_save_report report =
        save(&box, model, "a.gltf", (moter_save_options){.quantize = quantize});
    json_t *root = json_load_file(sandbox_path(&box, "a.gltf"), 0, nullptr);
    json_object_set_new(json_array_get(json_object_get(root, "nodes"), 0), "translation",
                        json_pack("[iii]", 0, 0, 10));
    require(json_dump_file(root, sandbox_path(&box, "a.gltf"), 0) == 0);
    json_decref(root);
    moter_model *again = load(&box, "a.gltf");
    moter_save_report_free(&report);
    sandbox_close(&box);
    return again;
}

static void assert_same_part(const moter_part *found, const moter_part *wanted, double tolerance)
{
    assert_string_equal(found->name, wanted->name);
    assert_int_equal(found->frame_count, wanted->frame_count);
    assert_int_equal(found->vertex_count, VERTICES);
    assert_string_equal(found->surfaces[1].name, "back");
    assert_memory_equal(found->indices, wanted->indices, VERTICES * sizeof *found->indices);
    assert_memory_equal(found->uvs, wanted->uvs, VERTICES * sizeof *found->uvs);
    for (uint32_t i = 0; i < wanted->frame_count * VERTICES; i++) {
        assert_near(vec3_length(vec3_sub(found->positions[i], wanted->positions[i])), 0, tolerance);
        assert_near(vec3_dot(normal_unpack(found->normals[i]), normal_unpack(wanted->normals[i])),
                    1, 0.004);
    }
    for (uint32_t i = 0; wanted->frame_names && i < wanted->frame_count; i++) {
        assert_string_equal(found->frame_names[i], wanted->frame_names[i]);
    }
    assert_int_equal(found->tag_count, wanted->tag_count);
    for (uint32_t i = 0; i < wanted->tag_count; i++) {
        assert_string_equal(found->tags[i].name, wanted->tags[i].name);
        assert_vec3(found->tags[i].frames[3].axes[2], sinf(3.9f), 0, cosf(3.9f), 1e-6);
    }
}

static void assert_same_clip(const moter_clip *found, const moter_clip *wanted)
{
    assert_string_equal(found->name, wanted->name);
    assert_true(found->rate == wanted->rate && found->parts == wanted->parts &&
                found->is_default == wanted->is_default);
    for (int tick = 0; tick < 100; tick++) {
        const moter_pose a = moter_clip_pose(found, tick / 30.0);
        const moter_pose b = moter_clip_pose(wanted, tick / 30.0);
        assert_true(a.frame_a == b.frame_a && a.frame_b == b.frame_b && a.blend == b.blend);
    }
}

TEST(reading_gives_back_parts_keyframes_names_tags_and_clips)
{
    for (int i = 0; i < 8; i++) {
        moter_model *model = i & 1 ? player() : flipbook(7);
        const bool quantize = i & 2;
        moter_model *again = round_trip(model, i & 4 ? "a b%20.gltf" : "a.glb",
                                        (moter_save_options){.quantize = quantize});
        assert_true(again->part_count == model->part_count && again->rate == 12);
        for (uint32_t part = 0; part < model->part_count; part++) {
            assert_same_part(&again->parts[part], &model->parts[part], quantize ? 3e-4 : 1e-6);
        }
        assert_int_equal(again->clip_count, model->clip_count);
        for (uint32_t clip = 0; clip < model->clip_count; clip++) {
            assert_same_clip(&again->clips[clip], &model->clips[clip]);
        }
        moter_model_free(model);
        moter_model_free(again);
    }
}

TEST(every_kind_of_clip_plays_the_same_without_the_notes)
{
    moter_model *model = flipbook(70);
    moter_model *again = round_trip_without_notes(model, false);
    assert_null(again->parts->frame_names);
    assert_int_equal(again->clips->frame_count, 69);
    for (uint32_t clip = 0; clip < model->clip_count; clip++) {
        for (int step = 0; step <= 20; step++) {
            const double time = moter_clip_duration(&model->clips[clip]) * step / 20;
            const moter_vec3 wanted = vertex_at(model, clip, time, 4);
            assert_vec3(vertex_at(again, clip, time, 4), wanted.x, wanted.y, wanted.z + 10, 5e-3);
        }
    }
    moter_model_free(model);
    moter_model_free(again);
}

TEST(a_part_rides_on_its_tag_without_the_notes)
{
    for (int quantize = 0; quantize < 2; quantize++) {
        moter_model *model = player(), *again = round_trip_without_notes(model, quantize);
        assert_int_equal(again->part_count, 1);
        assert_string_equal(again->parts->tags->name, "tag_torso");
        const moter_vec3 wanted =
            place_point(&model->parts->tags->frames[3], part_positions(&model->parts[1], 1)[0]);
        assert_vec3(vertex_at(again, 0, 0.3, VERTICES), wanted.x, wanted.y, wanted.z + 10, 1e-3);
        moter_model_free(model);
        moter_model_free(again);
    }
}

TEST(one_clip_or_one_pose_takes_only_its_keyframes)
{
    moter_model *model = flipbook(7);
    moter_model *clip = round_trip(model, "a.glb", (moter_save_options){.clip = "die"});
    moter_model *pose = round_trip(model, "a.glb", (moter_save_options){.one_pose = true});
    assert_true(clip->clip_count == 1 && clip->parts->frame_count == 3);
    assert_int_equal(pose->parts->frame_count, 1);
    const moter_vec3 first = part_positions(model->parts, 2)[0];
    assert_vec3(clip->parts->positions[0], first.x, first.y, first.z, 0);
    assert_vec3(pose->parts->positions[0], first.x, first.y, first.z, 0);
    moter_model_free(model);
    moter_model_free(clip);
    moter_model_free(pose);
}

TEST(materials_colours_and_bare_pixels_survive)
{
    moter_color pixel = {10, 20, 30, 40}, colors[VERTICES] = {[1] = {1, 2, 130, 254}};
    moter_texture texture = {MOTER_TEXTURE_EMBEDDED, "skin0", .image = {1, 1, &pixel}};
    moter_model *model = flipbook(7);
    model->textures = (moter_texture *[]){&texture};
    model->texture_count = 1;
    model->parts->colors = colors;
    *model->parts->surfaces->materials = (moter_material){
        "caf\xe9", &texture, {1, 99, 200, 77}, MOTER_ALPHA_MASK, 0.25f, {MOTER_WRAP_CLAMP}, true};
    model->parts->surfaces[1].materials->alpha = MOTER_ALPHA_ADD;

    moter_model *again = round_trip(model, "a.glb", (moter_save_options){});
    const moter_material *found = again->parts->surfaces->materials;
    assert_string_equal(found->name, "caf\xc3\xa9");
    assert_memory_equal(found->texture->image.pixels, &pixel, sizeof pixel);
    assert_memory_equal(&found->color, (&(moter_color){1, 99, 200, 77}), 4);
    assert_true(found->alpha == MOTER_ALPHA_MASK && found->alpha_cutoff == 0.25f);
    assert_true(found->two_sided && found->wrap[0] == MOTER_WRAP_CLAMP && !found->wrap[1]);
    assert_int_equal(again->parts->surfaces[1].materials->alpha, MOTER_ALPHA_ADD);
    assert_memory_equal(again->parts->colors, colors, sizeof colors);
    moter_model_free(model);
    moter_model_free(again);
}

TEST(the_report_has_the_error_and_warns_above_256_targets)
{
    sandbox box = sandbox_open();
    moter_model *model = flipbook(256);
    moter_save_report plain = save(&box, model, "a.glb", (moter_save_options){});
    moter_save_report small = save(&box, model, "b.glb", (moter_save_options){.quantize = true});
    assert_int_equal(plain.warnings.count, 1);
    assert_contains(plain.warnings.items[0], "clip 'land' repeats");
    assert_contains(small.warnings.items[0], "257 morph targets");
    assert_near(plain.position_error, 5e-7, 5e-7);
    assert_near(small.position_error, 8 / 32767.0 * 0.8, 2e-5);
    moter_save_report_free(&plain);
    moter_save_report_free(&small);
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(damaged_notes_are_read_or_refused)
{
    sandbox box = sandbox_open();
    moter_model *model = player();
    moter_save_report report = save(&box, model, "a.glb", (moter_save_options){});
    const moter_file file = {"a.glb", sandbox_read(&box, "a.glb")};
    assert_in_range(count_refused_mutants(&file, 1, 0, 3, 300), 100, 299);
    moter_save_report_free(&report);
    moter_model_free(model);
    sandbox_close(&box);
}

RUN_TESTS(cmocka_unit_test(reading_gives_back_parts_keyframes_names_tags_and_clips),
          cmocka_unit_test(every_kind_of_clip_plays_the_same_without_the_notes),
          cmocka_unit_test(a_part_rides_on_its_tag_without_the_notes),
          cmocka_unit_test(one_clip_or_one_pose_takes_only_its_keyframes),
          cmocka_unit_test(materials_colours_and_bare_pixels_survive),
          cmocka_unit_test(the_report_has_the_error_and_warns_above_256_targets),
          cmocka_unit_test(damaged_notes_are_read_or_refused))
