#include "bake/silhouette.hpp"

#include <bit>
#include <cmath>
#include <numbers>

#include "bake/transform.hpp"

namespace multum {
namespace {

using source::Double3;
using source::Float3;

constexpr float last_line = 64;
/// Half of the widest gap that is closed, in pixels, and the margin that this needs around the frame.
constexpr std::size_t closing = 2;

using Rows = std::array<std::uint64_t, 64>;

/// Takes a point to a column or row, with pixel centres at 1 to 64.
class Axis {
public:
    Axis(const Extent& frame, const Double3& direction) {
        double span = 1;
        for (std::size_t k = 0; k < 3; ++k) span += std::abs(direction[k]) * frame.side(k);
        for (std::size_t k = 0; k < 3; ++k) {
            weights_[k] = static_cast<float>(direction[k] * (last_line - (2 * closing)) / span);
            centre_[k] = static_cast<float>(frame.centre()[k]);
        }
    }

    [[nodiscard]] float of(const Float3& point) const {
        const auto term = [&](std::size_t k) { return weights_[k] * (point[k] - centre_[k]); };
        return term(0) + term(1) + term(2) + ((last_line + 1) / 2);
    }

private:
    Float3 weights_{};
    Float3 centre_{};
};

/// A golden-angle spiral over a hemisphere. No view looks along a wall or floor of a model built on the axes, and a
/// roll keeps its upright edges from following a column of pixels.
std::array<Axis, 2> view_axes(const Extent& frame, double view, double views) {
    const double turn = (view + 0.5) * 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
    const double rise = (view + 0.5) / views;
    const double run = std::sqrt(1 - (rise * rise));
    const Double3 right{std::cos(turn), 0, -std::sin(turn)};
    const Double3 up{-rise * std::sin(turn), run, -rise * std::cos(turn)};
    constexpr double roll = 0.15;  // its tangent
    return {Axis(frame, source::plus(right, up, roll)), Axis(frame, source::plus(up, right, -roll))};
}

/// How many pixel centres lie at or before a coordinate.
std::uint8_t centres_up_to(float coordinate) {
    return static_cast<std::uint8_t>(std::clamp(coordinate, 0.0F, last_line));
}

std::uint64_t first_bits(std::uint8_t count) { return count == 0 ? 0 : ~std::uint64_t{0} >> (64 - count); }

struct Dot {
    float x;
    float y;
};

struct Cell {
    std::uint8_t column;
    std::uint8_t row;
};

void fill(std::span<std::uint64_t> rows, Dot top, Dot middle, Dot bottom) {
    if (middle.y < top.y) std::swap(middle, top);
    if (bottom.y < middle.y) std::swap(bottom, middle);
    if (middle.y < top.y) std::swap(middle, top);
    for (std::uint32_t row = centres_up_to(top.y), end = centres_up_to(bottom.y); row < end; ++row) {
        const auto y = static_cast<float>(row + 1);
        const auto left_of = [y](const Dot& from, const Dot& to) {
            return first_bits(centres_up_to(from.x + ((to.x - from.x) * (y - from.y) / (to.y - from.y))));
        };
        rows[row] |= left_of(top, bottom) ^ (y <= middle.y ? left_of(top, middle) : left_of(middle, bottom));
    }
}

/// Combines each pixel with its eight neighbours, `closing` times.
template <class Combine>
void spread(Rows& rows, Combine combine) {
    for (std::size_t pass = 0; pass < closing; ++pass) {
        std::array<std::uint64_t, 66> across{};
        for (std::size_t y = 0; y < rows.size(); ++y)
            across[y + 1] = combine(rows[y], combine(rows[y] << 1, rows[y] >> 1));
        for (std::size_t y = 0; y < rows.size(); ++y)
            rows[y] = combine(across[y], combine(across[y + 1], across[y + 2]));
    }
}

/// One view, with its narrow gaps filled.
Rows outline(std::span<const std::uint64_t> views, std::size_t first) {
    Rows rows{};
    if (!views.empty()) std::ranges::copy(views.subspan(first, rows.size()), rows.begin());
    spread(rows, std::bit_or{});
    spread(rows, std::bit_and{});
    return rows;
}

}  // namespace

void Silhouette::add(const Extent& frame, std::span<const Float3> positions, std::span<const std::uint32_t> indices) {
    rows_.resize(views * side);
    std::vector<Dot> dots(positions.size());
    std::vector<Cell> cells(positions.size());
    for (std::size_t view = 0; view < views; ++view) {
        const auto [across, up] = view_axes(frame, static_cast<double>(view), views);
        for (std::size_t index = 0; index < positions.size(); ++index) {
            dots[index] = {across.of(positions[index]), up.of(positions[index])};
            cells[index] = {centres_up_to(dots[index].x), centres_up_to(dots[index].y)};
        }
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const std::uint32_t a = indices[first];
            const std::uint32_t b = indices[first + 1];
            const std::uint32_t c = indices[first + 2];
            const auto straddles = [&](std::uint8_t Cell::* line) {
                return ((cells[a].*line ^ cells[b].*line) | (cells[a].*line ^ cells[c].*line)) != 0;
            };
            if (straddles(&Cell::row) && straddles(&Cell::column))
                fill(std::span(rows_).subspan(view * side, side), dots[a], dots[b], dots[c]);
        }
    }
}

Silhouette& Silhouette::operator|=(const Silhouette& other) {
    rows_.resize(std::max(rows_.size(), other.rows_.size()));
    for (std::size_t index = 0; index < other.rows_.size(); ++index) rows_[index] |= other.rows_[index];
    return *this;
}

std::uint32_t Silhouette::loss_from(const Silhouette& finest) const {
    double sum = 0;
    int seen = 0;
    for (std::size_t first = 0; first < finest.rows_.size(); first += side) {
        int covered = 0;
        int different = 0;
        const Rows wanted = outline(finest.rows_, first);
        const Rows found = outline(rows_, first);
        for (std::size_t y = 0; y < side; ++y) {
            covered += std::popcount(wanted[y]);
            different += std::popcount(wanted[y] ^ found[y]);
        }
        if (covered == 0) continue;
        sum += 1000.0 * different / covered;
        ++seen;
    }
    return seen == 0 ? 0 : static_cast<std::uint32_t>(std::lround(sum / seen));
}

}  // namespace multum
