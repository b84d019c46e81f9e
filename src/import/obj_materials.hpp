#pragma once

#include <memory>

#include "import/allowance.hpp"
#include "import/image_decoder.hpp"
#include "import/obj_files.hpp"
#include "import/obj_library.hpp"
#include "import/warnings.hpp"

namespace multum::obj {

struct UsedMaterial {
    std::uint32_t index = 0;  // in the scene
    bool textured = false;
    source::Float2 scale{1, 1};  // of texture coordinates
    source::Float2 offset{0, 0};
};

/// Adds materials and their images to a scene as faces ask for them.
class MaterialReader {
public:
    MaterialReader(FileFinder& files, Allowance& allowance, Warnings& warnings, source::Scene& scene)
        : files_(files), allowance_(allowance), warnings_(warnings), scene_(scene) {}

    /// `names` is what follows `mtllib`.
    void add_libraries(const std::string& names);
    /// A material that is not defined is grey, or white under vertex colours.
    const UsedMaterial& use(const std::string& name, Stroke stroke, bool has_vertex_colours);

private:
    struct Definition {
        MaterialText text;
        std::filesystem::path folder;  // of its library, from the model's
    };
    struct Texture {
        std::shared_ptr<const source::ImageMaker> make;
        ImageSize size;
        std::optional<AlphaMode> mask_mode;  // known once it has served as a mask
    };

    bool add_library(const std::string& name);
    void read(const Definition& from, source::Material& material, UsedMaterial& used);
    /// Null if there is none, or it is missing.
    Texture* texture(const TextureMap& map, const std::filesystem::path& folder);
    std::uint32_t image(const Texture* colour, const Texture* mask);

    FileFinder& files_;
    Allowance& allowance_;
    Warnings& warnings_;
    source::Scene& scene_;
    std::set<std::filesystem::path> libraries_;
    bool library_missing_ = false;
    std::map<std::string, Definition> definitions_;
    std::map<std::pair<std::string, Stroke>, UsedMaterial> materials_;
    std::map<std::filesystem::path, Texture> textures_;
    std::map<std::pair<const Texture*, const Texture*>, std::uint32_t> images_;  // by colour and mask
};

}  // namespace multum::obj
