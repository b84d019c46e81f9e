#include "cli/exposure.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <multum/convert.hpp>

namespace multum::cli {

Q32 fitting_exposure(const Scene& scene) {
    if (scene.assets().lamps.empty()) return 0;
    const Box box = scene.bounds();
    double brightest = std::numbers::pi;  // lux
    for (const Lamp& lamp : scene.assets().lamps) {
        double square_distance = 0;
        double square_size = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double low = from_q32(box.low[axis]);
            const double high = from_q32(box.high[axis]);
            square_distance += std::pow(from_q32(scene.world()[lamp.node].translation[axis]) - ((low + high) / 2), 2);
            square_size += std::pow(high - low, 2);
        }
        // A lamp amid the scene counts as a quarter of its size away.
        const double falloff =
            lamp.kind == Lamp::Kind::directional ? 1 : std::max({square_distance, square_size / 16, 1e-12});
        brightest = std::max(brightest, from_q32(lamp.intensity) / falloff);
    }
    return std::max<Q32>(to_q32(1 / brightest), 1);
}

}  // namespace multum::cli
