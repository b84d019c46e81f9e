#pragma once

#include "bake/mip_chain.hpp"

namespace multum {

/// Halves a chain of 8888 texels. Each channel becomes the nearest value that widens back by repeating its top bits.
void pack_as_rgb565(MipChain& chain);

}  // namespace multum
