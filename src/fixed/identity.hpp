#pragma once

#include <multum/fixed.hpp>

namespace multum {

/// As `linear == Linear{}`, which compiles to calls of `memcmp`.
constexpr bool is_identity(const Linear& linear) {
    const auto& [x, y, z] = linear.rows;
    return x[0] == q30_one && y[1] == q30_one && z[2] == q30_one && linear.exponent == Linear{}.exponent &&
           (x[1] | x[2] | y[0] | y[2] | z[0] | z[1]) == 0;
}

}  // namespace multum
