#pragma once

#include "cli/viewer/view_options.hpp"

namespace multum::cli {

/// `multum view`: runs the viewer until the user quits.
void view(const viewer::ViewOptions& options);

/// "window", or "drm" or "fb" with an optional ":DEVICE".
viewer::DisplayChoice parse_display(std::string_view text);

}  // namespace multum::cli
