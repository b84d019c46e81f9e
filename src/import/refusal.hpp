// Errors and warnings about a file, each one line long whatever text the file put into it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

namespace multum {

template <class... Parts>
std::string one_line(const Parts&... parts) {
    constexpr std::size_t longest = 400;
    std::ostringstream stream;
    (stream << ... << parts);
    std::string line = stream.str();
    if (line.size() > longest) line.replace(longest / 2, line.size() - longest, "...");
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    return line.erase(line.find_last_not_of(' ') + 1);
}

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
    throw std::runtime_error(one_line(parts...));
}

/// Runs `work`, and puts `subject` before the message of any refusal.
template <class Work>
auto naming(const std::string& subject, const Work& work) {
    try {
        return work();
    } catch (const std::runtime_error& error) {
        refuse(subject, ": ", error.what());
    }
}

/// Runs `function`, and prefixes any error with "`element_name` `index`: ". The prefix is formatted only on failure.
template <class Function>
auto run_with_element_context(const char* element_name, std::int64_t index, const Function& function) {
    try {
        return function();
    } catch (const std::runtime_error& error) {
        refuse(element_name, ' ', index, ": ", error.what());
    }
}

}  // namespace multum
