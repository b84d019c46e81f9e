#include "cli/values.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <format>
#include <memory>
#include <utility>

#include <multum/convert.hpp>

namespace multum::cli {
namespace {

using Names = std::span<const std::string_view>;

// In the order of their enumerations.
constexpr auto format_names = [] {
    std::array<std::string_view, format_layouts.size()> names;
    std::ranges::transform(format_layouts, names.begin(), &FormatLayout::name);
    return names;
}();
constexpr std::array<std::string_view, 4> rotation_names{"0", "90", "180", "270"};
constexpr std::array<std::string_view, 2> texel_format_names{"argb8888", "rgb565"};
constexpr std::array<std::string_view, 4> anisotropy_names{"1", "2", "4", "8"};
constexpr std::array<std::string_view, 2> preset_names{"full", "small"};
constexpr std::array<std::string_view, 6> filter_names{"nearest",      "bilinear",           "nearest-mip",
                                                       "bilinear-mip", "nearest-mip-linear", "trilinear"};
constexpr std::array<std::string_view, 5> view_names{"shaded", "mip-level", "lod-level", "overdraw", "wireframe"};

constexpr double max_coordinate = 5e8;  // within the range of `to_q32`
constexpr std::uint32_t min_tile_size = 4;

template <class... Arguments>
[[noreturn]] void throw_invalid_value(std::string_view text, std::format_string<Arguments...> expected,
                                      Arguments&&... arguments) {
    throw UsageError(std::format(R"(expected {}, but got "{}")",
                                 std::format(expected, std::forward<Arguments>(arguments)...), text));
}

template <class Number, class... Base>
bool read_whole(std::string_view text, Number& value, Base... base) {
    const char* const end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value, base...);
    return error == std::errc{} && stop == end;
}

/// The value of the whole of `text`, if it lies within the bounds, as NaN never does.
template <class Number, class... Base>
std::optional<Number> read(std::string_view text, Number least, Number most, Base... base) {
    Number value{};
    if (read_whole(text, value, base...) && value >= least && value <= most) return value;
    return std::nullopt;
}

template <std::size_t count, class Number>
std::optional<std::array<Number, count>> read_list(std::string_view text, char separator, Number least, Number most) {
    if (std::ranges::count(text, separator) != count - 1) return std::nullopt;
    std::array<Number, count> values{};
    for (Number& value : values) {
        const std::string_view item = text.substr(0, text.find(separator));
        const auto number = read(item, least, most);
        if (!number) return std::nullopt;
        value = *number;
        text.remove_prefix(std::min(item.size() + 1, text.size()));
    }
    return values;
}

std::size_t choose(std::string_view text, Names names) {
    if (const auto found = std::ranges::find(names, text); found != names.end()) return found - names.begin();
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
    throw_invalid_value(text, "one of {}", list);
}

}  // namespace

double parse_number(std::string_view text, double least, double most) {
    if (const auto number = read(text, least, most)) return *number;
    throw_invalid_value(text, "a number from {:.15g} to {:.15g}", least, most);
}

std::uint32_t parse_count(std::string_view text, std::uint32_t least, std::uint32_t most) {
    if (const auto count = read(text, least, most)) return *count;
    throw_invalid_value(text, "a whole number from {} to {}", least, most);
}

Size parse_size(std::string_view text) {
    if (const auto sides = read_list<2>(text, 'x', std::uint32_t{1}, max_target_size)) {
        return {sides->front(), sides->back()};
    }
    throw_invalid_value(text, "WxH, each from 1 to {}", max_target_size);
}

Size parse_tile(std::string_view text) {
    const auto sides = read_list<2>(text, 'x', min_tile_size, max_tile_size);
    if (sides && std::has_single_bit(sides->front()) && std::has_single_bit(sides->back())) {
        return {sides->front(), sides->back()};
    }
    throw_invalid_value(text, "WxH, each a power of two from {} to {}", min_tile_size, max_tile_size);
}

source::Double3 parse_point(std::string_view text) {
    if (const auto point = read_list<3>(text, ',', -max_coordinate, max_coordinate)) return *point;
    throw_invalid_value(text, "X,Y,Z, each from {:.15g} to {:.15g}", -max_coordinate, max_coordinate);
}

Direction parse_direction(std::string_view text) {
    const source::Double3 vector = parse_point(text);
    if (vector == source::Double3{}) throw_invalid_value(text, "a direction other than zero");
    return to_direction(vector);
}

Argb parse_colour(std::string_view text) {
    const auto rgb = read(text, Argb{0}, Argb{0xffffff}, 16);
    if (rgb && text.size() == 6) return 0xff000000 | *rgb;
    throw_invalid_value(text, "six hexadecimal digits, RRGGBB");
}

Fog parse_fog(std::string_view text) {
    const auto range = read_list<2>(text, ',', 0.0, max_coordinate);
    if (range && to_q32((*range)[0]) < to_q32((*range)[1])) return {to_q32((*range)[0]), to_q32((*range)[1])};
    throw_invalid_value(text, "START,END with 0 <= START < END");
}

TexelFormat parse_texel_format(std::string_view text) {
    return static_cast<TexelFormat>(choose(text, texel_format_names));
}

std::uint8_t parse_anisotropy(std::string_view text) {
    return static_cast<std::uint8_t>(1U << choose(text, anisotropy_names));
}

std::array<std::uint8_t, 2> parse_mip_levels(std::string_view text) {
    const auto levels = read_list<2>(text, ',', std::uint8_t{0}, std::uint8_t{14});
    if (levels && (*levels)[0] <= (*levels)[1]) return *levels;
    throw_invalid_value(text, "LOWEST,HIGHEST with 0 <= LOWEST <= HIGHEST <= 14");
}

Format parse_format(std::string_view text) { return static_cast<Format>(choose(text, format_names)); }
Rotation parse_rotation(std::string_view text) { return static_cast<Rotation>(choose(text, rotation_names)); }
Filter parse_filter(std::string_view text) { return static_cast<Filter>(choose(text, filter_names)); }
View parse_view(std::string_view text) { return static_cast<View>(choose(text, view_names)); }
demo::Preset parse_preset(std::string_view text) { return static_cast<demo::Preset>(choose(text, preset_names)); }

std::string parse_simd(std::string_view text) {
    const SimdBackEnds back_ends = simd_back_ends();
    const Names names(back_ends.begin(), back_ends.end());
    return std::string(names[choose(text, names)]);
}

std::filesystem::path parse_path(std::string_view text) {
    if (text.empty()) throw_invalid_value(text, "a path");
    return text;
}

// Any other extension would mislead, and may be the scene's own file named by mistake.
std::filesystem::path parse_png_path(std::string_view text) {
    std::filesystem::path path = parse_path(text);
    if (path.has_extension() && path.extension() != ".png" && path.extension() != ".PNG") {
        throw_invalid_value(text, "a name that ends in .png");
    }
    return path;
}

std::string_view name_of(Format format) { return format_names.at(std::to_underlying(format)); }
std::string_view name_of(Filter filter) { return filter_names.at(static_cast<std::size_t>(filter)); }
std::string_view name_of(View view) { return view_names.at(std::to_underlying(view)); }
std::string_view name_of(demo::Preset preset) { return preset_names.at(static_cast<std::size_t>(preset)); }

}  // namespace multum::cli
