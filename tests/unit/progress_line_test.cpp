#include "cli/progress_line.hpp"

#include <doctest/doctest.h>

#include <sstream>

namespace multum::cli::progress_line_test {
namespace {

TEST_CASE("the progress line overwrites itself, and is erased before a message and at the end") {
    std::ostringstream out;
    {
        ProgressLine line(out);
        const Progress progress = line.progress();
        line.print("first");
        progress.begin("reading");
        progress.advance(1, 4);
        line.show(std::chrono::seconds(1));
        progress.begin("next");
        line.show(std::chrono::seconds(2));
        line.print("second");
        line.show(std::chrono::seconds(3));
    }
    CHECK(out.str() == "first\n\rmultum: reading 25%, 1 s\rmultum: next, 2 s       \r" + std::string(24, ' ') +
                           "\rsecond\n\rmultum: next, 3 s\r" + std::string(17, ' ') + '\r');
}

}  // namespace
}  // namespace multum::cli::progress_line_test
