// Frame-time statistics, and an overlay that shows them. The caller does the timing; nothing here allocates.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include <multum/renderer.hpp>

namespace multum {

/// One frame at 60 Hz.
inline constexpr Micros default_frame_budget = 16'667;
/// Longer frames count as this long: 16.7 s.
inline constexpr Micros max_frame_time = (Micros{1} << 24) - 1;

/// All zero for no frames.
struct FrameTimes {
    std::uint32_t frames = 0;
    std::uint32_t missed = 0;  // took longer than the budget
    Micros mean = 0;
    Micros p99 = 0;  // the shortest time that 99% of the frames meet
    Micros worst = 0;
    Micros jitter = 0;  // the standard deviation of the frames themselves
};

/// The times of the latest frames.
class FrameHistory {
public:
    static constexpr std::size_t capacity = 240;

    /// When full, forgets the oldest.
    void add(Micros frame_time);
    void clear() { *this = {}; }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Oldest first; `index` is below `size()`.
    [[nodiscard]] Micros operator[](std::size_t index) const { return times_[(oldest_ + index) % capacity]; }
    [[nodiscard]] FrameTimes summary(Micros budget = default_frame_budget) const;

private:
    std::array<std::uint32_t, capacity> times_{};
    std::size_t oldest_ = 0;
    std::size_t size_ = 0;
};

/// The numbers that a dashboard shows.
struct Telemetry {
    FrameTimes drawing;
    /// From one presented frame to the next. One counts as missed from 1.5 periods on, when a refresh has gone by.
    FrameTimes interval;
    /// Of the latest frame, as in `FrameStats`.
    std::uint64_t triangles = 0;
    std::uint32_t objects = 0;
    std::array<std::uint32_t, max_mesh_levels> objects_per_level{};
    /// Means over `Recorder::window`.
    std::uint32_t switches_per_second = 0;
    StageTimes stage_times{};
};

/// Follows the frames of one view as they are presented.
class Recorder {
public:
    /// Rates and stage times change once intervals add up to this, so that they can be read.
    static constexpr Micros window = 500'000;

    void add(Micros drawing_time, Micros interval, const FrameStats& stats);

    /// `period` is the display's; intervals are held to it, or to the budget if that is longer.
    [[nodiscard]] Telemetry telemetry(Micros budget = default_frame_budget, Micros period = 0) const;
    [[nodiscard]] const FrameHistory& drawing_times() const { return drawing_times_; }
    [[nodiscard]] const FrameHistory& intervals() const { return intervals_; }

private:
    struct Totals {
        std::uint32_t frames = 0;
        Micros time = 0;
        std::uint64_t switches = 0;
        StageTimes stage_times{};
    };

    FrameHistory drawing_times_;
    FrameHistory intervals_;
    FrameStats latest_;
    Totals running_;
    Totals finished_;
};

/// One series of frames: of a whole run, or of one of the modes that are compared.
struct Panel {
    std::string_view title;  // ASCII; cut off at the panel's edge
    const FrameHistory* history = nullptr;
    Micros budget = default_frame_budget;  // 0: none
    /// The time at the graph's top; 0 fits it to this panel. `shared_graph_top` gives one for several.
    Micros graph_top = 0;
    /// As in `FrameStats`.
    std::uint64_t triangles = 0;
    std::array<std::uint32_t, max_mesh_levels> objects_per_level{};
};

/// A panel's size in pixels at scale 1. Four fit a target of 240x240.
inline constexpr int panel_width = 118;
inline constexpr int panel_height = 104;
/// No panel takes more marks.
inline constexpr std::size_t max_panel_marks = 272;

/// All that is known about one view.
struct Dashboard {
    std::string_view title;
    std::string_view note;  // right of the title
    const Recorder* recorder = nullptr;
    Micros budget = default_frame_budget;  // 0: none
    Micros period = 0;                     // as for `Recorder::telemetry`
    bool brief = false;                    // only the graph and the times
    /// Up to four, shown side by side on one scale. They should hold the same frames, each drawn in its own way.
    std::span<const Panel> modes;
};

/// No dashboard takes more marks. It fits a target of 240x240.
inline constexpr std::size_t max_dashboard_marks = 1024;

/// The overlay's colours, for marks that are to match it.
namespace palette {
inline constexpr Argb backdrop = 0xdc101418;
inline constexpr Argb track = 0xff262c34;
inline constexpr Argb text = 0xfff0f4f8;
inline constexpr Argb faint = 0xff9aa6b4;
inline constexpr Argb good = 0xff48c078;
inline constexpr Argb bad = 0xfff86858;
inline constexpr Argb accent = 0xffffd040;
inline constexpr Argb interval = 0xff68c0ff;
}  // namespace palette

/// The whole-number scale at which a panel is legible on a target, yet leaves most of it free.
int overlay_scale(std::uint32_t width, std::uint32_t height);

/// A round time that holds the panels' frames, apart from rare spikes.
Micros shared_graph_top(std::span<const Panel> panels);

/// Appends marks to the caller's memory. Marks that do not fit, or lie beyond 16-bit coordinates, are left out.
class Overlay {
public:
    /// The advance of a character and of a line, in pixels at scale 1.
    static constexpr int character_width = 6;
    static constexpr int line_height = 9;
    /// Scales are clamped to 1 to this.
    static constexpr int max_scale = 64;

    explicit Overlay(std::span<Mark> memory) : memory_(memory) {}

    void rectangle(int x, int y, int width, int height, Argb colour);
    /// One line, from its top left corner. A character outside printable ASCII shows as a box.
    void text(int x, int y, std::string_view line, Argb colour = 0xffffffff, int scale = 1);
    /// From its top left corner, multiplied by `colour`. The sprite and its pixels are borrowed.
    void sprite(int x, int y, const Sprite& sprite, Argb colour = 0xffffffff, int scale = 1);
    void sprite(int x, int y, const Sprite&& sprite, Argb colour = 0xffffffff, int scale = 1) = delete;
    /// From its top left corner.
    void panel(const Panel& panel, int x, int y, int scale = 1);
    /// Lays panels out in rows from a target's top left corner, at the largest scale up to `overlay_scale` that fits.
    /// Those without a `graph_top` share one.
    void panels(std::span<const Panel> panels, std::uint32_t width, std::uint32_t height);

    /// In a target's top left corner, at `overlay_scale`. The modes go to the top right, or below where it is narrow.
    void dashboard(const Dashboard& dashboard, std::uint32_t width, std::uint32_t height);

    /// For `Frame::overlay`.
    [[nodiscard]] std::span<const Mark> marks() const { return memory_.first(count_); }
    /// Whether the memory ran out.
    [[nodiscard]] bool truncated() const { return truncated_; }

private:
    friend class Painter;

    void add(std::uint64_t pattern, std::int64_t x, std::int64_t y, int width, int height, Argb colour,
             const Sprite* sprite = nullptr);

    std::span<Mark> memory_;
    std::size_t count_ = 0;
    bool truncated_ = false;
};

}  // namespace multum
