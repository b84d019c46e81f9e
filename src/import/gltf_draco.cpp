#include "import/gltf_draco.hpp"

#include <new>
#include <utility>

#include "import/refusal.hpp"

namespace multum::gltf {
namespace {

class DracoMeshBuilder final : public DracoOutput {
public:
    DracoMeshBuilder(DracoMesh& mesh, Allowance& allowance) : mesh_(mesh), allowance_(allowance) {}

    void reserve_bytes(std::uint64_t byte_count) override { allowance_.charge(byte_count); }
    std::uint8_t* add_array(std::int64_t id, const DracoArrayFormat& format, std::uint64_t byte_count) override {
        if (!std::in_range<std::ptrdiff_t>(byte_count)) throw std::bad_alloc();
        return (mesh_[id] = {format, Bytes(static_cast<std::size_t>(byte_count))}).bytes.data();
    }
    void throw_error(const char* message, const char* detail) override { refuse(message, detail); }

private:
    DracoMesh& mesh_;
    Allowance& allowance_;
};

}  // namespace

DracoMesh unpack_draco(std::span<const std::uint8_t> packed, Allowance& allowance) {
    DracoMesh mesh;
    DracoMeshBuilder builder(mesh, allowance);
    decode_draco_mesh(packed.data(), packed.size(), builder);
    return mesh;
}

}  // namespace multum::gltf
