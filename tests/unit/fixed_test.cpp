#include <doctest/doctest.h>

#include <limits>
#include <random>

#include <multum/convert.hpp>

#include "fixed/linear.hpp"

namespace multum::fixed_test {
namespace {

#ifdef __SIZEOF_INT128__
TEST_CASE("scaled products equal a 128-bit model") {
    __extension__ using Wide = __int128;
    std::mt19937_64 random(1);
    const auto any = [&](int bits) {
        const auto edge = random() % 4 == 0 ? (std::uint64_t{1} << 63) - (random() % 2) : random();
        return static_cast<std::int64_t>(edge) >> (64 - bits + (random() % 2 * (random() % bits)));
    };
    const auto limited = [](Wide value) { return std::clamp<Wide>(value, -wide_limit, wide_limit); };
    int wrong = 0;
    for (int i = 0; i < 100'000; ++i) {
        const std::int64_t value = any(64);
        const auto factor = static_cast<std::int32_t>(any(32));
        const int shift = static_cast<int>(random() % 170) - 110;
        const Wide product = Wide{value} * factor;
        const Wide floor = shift >= 0 ? limited(product) << shift : product >> -shift;
        const Wide nearest = shift >= 0 ? floor : (product + (Wide{1} << (-shift - 1))) >> -shift;
        if (multiply_scaled(value, factor, shift) != limited(floor)) ++wrong;
        if (ProductSum().add(value, factor).rounded(shift) != limited(nearest)) ++wrong;
    }
    CHECK(wrong == 0);
}
#endif

TEST_CASE("square roots are exact on both sides of a square") {
    std::mt19937 random(1);
    int wrong = 0;
    for (std::uint32_t i = 1; i < 100'000; ++i) {
        const std::uint64_t root = i < 5000 ? i : (random() >> (i % 4)) + (i % 4 == 0 ? 0 : 1);
        if (square_root(root * root) != root || square_root((root * root) - 1) != root - 1) ++wrong;
    }
    CHECK(wrong == 0);
}

TEST_CASE("converters and transforms saturate") {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    CHECK(to_q32(std::numeric_limits<double>::quiet_NaN()) == 0);
    CHECK(to_q32(-infinity) == -wide_limit);
    CHECK(to_direction({0, infinity, 1}) == Direction{0, q30_one, 0});
    CHECK(to_linear({{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}) == Linear{});
    CHECK(perspective_lens(90).half_height == q32_one);
    CHECK(square_root(~std::uint64_t{0}) == 0xffffffff);
    CHECK(divide_q32(3, 4) == to_q32(0.75));

    Affine huge{rotation_and_scale({}, to_vec3({1e8, 1e8, 1e8})), {INT64_MAX, INT64_MIN, 0}};
    for (int i = 0; i < 40; ++i) huge = huge * huge;
    CHECK(huge.translation == Vec3{wide_limit, -wide_limit, 0});
}

TEST_CASE("transforms keep their precision at any scale") {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> any(-1, 1);
    for (int i = 0; i < 300; ++i) {
        const double size = std::pow(10, 3.5 * any(random));
        const double angle = 3 * any(random);
        const Vec3 scale = to_vec3({size, size / 2, -size / 3});
        const Linear linear =
            rotation_and_scale(to_quaternion({0, 0, std::sin(angle / 2), std::cos(angle / 2)}), scale);
        const Affine affine{linear, to_vec3({1e5, 0, 0})};
        CHECK(Affine{} * affine == affine);
        const auto moved = from_vec3(difference(affine * affine * to_vec3({0, 0, 1}), affine * affine.translation));
        CHECK(std::abs(moved[2] - (size * size / 9)) < (1e-8 * size * size) + 1e-9);
        const auto x_axis = from_vec3(linear * to_vec3({1, 0, 0}));
        CHECK(std::hypot(x_axis[0] - (size * std::cos(angle)), x_axis[1] - (size * std::sin(angle))) <
              (1e-8 * size) + 1e-9);
        CHECK(from_q32(largest_stretch(linear).of(to_q32(1000))) / size == doctest::Approx(1000).epsilon(1e-6));
    }
}

TEST_CASE("slerp turns at a steady rate the shorter way") {
    for (const double arc : {1e-4, 0.3, 1.57}) {
        const Quaternion to = to_quaternion({-std::sin(arc), 0, 0, -std::cos(arc)});
        for (const double t : {0.0, 0.123, 0.5, 0.77, 1.0}) {
            const Quaternion turned = slerp({0, 0, 0, q30_one}, to, static_cast<Q30>(t * q30_one));
            CHECK(std::abs(std::atan2(turned[0], turned[3]) - (t * arc)) < 2e-8);
        }
    }
}

}  // namespace
}  // namespace multum::fixed_test
