#pragma once

#include "bake/simplify.hpp"

namespace multum {

/// For a surface of many small pieces: drops one of each two neighbours and grows the other to the area of both, so
/// that the whole keeps its coverage. Pieces with open borders take part only if `loose`. The error counts from
/// `surface`. For a `share` of pieces to keep that is above a half, some pairs are left alone.
Version thin_out(const Surface& surface, bool loose, double share);

}  // namespace multum
