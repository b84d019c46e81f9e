// What one import may allocate, in proportion to the bytes that it has read.
#pragma once

#include <set>

#include "import/files.hpp"

namespace multum {

class Allowance {
public:
    explicit Allowance(std::uint64_t model_bytes) : bytes_read_(model_bytes) {}

    /// Reads a file that `ModelFolder::find` gave for `name`. The first reading raises the allowance; others use it.
    Bytes read(const std::filesystem::path& path, const std::string& name);

    /// Call these before allocating for data that the file describes. They refuse once the total is out of all
    /// proportion to the bytes read, as it is when a small file claims or repeats large arrays or images.
    void charge(std::uint64_t bytes);
    void charge_texels(std::uint64_t texels);

private:
    std::set<std::filesystem::path> files_;
    std::uint64_t bytes_read_;
    std::uint64_t bytes_charged_ = 0;
    std::uint64_t texels_charged_ = 0;
};

}  // namespace multum
