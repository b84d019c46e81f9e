#pragma once

#include <utility>
#include <vector>

#include "cli/options.hpp"
#include "headless/picture.hpp"

namespace multum::cli {

/// What a headless command draws into. With strips or changed rectangles, the picture stands for a display's own
/// memory, which gets only what is handed over.
class PanelBuffer {
public:
    /// Unless it is `looked_at`, what is handed over is only counted, and no picture is kept.
    PanelBuffer(const Options& options, bool looked_at) {
        const auto [width, height] = options.target_size();
        const std::uint32_t rows = options.strip_rows == 0 ? height : std::min(options.strip_rows, height);
        const bool direct = options.strip_rows == 0 && !options.track_changes;
        if (direct || looked_at) picture_.emplace(width, height, options.format);
        if (!direct) drawn_.resize(bytes_per_pixel(options.format) * width * rows);
    }

    [[nodiscard]] Target target() {
        if (drawn_.empty()) return picture().target();
        const auto take = [](void* context, const Region& region) {
            PanelBuffer& self = *static_cast<PanelBuffer*>(context);
            self.pixels_taken_ += std::uint64_t{region.width} * region.height;
            if (self.picture_) self.picture_->sink().take(&*self.picture_, region);
        };
        return {.pixels = drawn_, .sink = {take, this}};
    }

    [[nodiscard]] headless::Picture& picture() { return picture_.value(); }
    /// How many pixels were handed over since the last call.
    std::uint64_t pixels_taken() { return std::exchange(pixels_taken_, 0); }

private:
    std::optional<headless::Picture> picture_;
    std::vector<std::byte> drawn_;
    std::uint64_t pixels_taken_ = 0;
};

}  // namespace multum::cli
