#include "cli/info.hpp"

#include <print>

#include <multum/convert.hpp>

#include "cli/checked.hpp"
#include "cli/load.hpp"
#include "cli/lod_chains.hpp"
#include "cli/report/facts.hpp"
#include "cli/report/text.hpp"
#include "cli/session.hpp"
#include "cli/values.hpp"
#include "pack/format.hpp"
#include "posix/level_pages.hpp"
#include "texture/mip_layout.hpp"

namespace multum::cli {
namespace {

template <class... Cells>
void print_cells(const std::string& title, const Cells&... cells) {
    std::print("  {:22}", title);
    (std::print("{:>12}", cells), ...);
    std::println();
}

std::string numbered(std::size_t index, const Assets& assets, std::uint32_t name) {
    return std::format(R"({} "{}")", index, printable(&assets.names[name]));
}

void list_meshes(const Assets& assets) {
    const std::vector<std::span<const std::byte>> clusters = posix::clusters_of_parts(assets);
    for (const MeshSummary& mesh : summarise_meshes(assets)) {
        std::println("\n{}", describe_with_objects(mesh));
        print_cells("level", "triangles", "parts", "bytes");
        for (std::size_t index = 0; index < mesh.levels.size(); ++index) {
            const Level& level = assets.levels[assets.meshes[mesh.index].first_level + index];
            std::uint64_t bytes = 0;
            for (const auto part : std::span(clusters).subspan(level.first_part, level.part_count))
                bytes += part.size();
            print_cells("LOD" + std::to_string(index), level.triangles, level.part_count, bytes);
        }
    }
}

void list_textures(const Assets& assets) {
    if (assets.textures.empty()) return;
    std::println("\nTextures");
    print_cells("texture", "size", "texels", "mip levels", "bytes");
    for (std::size_t index = 0; index < assets.textures.size(); ++index) {
        const Texture& texture = assets.textures[index];
        print_cells(std::to_string(index), describe(Size{texture.width, texture.height}),
                    texture.format == TexelFormat::rgb565 ? "rgb565" : "argb8888", mip_level_count(texture),
                    chain_words(texture) * sizeof(Argb));
    }
}

void list_cameras_and_animations(const Assets& assets) {
    if (!assets.cameras.empty()) std::println("\nCameras");
    for (std::size_t index = 0; index < assets.cameras.size(); ++index)
        std::println("  {}", numbered(index, assets, assets.cameras[index].name));
    if (!assets.animations.empty()) std::println("\nAnimations");
    for (std::size_t index = 0; index < assets.animations.size(); ++index) {
        const Animation& animation = assets.animations[index];
        std::println("  {}, {:.2f} s", numbered(index, assets, animation.name), to_seconds(animation.duration));
    }
}

/// Largest first.
void list_tables(Assets assets) {
    struct Table {
        std::string name;
        std::size_t entries;
        std::size_t bytes;
    };
    std::vector<Table> tables;
    std::size_t total = 0;
    std::span<const Setting> no_setting;
    for_each_table(assets, no_setting, [&](const SectionKind& kind, const auto& table) {
        if (!table.empty()) tables.push_back({kind.name, table.size(), table.size_bytes()});
        total += table.size_bytes();
    });
    std::ranges::sort(tables, std::greater{}, [](const Table& table) { return std::pair(table.bytes, table.name); });
    std::println("\nConstant memory");
    print_cells("table", "entries", "bytes", "share");
    for (const auto& [name, entries, bytes] : tables)
        print_cells(name, entries, bytes,
                    decimal(100.0 * static_cast<double>(bytes) / static_cast<double>(total), 1) + '%');
    print_cells("total", "", total);
}

void list_working_memory(const Options& options, const Assets& assets, posix::ThreadPool& pool) {
    const RendererConfig config = renderer_config(options, pool);
    const std::size_t pose = Scene::memory_needed(assets);
    const std::size_t renderer = Renderer::memory_needed(config, assets);
    if (renderer == 0) checked(Renderer::create(config, assets, {}));  // says what is wrong with the flags
    const auto [width, height] = options.target_size();
    const std::uint32_t rows = options.strip_rows == 0 ? height : std::min(options.strip_rows, height);

    std::println("\nWorking memory at {} {}, on {} thread{}", describe(options.size), name_of(options.format),
                 pool.threads(), pool.threads() == 1 ? "" : "s");
    print_cells("pose", "", pose);
    print_cells("renderer", "", renderer);
    print_cells("total", "", pose + renderer);
    print_cells("least --working-memory", "", pose + Renderer::least_memory(config, assets));
    print_cells(options.strip_rows == 0 ? "a frame, besides" : "a strip, besides", "",
                bytes_per_pixel(options.format) * width * rows);
}

std::vector<Line> overview(const InfoOptions& options, const LoadedScene& loaded) {
    const Assets& assets = loaded.view();
    std::vector<Line> lines{{"scene", describe(options.shared.scene)}};
    if (const std::optional<Pack>& pack = loaded.pack()) {
        lines.push_back({"pack", "version " + std::to_string(pack->version()) + ", " +
                                     std::to_string(pack->bytes().size()) + " bytes"});
        lines.push_back({"checked", options.verify ? "every byte" : "the header and tables; --verify reads the rest"});
    }
    std::uint64_t triangles = 0;
    for (const Object& object : assets.objects)
        triangles += assets.levels[assets.meshes[object.mesh].first_level].triangles;
    lines.push_back({"objects", std::to_string(assets.objects.size())});
    lines.push_back({"triangles", std::to_string(triangles) + " in all objects at their finest"});
    return lines;
}

}  // namespace

void info(const InfoOptions& options) {
    posix::ThreadPool pool(options.shared.threads);
    const LoadedScene loaded = load(options.shared, OutputFiles(), pool);
    if (options.verify) verify(loaded, options.shared.scene);
    const Assets& assets = loaded.view();

    print_lines(overview(options, loaded));
    list_meshes(assets);
    list_textures(assets);
    list_cameras_and_animations(assets);
    list_tables(assets);
    if (const posix::MappedFile* file = loaded.file())
        print_cells("least --mesh-budget", "", posix::LevelLoader::least_budget(assets, file->page_bytes()));
    list_working_memory(options.shared, assets, pool);
}

}  // namespace multum::cli
