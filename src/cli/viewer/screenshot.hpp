#pragma once

#include <filesystem>

#include <multum/telemetry.hpp>

#include "headless/picture.hpp"

namespace multum::cli::viewer {

/// Saves the picture as multum-0001.png, or under the first number that is free, and the numbers beside it as JSON.
/// Returns the picture's path. Throws std::system_error, naming the file and the cause.
std::filesystem::path save_screenshot(const std::filesystem::path& folder, const headless::Picture& picture,
                                      const Telemetry& telemetry, std::span<const Panel> modes);

}  // namespace multum::cli::viewer
