// Small glTF files for tests, in a folder that is removed afterwards.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "fuzz/parts.hpp"
#include "import/import.hpp"

namespace multum {

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Starts as one triangle, whose positions are accessor 0 and buffer view 0.
class GltfWriter {
public:
    GltfWriter() {
        std::string pattern = std::filesystem::temp_directory_path() / "multum-gltf-XXXXXX";
        REQUIRE(mkdtemp(pattern.data()) != nullptr);
        root_ = pattern;
        std::filesystem::create_directory(path(""));
        floats("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
        primitive("", "");
    }
    ~GltfWriter() { std::filesystem::remove_all(root_); }

    /// The top-level members, as JSON text.
    std::map<std::string, std::string> members{
        {"asset", R"({"version":"2.0"})"}, {"scenes", R"([{"nodes":[0]}])"}, {"nodes", R"([{"mesh":0}])"}};
    std::vector<std::string> warnings;

    /// Replaces the only primitive. Both arguments are empty or start with a comma.
    void primitive(const std::string& more_attributes, const std::string& rest) {
        members["meshes"] = R"([{"primitives":[{"attributes":{"POSITION":0)" + more_attributes + "}" + rest + "}]}]";
    }

    void view(const std::string& bytes, const std::string& rest = "") {
        append("bufferViews", R"({"buffer":0,"byteOffset":)" + std::to_string(binary_.size()) + R"(,"byteLength":)" +
                                  std::to_string(bytes.size()) + rest + "}");
        binary_ += bytes + std::string((4 - (bytes.size() % 4)) % 4, '\0');
        ++views_;
    }
    void accessor(const std::string& type, int count, int component, const std::string& rest) {
        append("accessors", R"({"type":")" + type + R"(","count":)" + std::to_string(count) + R"(,"componentType":)" +
                                std::to_string(component) + rest + "}");
    }
    /// Adds an accessor with a buffer view of its own.
    void data(const std::string& type, int count, int component, const std::string& bytes,
              const std::string& rest = "") {
        accessor(type, count, component, R"(,"bufferView":)" + std::to_string(views_) + rest);
        view(bytes);
    }
    void floats(const std::string& type, int count, const std::vector<float>& numbers) {
        data(type, count, 5126, bytes_of(numbers));
    }

    [[nodiscard]] std::filesystem::path path(const std::string& name) const { return root_ / "model" / name; }
    void write(const std::string& name, const std::string& bytes) const {
        std::ofstream(path(name), std::ios::binary) << bytes;
    }

    [[nodiscard]] const std::string& binary() const { return binary_; }

    /// An empty URI stands for the binary chunk.
    [[nodiscard]] std::string json(const std::string& uri = "") const {
        std::string text = R"({"buffers":[{"byteLength":)" + std::to_string(binary_.size()) +
                           (uri.empty() ? "" : R"(,"uri":")" + uri + '"') + "}]";
        for (const auto& [name, value] : members) text.append(",\"").append(name).append("\":").append(value);
        return text + "}";
    }

    [[nodiscard]] std::string glb() const {
        const auto chunk = [](const char* type, const std::string& bytes) {
            return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(bytes.size())}) + std::string(type, 4) + bytes;
        };
        const std::string chunks = chunk("JSON", json()) + chunk("BIN", binary_);
        return "glTF" + bytes_of<std::uint32_t>({2, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
    }

    source::Scene import_file(const std::string& bytes, bool allow_outside_files = false) {
        write("model.gltf", bytes);
        keep_seed("gltf", bytes);
        return import_scene(path("model.gltf"),
                            {[this](const std::string& line) { warnings.push_back(line); }, allow_outside_files});
    }
    source::Scene import_glb() {
        // Chunk lengths defeat most mutations, so the fuzzer gets the text form too.
        write("data.bin", binary_);
        keep_seed("gltf", json("data.bin"));
        return import_file(glb());
    }

    /// Saves a model with its neighbours for toolchains/fuzz.sh, if that is what runs the tests.
    void keep_seed(const char* format, const std::string& model) const {
        const char* const folder = std::getenv("MULTUM_FUZZ_SEEDS");
        if (folder == nullptr) return;
        std::ostringstream seed;
        seed << model;
        for (const char* name : fuzz::neighbours) {
            std::ifstream file(path(name), std::ios::binary);
            seed << fuzz::separator;
            if (file.peek() != EOF) seed << file.rdbuf();
        }
        const std::string name = std::to_string(std::hash<std::string>()(seed.str()));
        std::ofstream(std::filesystem::path(folder) / format / name, std::ios::binary) << seed.str();
    }

private:
    void append(const std::string& table, const std::string& entry) {
        std::string& text = members[table];
        text = (text.empty() ? "[" : text.substr(0, text.size() - 1) + ",") + entry + "]";
    }

    std::filesystem::path root_;
    std::string binary_;
    int views_ = 0;
};

}  // namespace multum
