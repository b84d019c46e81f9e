#include "cli/golden.hpp"

#include <format>

#include <nlohmann/json.hpp>

#include "cli/report/json.hpp"
#include "headless/editing.hpp"
#include "headless/png.hpp"
#include "import/image_decoder.hpp"
#include "import/refusal.hpp"
#include "posix/files.hpp"

namespace multum::cli {

Golden::Golden(const RenderOptions& options, const std::filesystem::path& output, OutputFiles& outputs)
    : options_(options), diff_(options.diff.value_or(std::filesystem::path(output).replace_extension(".diff.png"))) {
    outputs.add("--diff", diff_);
    outputs.add("--json", options.json);
    outputs.check_input("the --expect image", options.expect);
    const std::string name = "the expected picture " + options.expect.string();
    expected_ = deferred_image(naming(name, [&] { return read_whole_file(options.expect); }), name)();
}

void Golden::judge(const headless::Picture& picture, const RunFacts& facts) const {
    const std::string name = options_.expect.string();
    const Size size{expected_.width, expected_.height};
    const headless::Difference difference =
        headless::difference(picture, expected_.texels, size.width, options_.tolerance);
    const bool matches = difference.pixels == 0;
    std::string verdict = std::format("{} pixels differ by more than {}; the largest difference is {}",
                                      difference.pixels, options_.tolerance, difference.largest);
    const Size drawn{picture.width(), picture.height()};
    if (size != drawn) verdict = "it is " + describe(size) + ", but the frame is " + describe(drawn);

    std::vector<Line> lines = lines_of(facts);
    lines.push_back({"expected", name});
    lines.push_back({matches ? "match" : "mismatch", verdict});
    print_lines(lines);

    if (!options_.json.empty()) {
        Json json = json_of(facts);
        json["expected"] = name;
        json["tolerance"] = options_.tolerance;
        json["matches"] = matches;
        json["differing_pixels"] = difference.pixels;
        json["largest_difference"] = difference.largest;
        posix::replace_file(options_.json, text_of(json));
    }
    if (matches) return;
    headless::write_png(diff_, difference.picture);
    throw GateFailure("the frame does not match " + name + ": " + verdict + "; see " + diff_.string());
}

}  // namespace multum::cli
