#pragma once

#include <filesystem>
#include <string>

#include "headless/picture.hpp"

namespace multum::headless {

/// The bytes of a file that holds `picture.channels()`.
std::string encode_png(const Picture& picture);

/// Saves them through `posix::replace_file`, and throws as that does.
void write_png(const std::filesystem::path& path, const Picture& picture);

}  // namespace multum::headless
