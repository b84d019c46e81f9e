#include "telemetry/painter.hpp"

namespace multum {
namespace {

int width_of(const Line& line) { return static_cast<int>(line.view().size()) * Overlay::character_width; }

/// From 1 to the graph's height. In 32 bits, since ARMv7 divides wider numbers slowly.
int height_of(const Graph& graph, Micros time) {
    const auto top = static_cast<std::uint32_t>(std::min(graph.top, max_frame_time));
    const auto shown = static_cast<std::uint32_t>(std::min<Micros>(time, top));
    return std::max(static_cast<int>(((shown * graph.area.height) + (top / 2)) / top), 1);
}

}  // namespace

const FrameHistory& history_of(const Panel& panel) {
    static constexpr FrameHistory empty;
    return panel.history != nullptr ? *panel.history : empty;
}

Painter::Painter(Overlay& overlay, int x, int y, int scale)
    : overlay_(overlay),
      scale_(std::clamp(scale, 1, Overlay::max_scale)),
      x_(x + (margin * scale_)),
      y_(y + (margin * scale_)) {}

void Painter::backdrop(int width, int height) { fill({-margin, -margin, width, height}, palette::backdrop); }

void Painter::text(int x, int y, const Line& line, Argb colour) {
    overlay_.text(x_ + (x * scale_), y_ + (y * scale_), line.view(), colour, scale_);
}

void Painter::text_around(int middle, int y, const Line& line) { text(middle - (width_of(line) / 2), y, line); }

void Painter::text_up_to(int right, int y, const Line& line, Argb colour) {
    text(right - width_of(line) + 1, y, line, colour);
}

void Painter::bars(const Graph& graph, const FrameHistory& history) {
    const Area& area = graph.area;
    fill(area, palette::track);
    for (const bool missed : {false, true}) {
        plot(area, history, missed ? palette::bad : palette::good, [&](Micros time) {
            return missed == (graph.budget > 0 && time > graph.budget) ? Stroke{0, height_of(graph, time)} : Stroke{};
        });
    }
    if (graph.budget > 0 && graph.budget <= graph.top) {
        fill({area.x, area.y + area.height - height_of(graph, graph.budget), area.width, 1}, palette::accent);
    }
}

void Painter::dots(const Graph& graph, const FrameHistory& history, Argb colour) {
    plot(graph.area, history, colour, [&](Micros time) {
        const int height = height_of(graph, time);
        return Stroke{height - 1, height};
    });
}

void Painter::scale_label(const Graph& graph) {
    const Line label = Line().milliseconds(std::min(graph.top, max_frame_time)).words("ms");
    fill({graph.area.x, graph.area.y, width_of(label) + 1, Overlay::line_height}, palette::track);
    text(graph.area.x + 1, graph.area.y + 1, label, palette::faint);
}

void Painter::level_counts(const Area& area, std::span<const std::uint32_t> objects) {
    while (objects.size() > 1 && objects.back() == 0) objects = objects.first(objects.size() - 1);
    const Line heading = Line().words("LOD ");
    text(area.x, area.y, heading, palette::faint);
    int x = width_of(heading);
    int y = 0;
    for (std::size_t level = 0; level < objects.size(); ++level) {
        const Line count = Line().count(objects[level]);
        const bool on_last_line = y + (2 * Overlay::line_height) > area.height;
        const int room_for_plus = on_last_line && level + 1 < objects.size() ? 2 * Overlay::character_width : 0;
        if (x + width_of(count) + room_for_plus > area.width + 1) {
            if (on_last_line) {
                text(area.x + x, area.y + y, Line().words("+"));
                return;
            }
            x = 0;
            y += Overlay::line_height;
        }
        text(area.x + x, area.y + y, count, level_colours[level]);
        x += width_of(count) + Overlay::character_width;
    }
}

template <class StrokeOf>
void Painter::plot(const Area& area, const FrameHistory& history, Argb colour, StrokeOf stroke_of) {
    const int first_frame = static_cast<int>(history.size()) - area.width;
    for (int x = 0; x < area.width; x += 8) {
        std::array<Stroke, 8> strokes{};
        for (int i = 0; i < 8 && x + i < area.width; ++i) {
            if (const int frame = first_frame + x + i; frame >= 0) strokes[i] = stroke_of(history[frame]);
        }
        plot_eight(area.x + x, area.y + area.height, strokes, colour);
    }
}

/// A mark's pattern holds 8 columns by 8 rows, so a steady series takes a mark or two for every 8 frames.
void Painter::plot_eight(int x, int foot, const std::array<Stroke, 8>& strokes, Argb colour) {
    constexpr std::uint64_t first_column = 0x0101010101010101;
    const int highest = std::ranges::max(strokes, {}, &Stroke::high).high;
    for (int base = 0; base < highest; base += 8) {
        std::uint64_t pattern = 0;
        for (int column = 0; column < 8; ++column) {
            const int low = std::max(strokes[column].low - base, 0);
            const int high = std::min(strokes[column].high - base, 8);
            if (low < high) pattern |= first_column >> (8 * (8 - high + low)) << ((8 * (8 - high)) + column);
        }
        stamp(pattern, {x, foot - base - 8, 8, 8}, colour);
    }
}

void Painter::stamp(std::uint64_t pattern, const Area& area, Argb colour) {
    overlay_.add(pattern, x_ + (area.x * scale_), y_ + (area.y * scale_), area.width * scale_, area.height * scale_,
                 colour);
}

}  // namespace multum
