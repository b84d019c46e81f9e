#include "bake/bake.hpp"

#include "bake/checks.hpp"
#include "bake/stages.hpp"

namespace multum {

BakedAssets bake(const source::Scene& scene, const BakeOptions& options) {
    check_scene(scene);
    BakedAssets assets;
    if (options.progress.begin) options.progress.begin("building levels of detail");
    bake_meshes(assets, scene, options);
    if (options.progress.begin) options.progress.begin("building mipmaps");
    bake_materials(assets, scene, options);
    bake_nodes(assets, scene);
    bake_animations(assets, scene, bake_deformers(assets, scene));
    return assets;
}

}  // namespace multum
