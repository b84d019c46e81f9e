// Opens and draws a pack. Refusing it is no failure.
#include "fuzz/pack_exercise.hpp"
#include "fuzz/pack_mutator.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t max_size);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    if (seed % 8 == 0) return LLVMFuzzerMutate(bytes, size, max_size);
    multum::fuzz::mutate_pack(std::as_writable_bytes(std::span(bytes, size)), seed);
    return size;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    multum::fuzz::exercise_pack(std::as_bytes(std::span(bytes, size)));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
