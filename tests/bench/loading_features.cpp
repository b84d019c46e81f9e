#include <cmath>

#include "bake/pack_writer.hpp"
#include "bench/c_stage.hpp"
#include "cli/checked.hpp"
#include "headless/png.hpp"
#include "import/import.hpp"
#include "support/studio.hpp"

namespace multum::bench {
namespace {

using Sizes = std::array<std::uint32_t, 2>;
using ModelWriter = std::filesystem::path (*)(const std::filesystem::path& folder, std::uint32_t count);

constexpr Sizes triangle_counts{20'000, 320'000};
constexpr Sizes node_counts{5000, 100'000};
constexpr Sizes texel_counts{512 * 512, 4096 * 4096};

Recipe mesh_recipe(std::uint32_t triangles) {
    return {.kind = Recipe::Kind::ring, .count = triangles, .texture_side = 0, .levels = true};
}
Recipe node_recipe(std::uint32_t nodes) { return {.kind = Recipe::Kind::crowd, .count = nodes}; }
Recipe image_recipe(std::uint32_t texels) { return {.texture_side = static_cast<std::uint32_t>(std::sqrt(texels))}; }

void open_in_c(std::span<const std::byte> bytes, bool verify) {
    multum_pack pack;
    check(multum_pack_open(&pack, bytes.data(), bytes.size()));
    if (verify) check(multum_pack_verify(&pack));
}

void add_model(std::vector<Feature>& all, const std::string& name, const char* unit, Sizes sizes, ModelWriter write) {
    all.push_back({"import " + name, unit, sizes, [=](Workshop& workshop, std::uint32_t count) {
                       return Job{
                           .cpp = [model = write(workshop.folder(), count)](std::uint32_t) { import_scene(model); }};
                   }});
    all.push_back({"pack from " + name, unit, sizes, [=](Workshop& workshop, std::uint32_t count) {
                       const std::filesystem::path model = write(workshop.folder(), count);
                       return Job{.cpp = [=](std::uint32_t) { write_pack(bake(import_scene(model)).view()); },
                                  .command = {"bake", model, "--threads=1", "-o", workshop.folder() / "baked.mpk"}};
                   }});
}

void add_scene(std::vector<Feature>& all, const std::string& name, const char* unit, Sizes sizes,
               Recipe (*recipe)(std::uint32_t)) {
    all.push_back({"bake " + name, unit, sizes, [=](Workshop& workshop, std::uint32_t count) {
                       source::Scene scene = make_scene(recipe(count), workshop.seed());
                       for (source::ImageMaker& make : scene.images) make = [image = make()] { return image; };
                       return Job{.cpp = [scene = std::move(scene)](std::uint32_t) { bake(scene); }};
                   }});
    all.push_back({"open a pack of " + name, unit, sizes, [=](Workshop& workshop, std::uint32_t count) {
                       const std::span bytes = workshop.pack(recipe(count)).bytes;
                       return Job{.cpp = [=](std::uint32_t) { cli::checked(Pack::open(bytes)); },
                                  .c = [=](std::uint32_t) { open_in_c(bytes, false); }};
                   }});
    all.push_back({"verify a pack of " + name, unit, sizes, [=](Workshop& workshop, std::uint32_t count) {
                       const Workshop::Baked& pack = workshop.pack(recipe(count));
                       const auto verify = [&pack](std::uint32_t) {
                           if (cli::checked(Pack::open(pack.bytes)).verify())
                               throw std::runtime_error("a pack is damaged");
                       };
                       return Job{.cpp = verify,
                                  .c = [&pack](std::uint32_t) { open_in_c(pack.bytes, true); },
                                  .command = {"info", "--verify", pack.path}};
                   }});
}

/// Both interfaces draw a frame and save it.
Job png_job(Workshop& workshop, std::uint32_t pixels) {
    const auto height = static_cast<std::uint32_t>(std::lround(std::sqrt(pixels * 9.0 / 16)));
    const std::uint32_t width = pixels / height;
    const std::filesystem::path file = workshop.folder() / "picture.png";
    const auto assets = std::make_shared<BakedAssets>(bake(make_scene({}, workshop.seed())));
    const auto studio = std::make_shared<test::Studio>(*assets, RendererConfig{.width = width, .height = height});
    studio->scene().animate(0, 0);
    const auto save = [assets, studio, file](std::uint32_t) {
        write_png(file, studio->draw({.camera = studio->scene().camera(0)}));
    };
    return {.cpp = save,
            .command = {"render", workshop.pack({}).path, "--threads=1", "-o", file,
                        "--size=" + std::to_string(width) + "x" + std::to_string(height)}};
}

}  // namespace

std::vector<Feature> loading_features() {
    std::vector<Feature> all;
    add_model(all, "glTF triangles", "triangle", triangle_counts,
              [](const std::filesystem::path& folder, std::uint32_t count) { return write_gltf(folder, count, 1); });
    add_model(all, "glTF nodes", "node", node_counts,
              [](const std::filesystem::path& folder, std::uint32_t count) { return write_gltf(folder, 32, count); });
    add_model(all, "OBJ triangles", "triangle", triangle_counts, write_obj);
    add_scene(all, "triangles", "triangle", triangle_counts, mesh_recipe);
    add_scene(all, "nodes", "node", node_counts, node_recipe);
    add_scene(all, "texels", "texel", texel_counts, image_recipe);
    all.push_back({"draw and write a PNG", "pixel", {320 * 180, 3840 * 2160}, png_job});
    return all;
}

}  // namespace multum::bench
