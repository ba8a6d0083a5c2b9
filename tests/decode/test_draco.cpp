// Geometry that the tests encode themselves: a grid, whose attributes follow from the positions.
#include "decode/draco.h"

#include <draco/compression/encode.h>

#include <cmath>
#include <cstring>
#include <set>

// After the standard library, with which its macros would clash.
#include <cmocka.h>

namespace
{

enum { SIDE = 4, VERTICES = SIDE * SIDE, CELLS = (SIDE - 1) * (SIDE - 1) };
enum { POSITION_ID = 7, COLOR_ID = 2, NUMBER_ID = 0 };

draco::PointAttribute *add_attribute(draco::Mesh &mesh, draco::GeometryAttribute::Type kind,
                                     uint8_t components, draco::DataType type, uint32_t id)
{
    draco::GeometryAttribute format;
    format.Init(kind, nullptr, components, type, type == draco::DT_UINT8,
                int64_t{components} * draco::DataTypeLength(type), 0);
    draco::PointAttribute *attribute = mesh.attribute(mesh.AddAttribute(format, true, VERTICES));
    attribute->set_unique_id(id);
    return attribute;
}

std::vector<uint8_t> encode_grid(bool triangles, int method)
{
    using kind = draco::GeometryAttribute;
    draco::Mesh mesh;
    mesh.set_num_points(VERTICES);
    auto *positions = add_attribute(mesh, kind::POSITION, 3, draco::DT_FLOAT32, POSITION_ID);
    auto *colors = add_attribute(mesh, kind::COLOR, 3, draco::DT_UINT8, COLOR_ID);
    auto *numbers = add_attribute(mesh, kind::GENERIC, 1, draco::DT_UINT16, NUMBER_ID);
    for (uint32_t i = 0; i < VERTICES; i++) {
        const uint32_t x = i % SIDE, y = i / SIDE;
        const float position[3] = {float(x), float(y), 1};
        const uint8_t color[3] = {uint8_t(i), 51, 255};
        const uint16_t number = uint16_t(1000 + i);
        positions->SetAttributeValue(draco::AttributeValueIndex(i), position);
        colors->SetAttributeValue(draco::AttributeValueIndex(i), color);
        numbers->SetAttributeValue(draco::AttributeValueIndex(i), &number);
        const draco::PointIndex at(i);
        if (x + 1 < SIDE && y + 1 < SIDE)
            mesh.AddFace({at, at + 1, at + SIDE});
    }
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(kind::POSITION, 14);
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    assert_true((triangles ? encoder.EncodeMeshToBuffer(mesh, &buffer)
                           : encoder.EncodePointCloudToBuffer(mesh, &buffer))
                    .ok());
    return {buffer.data(), buffer.data() + buffer.size()};
}

template <typename T>
std::vector<T> read(const draco_geometry *geometry, uint32_t id, draco_component component,
                    uint32_t components)
{
    std::vector<T> values(size_t{draco_vertex_count(geometry)} * components);
    assert_int_equal(
        draco_read_attribute(geometry, id, component, components, values.data(), nullptr),
        CULET_OK);
    return values;
}

// Returns each vertex's place in the grid.
std::vector<uint32_t> check_vertices(const draco_geometry *geometry)
{
    auto places = read<uint32_t>(geometry, NUMBER_ID, DRACO_UINT32, 1);
    auto positions = read<float>(geometry, POSITION_ID, DRACO_FLOAT, 3);
    auto bytes = read<uint8_t>(geometry, COLOR_ID, DRACO_UINT8, 3);
    auto shares = read<float>(geometry, COLOR_ID, DRACO_FLOAT, 2);
    for (size_t i = 0; i < places.size(); i++) {
        places[i] -= 1000;
        const uint32_t x = places[i] % SIDE, y = places[i] / SIDE;
        assert_float_equal(positions[3 * i], float(x), 1e-3f);
        assert_float_equal(positions[3 * i + 1], float(y), 1e-3f);
        assert_int_equal(bytes[3 * i], places[i]);
        assert_float_equal(shares[2 * i + 1], 0.2f, 1e-6f);
    }
    return places;
}

// Also asserts that each shorter part of the data is refused.
draco_geometry *open_whole(const std::vector<uint8_t> &bytes)
{
    draco_geometry *geometry;
    for (size_t length = 0; length < bytes.size(); length++) {
        const std::vector<uint8_t> part(bytes.data(), bytes.data() + length);
        assert_int_equal(draco_open(part.data(), length, &geometry, nullptr), CULET_ERROR_FORMAT);
        assert_null(geometry);
    }
    assert_int_equal(draco_open(bytes.data(), bytes.size(), &geometry, nullptr), CULET_OK);
    return geometry;
}

void meshes_keep_their_triangles_and_winding(void **)
{
    for (int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        draco_geometry *geometry = open_whole(encode_grid(true, method));
        auto places = check_vertices(geometry);
        uint32_t indices[CELLS][3];
        assert_int_equal(draco_index_count(geometry), CELLS * 3);
        draco_read_indices(geometry, *indices);
        std::set<uint32_t> cells;
        for (auto &corners : indices) {
            for (uint32_t &corner : corners)
                corner = places.at(corner);
            std::rotate(corners, std::min_element(corners, corners + 3), corners + 3);
            assert_true(corners[1] == corners[0] + 1 && corners[2] == corners[0] + SIDE);
            cells.insert(corners[0]);
        }
        assert_int_equal(cells.size(), CELLS);
        draco_close(geometry);
    }
}

void point_clouds_keep_their_points(void **)
{
    for (int method :
         {draco::POINT_CLOUD_SEQUENTIAL_ENCODING, draco::POINT_CLOUD_KD_TREE_ENCODING}) {
        draco_geometry *geometry = open_whole(encode_grid(false, method));
        auto places = check_vertices(geometry);
        assert_int_equal(std::set<uint32_t>(places.begin(), places.end()).size(), VERTICES);
        assert_int_equal(draco_index_count(geometry), 0);
        draco_close(geometry);
    }
}

void unfit_attributes_are_refused(void **)
{
    draco_geometry *geometry = open_whole(encode_grid(true, draco::MESH_SEQUENTIAL_ENCODING));
    auto refuses = [&](uint32_t id, uint32_t components, const char *cause) {
        uint8_t values[VERTICES * 4];
        culet_error error;
        return draco_read_attribute(geometry, id, DRACO_UINT8, components, values, &error) ==
                   CULET_ERROR_FORMAT &&
               std::strstr(error.message, cause);
    };
    assert_true(refuses(1, 1, "attribute 1: the data has no such"));
    assert_true(refuses(COLOR_ID, 4, "too few components"));
    assert_true(refuses(NUMBER_ID, 1, "does not fit"));
    draco_close(geometry);
}

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(meshes_keep_their_triangles_and_winding),
        cmocka_unit_test(point_clouds_keep_their_points),
        cmocka_unit_test(unfit_attributes_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
