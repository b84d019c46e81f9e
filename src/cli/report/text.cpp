#include "cli/report/text.hpp"

#include <format>
#include <iomanip>
#include <sstream>

#include "cli/report/json.hpp"

namespace multum::cli {

std::string printable(std::string_view text) {
    const std::string valid = valid_utf8(text);
    std::string shown;
    for (std::size_t i = 0; i < valid.size(); ++i) {
        const auto byte = static_cast<unsigned char>(valid[i]);
        // U+0080 to U+009F are control characters too.
        const bool wide_control = byte == 0xc2 && static_cast<unsigned char>(valid[i + 1]) < 0xa0;
        if (byte < 0x20 || byte == 0x7f || wide_control) {
            shown += "\uFFFD";
        } else {
            shown += valid[i];
        }
        if (wide_control) ++i;
    }
    return shown;
}

std::string html_text(std::string_view text) {
    std::string escaped;
    for (const char character : printable(text)) {
        if (!std::string_view("&<>\"'").contains(character)) {
            escaped += character;
        } else {
            escaped += "&#" + std::to_string(int{character}) + ';';
        }
    }
    return escaped;
}

std::string csv_text(std::string_view text) {
    std::string shown = printable(text);
    const std::size_t start = shown.find_first_not_of(' ');
    if (start != std::string::npos && shown.find_first_of("=+-@") == start) shown.insert(0, 1, '\'');
    return (std::ostringstream() << std::quoted(shown, '"', '"')).str();
}

std::string decimal(double value, int digits) { return std::format("{:.{}f}", value, digits); }

}  // namespace multum::cli
