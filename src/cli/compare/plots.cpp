#include "cli/compare/plots.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "cli/report/text.hpp"

namespace multum::cli {
namespace {

/// 1, 2 or 5 times a power of ten, such that at most six steps reach `end`.
double round_step(double end) {
    const double least = end > 0 ? end / 6 : 1;
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double digit : {1, 2, 5}) {
        if (digit * power >= least) return digit * power;
    }
    return 10 * power;
}

std::string tick_text(double value) {
    if (value >= 1e6) return std::format("{:g}M", value / 1e6);
    if (value >= 1e3) return std::format("{:g}k", value / 1e3);
    return std::format("{:g}", value);
}

class Svg {
public:
    Svg(int width, int height) : markup_(std::format(R"(<svg role="img" viewBox="0 0 {} {}">)", width, height)) {}

    void text(double x, double y, std::string_view anchor, std::string_view words) {
        markup_ += std::format(R"(<text x="{:g}" y="{:g}" text-anchor="{}">{}</text>)", x, y, anchor, html_text(words));
    }
    /// `points` holds x and y in turn.
    void line(std::string_view style, const std::vector<double>& points) {
        markup_ += std::format(R"(<polyline class="{}" points=")", style);
        for (const double coordinate : points) markup_ += std::format("{:.1f} ", coordinate);
        markup_ += R"("/>)";
    }
    std::string finished() { return markup_ + "</svg>\n"; }

private:
    std::string markup_;
};

std::string style_of(std::size_t mode) { return std::format("m{}", mode); }

}  // namespace

std::string line_plot(const PerMode<std::vector<double>>& series, double x_end, std::string_view x_label,
                      std::optional<double> limit) {
    constexpr double left = 48;
    constexpr double right = 464;
    constexpr double top = 10;
    constexpr double bottom = 210;
    double highest = 0;
    for (const std::vector<double>& values : series) highest = std::max(highest, std::ranges::max(values));
    const double y_step = round_step(highest);
    const double y_end = std::max(std::ceil(highest / y_step), 1.0) * y_step;
    const auto y_of = [&](double value) { return bottom - ((bottom - top) * value / y_end); };

    Svg svg(480, 250);
    for (int i = 0; i <= std::lround(y_end / y_step); ++i) {
        const double y = y_of(i * y_step);
        svg.line("grid", {left, y, right, y});
        svg.text(left - 6, y + 4, "end", tick_text(i * y_step));
    }
    const double x_step = round_step(x_end);
    for (int i = 0; i * x_step <= x_end; ++i) {
        svg.text(left + ((right - left) * i * x_step / x_end), bottom + 16, "middle", tick_text(i * x_step));
    }
    svg.text((left + right) / 2, bottom + 34, "middle", x_label);
    if (limit && *limit <= y_end) svg.line("limit", {left, y_of(*limit), right, y_of(*limit)});
    // The first mode goes on top.
    for (std::size_t mode = modes.size(); mode-- > 0;) {
        const std::vector<double>& values = series[mode];
        std::vector<double> points;
        for (std::size_t i = 0; i <= values.size(); ++i) {
            points.push_back(left + ((right - left) * static_cast<double>(i) / static_cast<double>(values.size())));
            points.push_back(y_of(values[std::min(i, values.size() - 1)]));
        }
        svg.line(style_of(mode), points);
    }
    return svg.finished();
}

std::string bar_plot(const PerMode<double>& values, int digits) {
    constexpr double left = 66;
    constexpr double longest = 170;
    const double highest = std::ranges::max(values);
    Svg svg(310, 104);
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        const double y = 14 + (25 * static_cast<double>(mode));
        const double end = left + (highest > 0 ? longest * values[mode] / highest : 0);
        svg.text(left - 6, y + 4, "end", modes[mode].name);
        svg.line(style_of(mode) + " bar", {left, y, end, y});
        svg.text(end + 6, y + 4, "start", decimal(values[mode], digits));
    }
    return svg.finished();
}

}  // namespace multum::cli
