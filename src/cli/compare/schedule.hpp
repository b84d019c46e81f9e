#pragma once

#include "cli/compare/comparison.hpp"

namespace multum::cli {

/// The modes take turns, each drawing the same stretch of this many frames.
inline constexpr std::uint32_t frames_per_turn = 10;

/// The order of the modes in a round. Over four rounds, each takes every place and follows every other once.
constexpr PerMode<std::size_t> turn_order(std::size_t round) {
    PerMode<std::size_t> order{0, 1, 3, 2};
    for (std::size_t& mode : order) mode = (mode + round) % modes.size();
    return order;
}

}  // namespace multum::cli
