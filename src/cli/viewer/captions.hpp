// What the viewer writes on a frame, besides the telemetry and the help.
#pragma once

#include <multum/telemetry.hpp>

#include "cli/options.hpp"

namespace multum::cli::viewer {

class Captions {
public:
    Captions(Overlay& overlay, Size canvas);

    /// Along the bottom edge, in as many lines as it takes.
    void notice(std::string_view text, Argb colour);
    /// A line with a handle at column `x`, and a label on each side.
    void divider(int x, std::string_view left, std::string_view right);
    /// The false colours of the first `count` levels, low on the right edge.
    void legend(std::size_t count);
    /// Covers the canvas. `share` is from 0 to 1.
    void progress(std::string_view name, std::string_view step, double share);

private:
    void label(int x, int y, std::string_view text, Argb colour);
    [[nodiscard]] int label_width(std::string_view text) const;

    Overlay& overlay_;
    int width_;
    int height_;
    int scale_;
    int label_height_;
    std::size_t line_characters_;
};

}  // namespace multum::cli::viewer
