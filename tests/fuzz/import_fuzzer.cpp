// Imports and bakes a glTF or OBJ model. The only way to fail is a std::runtime_error of one line, and what bakes
// must be fit for a pack.
#include <cstdlib>
#include <fstream>

#include "bake/bake.hpp"
#include "import/import.hpp"
#include "pack/checks.hpp"
#include "parts.hpp"

#ifndef MULTUM_FUZZ_MODEL
#define MULTUM_FUZZ_MODEL "model.gltf"
#endif

namespace {

void require_one_line(const std::string& message) {
    if (message.empty() || message.find_first_of("\r\n") != std::string::npos) std::abort();
}

void write_part(const char* name, std::string_view& input) {
    const std::string_view part = input.substr(0, input.find(multum::fuzz::separator));
    input.remove_prefix(std::min(input.size(), part.size() + multum::fuzz::separator.size()));
    std::filesystem::remove(name);
    std::ofstream(name, std::ios::binary) << part;
}

}  // namespace

/// Writes into the working folder.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    std::string_view input(reinterpret_cast<const char*>(bytes), size);
    write_part(MULTUM_FUZZ_MODEL, input);
    for (const char* name : multum::fuzz::neighbours) write_part(name, input);
    try {
        const auto baked = multum::bake(multum::import_scene(MULTUM_FUZZ_MODEL, {.warn = require_one_line}));
        if (multum::check_tables(baked.view())) std::abort();
    } catch (const std::runtime_error& error) {
        require_one_line(error.what());
    }
    return 0;
}
