#include "import/allowance.hpp"

#include "import/image_decoder.hpp"
#include "import/refusal.hpp"

namespace multum {
namespace {

constexpr std::uint64_t free_bytes = std::uint64_t{64} << 20;
constexpr std::uint64_t largest_expansion = 256;
constexpr std::uint64_t free_texels = std::uint64_t{1} << 24;
constexpr std::uint64_t most_texels = std::uint64_t{1} << 30;

}  // namespace

Bytes Allowance::read(const std::filesystem::path& path, const std::string& name) {
    Bytes bytes = naming('"' + name + '"', [&] { return read_whole_file(path); });
    if (files_.insert(path).second) {
        bytes_read_ += bytes.size();
    } else {
        charge(bytes.size());
    }
    return bytes;
}

void Allowance::charge(std::uint64_t bytes) {
    bytes_charged_ += bytes;
    if (bytes_charged_ > free_bytes + (largest_expansion * bytes_read_)) {
        refuse("the model's ", bytes_read_, " bytes unpack to over ", bytes_charged_ >> 20, " MiB; the limit is ",
               free_bytes >> 20, " MiB plus ", largest_expansion, " times its size");
    }
}

void Allowance::charge_texels(std::uint64_t texels) {
    texels_charged_ += texels;
    const std::uint64_t limit = std::min(most_texels, free_texels + (most_texels_per_byte * bytes_read_));
    if (texels_charged_ > limit) {
        refuse("the model's images have ", texels_charged_, " texels or more; the limit for its ", bytes_read_,
               " bytes is ", limit);
    }
}

}  // namespace multum
