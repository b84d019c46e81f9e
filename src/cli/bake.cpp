#include "cli/bake.hpp"

#include <print>

#include "cli/baker.hpp"
#include "cli/load.hpp"
#include "cli/output.hpp"
#include "cli/report/text.hpp"
#include "posix/files.hpp"

namespace multum::cli {

void bake_pack(const BakeCommandOptions& options) {
    const SceneOptions& scene = options.shared.scene;
    const std::filesystem::path output =
        options.output.value_or((scene.path.empty() ? "demo" : scene.path.stem().string()) + ".mpk");
    if (!is_pack_name(output)) throw UsageError("-o: expected a name that ends in .mpk");
    if (is_pack_name(scene.path) && options.shared.lod.forced_level == 0)
        throw UsageError("--force-lod0 cannot take the levels out of a pack; bake the model again");
    OutputFiles outputs;
    outputs.add("-o", output);

    posix::ThreadPool pool(options.shared.threads);
    const LoadedScene loaded = load(options.shared, outputs, pool);
    verify(loaded, scene);  // or new checksums would hide the damage
    const std::vector<std::byte> pack = baker()->write_pack(loaded.view(), loaded.view().setting);
    posix::replace_file(output, {reinterpret_cast<const char*>(pack.data()), pack.size()});
    std::println("Wrote {}, {} bytes", printable(output.string()), pack.size());
}

}  // namespace multum::cli
