// Geometry and materials, mostly by way of OBJ, STL and PLY.
#include "fixture.h"
#include "samples.h"

#include "common/vec3.h"

#include <string.h>

#define HALF_GREY 0.214041 // 0.5 in sRGB

static vec3 corner(const culet_mesh_desc *mesh, uint32_t index)
{
    return vec3_widen(mesh->positions + 3 * (size_t)mesh->indices[index]);
}

// As long as its area.
static vec3 face_normal(const culet_mesh_desc *mesh, uint32_t first)
{
    vec3 origin = corner(mesh, first);
    return vec3_scale(vec3_cross(vec3_sub(corner(mesh, first + 1), origin),
                                 vec3_sub(corner(mesh, first + 2), origin)),
                      0.5);
}

static void assert_sample(const char *name, const char *text, const char *object)
{
    culet_model *model = load_text(name, text);
    assert_int_equal(culet_model_get_info(model).triangles, 1);
    assert_int_equal(culet_model_get_info(model).nodes, 1);
    assert_string_equal(culet_model_object_name(model, 1), object);
    ASSERT_BOUNDS(model, 0, 0, 0, 1, 2, 3);
    assert_true(material_of(model, 1, 0)->desc.double_sided);
    assert_null(geometry_of(model, 1, 0)->normals);
    assert_float_equal(material_of(model, 1, 0)->desc.base_color[0], 0.603827, 1e-5);
    assert_omits(model, NULL);
    culet_model_destroy(model);
}

static void formats_without_units_keep_their_numbers(void **state)
{
    (void)state;
    assert_sample("a.obj", sample_obj, "T\xC3\xBCr");
    assert_sample("a.obj", replaced(sample_obj, "f 1", "usemtl none\nf 1"), "T\xC3\xBCr");
    assert_sample("a.STL", sample_stl, "part");
    assert_sample("\xE2\x98\x83 scan.Ply", sample_ply, "\xE2\x98\x83 scan");
}

static void text_is_read_as_editors_save_it(void **state)
{
    (void)state;
    assert_sample("a.obj", "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 0 2 3\r\nf 1 2 3", "a");
    assert_sample("a.obj", replaced(sample_obj, "\xC3\xBC", "\xFC"), "T\xEF\xBF\xBDr");
    assert_sample("a.stl", replaced(sample_stl, "solid", "\xEF\xBB\xBFsolid"), "part");
    assert_sample("a.ply", replaced(sample_ply, "ply", "\xEF\xBB\xBFply"), "a");
    assert_sample("a.ply", replaced(sample_ply, "0 1 2\n", "0 1 2"), "a");
    assert_sample("a.ply", replaced(sample_ply, "0 2 3\n", "0 2 3\n\n"), "a");
    char crlf[512], *at = crlf;
    for (const char *from = sample_ply; *from; *at++ = *from++)
        if (*from == '\n')
            *at++ = '\r';
    *at = '\0';
    assert_sample("a.ply", crlf, "a");
}

static void a_binary_stl_may_begin_with_solid_and_end_in_padding(void **state)
{
    (void)state;
    uint8_t file[84 + 50 + 2] = "solid, says the header";
    const float facet[12] = {0, 0, -1, 0, 0, 0, 1, 0, 0, 0, 2, 3};
    file[80] = 1;
    memcpy(file + 84, facet, sizeof facet);
    for (size_t padding = 0; padding <= 2; padding += 2) {
        write_bytes("bracket.stl", file, 84 + 50 + padding);
        culet_model *model = load("bracket.stl");
        assert_string_equal(culet_model_object_name(model, 1), "bracket");
        ASSERT_BOUNDS(model, 0, 0, 0, 1, 2, 3);
        assert_true(face_normal(geometry_of(model, 1, 0), 0).z > 0);
        culet_model_destroy(model);
    }
}

static void a_cloud_has_its_colours_and_not_the_points_that_were_missed(void **state)
{
    (void)state;
    char file[512] = "ply\nformat binary_little_endian 1.0\nelement vertex 3\n"
                     "property float x\nproperty float y\nproperty float z\n"
                     "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                     "property uchar alpha\nelement face 0\n"
                     "property list uchar int vertex_indices\nend_header\n";
    const struct {
        float position[3];
        uint8_t color[4];
    } points[] = {{{1, 2, 3}, {255, 128, 0, 0}}, {{NAN, 0, 0}, {0}}, {{4, 5, 6}, {0}}};
    size_t header = strlen(file);
    memcpy(file + header, points, sizeof points);
    write_bytes("cloud.ply", file, header + sizeof points);
    culet_model *model = load("cloud.ply");
    const culet_mesh_desc *cloud = geometry_of(model, 1, 0);
    assert_int_equal(cloud->topology, CULET_POINTS);
    assert_int_equal(cloud->vertex_count, 2);
    const float color[4] = {1, 0.215861F, 0, 1};
    for (int i = 0; i < 4; i++) {
        assert_float_equal(cloud->colors[i], color[i], 1e-5);
        assert_float_equal(material_of(model, 1, 0)->desc.base_color[i], 1, 0);
    }
    ASSERT_BOUNDS(model, 1, 2, 3, 4, 5, 6);
    culet_model_destroy(model);
}

static void the_vertices_of_an_obj_without_faces_are_a_cloud(void **state)
{
    (void)state;
    culet_model *model = load_text("a.obj", replaced(sample_obj, "f 1 2 3", "g rest"));
    assert_int_equal(geometry_of(model, 1, 0)->topology, CULET_POINTS);
    ASSERT_BOUNDS(model, 0, 0, 0, 1, 2, 3);
    culet_model_destroy(model);
}

static void one_object_has_faces_lines_and_points(void **state)
{
    (void)state;
    culet_model *model = load_text("a.obj", replaced(sample_obj, "f 1", "l 1 2 3\np 1\nf 1"));
    const struct {
        culet_topology topology;
        uint32_t indices;
    } wanted[] = {{CULET_TRIANGLES, 3}, {CULET_LINES, 4}, {CULET_POINTS, 1}};
    assert_int_equal(culet_model_get_info(model).objects, 1);
    for (uint32_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_int_equal(geometry_of(model, 1, i)->topology, wanted[i].topology);
        assert_int_equal(geometry_of(model, 1, i)->index_count, wanted[i].indices);
    }
    culet_model_destroy(model);
}

static void a_concave_polygon_keeps_its_area_and_winding(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        culet_model *model =
            load_text("a.obj", replaced("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf\n",
                                        "f", sign > 0 ? "f 1 2 3 4 5 6" : "f 6 5 4 3 2 1"));
        const culet_mesh_desc *mesh = geometry_of(model, 1, 0);
        double area = 0;
        for (uint32_t i = 0; i < mesh->index_count; i += 3) {
            assert_true(sign * face_normal(mesh, i).z >= 0);
            area += sign * face_normal(mesh, i).z;
        }
        assert_float_equal(area, 3, 1e-6);
        culet_model_destroy(model);
    }
}

static void triangles_are_wound_as_their_normals_say(void **state)
{
    (void)state;
    culet_model *model = load_text("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn 0 0 2\n"
                                            "f 1//1 2//1 3//1\nf 4//1 3//1 1//1\n");
    const culet_mesh_desc *mesh = geometry_of(model, 1, 0);
    assert_true(face_normal(mesh, 0).z > 0 && face_normal(mesh, 3).z > 0);
    assert_float_equal(mesh->normals[2], 1, 0);
    culet_model_destroy(model);
}

static void faces_that_lie_back_to_back_show_one_side_each(void **state)
{
    (void)state;
    write_text("a.mtl", "newmtl front\nKd 1 0 0\nnewmtl back\nKd 0 0 1\n");
    culet_model *model = load_text(
        "a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\no both\nusemtl front\nf 1 2 3\n"
                 "usemtl back\nf 2 1 3\no one\nusemtl front\nf 1 2 3\nf 1 2 3\n");
    assert_false(material_of(model, 1, 0)->desc.double_sided);
    assert_false(material_of(model, 1, 1)->desc.double_sided);
    assert_true(material_of(model, 2, 0)->desc.double_sided);
    culet_model_destroy(model);
}

// ---- Materials ----------------------------------------------------------------------------------

static culet_model *load_material(const char *statements, bool skip_images)
{
    write_text("a.mtl", replaced("newmtl Paint\n*\n", "*", statements));
    write_text("a.obj", "mtllib a.mtl\nusemtl Paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.25\n"
                        "f 1/1 2/1 3/1\n");
    return load_with("a.obj", (culet_model_desc){.skip_images = skip_images});
}

static void colours_are_srgb_and_opacity_blends(void **state)
{
    (void)state;
    culet_model *model = load_material("Kd 1 0.5 0\nKe 0.5 0 0\nd 0.25\nNs 30\nPm 1", false);
    const model_material *material = material_of(model, 1, 0);
    assert_string_equal(material->name, "Paint");
    assert_float_equal(material->desc.base_color[1], HALF_GREY, 1e-6);
    assert_float_equal(material->desc.emissive[0], HALF_GREY, 1e-6);
    assert_float_equal(material->desc.base_color[3], 0.25, 0);
    assert_float_equal(material->desc.roughness, 0.5, 1e-6);
    assert_float_equal(material->desc.metallic, 1, 0);
    assert_int_equal(material->desc.alpha_mode, CULET_ALPHA_BLEND);
    culet_model_destroy(model);

    model = load_material("Tr 1", false);
    assert_int_equal(material_of(model, 1, 0)->desc.alpha_mode, CULET_ALPHA_OPAQUE);
    culet_model_destroy(model);
}

static void maps_are_combined_into_the_renderers(void **state)
{
    (void)state;
    write_png("color.png", 1, 1, (uint8_t[]){10, 20, 30, 255});
    write_png("cut.png", 2, 1, (uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255});
    write_png("grey.png", 1, 1, (uint8_t[]){90, 90, 90, 255});
    write_png("normal.png", 1, 1, (uint8_t[]){128, 128, 255, 255});
    static const char maps[] =
        "Kd 0 0 0\nmap_Kd color.png\nmap_d cut.png\nmap_Pr grey.png\nmap_Bump normal.png";
    for (int skip_images = 0; skip_images <= 1; skip_images++) {
        culet_model *model = load_material(maps, skip_images);
        const culet_material_desc *desc = &material_of(model, 1, 0)->desc;
        assert_int_equal(desc->alpha_mode, CULET_ALPHA_MASK);
        assert_float_equal(desc->base_color[0], 1, 0);
        assert_memory_equal(image_of(model, 1, CULET_MAP_BASE_COLOR)->pixels,
                            ((uint8_t[]){10, 20, 30, 0, 10, 20, 30, 255}), 8);
        assert_float_equal(geometry_of(model, 1, 0)->uvs[0][1], 0.75, 0);
        assert_int_equal(culet_model_get_info(model).textures, skip_images ? 1 : 3);
        if (!skip_images) {
            assert_int_equal(image_of(model, 1, CULET_MAP_METALLIC_ROUGHNESS)->pixels[1], 90);
            assert_int_equal(image_of(model, 1, CULET_MAP_NORMAL)->pixels[2], 255);
        }
        assert_omits(model, NULL);
        culet_model_destroy(model);
    }

    culet_model *model = load_material("map_d grey.png\nbump grey.png", false);
    assert_int_equal(material_of(model, 1, 0)->desc.alpha_mode, CULET_ALPHA_BLEND);
    assert_int_equal(material_of(model, 1, 0)->textures[CULET_MAP_NORMAL], MODEL_NONE);
    assert_omits(model, "bump maps");
    culet_model_destroy(model);

    model = load_material("map_Kd color.png\nmap_d color.png", false);
    assert_int_equal(material_of(model, 1, 0)->desc.alpha_mode, CULET_ALPHA_OPAQUE);
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_without_units_keep_their_numbers),
        cmocka_unit_test(text_is_read_as_editors_save_it),
        cmocka_unit_test(a_binary_stl_may_begin_with_solid_and_end_in_padding),
        cmocka_unit_test(a_cloud_has_its_colours_and_not_the_points_that_were_missed),
        cmocka_unit_test(the_vertices_of_an_obj_without_faces_are_a_cloud),
        cmocka_unit_test(one_object_has_faces_lines_and_points),
        cmocka_unit_test(a_concave_polygon_keeps_its_area_and_winding),
        cmocka_unit_test(triangles_are_wound_as_their_normals_say),
        cmocka_unit_test(faces_that_lie_back_to_back_show_one_side_each),
        cmocka_unit_test(colours_are_srgb_and_opacity_blends),
        cmocka_unit_test(maps_are_combined_into_the_renderers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
