/* moter convert: what it prints, and the rules about files. */
#include "support/generated.h"

#include <signal.h>

/* The folder holds in.glb, a textured model with two clips. */
static sandbox open_with_model()
{
    sandbox box = sandbox_open();
    moter_model *model = generate_model(1, 8, DRESS_TEXTURE);
    require(moter_model_save(model, sandbox_path(&box, "in.glb"), nullptr, nullptr, nullptr));
    moter_model_free(model);
    return box;
}

static void assert_refused(outcome result, const char *message)
{
    assert_int_equal(result.status, 1);
    assert_contains(result.messages, message);
}

static void assert_folder_holds(sandbox *box, const char *names)
{
    assert_string_equal(must_run(box, "echo $(LC_ALL=C ls -A -I .output -I .messages)").output,
                        names);
}

TEST(the_report_names_the_files_the_error_and_what_was_dropped)
{
    sandbox box = open_with_model();
    const outcome md3 = must_run(&box, "moter convert in.glb a.md3");
    assert_contains(md3.output, "wrote a.md3 (");
    assert_contains(md3.output, "wrote a.png (");
    assert_contains(md3.output, "wrote a.moter.json (");
    assert_contains(md3.output, "largest position error: 0.0");
    assert_string_equal(md3.messages, "");
    assert_contains(must_run(&box, "moter convert in.glb b.obj").output, "dropped: the animation");
    assert_null(strstr(must_run(&box, "moter convert in.glb b.obj --frame 2").output, "animation"));
    assert_contains(must_run(&box, "moter convert in.glb s/f%%02d.obj").output,
                    "wrote s/f00.obj to s/f06.obj (");
    const outcome unknown = sandbox_run(&box, "moter convert in.glb c.fbx");
    assert_int_equal(unknown.status, 2);
    assert_contains(unknown.messages, "must end in .glb");
    sandbox_close(&box);
}

TEST(an_input_is_never_replaced)
{
    sandbox box = open_with_model();
    must_run(&box, "ln -s in.glb link.glb && cp in.glb copy");
    assert_refused(sandbox_run(&box, "moter convert in.glb ./in.glb --force"), "this is an input");
    assert_refused(sandbox_run(&box, "moter convert link.glb in.glb"), "this is an input");
    must_run(&box, "cmp in.glb copy");
    sandbox_close(&box);
}

TEST(a_companion_gives_way_to_a_picture_that_was_read)
{
    sandbox box = open_with_model();
    must_run(&box,
             "moter convert in.glb m.obj && cp m.png copy && sed -i 's/^Kd.*/Kd 1 0 0/' m.mtl");
    assert_contains(must_run(&box, "moter convert m.obj m.md3 --force --scale 2").output,
                    "wrote m_2.png");
    must_run(&box, "cmp m.png copy");
    sandbox_close(&box);
}

TEST(a_different_companion_is_replaced_only_by_force)
{
    sandbox box = open_with_model();
    must_run(&box, "echo mine >out.png");
    assert_refused(sandbox_run(&box, "moter convert in.glb out.md3"), "out.png: a different file");
    assert_folder_holds(&box, "in.glb out.png\n");
    assert_string_equal(sandbox_read(&box, "out.png").data, "mine\n");
    must_run(&box, "moter convert in.glb out.md3 --force && moter convert in.glb out.md3");
    assert_int_equal(sandbox_picture(&box, "out.png").width, 32);
    sandbox_close(&box);
}

TEST(old_settings_cannot_change_a_new_model)
{
    sandbox box = open_with_model();
    must_run(&box, "echo '{\"scale\": 3}' >out.moter.json");
    assert_refused(sandbox_run(&box, "moter convert in.glb out.glb"),
                   "out.moter.json: a different");
    must_run(&box, "moter convert in.glb out.glb --force");
    moter_model *model = must_open(&box, "out.glb");
    assert_near(model->scale, 1, 0);
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(models_of_one_stem_keep_out_of_each_other_s_settings)
{
    sandbox box = open_with_model();
    must_run(&box,
             "echo '{\"scale\": 2}' >in.moter.json && moter convert in.glb in.md2 --clip fall");
    moter_model *input = must_open(&box, "in.glb"), *output = must_open(&box, "in.md2");
    assert_int_equal(input->clip_count, 2);
    assert_int_equal(output->clip_count, 1);
    assert_near(input->parts->frame_bounds->max.y, 180, 1e-3);
    assert_near(output->parts->frame_bounds->max.y, 180, 1e-3);
    moter_model_free(input);
    moter_model_free(output);
    sandbox_close(&box);
}

TEST(files_of_a_longer_sequence_cannot_join_a_new_one)
{
    sandbox box = open_with_model();
    must_run(&box, "moter convert in.glb s/ && moter convert in.glb s");
    assert_refused(sandbox_run(&box, "moter convert in.glb s/ --clip fall --force"),
                   "would join the sequence");
    assert_refused(sandbox_run(&box, "moter convert s s/"), "this is an input");
    sandbox_close(&box);
}

TEST(a_full_disk_leaves_everything_as_it_was)
{
    sandbox box = open_with_model();
    must_run(&box, "echo old >out.md3");
    assert_refused(sandbox_run(&box, "ulimit -f 8 && moter convert in.glb out.md3"),
                   "out.md3: File too large");
    assert_refused(sandbox_run(&box, "ulimit -f 8 && moter convert in.glb new/frames/"),
                   "File too large");
    assert_refused(sandbox_run(&box, "moter convert in.glb new/a.md3"),
                   "new/a.md3: there is no folder");
    assert_folder_holds(&box, "in.glb out.md3\n");
    assert_string_equal(sandbox_read(&box, "out.md3").data, "old\n");
    sandbox_close(&box);
}

TEST(names_from_a_model_stay_inside_the_folder_and_their_lines)
{
    sandbox box = sandbox_open();
    moter_model *model = generate_model(1, 2, DRESS_TEXTURE);
    model->parts->surfaces->name = model->clips->name = "a\nf 1 1 1";
    model->clips->sound = text_file("..\\..\\$(x) y.wav", "RIFF");
    require(moter_model_save(model, sandbox_path(&box, "f%d.obj"),
                             &(moter_save_options){.clip = "0"}, nullptr, nullptr));
    moter_model_free(model);
    assert_folder_holds(
        &box, "f.moter.json f.mtl f.png f0.obj f1.obj f2.obj f3.obj f_________x__y.wav\n");
    assert_string_equal(must_run(&box, "grep -c '^f ' f0.obj").output, "8\n");
    sandbox_close(&box);
}

TEST(the_scene_keeps_its_background_and_sounds)
{
    sandbox box = sandbox_open();
    must_run(&box, "moter convert " PROJECT_FOLDER "/assets/scene/MoTer3D.MESH3DANIMX car.md2");
    moter_model *model = must_open(&box, "car.md2");
    require(model->background && model->background->layer_count == 1);
    assert_int_equal(model->warnings.count, 0);
    assert_contains(model->clips[1].sound.path, "/car_transform.wav");
    assert_string_equal(model->clips[1].sound.path, model->clips[2].sound.path);
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(assimp_opens_what_moter_writes)
{
    static const char *const NAMES[] = {"a.glb", "b.gltf", "c.md3", "d.md2", "e.mdl", "f.obj"};
    sandbox box = open_with_model();
    const bool has_assimp = sandbox_run(&box, "command -v assimp").status == 0;
    for (size_t i = 0; has_assimp && i < COUNT_OF(NAMES); i++) {
        must_run(&box, "moter convert in.glb %s", NAMES[i]);
        const outcome faces =
            must_run(&box, "assimp info %s | awk '/^Faces:/ {print $2}'", NAMES[i]);
        assert_string_equal(faces.output, "128\n");
    }
    sandbox_close(&box);
    if (!has_assimp) {
        skip();
    }
}

TEST(numbered_models_that_differ_are_listed_apart_but_not_joined)
{
    sandbox box = sandbox_open();
    sandbox_write(&box, text_file("s/rock1.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    must_run(&box, "(cat s/rock1.obj; echo f 3 2 1) >s/rock2.obj");
    assert_contains(must_run(&box, "moter info s").output, "s/rock2.obj");
    assert_refused(sandbox_run(&box, "moter convert s a.glb"), "rock2.obj: it has 2 faces");
    assert_null(strstr(must_run(&box, "cp s/rock1.obj s/rock2.obj; moter info s").output, "rock"));
    sandbox_close(&box);
}

TEST(a_grey_tint_survives_an_obj_file)
{
    sandbox box = sandbox_open();
    moter_model *model = generate_model(1, 2, DRESS_TEXTURE);
    model->parts->surfaces->materials->color = (moter_color){128, 128, 128, 255};
    require(moter_model_save(model, sandbox_path(&box, "m.obj"), nullptr, nullptr, nullptr));
    moter_model_free(model);
    model = must_open(&box, "m.obj");
    assert_int_equal(model->parts->surfaces->materials->color.r, 128);
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(a_model_among_a_sequence_keeps_out_of_its_settings)
{
    sandbox box = open_with_model();
    must_run(&box, "moter convert in.glb s/ && rm s/frame.moter.json");
    assert_contains(must_run(&box, "moter convert s s/frame.md3 --clip 2-4").output,
                    "wrote s/frame.md3.moter.json");
    must_run(&box, "test ! -e s/frame.moter.json");
    sandbox_close(&box);
}

TEST(a_sequence_beside_its_source_keeps_out_of_its_settings)
{
    sandbox box = open_with_model();
    must_run(&box, "moter convert in.glb 'in%%02d.obj' --clip 2-4 --rate 7");
    must_run(&box, "test -e in.sequence.moter.json -a ! -e in.moter.json");
    must_run(&box, "mkdir s && mv in0?.obj in.mtl in.sequence.moter.json s");
    moter_model *model = must_open(&box, "s");
    assert_int_equal(model->parts->frame_count, 3);
    assert_true(model->clips->rate == 7);
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(a_skin_s_path_depends_only_on_where_the_model_lies)
{
    sandbox box = open_with_model();
    must_run(&box,
             "mkdir -p models/fox/%060d && cd models/fox && moter convert ../../in.glb a.md3 && "
             "grep -q models/fox/a.png a.md3",
             0);
    assert_contains(must_run(&box, "moter convert in.glb models/fox/%060d/b.md3", 0).messages,
                    "only 'b.png' is stored");
    sandbox_close(&box);
}

TEST(a_sequence_is_written_in_little_memory_and_ctrl_c_leaves_none_of_it)
{
    sandbox box = sandbox_open();
    must_run(&box, "mkdir s; for i in $(seq 300); do echo \"v 0 0 $i\nv 1 0 0\nv 0 1 0\" "
                   ">s/$i.obj; yes f 1 2 3 | head -400 >>s/$i.obj; done");
    moter_model *model = must_open(&box, "s");
    model->memory->limit = 1 << 20;
    moter_save_report report = must_save(&box, model, "t/", nullptr);
    assert_int_equal(report.files[299].size, sandbox_read(&box, "t/frame_0299.obj").size);
    require(report.files[0].size * 300 > model->memory->limit);
    moter_save_report_free(&report);

    sigset_t stop, before;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTERM);
    sigprocmask(SIG_BLOCK, &stop, &before);
    raise(SIGTERM);
    const bool saved = moter_model_save(model, sandbox_path(&box, "u/"), nullptr, nullptr, nullptr);
    sigwait(&stop, &(int){});
    sigprocmask(SIG_SETMASK, &before, nullptr);
    assert_false(saved);
    assert_folder_holds(&box, "s t\n");
    moter_model_free(model);
    sandbox_close(&box);
}

TEST(slips_on_the_command_line_get_a_hint)
{
    sandbox box = open_with_model();
    assert_contains(must_run(&box, "moter convert in.glb s/ --clip all").output, "frame_0006.obj");
    assert_refused(sandbox_run(&box, "moter convert s/frame_%%04d.obj a.glb"), "name their folder");
    assert_contains(sandbox_run(&box, "moter convert s/*.obj a.glb").messages, "name their folder");
    assert_refused(sandbox_run(&box, "moter convert in.glb no/a.md3"),
                   "no/a.md3: there is no folder no");
    sandbox_close(&box);
}

RUN_TESTS(cmocka_unit_test(the_report_names_the_files_the_error_and_what_was_dropped),
          cmocka_unit_test(an_input_is_never_replaced),
          cmocka_unit_test(a_companion_gives_way_to_a_picture_that_was_read),
          cmocka_unit_test(a_different_companion_is_replaced_only_by_force),
          cmocka_unit_test(old_settings_cannot_change_a_new_model),
          cmocka_unit_test(models_of_one_stem_keep_out_of_each_other_s_settings),
          cmocka_unit_test(files_of_a_longer_sequence_cannot_join_a_new_one),
          cmocka_unit_test(a_full_disk_leaves_everything_as_it_was),
          cmocka_unit_test(names_from_a_model_stay_inside_the_folder_and_their_lines),
          cmocka_unit_test(the_scene_keeps_its_background_and_sounds),
          cmocka_unit_test(assimp_opens_what_moter_writes),
          cmocka_unit_test(numbered_models_that_differ_are_listed_apart_but_not_joined),
          cmocka_unit_test(a_grey_tint_survives_an_obj_file),
          cmocka_unit_test(a_model_among_a_sequence_keeps_out_of_its_settings),
          cmocka_unit_test(a_sequence_beside_its_source_keeps_out_of_its_settings),
          cmocka_unit_test(a_skin_s_path_depends_only_on_where_the_model_lies),
          cmocka_unit_test(a_sequence_is_written_in_little_memory_and_ctrl_c_leaves_none_of_it),
          cmocka_unit_test(slips_on_the_command_line_get_a_hint))
