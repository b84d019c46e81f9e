// Rewrites hashes.txt and version1.txt from what the renderer draws now, and saves each frame to be looked at.
#include <cstdio>
#include <print>

#include "golden/frozen_pack.hpp"
#include "posix/files.hpp"
#include "support/pictures.hpp"

int main() try {
    using namespace multum::test;
    const auto list_of = [](const std::vector<GoldenFrame>& frames) {
        std::string lines;
        for (const GoldenFrame& frame : frames) {
            lines += frame.line() + '\n';
            std::println("{}", save("golden-" + frame.name, frame.picture));
        }
        return lines;
    };
    std::string list;
    for (const GoldenScene& scene : golden_scenes()) list += list_of(draw_frames(scene, {}));
    multum::posix::replace_file(MULTUM_GOLDEN_LIST, list);
    const std::vector<std::byte> pack = frozen_pack_bytes();
    multum::posix::replace_file(frozen_pack_file("txt"), list_of(draw_pack(accepted(multum::Pack::open(pack)))));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
