#include <multum/telemetry.hpp>

#include "telemetry/painter.hpp"

namespace multum {
namespace {

// In pixels at scale 1.
constexpr int character_pitch = Overlay::character_width;
constexpr int line_pitch = Overlay::line_height;
constexpr int gap = 3;
constexpr int inner_width = 34 * character_pitch;
constexpr int block_width = inner_width + (2 * Painter::margin);
constexpr int share_bar_height = 3;

constexpr Area graph_area{0, line_pitch + 1, inner_width, 32};
constexpr int times_y = graph_area.y + graph_area.height + gap;
constexpr int counts_y = times_y + (3 * line_pitch) + gap;
constexpr int levels_y = counts_y + line_pitch;
constexpr int stages_y = levels_y + share_bar_height + 3 + line_pitch + gap;
constexpr int brief_height = times_y + (3 * line_pitch) + gap + 1;
constexpr int full_height = stages_y + share_bar_height + 2 + (3 * line_pitch) + gap + 1;

constexpr std::size_t max_modes = 4;
constexpr int mode_width = 45;
constexpr Area mode_graph_area{0, line_pitch, 40, 16};
constexpr int mode_figures_y = mode_graph_area.y + mode_graph_area.height + gap;
constexpr std::array<std::string_view, 4> mode_figure_names{"mean", "p99", "jit", "tris"};
constexpr int modes_height = mode_figures_y + (4 * line_pitch) + gap + 1;

struct StageLabel {
    Stage stage;
    std::string_view name;
    Argb colour;
};
constexpr std::array<StageLabel, StageTimes().size()> stage_labels{{{Stage::select, "select", 0xffc8a0ff},
                                                                    {Stage::depth, "depth", 0xff80b0ff},
                                                                    {Stage::cut_out, "cutout", 0xff70dcc0},
                                                                    {Stage::shade, "shade", 0xffffc070},
                                                                    {Stage::blend, "blend", 0xffff98b8},
                                                                    {Stage::store, "store", 0xffd0e080},
                                                                    {Stage::overlay, "overlay", 0xffc8d0d8}}};

/// Five columns that end at the right edge.
void add_row(Painter& painter, int y, const std::array<Line, 5>& cells, Argb colour, Argb last_colour) {
    constexpr std::array<int, 5> ends{78, 109, 145, 175, inner_width};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        painter.text_up_to(ends[i], y, cells[i], i + 1 < cells.size() ? colour : last_colour);
    }
}

void add_times(Painter& painter, int y, std::string_view name, Argb colour, const FrameTimes& times) {
    painter.text(0, y, Line().words(name), colour);
    add_row(painter, y,
            {Line().milliseconds(times.mean), Line().milliseconds(times.p99), Line().milliseconds(times.worst),
             Line().milliseconds(times.jitter), Line().number(times.missed)},
            palette::text, times.missed > 0 ? palette::bad : palette::text);
}

void add_timing(Painter& painter, const Dashboard& dashboard, const Recorder& recorder, const Telemetry& numbers) {
    const std::array<Panel, 2> series{{{.history = &recorder.drawing_times(), .budget = dashboard.budget},
                                       {.history = &recorder.intervals(), .budget = dashboard.budget}}};
    const Graph graph{graph_area, shared_graph_top(series), dashboard.budget};
    painter.bars(graph, recorder.drawing_times());
    painter.dots(graph, recorder.intervals(), palette::interval);
    painter.scale_label(graph);

    painter.text(0, times_y, Line().words("ms"), palette::faint);
    add_row(
        painter, times_y,
        {Line().words("mean"), Line().words("p99"), Line().words("worst"), Line().words("jit"), Line().words("miss")},
        palette::faint, palette::faint);
    add_times(painter, times_y + line_pitch, "drawing", palette::good, numbers.drawing);
    add_times(painter, times_y + (2 * line_pitch), "interval", palette::interval, numbers.interval);
}

void add_pair(Painter& painter, int column, int y, std::string_view name, Argb colour, const Line& value) {
    painter.text(column * character_pitch, y, Line().words(name), colour);
    painter.text((column + static_cast<int>(name.size()) + 1) * character_pitch, y, value);
}

/// One bar across the block, shared out by `amount(i)` for each i below `count`. Amounts are below 2^48.
template <class Amount, class Colour>
void add_shares(Painter& painter, int y, std::size_t count, Amount amount, Colour colour) {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < count; ++i) total += amount(i);
    if (total == 0) return;
    std::uint64_t sum = 0;
    int left = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sum += amount(i);
        const auto right = static_cast<int>(sum * inner_width / total);
        painter.fill({left, y, right - left, share_bar_height}, colour(i));
        left = right;
    }
}

void add_geometry(Painter& painter, const Telemetry& numbers) {
    add_pair(painter, 0, counts_y, "triangles", palette::faint, Line().count(numbers.triangles));
    add_pair(painter, 18, counts_y, "switches/s", palette::faint, Line().count(numbers.switches_per_second));
    add_shares(
        painter, levels_y + 1, max_mesh_levels, [&](std::size_t level) { return numbers.objects_per_level[level]; },
        [](std::size_t level) { return level_colours[level]; });
    painter.level_counts({0, levels_y + share_bar_height + 3, inner_width, line_pitch}, numbers.objects_per_level);
}

void add_stages(Painter& painter, const StageTimes& times) {
    constexpr std::array<int, 3> columns{0, 12, 23};
    const auto nanoseconds = [&](std::size_t i) { return times[static_cast<std::size_t>(stage_labels[i].stage)]; };
    add_shares(painter, stages_y, stage_labels.size(), nanoseconds,
               [](std::size_t i) { return stage_labels[i].colour; });
    int y = stages_y + share_bar_height + 2;
    for (std::size_t i = 0; i < stage_labels.size(); ++i) {
        if (i > 0 && i % columns.size() == 0) y += line_pitch;
        add_pair(painter, columns[i % columns.size()], y, stage_labels[i].name, stage_labels[i].colour,
                 Line().milliseconds((nanoseconds(i) + 500) / 1000));
    }
    painter.text_up_to(inner_width, y, Line().words("ms, all threads"), palette::faint);
}

void add_modes(Painter& painter, std::span<const Panel> modes) {
    constexpr std::size_t title_characters = mode_width / character_pitch;
    painter.backdrop(block_width, modes_height);
    painter.text(0, mode_figures_y - line_pitch - 1, Line().words("ms"), palette::faint);
    for (int y = mode_figures_y; const std::string_view name : mode_figure_names) {
        painter.text(0, y, Line().words(name), palette::faint);
        y += line_pitch;
    }
    Graph graph{mode_graph_area, shared_graph_top(modes)};
    for (int right = inner_width - ((static_cast<int>(max_modes) - 1) * mode_width); const Panel& mode : modes) {
        graph.area.x = right - graph.area.width;
        graph.budget = mode.budget;
        const int middle = right - (graph.area.width / 2);
        painter.text_around(middle, 0, Line().words(mode.title, title_characters));
        painter.bars(graph, history_of(mode));
        const FrameTimes times = history_of(mode).summary();
        for (int y = mode_figures_y;
             const Line& figure : {Line().milliseconds(times.mean), Line().milliseconds(times.p99),
                                   Line().milliseconds(times.jitter), Line().count(mode.triangles)}) {
            painter.text_around(middle, y, times.frames > 0 ? figure : Line().words("-"));
            y += line_pitch;
        }
        right += mode_width;
    }
}

}  // namespace

void Overlay::dashboard(const Dashboard& dashboard, std::uint32_t width, std::uint32_t height) {
    static constexpr Recorder empty;
    const Recorder& recorder = dashboard.recorder != nullptr ? *dashboard.recorder : empty;
    const Telemetry numbers = recorder.telemetry(dashboard.budget, dashboard.period);
    const int scale = overlay_scale(width, height);
    const int inset = gap * scale;
    const int block_height = dashboard.brief ? brief_height : full_height;

    Painter painter(*this, inset, inset, scale);
    painter.backdrop(block_width, block_height);
    const Line title = Line().words(dashboard.title);
    const std::size_t room = (inner_width / character_pitch) - title.view().size() - 1;
    painter.text(0, 0, title);
    painter.text_up_to(inner_width, 0, Line().words(dashboard.note, room), palette::faint);
    add_timing(painter, dashboard, recorder, numbers);
    if (!dashboard.brief) {
        add_geometry(painter, numbers);
        add_stages(painter, numbers.stage_times);
    }
    if (dashboard.modes.empty()) return;

    const int beside = static_cast<int>(std::min(width, max_target_size)) - (block_width * scale) - inset;
    const bool fits_beside = beside >= (block_width * scale) + (2 * inset);
    Painter mode_painter(*this, fits_beside ? beside : inset, fits_beside ? inset : (block_height + gap + 1) * scale,
                         scale);
    add_modes(mode_painter, dashboard.modes.first(std::min(dashboard.modes.size(), max_modes)));
}

}  // namespace multum
