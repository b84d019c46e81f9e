// Holds frames to a time by drawing fewer pixels and coarser meshes. The caller does the timing.
#pragma once

#include <multum/renderer.hpp>

namespace multum {

inline constexpr Micros max_frame_budget = 10'000'000;
/// Scales count in these parts of the full width and height.
inline constexpr std::uint32_t full_scale = 64;
inline constexpr std::uint32_t max_lod_bias = 8;

struct BudgetConfig {
    Micros budget = 0;  // 1 to `max_frame_budget`
    /// The full size, as in `RendererConfig`.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t least_scale = full_scale / 4;  // 1 to `full_scale`
    std::uint32_t most_lod_bias = 4;             // up to `max_lod_bias`; 0 leaves `LodSettings` alone
};

/// Each frame: draw `steered(frame)`, show its `width()` by `height()` pixels at the full size, and `record` the time.
class FrameBudget {
public:
    /// Starts at the full size, with no bias.
    static Result<FrameBudget> create(const BudgetConfig& config);

    /// `frame`, with the size to draw and its LOD error limit biased.
    [[nodiscard]] Frame steered(Frame frame) const;
    /// Takes the time and the statistics of the frame just drawn, and chooses the next one's size and bias.
    void record(Micros frame_time, const FrameStats& stats);

    [[nodiscard]] std::uint32_t width() const { return scaled_side(config_.width); }
    [[nodiscard]] std::uint32_t height() const { return scaled_side(config_.height); }
    [[nodiscard]] std::uint32_t scale() const { return scale_; }
    /// Each step multiplies `LodSettings::max_error` by the square root of 2.
    [[nodiscard]] std::uint32_t lod_bias() const { return lod_bias_; }

private:
    static constexpr std::uint32_t min_upscale_delay_frames = 8;
    static constexpr std::uint32_t max_upscale_delay_frames = 128;

    explicit FrameBudget(const BudgetConfig& config);

    [[nodiscard]] std::uint32_t scaled_side(std::uint32_t side) const;
    void lower(std::int64_t load, bool geometry_bound);
    /// Returns whether anything changed.
    bool raise(std::int64_t load, bool geometry_bound);

    BudgetConfig config_;
    std::uint32_t scale_ = full_scale;
    std::uint32_t lod_bias_ = 0;
    std::uint32_t upscale_delay_frames_ = min_upscale_delay_frames;  // under budget, before quality increases
    std::uint32_t calm_frames_ = 0;                                  // in the current wait
    std::int64_t calm_peak_ = 0;                                     // the highest load among them
    bool just_rose_ = false;  // the frame to be recorded is the first after a rise
};

}  // namespace multum
