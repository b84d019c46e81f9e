// The light at a cluster's vertices where the sun's direction is not enough: from lamps, and as highlights.
#pragma once

#include "raster/draw_list.hpp"
#include "raster/eye_space.hpp"
#include "raster/kernels/directions.hpp"
#include "raster/kernels/vertices.hpp"

MULTUM_KERNELS_BEGIN

/// Red, green and blue in 2^-14, below 2.
using VertexLight = std::array<PerVertex<std::int16_t>, 3>;

class LampLight {
public:
    /// `vertices` have transformed the surface. With `highlight`, finds the light that a white surface of the
    /// material's roughness mirrors toward the eye, and otherwise the light that falls on it.
    static MULTUM_NOINLINE void find(const FrameJob& job, const ShownCluster& surface, const ClusterVertices& vertices,
                                     bool back, bool highlight, VertexLight& light) {
        const EyeSpace space(job.frame->camera, job.height, *surface.view, job.draws->world(*surface.view).linear,
                             back);
        const ClusterLayout layout(*surface.cluster);
        const std::int32_t ambient = (job.frame->light.ambient + 2) >> 2;
        for (std::size_t i = 0; i < 3; ++i) light[i].fill(static_cast<std::int16_t>(highlight ? 0 : ambient));
        std::array<Place, max_cluster_vertices / lanes> places;
        for (std::size_t first = 0; first < layout.vertices; first += lanes) {
            const auto side = [&](std::size_t i) MULTUM_LAMBDA {
                return scale(mul_q31(load(&vertices.clip[i][first]), splat(space.side_factor)),
                             splat(space.side_shift));
            };
            Place& place = places[first / lanes];
            place.position = {side(0), side(1), scale(load(&vertices.clip[2][first]), splat(space.w_shift))};
            place.normal =
                turned_normals(surface.plane<std::int8_t>(layout.normals), layout.vertices, first, space.from_normal);
            place.from_eye = surface.view->fixed_divisor == 0 ? normalise(place.position).direction
                                                              : Point{splat(0), splat(0), splat(q14_one)};
        }

        const auto add = [&](const EyeSpace::Source& source) MULTUM_LAMBDA {
            for (std::size_t first = 0; first < layout.vertices; first += lanes) {
                const Place& place = places[first / lanes];
                const Arrival arrival = arrive(source, place.position);
                I32 amount = right<14>(arrival.strength *
                                       clamp(dot_q14(place.normal, arrival.toward), splat(0), splat(q14_one)));
                if (highlight)
                    amount = right<14>(amount * mirrored(place, arrival.toward, surface.material->roughness));
                for (std::size_t i = 0; i < 3; ++i) {
                    store(load(&light[i][first]) + right<14>(amount * splat((source.colour[i] + 2) >> 2)),
                          &light[i][first]);
                }
            }
        };
        add(space.sun(job.sun, q14_one - ambient));
        for (const PlacedLamp& placed : job.draws->lamps())
            add(space.lamp(*placed.lamp, *placed.world, job.frame->light.exposure));
    }

private:
    struct Place {
        Point position;
        Point normal;
        Point from_eye;
    };

    struct Arrival {
        Point toward;  // the source
        I32 strength;  // in 2^-14, at most 4
    };

    static MULTUM_INLINE I32 square_q14(I32 value) { return right<14>(value * value); }

    /// mantissa * 2^exponent, capped at 4 in 2^-14, for a mantissa of 0 or from 2^24 on.
    static MULTUM_INLINE I32 capped(I32 mantissa, I32 exponent) {
        return Min(scale(mantissa, clamp(exponent, splat(-31), splat(0))), splat(4 * q14_one));
    }

    static MULTUM_NOINLINE Arrival arrive(const EyeSpace::Source& source, const Point& position) {
        const Point axis = same_direction(source.backward);
        if (source.kind == Lamp::Kind::directional) {
            return {axis, capped(splat(source.intensity.mantissa), splat(source.intensity.exponent + 14))};
        }
        Point offset;
        for (std::size_t i = 0; i < 3; ++i)
            offset[i] = splat(source.position[i]) - scale(position[i], splat(source.position_shift));
        const Normalised toward = normalise(offset);
        const I32 inverse_square = mul_q31(toward.inverse, toward.inverse);
        const auto over_square = [&](const Stretch& factor) MULTUM_LAMBDA {
            return capped(mul_q31(inverse_square, splat(factor.mantissa)),
                          toward.exponent + toward.exponent + splat(factor.exponent + 62 + 14));
        };
        I32 strength = over_square(source.intensity);
        if (source.square_range.mantissa != 0) {  // times 1 - (distance / range)^4
            const I32 nearness =
                Max(over_square({source.square_range.mantissa, source.square_range.exponent - 4}), splat(q14_one / 16));
            const I32 square_share = right<6>(invert(nearness).subpixels(splat(q14_one / 16)));
            strength = right<14>(strength * (splat(q14_one) - square_q14(square_share)));
        }
        if (source.kind == Lamp::Kind::spot) {
            const I32 inside =
                clamp(dot_q14(toward.direction, axis) - splat(source.cos_outer), splat(0), splat(source.cos_span));
            strength = right<14>(strength * square_q14(right<6>(invert(splat(source.cos_span)).subpixels(inside))));
        }
        return {toward.direction, strength};
    }

    /// GGX's distribution for a surface that mirrors 4% head-on. Vertices cannot show a roughness below a third.
    static MULTUM_NOINLINE I32 mirrored(const Place& place, const Point& toward, Unorm16 roughness) {
        const std::int32_t rough = std::max(roughness >> 2, q14_one / 3);
        const std::int32_t alpha = (rough * rough) >> 14;
        const std::int32_t alpha_square = (alpha * alpha) >> 14;
        const Point half =
            normalise({toward[0] - place.from_eye[0], toward[1] - place.from_eye[1], toward[2] - place.from_eye[2]})
                .direction;
        const I32 aligned = square_q14(clamp(dot_q14(place.normal, half), splat(0), splat(q14_one)));
        const I32 divisor = splat(q14_one) - right<14>(aligned * splat(q14_one - alpha_square));
        const I32 lobe = square_q14(right<6>(invert(divisor).subpixels(splat(alpha_square))));
        return right<14>(lobe * splat(q14_one * (q14_one / 100) / alpha_square));
    }
};

MULTUM_KERNELS_END
