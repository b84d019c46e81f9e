// Plots of the four modes, as SVG for a page. The class `mN` sets the colour of mode N.
#pragma once

#include "cli/compare/comparison.hpp"

namespace multum::cli {

/// A line for each mode, through values at equal steps from 0 to `x_end`. None is empty or negative.
/// A dashed line marks `limit`, if it lies within the plot.
std::string line_plot(const PerMode<std::vector<double>>& series, double x_end, std::string_view x_label,
                      std::optional<double> limit = {});

/// A bar for each mode, labelled with that many digits after the point.
std::string bar_plot(const PerMode<double>& values, int digits);

}  // namespace multum::cli
