#pragma once

#include <multum/fixed.hpp>

namespace multum {

/// A handle to an instance in a `World`. It goes stale for good when the instance is removed. `{}` is no instance.
struct Instance {
    std::uint64_t serial = 0;  // no two instances of a world ever have the same
    std::uint32_t model = 0;   // an index into the world's models
    std::uint32_t slot = 0;    // below the model's capacity, so it can index the caller's own arrays

    explicit operator bool() const { return serial != 0; }
    friend bool operator==(const Instance&, const Instance&) = default;
};

/// Scales, then rotates, then moves.
struct Placement {
    Vec3 position{};
    Quaternion rotation{0, 0, 0, q30_one};  // of any length
    Vec3 scale{q32_one, q32_one, q32_one};
};

/// Anticlockwise, as seen from where `axis` points. The axis has any length; zero gives no rotation.
Quaternion rotation_about(const Vec3& axis, Q32 degrees);
/// The rotation that does `first` and then `second`.
Quaternion rotation_then(const Quaternion& first, const Quaternion& second);

}  // namespace multum
