// Each operation of the SIMD seam against a scalar model. Compiled once per back end.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <vector>

#include "fixed/scalar.hpp"
#include "raster/back_end.hpp"
#include "simd/arithmetic.hpp"
#include "simd/lists.hpp"
#include "simd/narrow.hpp"
#include "simd/tables.hpp"
#include "simd/texels.hpp"

MULTUM_KERNELS_BEGIN
namespace {

using Values = std::array<std::int32_t, lanes>;
using Random = std::independent_bits_engine<std::mt19937, 32, std::uint32_t>;
constexpr int rounds = 2000 / lanes;
constexpr std::int32_t highest = std::numeric_limits<std::int32_t>::max();
constexpr std::int32_t lowest = std::numeric_limits<std::int32_t>::min();

/// Often at an end of the range, and else of any magnitude.
Values pick(Random& random, std::int32_t low, std::int32_t high) {
    Values values;
    for (std::int32_t& value : values) {
        const std::int64_t span = std::int64_t{high} - low + 1;
        const std::int64_t anywhere = low + static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(span));
        const std::array<std::int64_t, 6> kinds{
            low, high, anywhere, anywhere, anywhere >> (random() % 32), anywhere >> (random() % 32)};
        value = static_cast<std::int32_t>(std::clamp<std::int64_t>(kinds[random() % kinds.size()], low, high));
    }
    return values;
}

Values unload(I32 vector) {
    Values values;
    store(vector, values.data());
    return values;
}

void check_exact_arithmetic(Random& random) {
    const Values a = pick(random, lowest, highest);
    const Values b = pick(random, -highest, highest);
    const Values exponent = pick(random, -127, 127);
    const Values bits = pick(random, 0, 31);
    const Values product = unload(mul_q31(load(a.data()), load(b.data())));
    const Values spare = unload(spare_bits(load(a.data())));
    const Values scaled_a = unload(scale(load(a.data()), load(exponent.data())));
    const Values shifted = unload(left(load(a.data()), load(bits.data())));
    for (std::size_t i = 0; i < lanes; ++i) {
        REQUIRE(product[i] == (std::int64_t{a[i]} * b[i]) >> 31);
        REQUIRE(spare[i] == 31 - std::bit_width(static_cast<std::uint32_t>(a[i] < 0 ? ~a[i] : a[i])));
        REQUIRE(scaled_a[i] == static_cast<std::int32_t>(scaled(a[i], exponent[i])));
        REQUIRE(unload(right_rounded<9>(load(a.data())))[i] == (std::int64_t{a[i]} + 256) >> 9);
        REQUIRE(unload(mean_unsigned(load(a.data()), splat(-2)))[i] ==
                static_cast<std::int32_t>((static_cast<std::uint32_t>(a[i]) + 0xfffffffeULL) / 2));
        REQUIRE(shifted[i] == static_cast<std::int32_t>(scaled(a[i], bits[i])));
    }
    const Values lows = unload(low_halves(load(a.data()), load(b.data())));
    const Values highs = unload(high_halves(load(a.data()), load(b.data())));
    for (std::size_t i = 0; i < lanes; ++i) {
        REQUIRE(lows[i] == ((a[i] & 0xffff) | (b[i] << 16)));
        REQUIRE(highs[i] == (((a[i] >> 16) & 0xffff) | (b[i] & ~0xffff)));
    }
    const I32 limit = load(pick(random, 1, highest).data());
    const Values limited = unload(left_limited(load(a.data()), spare_bits(limit), limit));
    for (std::size_t i = 0; i < lanes; ++i) {
        const std::int64_t most = unload(limit)[i];
        const std::int64_t within = std::clamp<std::int64_t>(a[i], -most, most);
        const std::int64_t least = within << unload(spare_bits(limit))[i];
        REQUIRE((limited[i] == least || (a[i] > most && limited[i] > least) || (a[i] < -most && limited[i] < least)));
    }
    REQUIRE(least_lane(load(a.data())) == std::ranges::min(a));
}

void check_approximations(Random& random) {
    const Values m = pick(random, 1 << 30, highest);
    const Values square = pick(random, 1 << 28, 1 << 30);
    const Values positive = pick(random, 1, highest);
    const Values inverse = unload(reciprocal(load(m.data())));
    const Values inverse_root = unload(reciprocal_root(load(square.data())));
    const Values logarithm = unload(log2_q8(load(positive.data())));
    for (std::size_t i = 0; i < lanes; ++i) {
        REQUIRE(std::abs((inverse[i] * 0x1p-60 * m[i]) - 1) < 0x1p-25);
        REQUIRE(std::abs((inverse_root[i] * 0x1p-44 * std::sqrt(square[i])) - 1) < 0x1p-11);
        REQUIRE(std::abs((unload(root(load(square.data())))[i] * 0x1p-15 / std::sqrt(square[i])) - 1) < 0x1p-10);
        REQUIRE(std::abs(logarithm[i] - (256 * std::log2(positive[i]))) < 3);
    }
}

void check_rows(Random& random) {
    const std::array<Values, 4> values{pick(random, lowest, highest), pick(random, lowest, highest),
                                       pick(random, lowest, highest), pick(random, lowest, highest)};
    std::array<Row, lanes> rows;
    store_rows({load(values[0].data()), load(values[1].data()), load(values[2].data()), load(values[3].data())},
               rows.data());
    const Values index = pick(random, 0, lanes - 1);
    const Columns gathered = gather_rows([&](std::size_t lane) { return &rows[index[lane]]; });
    for (std::size_t j = 0; j < 4; ++j) {
        const Values column = unload(gathered[j]);
        for (std::size_t i = 0; i < lanes; ++i) {
            REQUIRE(rows[i][j] == values[j][i]);
            REQUIRE(column[i] == values[j][index[i]]);
        }
    }
    for (std::size_t j = 0; j < 4; ++j) REQUIRE(std::ranges::count(unload(same_row(rows[0])[j]), rows[0][j]) == lanes);
    constexpr std::size_t pitch = 7;
    std::array<std::uint32_t, 4 * pitch> expected{};
    std::array<std::uint32_t, 4 * pitch> stored{};
    for (std::size_t i = 0; i < lanes; ++i) expected[(i / 4 * pitch) + (i % 4)] = values[0][i];
    store_quads(load(values[0].data()), stored.data(), pitch);
    REQUIRE(stored == expected);
    alignas(16) Values streamed;
    stream_quads(load(values[0].data()), streamed.data());
    REQUIRE(streamed == values[0]);
    const Columns spread = spread_quads(load(values[0].data()));
    for (std::size_t i = 0; i < 4 * lanes; ++i)
        REQUIRE(unload(spread[i % 4])[i / 4] == values[0][(i / 16 * 4) + (i % 4)]);
    REQUIRE(unload(load_quads([&](std::size_t k) { return &stored[k * pitch]; })) == values[0]);
}

void check_tables(Random& random) {
    alignas(16) std::array<std::uint8_t, 128> table;
    std::array<std::array<std::uint8_t, 64>, 3> lists;
    std::array<std::uint8_t, 4 * lanes> found;
    for (std::uint8_t& byte : table) byte = static_cast<std::uint8_t>(random());
    for (auto& list : lists) std::ranges::generate(list, [&] { return random() % 64; });
    const U8 index = hn::LoadU(du8, lists[0].data());
    hn::StoreU(look_up_bytes<64>(table.data(), index), du8, found.data());
    for (std::size_t i = 0; i < found.size(); ++i) REQUIRE(found[i] == table[lists[0][i]]);
    hn::StoreU(look_up_bytes<128>(table.data(), index + hn::LoadU(du8, lists[1].data())), du8, found.data());
    const std::uint64_t high_bits = bits_of(du8, index > hn::Set(du8, 31));
    for (std::size_t i = 0; i < found.size(); ++i) {
        REQUIRE(found[i] == table[lists[0][i] + lists[1][i]]);
        REQUIRE(((high_bits >> i) & 1) == lists[0][i] / 32);
    }

    WordTable words;
    std::ranges::generate(words.words, std::ref(random));
    words.seal();
    std::array<std::array<std::uint32_t, 64>, 3> looked_up;
    const std::size_t count = random() % 65;
    words.look_up(lists, count, looked_up);
    for (std::size_t i = 0; i < 3 * count; ++i) REQUIRE(looked_up[i % 3][i / 3] == words.words[lists[i % 3][i / 3]]);

    std::array<std::int32_t, 16> few;
    std::ranges::generate(few, std::ref(random));
    const Values places = pick(random, 0, 14);
    const SmallIndex small(load(places.data()));
    for (std::size_t i = 0; i < lanes; ++i) {
        REQUIRE(unload(SmallTable(few)[small])[i] == few[places[i]]);
        REQUIRE(unload(SmallTable(few)[small.next()])[i] == few[places[i] + 1]);
    }
}

using Halves = std::array<std::int16_t, 2 * lanes>;

Halves unload(I16 vector) {
    Halves values;
    hn::StoreU(vector, d16, values.data());
    return values;
}

I16 pick_halves(Random& random, std::int32_t low, std::int32_t high) {
    return as_i16(low_halves(load(pick(random, low, high).data()), load(pick(random, low, high).data())));
}

void check_narrow_arithmetic(Random& random) {
    std::array<I16, 5> in;
    for (I16& vector : in) vector = pick_halves(random, -32767, 32767);
    const I16 index = pick_halves(random, 0, 7);
    alignas(16) static constexpr std::uint16_t table[8] = {5, 4, 30000, 2, 1, 0, 700, 9};
    const Widened cross = add_narrow(cross_product(in[0], in[1], in[2], in[3]), in[4]);
    const std::array out{unload(saturated(cross)), unload(upper_halves(cross)), unload(shift_in_sign(in[0], in[1])),
                         unload(as_i16(join_565(as_u16(in[0]), as_u16(in[1]), as_u16(in[2])))),
                         unload(look_up_halves(table, index))};
    for (std::size_t i = 0; i < 2 * lanes; ++i) {
        const auto at = [&](std::size_t j) { return std::int32_t{unload(in[j])[i]}; };
        const std::int32_t exact = (at(0) * at(1)) - (at(2) * at(3)) + at(4);
        REQUIRE(out[0][i] == std::clamp(exact, -32768, 32767));
        REQUIRE(out[1][i] == exact >> 16);
        REQUIRE(unload(upper_halves<8>({right<8>(cross[0]), right<8>(cross[1])}))[i] == exact >> 16);
        REQUIRE(unload(as_upper_halves(in[0], i / lanes))[i % lanes] == at(0) * 65536);
        REQUIRE((out[2][i] & 0xffff) == (((at(0) & 0xffff) >> 1) | (at(1) & 0x8000)));
        REQUIRE((out[3][i] & 0xffff) == ((at(0) & 0xf800) | ((at(1) >> 5) & 0x7e0) | ((at(2) >> 11) & 31)));
        REQUIRE(out[4][i] == table[unload(index)[i]]);
    }
    REQUIRE(greatest_lane(in[0]) == std::ranges::max(unload(in[0])));
}

void check_narrow_division(Random& random) {
    const I16 whole = pick_halves(random, 1 << 14, 32767);
    const I16 part = Min(pick_halves(random, -1, 32767), whole);
    const Halves rough = unload(rough_reciprocal(whole));
    const Halves share = unload(NarrowDivisor(whole).share(part));
    for (std::size_t i = 0; i < 2 * lanes; ++i) {
        REQUIRE(std::abs((rough[i] * 0x1p-28 * unload(whole)[i]) - 1) < 0.0103);
        REQUIRE(std::abs(share[i] - (32768.0 * unload(part)[i] / unload(whole)[i])) < 12);
    }
}

void check_narrow_movement(Random& random) {
    std::array<std::uint32_t, 2 * lanes> words;
    std::ranges::generate(words, std::ref(random));
    const std::array<I16, 2> halves = load_halves(words.data());
    for (std::size_t i = 0; i < 4 * lanes; ++i)
        REQUIRE(unload(halves[i % 2])[i / 2] == static_cast<std::int16_t>(words[i / 2] >> (16 * (i % 2))));

    std::array<std::uint32_t, 4 * lanes> colours;
    std::ranges::generate(colours, std::ref(random));
    const std::array<std::uint8_t, 3> factors{249, 3, 255};
    const auto channels = load_scaled_channels(colours.data(), factors);
    const auto* bytes = reinterpret_cast<const std::int8_t*>(colours.data());
    for (std::size_t i = 0; i < 2 * lanes; ++i) REQUIRE(unload(load_as_upper_bytes(bytes))[i] == bytes[i] * 256);
    for (std::size_t i = 0; i < 12 * lanes; ++i) {
        const std::size_t pixel = i / 3;
        REQUIRE((unload(as_i16(channels[pixel / (2 * lanes)][i % 3]))[pixel % (2 * lanes)] & 0xffff) ==
                ((colours[pixel] >> (8 * (i % 3))) & 255) * factors[i % 3]);
    }

    std::array<std::uint16_t, 2 * lanes> low;
    std::array<std::uint8_t, (2 * lanes) + 4> high;
    std::ranges::generate(low, std::ref(random));
    std::ranges::generate(high, std::ref(random));
    const std::array values{pick(random, lowest, highest), pick(random, -9999, 999999)};
    const Values clamped = unload(clamped_halves<3>(load(values[0].data()), load(values[1].data())));
    for (std::size_t i = 0; i < 2 * lanes; ++i) {
        REQUIRE(unload(load_24_bits(low.data(), high.data(), i / lanes))[i % lanes] == low[i] + (high[i] << 16));
        REQUIRE(((clamped[i / 2] >> (16 * (i % 2))) & 0xffff) ==
                std::clamp<std::int64_t>(scaled_rounding(values[i % 2][i / 2], -3), 0, 65535));
    }
}

void check_bits(Random& random) {
    const std::uint32_t bits = random() & 0xffff;
    Block above;
    Block below;
    for (std::size_t k = 0; k < block_vectors; ++k) {
        below[k] = load(pick(random, lowest, highest - 1).data());
        above[k] = below[k] + IfThenElseZero(block_mask(bits, k), splat(1));
        REQUIRE(bits_of(block_mask(bits, k)) == ((bits >> (k * lanes)) & ((1U << lanes) - 1)));
    }
    REQUIRE(bits_above(above, below) == bits);
    const I16 halves = pick_halves(random, -1, 1);
    for (std::size_t i = 0; i < 2 * lanes; ++i)
        REQUIRE(((bits_of(d16, halves > splat16(0)) >> i) & 1) == (unload(halves)[i] > 0 ? 1 : 0));

    const std::uint32_t base = random() % 1'000'000;
    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < 16; ++i) {
        if (((bits >> i) & 1) != 0) expected.push_back(base + (i / 4 * 128) + (i % 4));
    }
    std::vector<std::uint32_t> appended(16);
    appended.resize(append_set_bits<128>(bits, base, appended.data()) - appended.data());
    REQUIRE(appended == expected);
    std::ranges::sort(expected, {}, [&](std::uint32_t item) { return std::pair((item - base) & 0x102, item); });
    appended.resize(16);
    appended.resize(append_set_bits<128, GridOrder::squares>(bits, base, appended.data()) - appended.data());
    REQUIRE(appended == expected);
    for (std::size_t i = 0; i < lanes; ++i)
        REQUIRE(unload(running_count(block_mask(bits, 0)))[i] == std::popcount(bits & ((2U << i) - 1)));

    std::vector<std::uint8_t> places;
    for (std::uint8_t i = 0; i < 16; ++i) {
        if (((bits >> i) & 1) != 0) places.push_back(i + 100);
    }
    std::vector<std::uint8_t> bytes(24);
    bytes.resize(append_set_bytes<16>(bits, 100, bytes.data()) - bytes.data());
    REQUIRE(bytes == places);
    std::erase_if(places, [](std::uint8_t place) { return place >= 100 + lanes; });
    appended.resize(lanes);
    appended.resize(append_lanes(block_mask(bits, 0), counting() + splat(100), appended.data()) - appended.data());
    REQUIRE(std::ranges::equal(appended, places));
}

void check_trilinear(Random& random) {
    std::array<std::uint8_t, 256> bytes;
    for (std::uint8_t& byte : bytes) byte = random() % 4 == 0 ? 255 : static_cast<std::uint8_t>(random());
    std::array<std::array<std::uint32_t, lanes>, 4> offsets;  // upper and lower, of each level
    for (auto& row : offsets) std::ranges::generate(row, [&] { return 4 * (random() % 63); });
    const Values across = pick(random, lowest, highest);
    const Values down = pick(random, lowest, highest);
    const Values coarse = pick(random, 0, texel_weight);
    TexelWeights weights;
    weigh_footprints(load(across.data()), load(down.data()),
                     low_halves(splat(texel_weight) - load(coarse.data()), load(coarse.data())), weights);
    Channels sums;
    add_footprints<false, 0>(bytes.data(), offsets[0].data(), bytes.data(), offsets[1].data(), weights, sums);
    add_footprints<false, 1>(bytes.data(), offsets[2].data(), bytes.data(), offsets[3].data(), weights, sums);
    for (std::size_t pixel = 0; pixel < lanes; ++pixel) {
        std::array<int, 4> expected{};
        int total = 0;
        for (std::size_t tap = 0; tap < 8; ++tap) {
            const std::size_t level = tap / 4;
            const std::size_t row = tap / 2 % 2;
            const std::size_t column = tap % 2;
            const auto share = [&](const Values& fractions, std::size_t side) {
                const double way = ((fractions[pixel] >> (16 * level)) & 0xffff) / 65536.0;
                return side == 1 ? way : 1 - way;
            };
            const int weight = (unload(weights[row])[pixel] >> (8 * ((2 * level) + column))) & 255;
            const int whole = level == 1 ? coarse[pixel] : texel_weight - coarse[pixel];
            REQUIRE(std::abs(weight - (whole * share(across, column) * share(down, row))) < 1.51);
            total += weight;
            for (std::size_t c = 0; c < 4; ++c)
                expected[c] += weight * bytes[offsets[tap / 2][pixel] + (4 * column) + c];
        }
        REQUIRE(total == texel_weight);
        for (std::size_t c = 0; c < 4; ++c)
            REQUIRE(unload(sums[pixel / 2 % 2])[(pixel / 4 * 8) + (pixel % 2 * 4) + c] == expected[c]);
    }
}

void check_rgb565(Random& random) {
    std::array<std::uint16_t, 64> packed;
    std::array<std::uint32_t, 64> widened;
    for (std::size_t i = 0; i < packed.size(); ++i) {
        packed[i] = static_cast<std::uint16_t>(random());
        const auto channel = [&](int low, int bits) {
            const std::uint32_t value = (packed[i] >> low) & ((1U << bits) - 1);
            return (value << (8 - bits)) | (value >> ((2 * bits) - 8));
        };
        widened[i] = 0xff000000 | (channel(11, 5) << 16) | (channel(5, 6) << 8) | channel(0, 5);
    }
    std::array<std::uint32_t, 2 * lanes> offsets;
    for (std::uint32_t& offset : offsets) offset = 4 * (random() % 63);
    std::array<std::uint32_t, 2 * lanes> halved;
    std::ranges::transform(offsets, halved.begin(), [](std::uint32_t offset) { return offset / 2; });
    TexelWeights weights;
    weigh_footprints(load(pick(random, 0, 65535).data()), load(pick(random, 0, 65535).data()), splat(texel_weight),
                     weights);
    const auto* small = reinterpret_cast<const std::uint8_t*>(packed.data());
    const auto* large = reinterpret_cast<const std::uint8_t*>(widened.data());
    Channels found;
    Channels expected;
    add_footprints<true, 0>(small, halved.data(), small, &halved[lanes], weights, found);
    add_footprints<false, 0>(large, offsets.data(), large, &offsets[lanes], weights, expected);
    for (std::size_t half = 0; half < 2; ++half) REQUIRE(unload(as_i32(found[half])) == unload(as_i32(expected[half])));
}

void check_packing(Random& random) {
    const std::array<Values, 2> pairs{pick(random, lowest, highest), pick(random, lowest, highest)};
    const I32 low = load(pairs[0].data());
    const I32 high = load(pairs[1].data());
    const Values packed = unload(
        pack_channels({as_i16(hn::InterleaveLower(d32, low, high)), as_i16(hn::InterleaveUpper(d32, low, high))}));
    for (std::size_t i = 0; i < 4 * lanes; ++i) {
        const auto channel = static_cast<std::int16_t>(pairs[i / 2 % 2][i / 4] >> (16 * (i % 2)));
        REQUIRE(((packed[i / 4] >> (8 * (i % 4))) & 255) == std::clamp((channel + 32) >> 6, 0, 255));
    }
}

}  // namespace
MULTUM_KERNELS_END

TEST_CASE("SIMD operations match their scalar models on " HWY_STR(MULTUM_BACK_END)) {
    using namespace multum::MULTUM_BACK_END;
    if (multum::find_back_end(HWY_STR(MULTUM_BACK_END)) == nullptr) {
        MESSAGE("not run: this CPU lacks the back end");
        return;
    }
    Random random(1);
    for (const auto check :
         {check_exact_arithmetic, check_approximations, check_rows, check_tables, check_narrow_arithmetic,
          check_narrow_division, check_narrow_movement, check_bits, check_trilinear, check_rgb565, check_packing}) {
        for (int round = 0; round < rounds; ++round) check(random);
    }
}
