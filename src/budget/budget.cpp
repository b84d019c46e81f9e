// A frame costs a fixed part plus a part per pixel, in a proportion that changes with the view. So each step assumes
// a proportion that is bad for it: a fall saves little and a rise costs much. docs/frame-budget.md has the rules.
#include <multum/budget.hpp>

#include <algorithm>
#include <utility>

#include "fixed/scalar.hpp"

namespace multum {
namespace {

// Loads are frame times in permille of the budget.
constexpr std::int64_t whole_load = 1000;
constexpr std::int64_t alarm_load = 900;  // above it, quality falls
constexpr std::int64_t aim_load = 850;    // what a step aims for

constexpr std::int64_t most_fixed_percent = 40;  // of a frame's cost, for a fall
/// No step of bias changes a frame's cost by more: triangles go with the inverse of the error.
constexpr std::int64_t bias_step_permille = 1414;
/// The same where geometry is not the cost.
constexpr std::int64_t minor_bias_step_permille = 1100;

constexpr std::int64_t area(std::uint32_t scale) { return std::int64_t{scale} * scale; }

}  // namespace

Result<FrameBudget> FrameBudget::create(const BudgetConfig& config) {
    constexpr auto code = Error::Code::bad_budget;
    if (config.budget < 1 || config.budget > max_frame_budget) {
        return Error{code, "the frame budget must be from 1 microsecond to 10 seconds"};
    }
    if (std::min(config.width, config.height) < 1 || std::max(config.width, config.height) > max_target_size) {
        return Error{Error::Code::bad_size, "the full size must be from 1 to 4096 each way"};
    }
    if (config.least_scale < 1 || config.least_scale > full_scale) {
        return Error{code, "the least scale must be from 1 to 64"};
    }
    if (config.most_lod_bias > max_lod_bias) return Error{code, "the LOD bias may be 8 at most"};
    return FrameBudget(config);
}

FrameBudget::FrameBudget(const BudgetConfig& config) : config_(config) {}

std::uint32_t FrameBudget::scaled_side(std::uint32_t side) const {
    return std::max(((side * scale_) + (full_scale / 2)) / full_scale, 1U);
}

Frame FrameBudget::steered(Frame frame) const {
    constexpr Q30 root_of_two = 1'518'500'250;
    frame.width = width();
    frame.height = height();
    frame.lod.max_error = multiply_scaled(frame.lod.max_error, lod_bias_ % 2 == 0 ? q30_one : root_of_two,
                                          static_cast<int>(lod_bias_ / 2) - 30);
    return frame;
}

void FrameBudget::record(Micros frame_time, const FrameStats& stats) {
    const std::int64_t load = std::clamp<Micros>(frame_time, 0, 4 * config_.budget) * whole_load / config_.budget;
    const bool geometry_bound = stats.triangles > std::uint64_t{width()} * height();
    calm_peak_ = std::max(calm_peak_, load);
    if (load > alarm_load) {
        if (just_rose_) upscale_delay_frames_ = std::min(2 * upscale_delay_frames_, max_upscale_delay_frames);
        just_rose_ = false;
        lower(load, geometry_bound);
    } else if (++calm_frames_ >= upscale_delay_frames_) {
        just_rose_ = raise(calm_peak_, geometry_bound);
        if (!just_rose_) upscale_delay_frames_ = std::max(upscale_delay_frames_ / 2, min_upscale_delay_frames);
    } else {
        just_rose_ = false;
        return;
    }
    calm_frames_ = 0;
    calm_peak_ = 0;
}

void FrameBudget::lower(std::int64_t load, bool geometry_bound) {
    if (geometry_bound) lod_bias_ = std::min(lod_bias_ + 1, config_.most_lod_bias);
    const std::int64_t fixed = load * most_fixed_percent / 100;
    const std::int64_t affordable = area(scale_) * std::max<std::int64_t>(aim_load - fixed, 0) / (load - fixed);
    scale_ = std::max({square_root(affordable), scale_ / 2, config_.least_scale});
}

bool FrameBudget::raise(std::int64_t load, bool geometry_bound) {
    const std::int64_t affordable = area(scale_) * aim_load / std::max<std::int64_t>(load, 1);
    const std::uint32_t scale = std::clamp(square_root(affordable), scale_, full_scale);
    if (std::exchange(scale_, scale) != scale) return true;
    const std::int64_t step_permille = geometry_bound ? bias_step_permille : minor_bias_step_permille;
    if (lod_bias_ == 0 || load * step_permille / 1000 > aim_load) return false;
    --lod_bias_;
    return true;
}

}  // namespace multum
