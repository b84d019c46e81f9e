#include "world/world_id.hpp"

#include <cstring>
#include <string_view>

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#endif

#include "fixed/arena.hpp"
#include "scene/assets_id.hpp"

namespace multum {
namespace {

std::uint64_t compute_id_checksum(std::uint64_t value) { return combine_hash(0, value); }

/// The ID value at `address`, or 0 if no world is there. The memory may be uninitialized.
std::uint64_t read_previous_id(const std::byte* address) {
    WorldId previous;
    std::memcpy(&previous, address, sizeof previous);
#ifdef VALGRIND_MAKE_MEM_DEFINED
    VALGRIND_MAKE_MEM_DEFINED(&previous, sizeof previous);
#endif
    return previous.checksum == compute_id_checksum(previous.value) ? previous.value : 0;
}

std::uint64_t combine_name_hash(std::uint64_t hash, const char* name) {
    for (const char character : std::string_view(name != nullptr ? name : "")) hash = combine_hash(hash, character);
    return combine_hash(hash, 0);
}

}  // namespace

WorldId make_world_id(std::span<const Model> models, std::span<std::byte> memory) {
    const std::byte* const address = Arena(memory).get_base_address();
    std::uint64_t hash = combine_hash(read_previous_id(address), reinterpret_cast<std::uintptr_t>(address));
    // The caller may have cleared the memory, so all that determines a renderer's layout is included too.
    for (const Model& model : models) {
        const std::uint64_t assets_id = model.assets != nullptr ? compute_assets_id(*model.assets) : 0;
        hash = combine_hash(hash, assets_id, model.capacity, model.lamp != nullptr, model.still);
        hash = combine_name_hash(combine_name_hash(hash, model.node), model.mesh);
    }
    return {hash, compute_id_checksum(hash)};
}

}  // namespace multum
