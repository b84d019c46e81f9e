// Text for reports. Names come from users' files, so they may hold any bytes.
#pragma once

#include <string>
#include <string_view>

namespace multum::cli {

/// Valid UTF-8 on one line: U+FFFD stands for each control character and each invalid sequence.
std::string printable(std::string_view text);

/// `printable`, and safe in an element or a quoted attribute.
std::string html_text(std::string_view text);

/// `printable`, in quotes. An apostrophe goes before text that a spreadsheet would read as a formula.
std::string csv_text(std::string_view text);

/// With that many digits after the point.
std::string decimal(double value, int digits);

}  // namespace multum::cli
