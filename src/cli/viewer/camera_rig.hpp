#pragma once

#include <multum/camera.hpp>

#include "bake/source.hpp"

namespace multum::cli::viewer {

enum class Steering : std::uint8_t {
    orbit,  // the eye turns about a pivot in front of it
    fly,    // the view turns about the eye
};

/// A camera that the user moves. It stays level, with +Y up.
class CameraRig {
public:
    /// Takes over from `camera`, with the pivot as far ahead as `focus` is.
    CameraRig(const Camera& camera, const source::Double3& focus);

    /// The view turns to the right and up, in radians.
    void turn(double right, double up, Steering steering);
    /// Moves the eye and the pivot across the view, in heights of the view at the pivot.
    void move(double right, double up);
    /// Makes what is at the pivot look `factor` times as large; when flying, the pivot moves ahead too.
    void zoom(double factor, Steering steering);

    [[nodiscard]] Camera camera() const;

private:
    [[nodiscard]] std::array<source::Double3, 3> axes() const;
    void advance(const source::Double3& steps);
    [[nodiscard]] bool is_perspective() const { return lens_.projection == Projection::perspective; }

    Lens lens_;  // as taken over
    source::Double3 eye_;
    double yaw_;  // to the right of -Z
    double pitch_;
    double first_distance_;  // to the pivot
    double magnification_ = 1;
};

}  // namespace multum::cli::viewer
