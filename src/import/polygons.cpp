#include "import/polygons.hpp"

#include <cmath>

#include "import/refusal.hpp"

namespace multum {

source::Double3 area_normal(std::span<const source::Float3> corners) {
    const auto offset = [&](std::size_t corner, std::size_t axis) {
        return double{corners[corner][axis % 3]} - corners[0][axis % 3];
    };
    source::Double3 normal{};
    for (std::size_t i = 2; i < corners.size(); ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            normal[axis] +=
                (offset(i - 1, axis + 1) * offset(i, axis + 2)) - (offset(i - 1, axis + 2) * offset(i, axis + 1));
        }
    }
    return normal;
}

double Triangulator::turn(const Corner& a, const Corner& b, const Corner& c) {
    return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

bool Triangulator::is_convex(std::uint32_t index) const {
    const Corner& corner = corners_[index];
    return turn(corners_[corner.before], corner, corners_[corner.after]) > 0;
}

bool Triangulator::is_ear(std::uint32_t index) {
    const bool convex = is_convex(index);
    const std::uint64_t steps = 1 + (convex ? reflex_.size() : 0);
    if (steps > steps_left_)
        refuse("a concave face of ", corners_.size(), " corners takes too long to split; export triangles");
    steps_left_ -= steps;
    const Corner& b = corners_[index];
    const Corner& a = corners_[b.before];
    const Corner& c = corners_[b.after];
    const auto is_inside = [&](std::uint32_t other) {
        const Corner& point = corners_[other];
        // The bridge to a hole passes the same points twice.
        const auto is_at = [&point](const Corner& corner) { return corner.x == point.x && corner.y == point.y; };
        return point.after != none && turn(a, b, point) >= 0 && turn(b, c, point) >= 0 && turn(c, a, point) >= 0 &&
               !is_at(a) && !is_at(b) && !is_at(c);
    };
    return convex && std::ranges::none_of(reflex_, is_inside);
}

void Triangulator::project(std::span<const source::Float3> polygon) {
    const source::Double3 normal = area_normal(polygon);
    const auto size = [](double part) { return std::abs(part); };
    const auto axis = static_cast<std::size_t>(std::ranges::max_element(normal, {}, size) - normal.begin());
    const double side = normal[axis] < 0 ? -1 : 1;
    const auto count = static_cast<std::uint32_t>(polygon.size());
    corners_.clear();
    for (std::uint32_t i = 0; i < count; ++i) {
        corners_.push_back(
            {polygon[i][(axis + 1) % 3], side * polygon[i][(axis + 2) % 3], (i + count - 1) % count, (i + 1) % count});
    }
    reflex_.clear();
    for (std::uint32_t i = 0; i < count; ++i) {
        if (!is_convex(i)) reflex_.push_back(i);
    }
}

std::span<const std::uint32_t> Triangulator::split(std::span<const source::Float3> polygon) {
    static constexpr std::array<std::uint32_t, 3> whole{0, 1, 2};
    if (polygon.size() == 3) return whole;
    project(polygon);
    triangles_.clear();
    std::uint32_t index = 1;
    // A polygon that crosses itself or has no area can run out of ears. What is left of it becomes a fan.
    bool has_ears = true;
    for (std::size_t left = polygon.size(); left >= 3; --left) {
        for (std::size_t tried = 0; has_ears && left > 3 && !is_ear(index); index = corners_[index].after)
            has_ears = ++tried < left;
        Corner& ear = corners_[index];
        triangles_.insert(triangles_.end(), {ear.before, index, ear.after});
        corners_[ear.before].after = ear.after;
        corners_[ear.after].before = ear.before;
        // Passing over a corner avoids long fans of slivers.
        index = has_ears && left > 4 ? corners_[ear.after].after : ear.after;
        ear.after = none;
    }
    return triangles_;
}

}  // namespace multum
