#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <multum/assets.hpp>
#include <multum/camera.hpp>
#include <multum/result.hpp>

namespace multum {

class Arena;
struct Pose;

/// The nodes of some assets in a pose. It borrows the assets' tables and its memory, and allocates nothing.
class Scene {
public:
    /// What decides a pose.
    struct Moment {
        std::uint32_t animation = none;
        Micros time = 0;  // no later than the animation's end

        friend bool operator==(const Moment&, const Moment&) = default;
    };

    static std::size_t memory_needed(const Assets& assets);
    /// Starts in the rest pose.
    static Result<Scene> create(const Assets& assets, std::span<std::byte> memory);

    /// Takes the pose of an animation at `time`, holding its first or last pose outside it.
    /// An index that the assets lack, such as `none`, gives the rest pose.
    /// The cost follows the number of animated nodes and their descendants, and the joints of deformed objects.
    void animate(std::uint32_t animation, Micros time);

    [[nodiscard]] const Assets& assets() const { return assets_; }
    /// Node to world, per node.
    [[nodiscard]] std::span<const Affine> world() const { return world_; }
    /// Laid out as `Deformations::weights`.
    [[nodiscard]] std::span<const Q32> weights() const { return weights_; }
    [[nodiscard]] Moment moment() const { return moment_[0]; }
    /// An object's mesh. If it is deformed, the centre, exponent and bounds are those of the current pose.
    [[nodiscard]] const Mesh& mesh(const Object& object) const {
        return object.deformer == none ? assets_.meshes[object.mesh] : posed_mesh(object.deformer);
    }
    [[nodiscard]] const Pose& pose(std::uint32_t deformer) const;
    /// False for a node that no call of `animate` has moved yet, which is therefore in its rest pose.
    [[nodiscard]] bool has_moved(std::uint32_t node) const { return moved_[node]; }
    /// `index` is below `assets().cameras.size()`.
    [[nodiscard]] Camera camera(std::uint32_t index) const;
    /// Holds every object in the current pose; all zero if there is none.
    [[nodiscard]] Box bounds() const;

private:
    friend struct Excerpt;
    struct Links;

    /// What determines the size of a pose.
    struct TableSizes {
        std::size_t node_count = 0;
        std::size_t weight_count = 0;
        std::size_t deformer_count = 0;
    };

    static TableSizes get_table_sizes(const Assets& assets);
    static std::size_t get_required_memory_size(const TableSizes& sizes);
    Scene(const Assets& assets, const TableSizes& sizes, Arena& arena);
    void move_nodes(std::span<const Track> tracks, std::optional<Micros> time);
    void pose_subtree(std::uint32_t root, std::span<const Track> tracks, std::optional<Micros> time);
    void place(std::uint32_t node, const Node& posed);
    void deform(std::span<const Track> tracks, Micros time);
    [[nodiscard]] const Mesh& posed_mesh(std::uint32_t deformer) const;

    Assets assets_;
    std::span<Affine> world_;
    std::span<Links> links_;
    std::span<bool> moved_;
    std::span<Q32> weights_;
    std::span<Pose> poses_;     // for each deformer
    std::span<Moment> moment_;  // one entry
};

}  // namespace multum
