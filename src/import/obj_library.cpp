#include "import/obj_library.hpp"

#include <charconv>
#include <span>

#include "import/obj_text.hpp"

namespace multum::obj {
namespace {

/// A material, and the state that its later statements depend on.
struct MaterialState {
    MaterialText material{.colour = {grey, grey, grey, 1}};
    bool has_dissolve = false;
    TextureMap emission_map;
};

/// Rounds to 9 significant digits, then to float. A direct conversion can differ by 1 ULP, which would change packs.
float round_to_float(double value) {
    std::array<char, 24> text{};
    char* const end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 9).ptr;
    return static_cast<float>(to_number({text.data(), end}).value_or(0));
}

std::string_view peek_token(Words tokens) { return tokens.next(); }

/// A single value sets all three channels. Spectral and CIE XYZ colors leave `rgb` unchanged.
void read_color(std::span<float, 3> rgb, Words& tokens) {
    if (peek_token(tokens) == "spectral" || peek_token(tokens) == "xyz") return;
    std::ranges::fill(rgb, round_to_float(tokens.number()));
    if (tokens.done()) return;
    rgb[1] = round_to_float(tokens.number());
    rgb[2] = round_to_float(tokens.number());
}

/// Consumes up to three numbers, and returns the first two.
source::Float2 read_option_values(Words& tokens, float default_value) {
    source::Float3 values{default_value, default_value, default_value};
    for (float& value : values) {
        if (!to_number(peek_token(tokens))) break;
        value = round_to_float(tokens.number());
    }
    return {values[0], values[1]};
}

/// A repeated statement keeps the options that it does not set. One without a file name has no effect.
void read_texture_map(TextureMap& map, Words& tokens) {
    constexpr auto token_options =
        std::to_array<std::string_view>({"-blendu", "-blendv", "-cc", "-clamp", "-colorspace", "-imfchan", "-type"});
    constexpr auto numeric_options =
        std::to_array<std::string_view>({"-bm", "-boost", "-mm", "-o", "-s", "-t", "-texres"});
    TextureMap result{{}, map.scale, map.offset, map.clamp};
    while (!tokens.done()) {
        const std::string_view option = peek_token(tokens);
        if (std::ranges::contains(token_options, option)) {
            tokens.next();
            if (tokens.next() == "on" && option == "-clamp") result.clamp = true;
        } else if (std::ranges::contains(numeric_options, option)) {
            tokens.next();
            const source::Float2 values = read_option_values(tokens, option == "-s" ? 1 : 0);
            if (option == "-s") result.scale = values;
            if (option == "-o") result.offset = values;
        } else {
            break;
        }
    }
    result.file = tokens.name();
    // A quoted name may end in whitespace.
    result.file.erase(result.file.find_last_not_of(" \t") + 1);
    if (!result.file.empty()) map = std::move(result);
}

bool is_map_keyword(std::string_view keyword) {
    constexpr auto other_keywords = std::to_array<std::string_view>({"bump", "decal", "disp", "norm", "refl"});
    return keyword.starts_with("map_") || std::ranges::contains(other_keywords, keyword);
}

void read_statement(MaterialState& state, std::string_view keyword, Words& tokens) {
    MaterialText& material = state.material;
    if (keyword == "kd") read_color(std::span(material.colour).first<3>(), tokens);
    if (keyword == "ke") read_color(material.emission, tokens);
    if (keyword == "map_ke") read_texture_map(state.emission_map, tokens);
    if (keyword == "map_kd") read_texture_map(material.colour_map, tokens);
    if (keyword == "map_d") read_texture_map(material.mask, tokens);
    if (keyword == "d") {
        if (peek_token(tokens) == "-halo") tokens.next();
        material.colour[3] = round_to_float(tokens.number());
        state.has_dissolve = true;
    }
    if (keyword == "tr") {
        // `d` takes precedence in either order. Some exporters write opacity here, so `Tr 1` is ignored.
        const double transparency = tokens.number();
        if (transparency < 1 && !state.has_dissolve) material.colour[3] = 1 - round_to_float(transparency);
    }
}

}  // namespace

MaterialLibrary parse_library(const Bytes& file) {
    constexpr std::size_t max_material_count = 1 << 16;
    MaterialLibrary library;
    std::vector<MaterialState> states;
    MaterialState discarded_state;  // for statements before the first `newmtl`
    Statements(file).for_each([&](std::string_view keyword, Words& tokens) {
        if (keyword == "newmtl") {
            if (states.size() == max_material_count) refuse("the limit is ", max_material_count, " materials");
            states.emplace_back().material.name = tokens.name();
        }
        if (is_map_keyword(keyword)) {
            TextureMap map;
            Words map_tokens = tokens;
            read_texture_map(map, map_tokens);
            library.texture_files.insert(std::move(map.file));
        }
        read_statement(states.empty() ? discarded_state : states.back(), keyword, tokens);
    });

    library.materials.reserve(states.size());
    for (MaterialState& state : states) {
        // Emission maps are not imported, and `Ke` alone would make the whole surface emit.
        if (!state.emission_map.file.empty()) state.material.emission = {};
        library.materials.push_back(std::move(state.material));
    }
    return library;
}

}  // namespace multum::obj
