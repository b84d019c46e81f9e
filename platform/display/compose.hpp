// Puts a frame together where the renderer cannot draw straight into the canvas: at a render scale, or split in two.
#pragma once

#include <vector>

#include "display/display.hpp"

namespace multum::display {

/// A frame as the renderer left it: in the canvas's format and rotation, with packed rows.
struct Layer {
    std::span<const std::byte> pixels;
    std::uint32_t width = 0;  // of its picture, before the rotation
    std::uint32_t height = 0;
    /// It shows from this column of the whole picture on.
    std::uint32_t left = 0;
};

/// It works on a few rows at a time in memory of its own, since reading a display's is slow.
class Compositor {
public:
    explicit Compositor(Rotation rotation = Rotation::upright) : rotation_(rotation) {}

    /// Stretches each layer over the canvas by the nearest pixel, up to the next one's left edge, and draws the marks
    /// where the renderer would, so text stays sharp. The canvas's sink hears of what differs from the last call.
    void compose(std::span<const Layer> layers, std::span<const Mark> marks, const Canvas& canvas);

private:
    void report_changes(std::uint32_t top, std::uint32_t rows, bool resend, const Canvas& canvas);

    Rotation rotation_;
    std::vector<std::byte> band_;
    std::vector<std::size_t> hashes_;  // by band and piece
    std::array<std::uint32_t, 2> hashed_size_{};
};

}  // namespace multum::display
