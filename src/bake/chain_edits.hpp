// Changes to a finished mip chain of 8888 texels, in integer arithmetic.
#pragma once

#include "bake/mip_chain.hpp"

namespace multum {

/// Filtering mixes in the colour of clear texels, which is often black. This gives those that touch a visible texel
/// the colour of their visible neighbours, on every level.
void spread_colour(MipChain& chain);

/// Scales each coarser level's alpha, so that as nearly as possible the same share of it as of the finest reaches
/// `cutoff` under bilinear filtering. `cutoff` is from 1 to 255.
void keep_coverage(MipChain& chain, std::uint32_t cutoff);

/// Drops the levels that are wider or higher than `size`, except the last.
void limit_size(MipChain& chain, std::uint32_t size);

}  // namespace multum
