#include "mesh/cluster.hpp"
#include "pack/rules.hpp"

namespace multum {
namespace {

/// Rounding outward takes a box one unit past mesh space.
constexpr std::uint64_t box_limit = (1 << (mesh_coordinate_bits - box_unit_bits)) + 1;

constexpr bool is_interval(std::int16_t centre, std::int16_t half) {
    return half >= 0 && magnitude(centre) + half <= box_limit;
}

bool is_box(const Bounds& box) {
    return is_interval(box.centre[0], box.half[0]) && is_interval(box.centre[1], box.half[1]) &&
           is_interval(box.centre[2], box.half[2]);
}

/// Unused lanes are computed too.
bool has_boxes(const Branch& branch) {
    bool all = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t lane = 0; lane < Branch::width; ++lane)
            all &= is_interval(branch.centre[axis][lane], branch.half[axis][lane]);
    }
    return all;
}

bool exists(TreeLink link, const Assets& assets) {
    if (link.is_branch()) return holds(assets.branches, link.index());
    return holds(assets.cluster_words, link.index(), (sizeof(Cluster) / sizeof(std::uint32_t)) + cluster_tail_words);
}

/// Checks the tree whose root is the last of the first `end` branches, and lowers `end` to the tree's start.
/// Trees are stored in post-order, which leaves no room for a cycle or for a branch with two parents.
const char* tree_fault(const Assets& assets, std::size_t& end, std::size_t depth) {
    if (depth > Branch::max_depth) return "a tree of clusters is more than 8 branches deep";
    const Branch& branch = assets.branches[--end];
    if (branch.count == 0 || branch.count > Branch::width) return "a branch does not have 1 to 16 children";
    if (!has_boxes(branch)) return "a branch's box lies outside mesh space";
    for (std::size_t lane = branch.count; lane-- > 0;) {
        const TreeLink child = branch.children[lane];
        if (!exists(child, assets)) return "a branch's child does not exist";
        if (!child.is_branch()) continue;
        if (child.index() + 1 != end) return "the branches do not form trees in post-order";
        if (const char* fault = tree_fault(assets, end, depth + 1)) return fault;
    }
    return nullptr;
}

const char* fault_of(const Mesh& mesh, const Assets& assets) {
    if (mesh.level_count == 0 || mesh.level_count > max_mesh_levels) return "a mesh does not have 1 to 16 levels";
    if (!holds(assets.levels, mesh.first_level, mesh.level_count)) return "a mesh's levels do not exist";
    if (!holds(assets.names, mesh.name)) return "a mesh's name does not exist";
    if (!is_wide(mesh.centre) || magnitude(mesh.exponent) > max_linear_exponent || !is_box(mesh.bounds))
        return "a mesh's centre, exponent or box is out of range";
    return nullptr;
}

}  // namespace

const char* geometry_fault(const Assets& assets) {
    for (std::size_t end = assets.branches.size(); end > 0;) {
        if (const char* fault = tree_fault(assets, end, 1)) return fault;
    }
    for (const Part& part : assets.parts) {
        if (!exists(part.root, assets)) return "a part's clusters do not exist";
        if (!holds(assets.materials, part.material)) return "a part's material does not exist";
        if (!is_box(part.bounds)) return "a part's box lies outside mesh space";
    }
    for (const Level& level : assets.levels) {
        if (!holds(assets.parts, level.first_part, level.part_count)) return "a level's parts do not exist";
        if (level.least_coverage > full_coverage) return "a level's coverage is above 1";
    }
    for (const Mesh& mesh : assets.meshes) {
        if (const char* fault = fault_of(mesh, assets)) return fault;
    }
    return nullptr;
}

}  // namespace multum
