#include <multum/telemetry.hpp>

#include <utility>

#include "telemetry/painter.hpp"

namespace multum {
namespace {

constexpr int panel_gap = 1;  // around each of several panels
constexpr Area panel_graph_area{0, Overlay::line_height + 1, panel_width - (2 * Painter::margin), 32};
constexpr std::size_t second_column = 10;
constexpr int level_lines = 2;

int figure_y(int row) { return panel_graph_area.y + panel_graph_area.height + 3 + (row * Overlay::line_height); }

void add_figures(Painter& painter, const FrameTimes& times, std::uint64_t triangles) {
    Line typical;
    typical.words("mean ").milliseconds(times.mean).column(second_column).words("p99 ").milliseconds(times.p99);
    Line spread;
    spread.words("max  ").milliseconds(times.worst).column(second_column).words("jit ").milliseconds(times.jitter);
    painter.text(0, figure_y(0), typical);
    painter.text(0, figure_y(1), spread);
    painter.text(0, figure_y(2), Line().words("missed ").number(times.missed).words("/").number(times.frames),
                 times.missed > 0 ? palette::bad : palette::text);
    painter.text(0, figure_y(3), Line().words("triangles ").count(triangles));
}

}  // namespace

int overlay_scale(std::uint32_t width, std::uint32_t height) {
    constexpr std::uint32_t pixels_per_step = 360;
    return static_cast<int>(
        std::clamp<std::uint32_t>(std::min(width, height) / pixels_per_step, 1, Overlay::max_scale));
}

Micros shared_graph_top(std::span<const Panel> panels) {
    Micros longest = 0;
    for (const Panel& panel : panels) {
        if (panel.history != nullptr) longest = std::max(longest, panel.history->summary().p99);
    }
    // The budget line is shown unless it would flatten the frames to less than an eighth of the graph.
    Micros needed = longest;
    for (const Panel& panel : panels) {
        if (panel.budget <= 6 * longest) needed = std::max(needed, panel.budget);
    }
    for (Micros decade = 100;; decade *= 10) {
        for (const Micros step : {1, 2, 3, 5}) {
            if (step * decade > needed) return step * decade;
        }
    }
}

void Overlay::panel(const Panel& panel, int x, int y, int scale) {
    if (!std::in_range<std::int16_t>(x) || !std::in_range<std::int16_t>(y)) return;
    const FrameHistory& history = history_of(panel);
    const Graph graph{panel_graph_area, panel.graph_top > 0 ? panel.graph_top : shared_graph_top({&panel, 1}),
                      panel.budget};
    Painter painter(*this, x, y, scale);
    painter.backdrop(panel_width, panel_height);
    painter.text(0, 0, Line().words(panel.title));
    painter.bars(graph, history);
    painter.scale_label(graph);
    add_figures(painter, history.summary(panel.budget), panel.triangles);
    painter.level_counts({0, figure_y(4), panel_graph_area.width, level_lines * line_height}, panel.objects_per_level);
}

void Overlay::panels(std::span<const Panel> panels, std::uint32_t width, std::uint32_t height) {
    constexpr std::uint32_t cell_width = panel_width + (2 * panel_gap);
    constexpr std::uint32_t cell_height = panel_height + (2 * panel_gap);
    int scale = overlay_scale(width, height);
    while (scale > 1 && std::uint64_t{width / scale / cell_width} * (height / scale / cell_height) < panels.size())
        --scale;
    const std::uint32_t across = std::max<std::uint32_t>(width / scale / cell_width, 1);
    const Micros top = shared_graph_top(panels);
    for (std::uint32_t i = 0; i < panels.size(); ++i) {
        Panel shown = panels[i];
        if (shown.graph_top <= 0) shown.graph_top = top;
        panel(shown, static_cast<int>(((i % across * cell_width) + panel_gap) * scale),
              static_cast<int>(((i / across * cell_height) + panel_gap) * scale), scale);
    }
}

}  // namespace multum
