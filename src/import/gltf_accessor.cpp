#include "import/gltf_accessor.hpp"

#include <cstring>
#include <limits>

namespace multum::gltf {
namespace {

constexpr std::array<std::uint8_t, 64> zero_element{};

/// Calls `visitor` with a value of the C++ type for a glTF componentType.
template <class Visitor>
auto visit_component_type(int component_type, const Visitor& visitor) {
    switch (component_type) {
        case 5120:
            return visitor(std::int8_t{});
        case 5121:
            return visitor(std::uint8_t{});
        case 5122:
            return visitor(std::int16_t{});
        case 5123:
            return visitor(std::uint16_t{});
        case 5125:
            return visitor(std::uint32_t{});
        case 5126:
            return visitor(float{});
        default:
            refuse("componentType is ", component_type, "; expected 5120 to 5123, 5125 or 5126");
    }
}

std::size_t get_component_size(int component_type) {
    return visit_component_type(component_type, [](auto value) { return sizeof value; });
}

std::size_t read_component_count(const JsonValue& type) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 7> component_counts{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}}};
    for (const auto& [name, count] : component_counts) {
        if (type.get_string() == name) return count;
    }
    type.throw_unexpected_value("SCALAR, VEC2, VEC3, VEC4, MAT2, MAT3 or MAT4");
}

std::uint32_t read_index(const std::uint8_t* data, int component_type) {
    return visit_component_type(component_type, [&](auto value) -> std::uint32_t {
        if constexpr (std::is_unsigned_v<decltype(value)>) {
            std::memcpy(&value, data, sizeof value);
            return value;
        } else {
            refuse("the indices have componentType ", component_type, "; expected an unsigned integer type");
        }
    });
}

/// Returns the first of `count` elements at the "bufferView" and "byteOffset" of `object`. All are within the view.
const std::uint8_t* load_elements(Document& document, const JsonValue& object, std::uint64_t count, std::size_t stride,
                                  std::size_t element_size) {
    const int view_index = object["bufferView"].get_index(document["bufferViews"], "buffer view");
    const std::size_t offset = object["byteOffset"].get_integer(0);
    const std::span<const std::uint8_t> bytes = document.load_buffer_view(view_index);
    if (count == 0) return nullptr;
    if (offset + ((count - 1) * stride) + element_size > bytes.size())
        refuse(count, " elements extend past the end of buffer view ", view_index);
    return &bytes[offset];
}

template <class Function>
auto run_with_accessor_context(const AccessorId& id, const Function& function) {
    if (id.draco_view_index == no_index) return run_with_element_context("accessor", id.index, function);
    return run_with_element_context("buffer view", id.draco_view_index, function);
}

}  // namespace

Accessor::Accessor(Document& document, const AccessorId& id, std::size_t min_component_count,
                   std::size_t max_component_count)
    : id_(id) {
    run_with_accessor_context(id, [&] {
        if (id.draco_view_index != no_index) {
            const DracoArray& array = document.load_draco_array(id.draco_view_index, id.index);
            set_element_format(array.component_type, array.width, min_component_count, max_component_count);
            is_normalized_ = id.is_draco_normalized;
            element_count_ = array.count;
            stride_ = element_size_;
            data_ = array.bytes.data();
            return;
        }
        const JsonValue accessor = document["accessors"].get_element(id.index);
        const int component_type = accessor["componentType"].get_integer();
        set_element_format(component_type, read_component_count(accessor["type"]), min_component_count,
                           max_component_count);
        is_normalized_ = accessor["normalized"].get_boolean(false);
        element_count_ = accessor["count"].get_integer();
        load_dense_data(document, accessor);
        if (accessor["sparse"].has_object()) load_sparse_data(document, accessor["sparse"]);
    });
}

void Accessor::set_element_format(int component_type, std::size_t component_count, std::size_t min_component_count,
                                  std::size_t max_component_count) {
    if (component_count < min_component_count || component_count > max_component_count)
        refuse("its elements have ", component_count, " components; expected ", max_component_count);
    component_type_ = component_type;
    component_count_ = component_count;
    element_size_ = component_count * get_component_size(component_type);
}

void Accessor::load_dense_data(Document& document, const JsonValue& accessor) {
    if (!accessor["bufferView"].is_present()) {
        document.reserve_bytes(std::uint64_t{element_count_} * component_count_ * sizeof(float));
        data_ = zero_element.data();
        return;
    }
    const JsonValue view = accessor["bufferView"].get_referenced_element(document["bufferViews"], "buffer view");
    const JsonValue stride = view["byteStride"];
    stride_ = stride.get_integer(0);
    if (stride_ % 4 != 0 || stride_ > 252) stride.throw_unexpected_value("a multiple of 4, at most 252");
    if (stride_ == 0) stride_ = element_size_;
    if (stride_ < element_size_)
        stride.throw_unexpected_value("at least the element size, " + std::to_string(element_size_));
    data_ = load_elements(document, accessor, element_count_, stride_, element_size_);
}

void Accessor::load_sparse_data(Document& document, const JsonValue& sparse) {
    const std::size_t count = sparse["count"].get_integer();
    const JsonValue indices = sparse["indices"].get_object();
    const int index_type = indices["componentType"].get_integer();
    const std::size_t index_size = get_component_size(index_type);
    const std::uint8_t* index_data = load_elements(document, indices, count, index_size, index_size);
    const std::uint8_t* value_data =
        load_elements(document, sparse["values"].get_object(), count, element_size_, element_size_);
    document.reserve_bytes(std::uint64_t{count} * sizeof(std::uint64_t));
    for (; sparse_elements_.size() < count; index_data += index_size, value_data += element_size_) {
        const std::uint32_t index = read_index(index_data, index_type);
        if (index >= element_count_)
            refuse("sparse index ", index, " is out of range for ", element_count_, " elements");
        sparse_elements_.emplace_back(index, value_data);
    }
    std::ranges::sort(sparse_elements_);
}

const std::uint8_t* Accessor::find_element(std::size_t index) const {
    const auto sparse_element = std::ranges::lower_bound(sparse_elements_, index, {},
                                                         [](const auto& pair) -> std::size_t { return pair.first; });
    const bool is_sparse = sparse_element != sparse_elements_.end() && sparse_element->first == index;
    return is_sparse ? sparse_element->second : data_ + (index * stride_);
}

void Accessor::read_components(std::size_t index, std::span<float> output) const {
    const std::uint8_t* data = find_element(index);
    visit_component_type(component_type_, [&]<class Component>(Component value) {
        constexpr auto max_value = static_cast<float>(std::numeric_limits<Component>::max());
        for (float& component : output.first(component_count_)) {
            std::memcpy(&value, data, sizeof value);
            data += sizeof value;
            component = static_cast<float>(value);
            if (std::is_integral_v<Component> && is_normalized_) component = std::max(component / max_value, -1.0F);
        }
    });
}

std::vector<float> Accessor::read_all_components() const {
    std::vector<float> components(element_count_ * component_count_);
    for (std::size_t i = 0; i < element_count_; ++i)
        read_components(i, std::span(components).subspan(i * component_count_));
    return components;
}

std::vector<std::uint32_t> Accessor::read_all_indices() const {
    return run_with_accessor_context(id_, [this] {
        std::vector<std::uint32_t> indices(element_count_);
        for (std::size_t i = 0; i < element_count_; ++i) indices[i] = read_index(find_element(i), component_type_);
        return indices;
    });
}

AccessorId read_accessor_id(const Document& document, const JsonValue& reference) {
    return {reference.get_index(document["accessors"], "accessor")};
}

}  // namespace multum::gltf
