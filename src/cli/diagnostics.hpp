#pragma once

#include <string_view>

namespace multum::cli {

/// Writes "multum: MESSAGE" to standard error, after any pending standard output. Write errors are ignored.
void print_diagnostic(std::string_view message);

}  // namespace multum::cli
