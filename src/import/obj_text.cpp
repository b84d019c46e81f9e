#include "import/obj_text.hpp"

#include <charconv>
#include <cmath>
#include <limits>

namespace multum::obj {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Control characters count, among them the end mark of DOS files.
constexpr auto is_space = [](unsigned char letter) { return letter <= ' '; };

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::optional<double> to_number(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(std::to_address(word.begin()), std::to_address(word.end()), number);
    if (error != std::errc() || end != std::to_address(word.end())) return std::nullopt;
    return number;
}

Words::Words(std::string_view text) : text_(trimmed(text)) {}

std::string_view Words::next() {
    if (done()) return {};
    const std::string_view word(text_.begin(), std::ranges::find_if(text_, is_space));
    text_ = trimmed(text_.substr(word.size()));
    return word;
}

double Words::number() {
    const std::string_view word = next();
    if (word.empty()) refuse("a number is missing");
    const std::optional<double> value = to_number(word);
    if (!value) {
        const bool comma = word.contains(',');
        refuse('"', word, "\" is not a number", comma ? "; write decimal points, and spaces between numbers" : "");
    }
    if (!std::isfinite(*value)) refuse('"', word, "\" is NaN or infinite");
    if (std::abs(*value) > std::numeric_limits<float>::max()) refuse('"', word, "\" is beyond the fixed-point range");
    return *value;
}

std::string Words::name() const {
    const bool quoted = text_.size() >= 2 && text_.front() == '"' && text_.find('"', 1) == text_.size() - 1;
    return std::string(quoted ? text_.substr(1, text_.size() - 2) : text_);
}

Statements::Statements(const Bytes& file) : rest_(reinterpret_cast<const char*>(file.data()), file.size()) {
    if (rest_.contains('\0')) refuse("it holds zero bytes, so it is corrupt, binary or UTF-16; save it as UTF-8 text");
}

std::string_view Statements::next_line() {
    const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
    std::string_view line(rest_.begin(), std::ranges::find_if(rest_, ends_line));
    rest_.remove_prefix(line.size());
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++line_;
    while (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    return trimmed(line);
}

std::string_view Statements::next() {
    std::string_view line = next_line();
    // A comment or an empty texture path may end in a folder's name.
    const bool continues = line.ends_with('\\') && !line.starts_with('#') && !line.starts_with("map_");
    if (!continues) return line;
    joined_.clear();
    for (; line.ends_with('\\'); line = next_line()) joined_.append(line).back() = ' ';
    return joined_.append(line);
}

}  // namespace multum::obj
