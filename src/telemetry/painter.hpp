// The parts that panels and dashboards are made of.
#pragma once

#include "telemetry/line.hpp"

namespace multum {

/// In pixels at scale 1, from inside a block's margin.
struct Area {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// A column for each frame, the newest at the right.
struct Graph {
    Area area;       // no wider than a history is long, and a multiple of 8 high
    Micros top = 1;  // above 0
    Micros budget = 0;
};

/// An empty one for a panel that has none.
const FrameHistory& history_of(const Panel& panel);

/// Draws one block of the overlay.
class Painter {
public:
    static constexpr int margin = 3;

    /// The block's top left corner is in the target's pixels.
    Painter(Overlay& overlay, int x, int y, int scale);

    /// The size includes the margin.
    void backdrop(int width, int height);
    void fill(const Area& area, Argb colour) { stamp(Mark::solid, area, colour); }
    void text(int x, int y, const Line& line, Argb colour = palette::text);
    void text_around(int middle, int y, const Line& line);
    void text_up_to(int right, int y, const Line& line, Argb colour = palette::text);

    /// With their background and the budget line.
    void bars(const Graph& graph, const FrameHistory& history);
    void dots(const Graph& graph, const FrameHistory& history, Argb colour);
    /// The time at the top.
    void scale_label(const Graph& graph);
    /// In the levels' colours, finest first, up to the coarsest in use. A plus sign stands for those that do not fit.
    void level_counts(const Area& area, std::span<const std::uint32_t> objects);

private:
    /// The rows of one column that are inked, counted up from the graph's foot: `low` to below `high`.
    struct Stroke {
        int low = 0;
        int high = 0;
    };

    template <class StrokeOf>
    void plot(const Area& area, const FrameHistory& history, Argb colour, StrokeOf stroke_of);
    void plot_eight(int x, int foot, const std::array<Stroke, 8>& strokes, Argb colour);
    void stamp(std::uint64_t pattern, const Area& area, Argb colour);

    Overlay& overlay_;
    int scale_;
    int x_;  // of the margin's inside
    int y_;
};

}  // namespace multum
