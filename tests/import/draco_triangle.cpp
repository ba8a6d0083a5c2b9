#include "draco_triangle.h"

#include <cstring>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

size_t encode_draco_triangle(uint8_t *bytes, size_t capacity)
{
    const float positions[3][3] = {{1, 2, 3}, {4, 2, 3}, {1, 6, 3}};
    const uint8_t color[4] = {255, 51, 0, 255};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
    builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(0, draco::FaceIndex(0), color, color, color);
    builder.SetAttributeValuesForFace(1, draco::FaceIndex(0), positions[0], positions[1],
                                      positions[2]);
    draco::EncoderBuffer buffer;
    if (!draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok() ||
        buffer.size() > capacity)
        return 0;
    std::memcpy(bytes, buffer.data(), buffer.size());
    return buffer.size();
}
