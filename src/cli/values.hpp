// The text of a flag's value, checked and converted. Each function throws UsageError, saying what it expects.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "cli/options.hpp"

namespace multum::cli {

/// The bounds are inclusive.
double parse_number(std::string_view text, double least, double most);
std::uint32_t parse_count(std::string_view text, std::uint32_t least, std::uint32_t most);

Size parse_size(std::string_view text);
Size parse_tile(std::string_view text);
source::Double3 parse_point(std::string_view text);
Direction parse_direction(std::string_view text);
Argb parse_colour(std::string_view text);
Fog parse_fog(std::string_view text);
TexelFormat parse_texel_format(std::string_view text);
std::uint8_t parse_anisotropy(std::string_view text);
std::array<std::uint8_t, 2> parse_mip_levels(std::string_view text);
Format parse_format(std::string_view text);
Rotation parse_rotation(std::string_view text);
Filter parse_filter(std::string_view text);
View parse_view(std::string_view text);
demo::Preset parse_preset(std::string_view text);
std::string parse_simd(std::string_view text);
std::filesystem::path parse_path(std::string_view text);
std::filesystem::path parse_png_path(std::string_view text);

std::string_view name_of(Format format);
std::string_view name_of(Filter filter);
std::string_view name_of(View view);
std::string_view name_of(demo::Preset preset);

}  // namespace multum::cli
