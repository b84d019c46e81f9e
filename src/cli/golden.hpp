// `render --expect`: a gate on the picture.
#pragma once

#include "cli/output.hpp"
#include "cli/render.hpp"
#include "cli/report/facts.hpp"
#include "headless/picture.hpp"

namespace multum::cli {

class Golden {
public:
    /// Adds its own output files to `outputs`, which has `output`, and reads `options.expect`. Throws if that is
    /// not a valid image, or is one of the outputs.
    Golden(const RenderOptions& options, const std::filesystem::path& output, OutputFiles& outputs);

    /// Prints the verdict and writes the report. On a mismatch, writes the difference and throws GateFailure.
    void judge(const headless::Picture& picture, const RunFacts& facts) const;

private:
    RenderOptions options_;
    std::filesystem::path diff_;
    source::Image expected_;
};

}  // namespace multum::cli
