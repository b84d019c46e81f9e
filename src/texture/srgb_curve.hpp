// The sRGB curve of IEC 61966-2-1, between 8-bit codes and 16-bit linear light.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace multum {

struct SrgbCurve {
    std::array<std::uint16_t, 256> light;     // by code
    std::array<std::uint16_t, 256> greatest;  // the most light that has each code
    std::array<std::uint8_t, 4096> code;      // by light / 16, for the least; codes are more than 16 apart
};
extern const SrgbCurve srgb_curve;

/// Of the low 8 bits.
inline std::uint32_t srgb_to_light(std::uint32_t code) { return srgb_curve.light[code & 255]; }

inline std::uint32_t light_to_srgb(std::uint32_t light) {
    light = std::min(light, 65535U);
    const std::uint32_t code = srgb_curve.code[light / 16];
    return code + (light > srgb_curve.greatest[code] ? 1 : 0);
}

}  // namespace multum
