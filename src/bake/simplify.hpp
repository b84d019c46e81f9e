// Ever coarser versions of a surface.
#pragma once

#include <deque>
#include <optional>

#include "bake/surface.hpp"

namespace multum {

struct Version {
    Surface surface;   // a zero normal stands for the triangle's own
    double error = 0;  // from the finest version, in mesh coordinates
};

/// A version this small ends the chain.
inline constexpr std::size_t fewest_triangles = 48;

/// Open borders and seams stay where they are.
class Simplifier {
public:
    struct Step {
        Version version;
        bool thinned = false;  // pieces were dropped, so that earlier versions are no base for later ones
    };

    /// `loose` says that small open pieces, such as leaves, meet no other surface, so that they may be thinned out.
    Simplifier(Version first, bool loose) : loose_(loose) { recent_.push_back(std::move(first)); }

    [[nodiscard]] const Version& current() const { return recent_.back(); }

    /// A version with about `share` of the current one's triangles and no less error; nothing at the chain's end.
    std::optional<Step> propose(double share);
    /// Makes a proposal the current version.
    void take(Step step);

private:
    [[nodiscard]] std::optional<Step> if_enough(Step step, double share, double base_error) const;

    bool loose_;
    std::deque<Version> recent_;  // the next version is made from the oldest
};

}  // namespace multum
