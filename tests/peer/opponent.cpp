#include "peer/opponent.hpp"

#include <multum/convert.hpp>

#include "bake/transform.hpp"
#include "posix/clock.hpp"

namespace multum::peer {
namespace {

using source::Double3;
using Row = std::array<double, 4>;

/// A mesh as a camera sees it. Rows map mesh coordinates.
struct MeshInView {
    std::array<Row, 4> clip;
    Row distance;  // along the view axis

    /// The middle and the half-width of the values that a row takes over a box.
    static std::pair<double, double> spread(const Row& row, const Bounds& box) {
        constexpr double unit = 1 << box_unit_bits;
        std::pair<double, double> result{row[3], 0};
        for (std::size_t i = 0; i < 3; ++i) {
            result.first += row[i] * box.centre[i] * unit;
            result.second += std::abs(row[i]) * box.half[i] * unit;
        }
        return result;
    }

    [[nodiscard]] bool may_show(const Bounds& box) const {
        for (std::size_t side = 0; side < 6; ++side) {
            Row plane = clip[3];
            for (std::size_t i = 0; i < 4; ++i) plane[i] += side % 2 == 0 ? clip[side / 2][i] : -clip[side / 2][i];
            const auto [middle, reach] = spread(plane, box);
            if (middle + reach < 0) return false;
        }
        return true;
    }
};

Row scaled_row(Row row, double factor, double offset = 0) {
    for (double& entry : row) entry *= factor;
    row[3] += offset;
    return row;
}

MeshInView in_view(const Camera& camera, cli::Size size, const Affine& world, const Mesh& mesh) {
    const auto linear = from_linear(world.linear);
    const Double3 centre = from_vec3(mesh.centre);
    const double step = std::ldexp(1.0, mesh.exponent);
    const auto along = [&](const Direction& axis) {
        Row row{};
        for (std::size_t i = 0; i < 3; ++i) {
            const double share = from_q30(axis[i]);
            for (std::size_t j = 0; j < 3; ++j) row[j] += share * linear[i][j] * step;
            row[3] += share * (source::dot(linear[i], centre) + from_q32(world.translation[i] - camera.eye[i]));
        }
        return row;
    };
    const double half_height = from_q32(camera.lens.half_height);
    const double near = from_q32(camera.lens.near);
    const double far = from_q32(camera.lens.far);
    const Row distance = scaled_row(along(camera.back), -1);
    const Row x = scaled_row(along(camera.right), size.height / (half_height * size.width));
    const Row y = scaled_row(along(camera.up), 1 / half_height);
    if (camera.lens.projection == Projection::orthographic)
        return {{x, y, scaled_row(distance, 2 / (far - near), (near + far) / (near - far)), {0, 0, 0, 1}}, distance};
    const double slope = far == 0 ? 1 : (far + near) / (far - near);
    return {{x, y, scaled_row(distance, slope, -near * (slope + 1)), distance}, distance};
}

Uniforms uniforms_of(const MeshInView& view, const Linear& linear) {
    // The power of two is left out, since normals are normalised.
    const auto rows = from_linear({.rows = linear.rows});
    Uniforms uniforms{};
    uniforms.mirrored = source::dot(rows[0], source::cross(rows[1], rows[2])) < 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const Double3 cofactors = source::cross(rows[(i + 1) % 3], rows[(i + 2) % 3]);
        for (std::size_t j = 0; j < 3; ++j)
            uniforms.normal_to_world[i][j] = static_cast<float>(uniforms.mirrored ? -cofactors[j] : cofactors[j]);
    }
    for (std::size_t i = 0; i < 16; ++i)
        uniforms.clip_from_mesh[i / 4][i % 4] = static_cast<float>(view.clip[i / 4][i % 4]);
    return uniforms;
}

BakedAssets trees_of(std::span<const std::uint32_t> words, std::span<const Branch> branches) {
    return {.cluster_words = {words.begin(), words.end()}, .branches = {branches.begin(), branches.end()}};
}

std::size_t state_bytes(const Assets& assets) {
    Arena counter;
    const ViewLevels levels(assets, counter);
    const PosedGeometry posed(assets, counter);
    return counter.bytes_needed();
}

}  // namespace

Opponent::Opponent(const Assets& assets, const Light& light, cli::Size size)
    : size_(size),
      materials_(assets, light),
      memory_(state_bytes(assets)),
      arena_(memory_),
      levels_(assets, arena_),
      posed_(assets, arena_) {
    const BakedAssets trees = trees_of(assets.cluster_words, assets.branches);
    for (const Part& part : assets.parts) meshes_.try_emplace(part.root.value, trees, part.root);
    glEnable(GL_DEPTH_TEST);
}

std::span<const Part> Opponent::pose(const Scene& scene, std::uint32_t deformer, std::uint32_t level) {
    posed_.request(scene, deformer, {level, none});
    posed_.pose(scene, deformer, find_back_end({})->pose_vertices);
    return posed_.tables().parts.subspan(posed_.first_part(deformer));
}

void Opponent::list_object(const Scene& scene, const Camera& camera, std::uint32_t index, Effort& effort) {
    const Assets& assets = scene.assets();
    const Object& object = assets.objects[index];
    if (object.stand_in != none && levels_.admit(scene, index) == 0) return;
    const Mesh& mesh = scene.mesh(object);
    const Affine& world = scene.world()[object.node];
    const MeshInView view = in_view(camera, size_, world, mesh);
    if (!view.may_show(mesh.bounds)) return;

    const std::uint32_t chosen = levels_.level(scene, index);
    const Level& level = assets.levels[mesh.first_level + chosen];
    effort.triangles += level.triangles;
    std::span<const Part> parts = assets.parts.subspan(level.first_part, level.part_count);
    const std::size_t first_posed = posed_meshes_.size();
    if (object.deformer != none) {
        const posix::Stopwatch untimed;
        parts = pose(scene, object.deformer, chosen).first(level.part_count);
        {
            const BakedAssets trees = trees_of(posed_.tables().words, posed_.tables().branches);
            for (const Part& part : parts) posed_meshes_.emplace_back(trees, part.root);
        }
        effort.milliseconds -= untimed.milliseconds();
    }

    const Uniforms uniforms = uniforms_of(view, world.linear);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Part& part = parts[i];
        if (!view.may_show(part.bounds)) continue;
        const AlphaMode mode = assets.materials[part.material].alpha_mode;
        const auto [middle, reach] = MeshInView::spread(view.distance, part.bounds);
        calls_.push_back({{mode, mode == AlphaMode::blend ? -middle : middle + reach, calls_.size()},
                          object.deformer == none ? &meshes_.at(part.root.value) : &posed_meshes_[first_posed + i],
                          part.material,
                          uniforms});
    }
}

Effort Opponent::draw(const Scene& scene, const Frame& frame, const GlTarget& target) {
    posed_meshes_.clear();
    calls_.clear();
    target.bind();

    const posix::Stopwatch stopwatch;
    Effort effort;
    levels_.begin_frame(frame.camera, size_.height, frame.time, frame.lod, size_.width);
    for (std::uint32_t index = 0; index < scene.assets().objects.size(); ++index)
        list_object(scene, frame.camera, index, effort);
    std::ranges::sort(calls_, {}, &Call::order);

    const auto channel = [&](int shift) { return static_cast<float>((frame.background >> shift) & 0xff) / 255; };
    glClearColor(channel(16), channel(8), channel(0), 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    materials_.forget_state();
    for (const Call& call : calls_) {
        materials_.use(call.material, call.uniforms);
        call.mesh->draw();
    }
    glFinish();
    effort.milliseconds += stopwatch.milliseconds();
    return effort;
}

}  // namespace multum::peer
