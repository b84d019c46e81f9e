// Finds the clusters of a draw that may show in a tile, in order of distance.
#pragma once

#include <limits>
#include <optional>
#include <utility>

#include "mesh/cluster_fits.hpp"
#include "raster/coverage.hpp"
#include "raster/draw_list.hpp"
#include "raster/kernels/boxes.hpp"
#include "raster/kernels/depth_tile.hpp"

MULTUM_KERNELS_BEGIN

class TreeWalk {
public:
    TreeWalk(const Tile& tile, DepthTile& depth) : tile_(tile), depth_(depth) {}

    void start(const TreeTables& tables, TreeLink root, const ShownCluster& surface, bool far_first) {
        tables_ = tables;
        view_ = surface.view;
        far_first_ = far_first;
        margin_ = box_margin(*surface.material);
        eye_.reset();
        if (root.is_branch() && !surface.material->two_sided) eye_.emplace(*view_);
        root_ = root;
        depth_in_tree_ = 0;
    }

    /// Null at the end. Each cluster is tested against the depth that those before it left.
    const Cluster* next() {
        if (root_) {
            if (const Cluster* cluster = enter(*std::exchange(root_, std::nullopt))) return cluster;
        }
        while (depth_in_tree_ != 0) {
            Opened& opened = path_[depth_in_tree_ - 1];
            if (opened.next_key < 0) {
                --depth_in_tree_;
                continue;
            }
            const std::size_t child = opened.next_key & 15;
            opened.advance();
            if (opened.next_key >= 0) prefetch(opened.branch->children[opened.next_key & 15]);
            const auto [left, top, right, bottom] = opened.pixels[child];
            if (depth_.hides({left, top, right, bottom}, opened.nearest[child])) continue;
            if (const Cluster* cluster = enter(opened.branch->children[child])) return cluster;
        }
        return nullptr;
    }

private:
    /// A branch whose children are being visited.
    struct Opened {
        /// The order of the children, with the child's number in the low four bits. Below 2^30, or -1 if out of view.
        Aligned<std::int32_t, Branch::width> keys;
        Aligned<Row, Branch::width> pixels;
        Aligned<std::int32_t, Branch::width> nearest;
        const Branch* branch;
        std::int32_t next_key;  // -1 at the end

        /// Moves on to the least higher key.
        MULTUM_INLINE void advance() {
            // The higher keys become the negative ones.
            const std::int32_t offset = std::numeric_limits<std::int32_t>::max() - next_key;
            Block moved = load_block(keys.data());
            MULTUM_UNROLL
            for (I32& vector : moved) vector += splat(offset);
            const std::int32_t least = least_in_block(moved);
            next_key = least < 0 ? least - offset : -1;
        }
    };

    /// Gives the cluster at a link, unless it is damaged; or opens the branch there.
    MULTUM_INLINE const Cluster* enter(TreeLink link) {
        if (link.is_branch()) {
            open(tables_.branches[link.index()], path_[depth_in_tree_++]);
            return nullptr;
        }
        if (!cluster_fits(tables_.cluster_words, link.index())) return nullptr;
        return reinterpret_cast<const Cluster*>(&tables_.cluster_words[link.index()]);
    }

    /// Asks for a branch, or for as much as the positions and corners of a full cluster take.
    MULTUM_INLINE void prefetch(TreeLink link) const {
        if (link.is_branch()) {
            prefetch_bytes<sizeof(Branch)>(&tables_.branches[link.index()]);
        } else {
            prefetch_bytes<768>(&tables_.cluster_words[link.index()]);
        }
    }

    MULTUM_NOINLINE void open(const Branch& branch, Opened& opened) const {
        const Views views = same_view(*view_, view_->fixed_divisor == 0);
        const I32 direction = splat(far_first_ ? -1 : 0);
        store_block(same_block(-1), opened.keys.data());
        for (std::size_t first = 0; first < branch.count; first += lanes) {
            const Point centre{load(&branch.centre[0][first]), load(&branch.centre[1][first]),
                               load(&branch.centre[2][first])};
            const Point half{load(&branch.half[0][first]), load(&branch.half[1][first]), load(&branch.half[2][first])};
            const I32 numbers = counting() + splat(static_cast<std::int32_t>(first));
            Mask wanted = numbers < splat(static_cast<std::int32_t>(branch.count));
            if (eye_) wanted = AndNot(facing_away(branch, first, centre, half, *eye_), wanted);
            if (!any(wanted)) continue;
            const PlacedBoxes placed =
                place_boxes(views, centre, half, {tile_.centre_x, tile_.centre_y}, tile_.area, margin_);
            store_rows(placed.pixels, &opened.pixels[first]);
            store(placed.nearest, &opened.nearest[first]);
            const I32 key = select_bits(splat(15), numbers, right<2>(placed.middle ^ direction) + splat(1 << 29));
            store(IfThenElse(And(wanted, placed.in_view), key, splat(-1)), &opened.keys[first]);
        }
        opened.branch = &branch;
        opened.next_key = -1;
        opened.advance();
    }

    const Tile& tile_;
    DepthTile& depth_;
    TreeTables tables_;
    const MeshView* view_;
    bool far_first_;
    std::int32_t margin_;
    std::optional<ConeEye> eye_;    // only if back faces are culled
    std::optional<TreeLink> root_;  // until it is entered; the caller has tested it
    std::array<Opened, Branch::max_depth> path_;
    std::size_t depth_in_tree_;
};

MULTUM_KERNELS_END
