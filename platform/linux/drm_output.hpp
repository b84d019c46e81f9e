// Chooses a connector, mode, CRTC, plane and format. The ioctls are made directly, since Debian has no static libdrm.
#pragma once

#include <drm.h>

#include <multum/presenter.hpp>

#include "linux/device.hpp"

namespace multum::board {

struct DrmOutput {
    std::uint32_t connector = 0;
    std::uint32_t crtc = 0;
    std::uint32_t plane = 0;
    drm_mode_modeinfo mode{};
    Format format = Format::xrgb8888;
    std::uint32_t fourcc = 0;
    // The plane's properties; 0 for those that it lacks.
    std::uint32_t buffer_property = 0;
    std::uint32_t damage_property = 0;
};

/// Throws std::runtime_error if no screen is connected.
DrmOutput choose_output(Device& device, const PresenterConfig& config);

/// A pointer as DRM's structures hold it.
inline std::uint64_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

}  // namespace multum::board
