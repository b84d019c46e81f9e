#pragma once

#include <multum/scene.hpp>

namespace multum::cli {

/// glTF's own 1 / pi, or less where the lamps would burn out the middle of the scene, as exporters' watts often do.
Q32 fitting_exposure(const Scene& scene);

}  // namespace multum::cli
