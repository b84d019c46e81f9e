#include <cmath>
#include <fstream>

#include "bench/inputs.hpp"

namespace multum::bench {
namespace {

namespace fs = std::filesystem;

using Point = std::array<float, 3>;
using Quad = std::array<std::uint32_t, 4>;

/// Rolling ground of about this many triangles. All points come before the quads.
void make_ground(std::uint32_t triangles, const std::function<void(Point)>& point,
                 const std::function<void(Quad)>& quad) {
    const auto side = static_cast<std::uint32_t>(std::sqrt(triangles / 2)) + 1;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const auto [x, z] = std::pair(static_cast<float>(column), static_cast<float>(row));
            point({x, 9 * std::sin(x / 31) * std::cos(z / 47), z});
        }
    }
    for (std::uint32_t i = 0; i < side * (side - 1); ++i) {
        if (i % side != side - 1) quad({i, i + side, i + side + 1, i + 1});
    }
}

}  // namespace

fs::path write_obj(const fs::path& folder, std::uint32_t triangles) {
    std::ofstream out(folder / "model.obj");
    make_ground(
        triangles, [&](Point p) { out << "v " << p[0] << ' ' << p[1] << ' ' << p[2] << '\n'; },
        [&](Quad q) { out << "f " << q[0] + 1 << ' ' << q[1] + 1 << ' ' << q[2] + 1 << ' ' << q[3] + 1 << '\n'; });
    return folder / "model.obj";
}

fs::path write_gltf(const fs::path& folder, std::uint32_t triangles, std::uint32_t nodes) {
    std::ofstream data(folder / "data.bin", std::ios::binary);
    std::size_t points = 0;
    std::size_t indices = 0;
    const auto put = [&](const auto& array) { data.write(reinterpret_cast<const char*>(array.data()), sizeof array); };
    const auto put_point = [&](Point point) {
        put(point);
        ++points;
    };
    make_ground(triangles, put_point, [&](Quad q) {
        put(std::array{q[0], q[1], q[2], q[0], q[2], q[3]});
        indices += 6;
    });
    std::ofstream out(folder / "model.gltf");
    out << R"({"asset":{"version":"2.0"},"buffers":[{"uri":"data.bin","byteLength":)" << data.tellp()
        << R"(}],"bufferViews":[{"buffer":0,"byteLength":)" << data.tellp()
        << R"(}],"accessors":[{"bufferView":0,"type":"VEC3","componentType":5126,"count":)" << points
        << R"(},{"bufferView":0,"type":"SCALAR","componentType":5125,"count":)" << indices << R"(,"byteOffset":)"
        << points * sizeof(Point)
        << R"(}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],"nodes":[)";
    for (std::uint32_t node = 0; node < nodes; ++node) {
        out << (node == 0 ? "" : ",") << R"({"mesh":0,"name":"node )" << node << R"(","translation":[)" << node % 300
            << ",0," << node / 300 << "]}";
    }
    out << "]}";
    return folder / "model.gltf";
}

}  // namespace multum::bench
