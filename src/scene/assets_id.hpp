#pragma once

#include <multum/assets.hpp>

#include "fixed/hash.hpp"

namespace multum {

/// Equal for copies of one `Assets`, also with other materials. Differs for other tables, and for another pack in
/// the same memory.
inline std::uint64_t compute_assets_id(const Assets& assets) {
    return combine_hash(assets.content_id, reinterpret_cast<std::uintptr_t>(assets.objects.data()),
                        assets.objects.size());
}

}  // namespace multum
