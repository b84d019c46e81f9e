#include "cli/diagnostics.hpp"

#include <cstdio>

namespace multum::cli {

void print_diagnostic(std::string_view message) {
    std::fflush(stdout);
    // Not std::println, which allocates and throws: this also reports std::bad_alloc.
    std::fprintf(stderr, "multum: %.*s\n", static_cast<int>(message.size()), message.data());
}

}  // namespace multum::cli
