// What both fuzzers of packs do with an input. A fault shows as a crash, or as a finding of the sanitizers.
#pragma once

#include <cstddef>
#include <span>

namespace multum::fuzz {

/// Makes the checksums right, opens the pack at an address that is no multiple of 8, and draws a few frames with
/// settings that follow from its bytes. Returns whether any frame was drawn.
bool exercise_pack(std::span<const std::byte> input);

}  // namespace multum::fuzz
