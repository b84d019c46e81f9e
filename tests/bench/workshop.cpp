#include <unistd.h>

#include "bake/pack_writer.hpp"
#include "bench/feature.hpp"
#include "posix/files.hpp"

namespace multum::bench {

Workshop::Workshop(std::uint32_t seed)
    : seed_(seed), folder_(std::filesystem::temp_directory_path() / ("multum-bench-" + std::to_string(getpid()))) {
    if (!std::filesystem::create_directory(folder_)) throw std::runtime_error(folder_.string() + " exists already");
}

Workshop::~Workshop() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

const Workshop::Baked& Workshop::pack(const Recipe& recipe) {
    Baked& baked = packs_[recipe];
    if (!baked.bytes.empty()) return baked;
    const BakeOptions options{.build_levels = recipe.levels, .texels = recipe.texels};
    baked = {write_pack(bake(make_scene(recipe, seed_), options).view()),
             folder_ / (std::to_string(packs_.size()) + ".mpk")};
    posix::replace_file(baked.path, {reinterpret_cast<const char*>(baked.bytes.data()), baked.bytes.size()});
    return baked;
}

}  // namespace multum::bench
