#include "mesh/tree_writer.hpp"

#include <utility>

namespace multum {
namespace {

class TreeWriter {
public:
    TreeWriter(std::span<const TreeChild> clusters, std::span<Branch> branches)
        : clusters_(clusters), branches_(branches) {}

    TreeChild subtree(std::span<Located> places) {
        if (places.size() == 1) return clusters_[places[0].index];
        std::size_t capacity = 1;
        while (capacity * Branch::width < places.size()) capacity *= Branch::width;
        Draft draft;
        add_children(draft, places, capacity);
        branches_[written_] = draft.branch;
        return {{TreeLink::branch_bit + written_++},
                draft.extent,
                enclose(std::span(draft.cones).first(draft.branch.count))};
    }

private:
    struct Draft {
        Branch branch;
        Extent extent;
        std::array<Cone, Branch::width> cones;
    };

    /// Cuts at multiples of `capacity`, so that only the last child can be short of clusters.
    void add_children(Draft& draft, std::span<Located> places, std::size_t capacity) {
        if (places.size() > capacity) {
            const std::size_t count = (places.size() + capacity - 1) / capacity / 2 * capacity;
            bisect(places, count);
            add_children(draft, places.first(count), capacity);
            add_children(draft, places.subspan(count), capacity);
            return;
        }
        const TreeChild child = subtree(places);
        const std::size_t lane = draft.branch.count++;
        set_child(draft.branch, lane, child.link, child.extent.bounds());
        const PackedCone cone = pack(child.cone);
        for (std::size_t axis = 0; axis < 3; ++axis) draft.branch.cone_axis[axis][lane] = cone.axis[axis];
        draft.branch.cone_cutoff[lane] = cone.cutoff;
        draft.extent.include(child.extent);
        draft.cones[lane] = child.cone;
    }

    std::span<const TreeChild> clusters_;
    std::span<Branch> branches_;
    std::uint32_t written_ = 0;
};

}  // namespace

void bisect(std::span<Located> items, std::size_t count) {
    Extent extent;
    for (const Located& item : items) extent.include(item.centre);
    const std::size_t axis = extent.longest_axis();
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {},
                             [axis](const Located& item) { return std::pair(item.centre[axis], item.index); });
}

TreeChild write_tree(std::span<const TreeChild> clusters, std::span<Located> places, std::span<Branch> branches) {
    for (std::uint32_t index = 0; index < clusters.size(); ++index)
        places[index] = {clusters[index].extent.centre(), index};
    return TreeWriter(clusters, branches).subtree(places.first(clusters.size()));
}

}  // namespace multum
