// The parts that JSON reports share.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "cli/report/facts.hpp"
#include "cli/report/frame_log.hpp"

namespace multum::cli {

using Json = nlohmann::ordered_json;

/// What the system does not tell is null.
Json json_of(const RunFacts& facts);
/// The statistics of the frames' times.
Json json_of(const LogSummary& summary);
/// An array for each number of a frame.
Json json_of(const FrameLog& log, bool with_stages);

/// A file's contents. Its strings pass through `valid_utf8`.
std::string text_of(const Json& json);
/// U+FFFD stands for each invalid sequence.
std::string valid_utf8(std::string_view text);

}  // namespace multum::cli
