#include "support/random_scenes.hpp"

#include <multum/convert.hpp>

#include "support/patterns.hpp"
#include "support/random.hpp"
#include "support/space.hpp"
#include "support/studio.hpp"

namespace multum::test {
namespace {

constexpr double near_plane = 1;
constexpr double far_plane = 12;
constexpr double middle = 6;  // the distance at which both projections have one scale
constexpr std::uint32_t mesh_count = 6;
constexpr std::uint32_t layers_in_mesh = 8;

using Corners = std::array<Vector, 3>;

/// Node 0 carries the camera and every mesh. Triangles are made in its space, and taken back to their node's.
class Maker {
public:
    Maker(const SceneRecipe& recipe, std::uint32_t seed)
        : recipe_(recipe),
          random_(seed),
          half_height_(random_.real(0.35, 1.5) * recipe.height / std::max(recipe.width, recipe.height)) {}

    RandomScene make() {
        const source::Node root{.translation = (direction() * recipe_.offset).doubles(),
                                .rotation = rotation(),
                                .scale = {recipe_.scale, recipe_.scale, recipe_.scale}};
        scene_.nodes.push_back(root);
        for (std::uint32_t mesh = 0; mesh < (recipe_.shape == Shape::ground ? 2 : mesh_count); ++mesh) add_mesh(mesh);

        const auto axis = [&](const Vector& local) { return to_direction(local.rotated(root.rotation).doubles()); };
        const double near = near_plane * recipe_.scale;
        const double far = far_plane * recipe_.scale;
        const Lens lens =
            perspective() ? Lens{to_q32(half_height_), to_q32(near), recipe_.shape == Shape::clipped ? to_q32(far) : 0}
                          : orthographic_lens(half_height_ * middle * recipe_.scale, near, far);
        return {scene_,
                {.camera = {to_vec3(root.translation), axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1}), lens},
                 .light = {to_direction(direction().doubles()), to_unorm16(random_.real(0.15, 0.5))},
                 .background = random_.bits() | 0xff000000}};
    }

private:
    [[nodiscard]] bool perspective() const { return recipe_.projection == Projection::perspective; }
    double signed_unit() { return random_.real(-1, 1); }
    float fraction(double least) { return static_cast<float>(random_.real(least, 1)); }
    source::Float4 colour() { return {fraction(0.2), fraction(0.2), fraction(0.2), fraction(0.7)}; }
    Vector direction() { return Vector{signed_unit(), signed_unit(), signed_unit()}.unit(); }

    std::array<double, 4> rotation() {
        const double half_angle = random_.real(0, 3);
        const Vector axis = direction() * std::sin(half_angle);
        return {axis.x, axis.y, axis.z, std::cos(half_angle)};
    }

    [[nodiscard]] double pixel_size(double distance) const {
        return 2 * half_height_ * (perspective() ? distance : middle) / recipe_.height;
    }

    /// The point that shows at `pixel.x` and `pixel.y` from the picture's centre, at distance `pixel.z`.
    [[nodiscard]] Vector seen_at(const Vector& pixel) const {
        return {pixel.x * pixel_size(pixel.z), pixel.y * pixel_size(pixel.z), -pixel.z};
    }

    Corners triangle_around(double distance, double pixels, double depth) {
        const Vector centre{signed_unit() * recipe_.width / 2, signed_unit() * recipe_.height / 2, distance};
        const Vector reach{pixels, pixels, depth};
        return {seen_at(centre + (direction() * reach)), seen_at(centre + (direction() * reach)),
                seen_at(centre + (direction() * reach))};
    }

    Corners triangle(std::uint32_t mesh, std::uint32_t number, bool blended) {
        if (blended) {
            // The renderer orders whole meshes and triangles, so each keeps to a layer of its own.
            constexpr std::array<double, mesh_count / 2> mesh_distances{4.5, 1.5, 11};
            return triangle_around(mesh_distances.at(mesh / 2) + (0.1 * (number * 3 % layers_in_mesh)), 50, 0.04);
        }
        const double distance = random_.real(4, 9);
        if (recipe_.shape == Shape::tiny) return triangle_around(distance, 2.5, 2.5 * pixel_size(distance));
        if (recipe_.shape == Shape::medium) return triangle_around(distance, 25, random_.real(0, 2));
        if (recipe_.shape == Shape::huge) return triangle_around(distance, std::exp2(random_.real(6, 11.5)), 3);
        if (recipe_.shape == Shape::sliver) {
            Corners corners = triangle_around(distance, 45, 1);
            corners[2] = corners[1] + (direction() * (1.5 * pixel_size(distance)));
            return corners;
        }
        // Two corners in view, and one far out of it.
        Corners corners = triangle_around(distance, 40, 3.9);
        const double reach = 8 + (std::exp2(random_.real(6, 15)) * pixel_size(middle));
        const Vector flattening{1, 1, random_.one_in(2) ? 1 : 8 / reach};
        corners[2] = direction() * reach * flattening;
        return corners;
    }

    void add_loose_triangles(source::Geometry& geometry, std::uint32_t mesh, bool blended) {
        constexpr std::array<std::uint32_t, 5> counts{150, 10, 3, 20, 4};  // by shape
        const double uv_reach = random_.pick(std::array{0.0, 3.0, 3000.0});
        const Vector uv_origin = direction() * uv_reach;
        for (std::uint32_t i = 0; i < (blended ? layers_in_mesh : counts.at(static_cast<int>(recipe_.shape))); ++i) {
            const Corners corners = triangle(mesh, i, blended);
            const double pixels_a_repeat = std::exp2(random_.real(3, 7));
            const Vector start = uv_origin + direction();
            const std::array<double, 4> turn = rotation();
            for (const Vector& corner : corners) {
                const Vector uv =
                    start + ((corner - corners[0]).rotated(turn) * (1 / (pixels_a_repeat * pixel_size(middle))));
                geometry.positions.push_back(corner.floats());
                geometry.uvs.push_back({static_cast<float>(uv.x), static_cast<float>(uv.y)});
            }
        }
    }

    /// A floor for mesh 0 and a ceiling for mesh 1, both seen from the front.
    void add_ground(source::Geometry& geometry, std::uint32_t mesh) {
        const auto repeats = static_cast<float>(random_.integer(1000, 4000));
        const double side = mesh == 0 ? -1 : 1;
        const double roll = random_.real(-0.2, 0.2);
        for (const auto& [u, v] : {source::Float2{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
            const Vector corner{u * repeats, side, side * v * repeats};
            geometry.positions.push_back(corner.rotated({0, 0, std::sin(roll), std::cos(roll)}).floats());
            geometry.uvs.push_back({u * repeats, v * repeats});
        }
    }

    source::Material material(AlphaMode alpha_mode) {
        using Size = std::array<std::uint32_t, 2>;
        const Size size =
            random_.pick(std::array<Size, 7>{{{1, 1}, {5, 3}, {1, 37}, {16, 16}, {33, 20}, {64, 8}, {75, 50}}});
        scene_.images.emplace_back([size, seed = random_.bits()] { return patchwork(size[0], size[1], seed); });
        const bool ground = recipe_.shape == Shape::ground;
        const bool usual = random_.one_in(3);
        // Without mipmaps, the colours near a horizon are noise that no two renderers share.
        const Filter minify = all_filters[random_.integer(ground ? 2 : 0, 5)];
        const Sampler any{random_.pick(all_wraps), random_.pick(all_wraps), minify,
                          random_.one_in(2) ? Filter::nearest : Filter::bilinear};
        return {.image = random_.one_in(7) ? none : static_cast<std::uint32_t>(scene_.images.size() - 1),
                .sampler = usual ? Sampler{} : any,
                .colour = random_.one_in(2) ? source::Float4{1, 1, 1, 1} : colour(),
                .alpha_mode = alpha_mode,
                .alpha_cutoff = static_cast<float>(random_.real(0.25, 0.5)),
                .two_sided = ground || random_.one_in(2),
                .unlit = random_.one_in(4)};
    }

    void add_mesh(std::uint32_t mesh) {
        const AlphaMode alpha_mode = mesh % 2 == 0 ? recipe_.alpha_mode : AlphaMode::opaque;
        source::Geometry geometry;
        recipe_.shape == Shape::ground ? add_ground(geometry, mesh)
                                       : add_loose_triangles(geometry, mesh, alpha_mode == AlphaMode::blend);
        const double mirror = random_.one_in(3) ? -1 : 1;
        const Vector uneven{fraction(0.4), fraction(0.4), fraction(0.4)};
        const Vector scale = (random_.one_in(2) ? uneven : Vector{1, 1, 1}) * Vector{2 * mirror, 2, 2};
        const source::Node node{.parent = 0,
                                .translation = direction().doubles(),
                                .rotation = rotation(),
                                .scale = scale.doubles(),
                                .mesh = mesh};
        const std::array undo{node.rotation[0], node.rotation[1], node.rotation[2], -node.rotation[3]};
        const bool smooth = !random_.one_in(3);
        const bool tinted = random_.one_in(2);
        for (source::Float3& position : geometry.positions) {
            position = ((Vector::of(position) - Vector::of(node.translation)).rotated(undo) / scale).floats();
            geometry.indices.push_back(static_cast<std::uint32_t>(geometry.indices.size()));
            if (smooth) geometry.normals.push_back(direction().floats());
            if (tinted) geometry.colours.push_back(colour());
        }
        scene_.nodes.push_back(node);
        scene_.geometries.push_back(geometry);
        scene_.materials.push_back(material(alpha_mode));
        scene_.meshes.push_back({.primitives = {{mesh, mesh}}});
    }

    SceneRecipe recipe_;
    Random random_;
    double half_height_;
    source::Scene scene_;
};

}  // namespace

RandomScene random_scene(const SceneRecipe& recipe, std::uint32_t seed) { return Maker(recipe, seed).make(); }

}  // namespace multum::test
