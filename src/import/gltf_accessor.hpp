// Reads the elements of any accessor: interleaved, sparse, normalized, Draco-compressed, or without a buffer view.
#pragma once

#include "import/gltf_document.hpp"

namespace multum::gltf {

/// Identifies an accessor, or the array of a Draco mesh that replaces it. Draco primitives with different data may
/// reference the same accessor, so its index does not identify their arrays.
struct AccessorId {
    int index = 0;  // of the accessor; with `draco_view_index`, an attribute ID or `draco_indices`
    int draco_view_index = no_index;
    bool is_draco_normalized = false;

    friend auto operator<=>(const AccessorId&, const AccessorId&) = default;
};

/// `reference` must be the index of an accessor.
AccessorId read_accessor_id(const Document& document, const JsonValue& reference);

class Accessor {
public:
    /// Rejects an accessor that extends outside its data, or whose component count per element is outside the range.
    Accessor(Document& document, const AccessorId& id, std::size_t min_component_count,
             std::size_t max_component_count);

    [[nodiscard]] std::size_t get_element_count() const { return element_count_; }

    /// Components that the accessor lacks keep their values from `element`.
    template <std::size_t size>
    [[nodiscard]] std::array<float, size> read_element(std::size_t index, std::array<float, size> element = {}) const {
        read_components(index, element);
        return element;
    }
    [[nodiscard]] std::vector<float> read_all_components() const;
    /// Rejects components that are not unsigned integers.
    [[nodiscard]] std::vector<std::uint32_t> read_all_indices() const;

private:
    void set_element_format(int component_type, std::size_t component_count, std::size_t min_component_count,
                            std::size_t max_component_count);
    void load_dense_data(Document& document, const JsonValue& accessor);
    void load_sparse_data(Document& document, const JsonValue& sparse);
    [[nodiscard]] const std::uint8_t* find_element(std::size_t index) const;
    /// Writes the components of element `index` to the start of `output`.
    void read_components(std::size_t index, std::span<float> output) const;

    AccessorId id_;
    int component_type_ = 0;
    bool is_normalized_ = false;
    std::size_t element_count_ = 0;
    std::size_t component_count_ = 0;
    std::size_t element_size_ = 0;  // bytes
    std::size_t stride_ = 0;        // bytes; 0 without a buffer view, when `data_` is one element of zeros
    const std::uint8_t* data_ = nullptr;
    std::vector<std::pair<std::uint32_t, const std::uint8_t*>> sparse_elements_;  // sorted by element index
};

}  // namespace multum::gltf
