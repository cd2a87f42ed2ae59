/* The container, accessors, meshes and materials of glTF. gltf_bake.c has what moves. */
#include "base/vector.h"
#include "image/image.h"
#include "support/gltf.h"

#define MESH(primitive) "'meshes': [{'primitives': [{" primitive "}]}]"

static moter_vec3 corner(const moter_model *model, uint32_t index)
{
    return model->parts->positions[model->parts->indices[index]];
}

static moter_vec3 winding_normal(const moter_model *model, uint32_t triangle)
{
    return vec3_unit(triangle_normal(corner(model, 3 * triangle), corner(model, 3 * triangle + 1),
                                     corner(model, 3 * triangle + 2)));
}

static void assert_loads_triangle(const moter_file *files, size_t count)
{
    moter_model *model = must_load(files, count, nullptr);
    assert_string_equal(model->format, "glTF");
    assert_int_equal(model->parts->triangle_count, 1);
    assert_int_equal(model->parts->frame_count, 1);
    assert_vec3(corner(model, 2), 0, 1, 0, 0);
    moter_model_free(model);
}

TEST(data_comes_from_a_chunk_a_data_uri_or_an_escaped_path)
{
    gltf_fixture *file = fixture_open("");
    moter_file files[] = {fixture_glb(file), {"models/a b+c.bin", buffer_contents(&file->binary)}};
    assert_loads_triangle(files, 1);
    files[0] = fixture_json(file, "data:application/octet-stream;base64,"
                                  "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA");
    assert_loads_triangle(files, 1);
    files[0] = fixture_json(file, "a%20b+c.bin");
    assert_loads_triangle(files, 2);
    assert_contains(must_refuse(files, 1, nullptr).message, "a b+c.bin");
    files[0] = fixture_json(file, "file:///C:/Users/me/a%20b+c.bin");
    files[0].path = "models/known by its content";
    assert_loads_triangle(files, 2);
    fixture_close(file);
}

TEST(a_buffer_outside_the_folder_has_to_be_a_bin_file)
{
    gltf_fixture *file = fixture_open("");
    const moter_bytes data = buffer_contents(&file->binary);
    moter_file files[] = {
        fixture_json(file, "../data/a.bin"), {"data/a.bin", data}, {"diary", data}};
    assert_loads_triangle(files, 3);
    files[0] = fixture_json(file, "../diary");
    assert_int_equal(must_refuse(files, 3, nullptr).status, MOTER_ERROR_FILE);
    fixture_close(file);
}

TEST(faults_are_named_with_their_place)
{
    static const char *const CASES[][2] = {
        {"'extensionsRequired': ['KHR_draco_mesh_compression']", "KHR_draco_mesh_compression"},
        {"'asset': {'version': '1.0'}", "this is glTF 1.0"},
        {"'asset': null", "not glTF"},
        {"'nodes': [{'mesh': 3}]", "nodes[0]: \"mesh\" refers to meshes[3], which is not there"},
        {"'nodes': [{'mesh': -1}]", "nodes[0]: \"mesh\" must be a whole number"},
        {"'nodes': [{'scale': [1, 2]}]", "nodes[0]: \"scale\" must be a list of 3 numbers"},
        {"'nodes': [{'children': [1]}, {'children': [0]}]", "its own ancestor"},
        {"'nodes': [{'children': [1, 1]}, {}]", "nodes[1]: it is listed as a child more than once"},
        {MESH("'attributes': {'POSITION': 0}, 'indices': 1"),
         "uses vertex 3, but there are only 3"},
        {MESH("'attributes': {'POSITION': 1}"),
         "its type is \"SCALAR\", but \"POSITION\" needs VEC3"},
        {MESH("'attributes': {'POSITION': 2}"), "accessors[2]: 2000000000 elements from byte 0"},
        {MESH("'attributes': {'POSITION': 3}"),
         "accessors[3]: it has 90000000 elements, but no data"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        gltf_fixture *file = fixture_open(CASES[i][0]);
        fixture_add(file, "\0\1\3", 3, "", "'componentType': 5121, 'type': 'SCALAR', 'count': 3");
        fixture_add(file, "", 1, "", "'componentType': 5126, 'type': 'VEC3', 'count': 2000000000");
        fixture_add(file, "", 1, "",
                    "'componentType': 5126, 'type': 'VEC3', 'count': 90000000, 'bufferView': null");
        assert_contains(fixture_refuse(file, nullptr).message, CASES[i][1]);
    }
    const moter_file broken = text_file("a.gltf", "{\n\"asset\": {},\n]");
    assert_contains(must_refuse(&broken, 1, nullptr).message, "a.gltf:3: ");
}

TEST(accessors_may_be_interleaved_quantised_and_sparse)
{
    gltf_fixture *file = fixture_open(MESH("'attributes': {'POSITION': 3}"));
    fixture_add(file, "\2", 1, "", "");
    fixture_add(file, (int16_t[]){0, 32767, -32768}, 6, "", "");
    fixture_add(file, (int16_t[]){9, 0, 0, 0, 9, 16384, 0, 0, 9, 1, 1, 1}, 24, "'byteStride': 8",
                "'componentType': 5122, 'normalized': true, 'type': 'VEC3', 'count': 3,"
                "'byteOffset': 2, 'sparse': {'count': 1, 'values': {'bufferView': 2},"
                "'indices': {'bufferView': 1, 'componentType': 5121}}");
    moter_model *model = fixture_load(file, nullptr);
    assert_vec3(corner(model, 0), 0, 0, 0, 0);
    assert_vec3(corner(model, 1), 0.5f, 0, 0, 1e-4);
    assert_vec3(corner(model, 2), 0, 1, -1, 0);
    moter_model_free(model);
}

TEST(strips_and_fans_keep_their_winding_and_lines_are_left_out)
{
    gltf_fixture *file =
        fixture_open("'meshes': [{'primitives': [{'attributes': {'POSITION': 1}, 'mode': 5},"
                     "{'attributes': {'POSITION': 0}, 'mode': 1},"
                     "{'attributes': {'POSITION': 1}, 'mode': 6, 'indices': 2}]}]");
    ADD_FLOATS(file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    fixture_add(file, "\0\1\3\2", 4, "", "'componentType': 5121, 'type': 'SCALAR', 'count': 4");
    moter_model *model = fixture_load(file, nullptr);
    assert_int_equal(model->parts->surface_count, 2);
    assert_int_equal(model->parts->triangle_count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_vec3(winding_normal(model, i), 0, 0, 1, 0);
    }
    assert_contains(model->warnings.items[0], "lines");
    moter_model_free(model);
}

TEST(a_mirrored_node_still_faces_outward)
{
    for (int has_normals = 0; has_normals < 2; has_normals++) {
        gltf_fixture *file = fixture_open("'nodes': [{'mesh': 0}, {'children': [0], 'matrix': "
                                          "[-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]}]");
        fixture_set(file, has_normals ? MESH("'attributes': {'POSITION': 0, 'NORMAL': 1}") : "");
        ADD_FLOATS(file, "VEC3", 0, 0, 1, 0.6f, 0, 0.8f, 0, 0, 1);
        moter_model *model = fixture_load(file, nullptr);
        assert_vec3(model->parts->positions[1], -2, 0, 5, 0);
        assert_vec3(winding_normal(model, 0), 0, 0, 1, 0);
        const moter_vec3 wanted = vec3_unit((moter_vec3){has_normals ? -0.3f : 0, 0, 0.8f});
        assert_vec3(normal_unpack(model->parts->normals[1]), wanted.x, 0, wanted.z, 2e-3);
        moter_model_free(model);
    }
}

TEST(each_node_of_the_default_scene_is_a_surface_or_a_tag)
{
    moter_model *model = fixture_load(
        fixture_open("'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1, 2]}], 'nodes': ["
                     "{'mesh': 0, 'name': 'hidden'}, {'mesh': 0, 'name': 'left'},"
                     "{'mesh': 0, 'name': 'right', 'translation': [4, 0, 0], 'children': [3]},"
                     "{'name': 'tag_hat', 'translation': [0, 2, 0], 'scale': [3, 3, 3]}]"),
        nullptr);
    const moter_part *part = model->parts;
    assert_int_equal(part->surface_count, 2);
    assert_string_equal(part->surfaces[1].name, "right");
    assert_vec3(corner(model, 4), 5, 0, 0, 0);
    assert_int_equal(part->tag_count, 1);
    assert_vec3(part->tags->frames->origin, 4, 2, 0, 0);
    assert_vec3(part->tags->frames->axes[0], 1, 0, 0, 0);
    moter_model_free(model);
}

TEST(linear_colours_become_srgb)
{
    gltf_fixture *file = fixture_open(MESH("'attributes': {'POSITION': 0, 'COLOR_0': 1}, "
                                           "'material': 0") ", 'materials': [{"
                                                            "'name': 'glass', 'alphaMode': 'MASK', "
                                                            "'alphaCutoff': 0.25, 'doubleSided': "
                                                            "true,"
                                                            "'pbrMetallicRoughness': "
                                                            "{'baseColorFactor': [0.2158, 1, 0, "
                                                            "0.5]}}]");
    ADD_FLOATS(file, "VEC3", 0, 0, 0, 0.5f, 0.002f, 7, 0, 0, 0);
    moter_model *model = fixture_load(file, nullptr);
    const moter_material *material = model->parts->surfaces->materials;
    assert_string_equal(material->name, "glass");
    assert_memory_equal(&material->color, (&(moter_color){128, 255, 0, 128}), 4);
    assert_memory_equal(&model->parts->colors[1], (&(moter_color){188, 7, 255, 255}), 4);
    assert_true(material->alpha == MOTER_ALPHA_MASK && material->two_sided && !material->texture);
    assert_near(material->alpha_cutoff, 0.25, 0);
    moter_model_free(model);
}

TEST(a_texture_brings_its_picture_wrap_and_transform)
{
    gltf_fixture *file =
        fixture_open(MESH("'attributes': {'POSITION': 0, 'TEXCOORD_1': 1}, 'material': "
                          "0") ", 'materials': [{"
                               "'pbrMetallicRoughness': {'baseColorTexture': {'index': "
                               "0, 'extensions': {"
                               "'KHR_texture_transform': {'texCoord': 1, 'offset': [10, "
                               "20], 'scale': [2, 3],"
                               "'rotation': 1.5707963}}}}}], 'textures': [{'source': 0, "
                               "'sampler': 0}],"
                               "'samplers': [{'wrapT': 33648}], 'images': "
                               "[{'bufferView': 2}]");
    ADD_FLOATS(file, "VEC2", 0, 0, 1, 1, 0, 0);
    buffer png = {.memory = &file->memory};
    require(png_encode(&(moter_image){1, 1, &(moter_color){9, 8, 7, 255}}, &png));
    fixture_add(file, png.data, png.size, "", "");
    moter_model *model = fixture_load(file, nullptr);
    const moter_material *material = model->parts->surfaces->materials;
    assert_int_equal(material->texture->origin, MOTER_TEXTURE_EMBEDDED);
    assert_int_equal(material->texture->image.pixels->g, 8);
    assert_true(material->wrap[0] == MOTER_WRAP_REPEAT && material->wrap[1] == MOTER_WRAP_MIRROR);
    assert_near(model->parts->uvs[1].x, 13, 1e-5);
    assert_near(model->parts->uvs[1].y, 18, 1e-5);
    moter_model_free(model);
}

TEST(material_variants_are_skins)
{
    moter_model *model = fixture_load(
        fixture_open(MESH("'attributes': {'POSITION': 0}, 'material': 0, 'extensions': {"
                          "'KHR_materials_variants': {'mappings': [{'material': 1, 'variants': "
                          "[1]}]}}") ", 'materials': [{'name': 'cloth'}, {'name': 'steel'}], "
                                     "'extensions': {"
                                     "'KHR_materials_variants': {'variants': [{'name': 'monk'}, "
                                     "{'name': 'knight'}]}}"),
        &(moter_load_options){.skin = "knight"});
    assert_int_equal(model->skins.count, 3);
    assert_string_equal(moter_surface_material(model->parts->surfaces, model->skin)->name, "steel");
    assert_string_equal(moter_surface_material(model->parts->surfaces, 1)->name, "cloth");
    moter_model_free(model);
}

RUN_TESTS(cmocka_unit_test(data_comes_from_a_chunk_a_data_uri_or_an_escaped_path),
          cmocka_unit_test(a_buffer_outside_the_folder_has_to_be_a_bin_file),
          cmocka_unit_test(faults_are_named_with_their_place),
          cmocka_unit_test(accessors_may_be_interleaved_quantised_and_sparse),
          cmocka_unit_test(strips_and_fans_keep_their_winding_and_lines_are_left_out),
          cmocka_unit_test(a_mirrored_node_still_faces_outward),
          cmocka_unit_test(each_node_of_the_default_scene_is_a_surface_or_a_tag),
          cmocka_unit_test(linear_colours_become_srgb),
          cmocka_unit_test(a_texture_brings_its_picture_wrap_and_transform),
          cmocka_unit_test(material_variants_are_skins))
