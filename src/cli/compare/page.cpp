#include <algorithm>
#include <sstream>

#include <multum/convert.hpp>

#include "cli/compare/exports.hpp"
#include "cli/compare/plots.hpp"
#include "cli/compare/table.hpp"
#include "cli/report/text.hpp"

namespace multum::cli {
namespace {

// The four colours stay apart under the common kinds of colour blindness.
constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 1040px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
img, svg { width: 100% }
section { display: grid; gap: 1.5em; margin: 1.5em 0; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)) }
figure { margin: 0 }
figcaption { font-weight: 600 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; display: block; overflow-x: auto }
th, td { padding: .25em 1em; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap }
th:first-child { text-align: left; padding-left: 0 }
dl { display: grid; grid-template-columns: 8em 1fr }
dd { margin: 0 }
text { font-size: 12px; fill: currentColor }
polyline { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round }
.bar { stroke-width: 17 }
.grid { stroke: #8884; stroke-width: 1 }
.limit { stroke-dasharray: 5 4; stroke-width: 1 }
.m0 { color: #009e73 } .m1 { color: #2a86d0 } .m2 { color: #e69f00 } .m3 { color: #d0457a }
</style>
)";

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::string_view group = bytes.substr(first, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i) bits |= static_cast<unsigned char>(group[i]) << (16 - (8 * i));
        for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[(bits >> (18 - (6 * i))) & 63] : '=';
    }
    return text;
}

void add_table(std::ostream& page, const std::vector<std::vector<std::string>>& cells) {
    page << "<table>\n";
    for (std::size_t row = 0; row < cells.size(); ++row) {
        page << "<tr>";
        for (std::size_t column = 0; column < cells[row].size(); ++column) {
            page << (row == 0 || column == 0 ? "<th>" : "<td>") << html_text(cells[row][column]);
        }
        page << '\n';
    }
    page << "</table>\n";
}

void add_figure(std::ostream& page, std::string_view caption, const std::string& plot) {
    page << "<figure><figcaption>" << html_text(caption) << "</figcaption>" << plot << "</figure>\n";
}

template <class Measure>
PerMode<std::vector<double>> series_of(const Comparison& comparison, Measure measure) {
    PerMode<std::vector<double>> series;
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        for (const FrameRecord& frame : comparison.results[mode].log) {
            series[mode].push_back(static_cast<double>(measure(frame)));
        }
    }
    return series;
}

void add_line_plots(std::ostream& page, const Comparison& comparison) {
    constexpr std::string_view along = "seconds along the path";
    const double seconds = to_seconds(comparison.duration);
    const double deadline = to_ms(comparison.deadline);
    page << "<p>";
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        page << "<b class=\"m" << mode << "\">■</b> " << modes[mode].name << " &emsp;";
    }
    page << "A dashed line marks the deadline.\n<section>\n";
    auto times = series_of(comparison, [](const FrameRecord& frame) { return frame.milliseconds; });
    add_figure(page, "Frame time, ms", line_plot(times, seconds, along, deadline));
    for (std::vector<double>& values : times) std::ranges::sort(values);
    add_figure(page, "Frame time, ms, sorted", line_plot(times, 100, "percentile", deadline));
    page << "</section><section>\n";
    const auto triangles = series_of(comparison, [](const FrameRecord& frame) { return frame.stats.triangles; });
    add_figure(page, "Triangles", line_plot(triangles, seconds, along));
    const auto switches = series_of(comparison, [](const FrameRecord& frame) { return frame.stats.lod_switches; });
    add_figure(page, "LOD switches a frame", line_plot(switches, seconds, along));
    page << "</section>\n";
}

std::vector<std::vector<std::string>> stage_cells(const Comparison& comparison) {
    std::vector<std::vector<std::string>> cells{{""}};
    cells.back().insert(cells.back().end(), stage_names.begin(), stage_names.end());
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        cells.emplace_back().emplace_back(modes[mode].name);
        for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
            cells.back().push_back(decimal(mean_stage_ms(comparison.results[mode].log, stage), 2));
        }
    }
    return cells;
}

}  // namespace

std::string report_html(const Comparison& comparison, std::string_view png) {
    const std::string scene = html_text(comparison.facts.scene);
    std::ostringstream page;
    page << head << "<title>multum compare: " << scene << "</title>\n";
    page << "<h1>With and without mipmaps and LOD</h1>\n<p>" << scene << '\n';
    if (comparison.facts.emulated.value_or(false))
        page << "<p><b>Emulated: the times say nothing about a real CPU.</b>\n";
    add_table(page, cells_of(comparison));
    page << "<p>Lower is better. Jitter is the standard deviation of the frame times. Texture bytes are the texture "
            "memory that a frame touches. Shimmer is the flicker that a supersampled picture lacks.\n<section>\n";
    for (const Row& row : rows_of(comparison)) {
        const std::array plotted{"mean_ms", "stddev_ms", "p99_ms", "triangles", "texture_bytes", "shimmer"};
        if (std::ranges::count(plotted, row.key) != 0) add_figure(page, row.label, bar_plot(row.values, row.digits));
    }
    page << "</section>\n<img alt=\"One moment in the four modes\" src=\"data:image/png;base64," << base64(png)
         << "\">\n";
    page << "<h2>Frame by frame</h2>\n";
    add_line_plots(page, comparison);
    page << "<h2>Mean time per stage, in ms summed over threads</h2>\n";
    add_table(page, stage_cells(comparison));
    page << "<h2>The run</h2>\n<dl>\n";
    for (const auto& [label, text] : lines_of(comparison)) page << "<dt>" << label << "<dd>" << html_text(text) << '\n';
    page << "</dl>\n</html>\n";
    return page.str();
}

}  // namespace multum::cli
