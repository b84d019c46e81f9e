#include <multum/names.hpp>

#include <utility>

namespace multum {

std::uint32_t count_of(const Assets& assets, Named table) {
    const std::array sizes{assets.nodes.size(), assets.meshes.size(), assets.animations.size(), assets.cameras.size()};
    return table > Named::camera ? 0 : static_cast<std::uint32_t>(sizes[std::to_underlying(table)]);
}

const char* name_of(const Assets& assets, Named table, std::uint32_t index) {
    if (index >= count_of(assets, table) || assets.names.empty()) return "";
    switch (table) {
        case Named::node:
            return &assets.names[assets.nodes[index].name];
        case Named::mesh:
            return &assets.names[assets.meshes[index].name];
        case Named::animation:
            return &assets.names[assets.animations[index].name];
        case Named::camera:
            break;
    }
    return &assets.names[assets.cameras[index].name];
}

Result<std::uint32_t> find_named(const Assets& assets, Named table, std::string_view name) {
    for (std::uint32_t index = 0; !name.empty() && index < count_of(assets, table); ++index) {
        if (name == name_of(assets, table, index)) return index;
    }
    static constexpr std::array messages{"the assets have no node of that name", "the assets have no mesh of that name",
                                         "the assets have no animation of that name",
                                         "the assets have no camera of that name"};
    return Error{Error::Code::not_found, messages[std::to_underlying(table) % messages.size()]};
}

}  // namespace multum
