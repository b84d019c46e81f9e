// A cluster's vertex colours: sRGB(base colour * vertex colour * (ambient + (1 - ambient) * max(0, normal . sun))).
#pragma once

#include "raster/kernels/lamp_light.hpp"
#include "raster/kernels/patches.hpp"
#include "raster/kernels/vertices.hpp"
#include "raster/srgb.hpp"

MULTUM_KERNELS_BEGIN

class ClusterLight {
public:
    /// Finds how far each vertex faces the sun.
    void face(const ShownCluster& surface, const SunInMesh& sun) {
        const ClusterLayout layout(*surface.cluster);
        const auto* normals = surface.plane<std::int8_t>(layout.normals);
        if (!sun.keeps_angles) {
            face_distorted(normals, layout.vertices, sun);
            return;
        }
        std::array<I16, 3> direction;
        MULTUM_UNROLL
        for (std::size_t j = 0; j < 3; ++j) direction[j] = splat16(sun.direction[j] / (127 << 9));
        for (std::size_t first = 0; first < layout.vertices; first += 2 * lanes) {
            I16 facing = splat16(0);
            MULTUM_UNROLL
            for (std::size_t j = 0; j < 3; ++j)
                facing += MulFixedPoint15(load_as_upper_bytes(normals + (j * layout.vertices) + first), direction[j]);
            hn::StoreU(facing, d16, &facing_[first]);
        }
    }

    /// The colours of one side: in `lamps` if given, and else in the sun, after `face` unless the material is unlit.
    ColourVariety colour(const ShownCluster& surface, const Material& material, bool tinted, Unorm16 ambient, bool back,
                         const VertexLight* lamps, PerVertex<Argb>& colours) {
        const bool grey = !tinted && lamps == nullptr && material.colour[0] == material.colour[1] &&
                          material.colour[0] == material.colour[2];
        grey ? colour_as<true>(surface, material, false, ambient, back, nullptr, colours)
             : colour_as<false>(surface, material, tinted, ambient, back, lamps, colours);
        if (grey) return ColourVariety::greys;
        return tinted ? ColourVariety::any : ColourVariety::one_alpha;
    }

private:
    template <bool grey>
    MULTUM_INLINE void colour_as(const ShownCluster& surface, const Material& material, bool tinted, Unorm16 ambient,
                                 bool back, const VertexLight* lamps, PerVertex<Argb>& colours) {
        const ClusterLayout layout(*surface.cluster);
        const auto* tints = surface.plane<std::uint8_t>(layout.colours);
        const auto base_of = [&](std::size_t channel) MULTUM_LAMBDA {
            return splat16((material.colour[channel] + 4) >> (15 - linear_light_bits));
        };
        const std::array bases{base_of(0), base_of(1), base_of(2)};
        const I16 side = splat16(back ? -1 : 1);
        const std::int32_t least = material.unlit ? q14_one : (ambient + 2) >> 2;
        const I16 sunlight = splat16(std::min(2 * (q14_one - least), 32767));

        std::array<PerVertex<std::uint16_t>, 3> linear;
        for (std::size_t first = 0; first < layout.vertices; first += 2 * lanes) {
            const I16 facing = hn::LoadU(d16, &facing_[first]);
            const I16 lit = Min(Max(facing * side, splat16(0)), splat16(q14_one));
            const I16 light = splat16(least) + MulFixedPoint15(lit, sunlight);
            MULTUM_UNROLL
            for (std::size_t channel = 0; channel < (grey ? 1 : 3); ++channel) {
                I16 base = bases[channel];
                if (tinted) {
                    const I16 root = load_bytes(tints + (channel * layout.vertices) + first);
                    const I16 root_q15 = hn::ShiftLeft<7>(root) + hn::ShiftRight<1>(root);
                    base = MulFixedPoint15(base, MulFixedPoint15(root_q15, root_q15));
                }
                const I16 shown =
                    MulFixedPoint15(base, lamps != nullptr ? hn::LoadU(d16, &(*lamps)[channel][first]) : light);
                hn::StoreU(Min(as_u16(shown), as_u16(splat16(1 << linear_light_bits))), du16, &linear[channel][first]);
            }
        }

        encode<grey>(linear, layout.vertices, tinted ? tints + (3 * layout.vertices) : nullptr, material.colour[3],
                     colours);
    }

    /// Turns linear light into sRGB colours, whose alpha is `opacity` times the vertices' `alphas`, if given.
    template <bool grey>
    static MULTUM_INLINE void encode(const std::array<PerVertex<std::uint16_t>, 3>& linear, std::size_t count,
                                     const std::uint8_t* alphas, Unorm16 opacity, PerVertex<Argb>& colours) {
        const std::uint8_t* table = concealed(srgb_from_linear.data());
        const std::uint32_t same_alpha = ((255U * opacity) + 32768) >> 16 << 24;
        const std::uint32_t to_grey = concealed(0x010101U);
        for (std::size_t first = 0; first < count; first += 8) {
            std::array<Argb, 8> some;
            MULTUM_UNROLL
            for (std::size_t i = 0; i < some.size(); ++i) {
                const auto channel = [&](std::size_t c) MULTUM_LAMBDA { return Argb{table[(&linear[c][first])[i]]}; };
                some[i] = concealed(
                    same_alpha + (grey ? channel(0) * to_grey : (channel(0) << 16) + (channel(1) << 8) + channel(2)));
            }
            MULTUM_UNROLL
            for (std::size_t i = 0; i < some.size(); ++i) (&colours[first])[i] = some[i];
        }
        for (std::size_t first = 0; alphas != nullptr && first < count; first += lanes) {
            const I32 alpha = left<8>((load(alphas + first) * splat(opacity)) + splat(32768));
            store(select_bits(splat(0xffffff), load(&colours[first]), alpha), &colours[first]);
        }
    }

    template <class Byte>
    static MULTUM_INLINE I16 load_bytes(const Byte* from) {
        return hn::PromoteTo(d16, hn::LoadU(hn::Rebind<Byte, decltype(d16)>(), from));
    }

    /// Under uneven scale each normal changes length, so it is taken to the world and normalised there.
    MULTUM_NOINLINE void face_distorted(const std::int8_t* normals, std::size_t count, const SunInMesh& sun) {
        for (std::size_t first = 0; first < count; first += lanes) {
            store(dot_q14(turned_normals(normals, count, first, sun.world_from_normal), same_direction(sun.direction)),
                  &facing_[first]);
        }
    }

    PerVertex<std::int16_t> facing_;  // in 2^-14
};

MULTUM_KERNELS_END
