// From the text of an MTL file to what we draw of its materials.
#pragma once

#include <set>

#include "bake/source.hpp"
#include "import/files.hpp"

namespace multum::obj {

/// Linear. For a surface whose colour is unknown.
inline constexpr float grey = 0.5F;

struct TextureMap {
    std::string file;  // empty: none
    source::Float2 scale{1, 1};
    source::Float2 offset{0, 0};
    bool clamp = false;
};

struct MaterialText {
    std::string name;
    source::Float4 colour{};
    source::Float3 emission{};
    TextureMap colour_map;
    TextureMap mask;
};

struct MaterialLibrary {
    std::vector<MaterialText> materials;
    std::set<std::string> texture_files;  // of every map statement, also those that are not drawn
};

/// Throws std::runtime_error with the line and the cause.
MaterialLibrary parse_library(const Bytes& file);

}  // namespace multum::obj
