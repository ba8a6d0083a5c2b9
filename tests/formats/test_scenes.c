// The formats that have trees and units: FBX, COLLADA, 3MF and IFC.
#include "fixture.h"
#include "samples.h"

static void fbx_has_metres_instances_and_properties(void **state)
{
    (void)state;
    culet_model *model = load_text("a.fbx", sample_fbx);
    culet_model_info info = culet_model_get_info(model);
    assert_string_equal(info.generator, "A test");
    assert_int_equal(info.nodes, 2);
    assert_int_equal(info.objects, 2);
    assert_int_equal(info.meshes, 1);
    assert_string_equal(node_of(model, 1).name, "Left");
    assert_string_equal(node_of(model, 1).extras, "{\"mass\":2.5}");
    assert_string_equal(node_of(model, 2).name, "Right");
    assert_null(node_of(model, 2).extras);
    ASSERT_BOUNDS(model, -0.2, 0, -0.2, 0.1, 0.3, 0);
    culet_model_destroy(model);
}

static void assert_camera(const culet_model *model, const double forward[3], double near_plane)
{
    culet_model_camera camera;
    assert_true(culet_model_get_camera(model, 0, &camera));
    assert_string_equal(camera.name, "Eye");
    for (int i = 0; i < 3; i++)
        assert_float_equal(camera.camera.forward[i], forward[i], 1e-6);
    assert_float_equal(camera.aspect, 2, 1e-6);
    assert_float_equal(camera.camera.fov_y, 2 * atan(0.5), 1e-6);
    assert_float_equal(camera.camera.near_plane, near_plane, 1e-6);
}

// Each is 90 degrees wide, and twice as wide as high.
static void cameras_look_where_their_format_says(void **state)
{
    (void)state;
    const char *fbx =
        replaced(sample_fbx, "}\nConnections: {\n",
                 " Model: 4, \"Model::Eye\", \"Camera\" {\n }\n"
                 " NodeAttribute: 5, \"NodeAttribute::\", \"Camera\" {\n Properties70: {\n"
                 "  P: \"FieldOfView\", \"FieldOfView\", \"\", \"A\",90\n"
                 "  P: \"AspectWidth\", \"double\", \"Number\", \"\",2\n"
                 "  P: \"NearPlane\", \"double\", \"Number\", \"\",4\n }\n }\n"
                 "}\nConnections: {\n C: \"OO\",4,0\n C: \"OO\",5,4\n");
    culet_model *model = load_text("a.fbx", fbx);
    assert_camera(model, (double[]){1, 0, 0}, 0.4);
    culet_model_destroy(model);

    const char *collada =
        replaced(sample_collada, "<library_visual_scenes><visual_scene id='s'>",
                 "<library_cameras><camera id='c' "
                 "name='Lens'><optics><technique_common><perspective><xfov>90</xfov>"
                 "<aspect_ratio>2</aspect_ratio><znear>4</znear><zfar>99</zfar></perspective>"
                 "</technique_common></optics></camera></library_cameras><library_visual_scenes>"
                 "<visual_scene id='s'><node id='e' name='Eye'><instance_camera url='#c'/></node>");
    model = load_text("a.dae", collada);
    assert_camera(model, (double[]){0, -1, 0}, 2);
    culet_model_destroy(model);

    model = load_text("a.dae", replaced(collada, "<perspective>", "<orthographic/><perspective>"));
    assert_int_equal(culet_model_get_info(model).cameras, 0);
    assert_omits(model, "orthographic");
    culet_model_destroy(model);
}

static void collada_has_metres_names_and_instances(void **state)
{
    (void)state;
    const char *text = replaced(sample_collada, "</visual_scene>",
                                "<node name='Copy'><translate>2 0 0</translate>"
                                "<instance_node url='#n'/></node></visual_scene>");
    write_text("a.DAE", text);
    write_zip("a.zae", (const char *[]){"model.dae", text, NULL});
    for (int is_zipped = 0; is_zipped <= 1; is_zipped++) {
        culet_model *model = load(is_zipped ? "a.zae" : "a.DAE");
        assert_int_equal(culet_model_get_info(model).objects, 2);
        assert_int_equal(culet_model_get_info(model).meshes, 1);
        assert_string_equal(node_of(model, 2).name, "Door & frame");
        ASSERT_BOUNDS(model, 0, 0, -1, 1.5, 1.5, 0);
        culet_model_destroy(model);
    }
}

#define SOURCE(id, kind, count, stride, type, values)                                              \
    "<source id='" id "'><" kind "_array id='" id "a' count='" count "'>" values "</" kind         \
    "_array><technique_common><accessor source='#" id "a' count='" stride "'><param " type         \
    "/></accessor></technique_common></source>"

// The second vertex follows a joint, which rests 1 along X from where it was bound and then moves
// 4 further in two seconds. The others have no weights.
static void a_skin_follows_its_animated_joint(void **state)
{
    (void)state;
    // clang-format off
    static const char rig[] =
        "<library_controllers><controller id='c'><skin source='#g'>"
        "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>"
        SOURCE("j", "Name", "1", "1", "name='JOINT' type='name'", "bone")
        SOURCE("b", "float", "16", "1' stride='16", "type='float4x4' name='TRANSFORM'", "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1")
        SOURCE("w", "float", "1", "1", "name='WEIGHT' type='float'", "0.5")
        "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#b'/></joints>"
        "<vertex_weights count='3'><input semantic='JOINT' source='#j' offset='0'/>"
        "<input semantic='WEIGHT' source='#w' offset='1'/><vcount>0 1 0</vcount><v>0 0</v>"
        "</vertex_weights></skin></controller></library_controllers>"
        "<library_animations><animation id='a' name='Slide'>"
        SOURCE("t", "float", "2", "2", "name='TIME' type='float'", "0 2")
        SOURCE("x", "float", "2", "2", "name='X' type='float'", "1 5")
        "<sampler id='k'><input semantic='INPUT' source='#t'/><input semantic='OUTPUT' source='#x'/></sampler>"
        "<channel source='#k' target='joint/place.X'/></animation></library_animations>"
        "<library_visual_scenes><visual_scene id='s'>"
        "<node id='joint' sid='bone' type='JOINT'><translate sid='place'>1 0 0</translate></node>";
    // clang-format on
    const char *text =
        replaced(sample_collada, "<library_visual_scenes><visual_scene id='s'>", rig);
    culet_model *model = load_text(
        "a.dae", replaced(text, "instance_geometry url='#g'", "instance_controller url='#c'"));
    culet_model_animation animation;
    assert_true(culet_model_get_animation(model, 0, &animation));
    assert_float_equal(animation.duration, 2, 1e-6);
    ASSERT_BOUNDS(model, 0, 0, -1, 1, 1.5, 0);
    assert_int_equal(culet_model_pose(model, 0, 1, NULL), CULET_OK);
    ASSERT_BOUNDS(model, 0, 0, -1, 2, 1.5, 0);
    assert_omits(model, NULL);
    culet_model_destroy(model);
}

static void three_mf_has_metres_names_and_colours(void **state)
{
    (void)state;
    write_3mf("a.3mf", sample_3mf, NULL);
    culet_model *model = load("a.3mf");
    assert_string_equal(node_of(model, 1).name, "Nut & bolt");
    ASSERT_BOUNDS(model, 0, 0, -0.0508, 0.0254, 0.0762, 0);
    const culet_material_desc *desc = &material_of(model, 1, 0)->desc;
    assert_float_equal(desc->base_color[1], 0.215861, 1e-5);
    assert_int_equal(desc->alpha_mode, CULET_ALPHA_OPAQUE);
    culet_model_destroy(model);
}

static void three_mf_may_have_its_meshes_in_other_parts(void **state)
{
    (void)state;
    write_3mf("a.3mf",
              "<model><resources><object id='2'><components>"
              "<component p:path='/3D/Objects/other.model' objectid='1'/>"
              "<component p:path='/3D/Objects/other.model' objectid='1' "
              "transform='1 0 0 0 1 0 0 0 1 9 0 0'/></components></object></resources>"
              "<build><item objectid='2'/></build></model>",
              replaced(sample_3mf, "<item objectid='1'/>", ""));
    culet_model *model = load("a.3mf");
    assert_int_equal(culet_model_get_info(model).objects, 2);
    assert_int_equal(culet_model_get_info(model).meshes, 1);
    ASSERT_BOUNDS(model, 0, 0, -0.002, 0.01, 0.003, 0);
    culet_model_destroy(model);
}

static void ifc_products_have_their_type_name_guid_and_properties(void **state)
{
    (void)state;
    culet_model *model = load_text("a.ifc", sample_ifc);
    assert_int_equal(culet_model_get_info(model).nodes, 3);
    assert_int_equal(culet_model_get_info(model).triangles, 24);
    assert_string_equal(node_of(model, 1).name, "IfcWall_S\xC3\xBC"
                                                "d_1_2O2Fr$t4X7Zf8NOew3FL_H");
    assert_string_equal(
        node_of(model, 1).extras,
        "{\"type\":\"IfcWall\",\"name\":\"S\xC3\xBC"
        "d_1\","
        "\"guid\":\"2O2Fr$t4X7Zf8NOew3FL_H\",\"properties\":{\"FireRating\":\"F90\"}}");
    assert_string_equal(
        node_of(model, 2).name,
        "IfcDoor_Front \xE6\x89\x89\xF0\x9F\x9A\xAA \xC3\xA9_0000000000000000000004");
    assert_int_equal(node_of(model, 2).parent, 0);
    ASSERT_BOUNDS(model, 0, 0, -2, 1, 3, 0);
    culet_model_destroy(model);
}

static void ifc_may_be_in_feet(void **state)
{
    (void)state;
    const char *text = replaced(sample_ifc, "#5=IFCUNITASSIGNMENT((#4));\n",
                                "#40=IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0);\n"
                                "#41=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(304.8),#4);\n"
                                "#42=IFCCONVERSIONBASEDUNIT(#40,.LENGTHUNIT.,'INCH',#41);\n"
                                "#43= IFCCONVERSIONBASEDUNIT(#40,.LENGTHUNIT.,'FOOT',#41);\n"
                                "#5=IFCUNITASSIGNMENT((#43));\n");
    culet_model *model = load_text("a.ifc", text);
    double min[3], max[3];
    assert_true(culet_model_get_bounds(model, min, max));
    assert_float_equal(max[1], 3000 * 0.3048, 1e-3);
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fbx_has_metres_instances_and_properties),
        cmocka_unit_test(cameras_look_where_their_format_says),
        cmocka_unit_test(collada_has_metres_names_and_instances),
        cmocka_unit_test(a_skin_follows_its_animated_joint),
        cmocka_unit_test(three_mf_has_metres_names_and_colours),
        cmocka_unit_test(three_mf_may_have_its_meshes_in_other_parts),
        cmocka_unit_test(ifc_products_have_their_type_name_guid_and_properties),
        cmocka_unit_test(ifc_may_be_in_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
