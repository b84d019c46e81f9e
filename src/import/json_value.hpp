// Type-checked, read-only access to parsed JSON. Only json_value.cpp includes <nlohmann/json.hpp>.
#pragma once

#include <array>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace multum {

/// The result of `JsonValue::get_optional_index` for an absent value.
inline constexpr int no_index = -1;

/// A view of a value in a JsonDocument, or of an absent member. It and its strings are valid while the document is.
///
/// A getter returns `default_value` for an absent member. If there is no default, or the value has another type, it
/// throws std::runtime_error with the JSON path, the actual value and the expected type.
class JsonValue {
public:
    /// An absent value.
    JsonValue() = default;

    /// The member of an object. It is absent if it is missing or null, or if this value is absent, so look-ups can
    /// be chained. `key` must outlive the result.
    [[nodiscard]] JsonValue operator[](std::string_view key) const;

    [[nodiscard]] bool is_present() const { return value_ != nullptr; }
    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_string() const;

    [[nodiscard]] bool get_boolean(std::optional<bool> default_value = {}) const;
    [[nodiscard]] double get_number(std::optional<double> default_value = {}) const;
    /// Accepts 0 to 2^31 - 1, also when written as 1.0 or 1e3.
    [[nodiscard]] int get_integer(std::optional<int> default_value = {}) const;
    [[nodiscard]] std::string_view get_string(std::optional<std::string_view> default_value = {}) const;

    /// An integer below the element count of `array`. `element_name`, such as "mesh", is for the error message.
    [[nodiscard]] int get_index(const JsonValue& array, std::string_view element_name) const;
    [[nodiscard]] int get_optional_index(const JsonValue& array, std::string_view element_name) const;
    /// The element of `array` at `get_index`.
    [[nodiscard]] JsonValue get_referenced_element(const JsonValue& array, std::string_view element_name) const;

    /// Returns this value, which must be a present object.
    [[nodiscard]] JsonValue get_object() const;
    /// Returns false if this value is absent, and throws if it is not an object.
    [[nodiscard]] bool has_object() const;
    /// The non-null members, sorted by key. An absent object has none.
    [[nodiscard]] std::vector<std::pair<std::string_view, JsonValue>> get_members() const;

    /// An absent array has no elements. A null element is present, so every getter rejects it.
    [[nodiscard]] std::size_t get_element_count() const;
    [[nodiscard]] JsonValue get_element(std::size_t index) const;
    [[nodiscard]] std::vector<JsonValue> get_elements() const;
    [[nodiscard]] std::vector<double> get_numbers() const;

    /// An array of exactly `size` numbers. An empty array counts as absent.
    template <class Number, std::size_t size>
    [[nodiscard]] std::array<Number, size> get_numbers(const std::array<Number, size>& default_value) const {
        if (!has_number_array(size)) return default_value;
        std::array<Number, size> numbers{};
        for (std::size_t i = 0; i < size; ++i) numbers[i] = static_cast<Number>(get_element(i).get_number());
        return numbers;
    }

    /// The JSON text of a scalar, or the type of a container.
    [[nodiscard]] std::string format_value() const;
    /// Throws "PATH is VALUE; expected `expected`".
    [[noreturn]] void throw_unexpected_value(std::string_view expected) const;

private:
    friend class JsonDocument;

    JsonValue(const nlohmann::json* root, const nlohmann::json* value) : root_(root), value_(value) {}

    [[nodiscard]] bool has_number_array(std::size_t size) const;
    /// Searches the whole document, so that views carry no path. Call it only to report an error.
    [[nodiscard]] std::string find_path() const;

    const nlohmann::json* root_ = nullptr;
    const nlohmann::json* value_ = nullptr;
    // For an absent value: the last object of the look-up chain that exists, and the key that it lacks.
    const nlohmann::json* parent_ = nullptr;
    std::string_view missing_key_;
};

class JsonDocument {
public:
    /// Selects a member by its key and the key of the object that contains it.
    using MemberPredicate = bool (*)(std::string_view parent_key, std::string_view key);

    /// Accepts a byte-order mark and any nesting depth. Throws std::runtime_error with the position of a syntax error.
    explicit JsonDocument(std::string_view text);
    JsonDocument(JsonDocument&& other) noexcept;
    ~JsonDocument();

    [[nodiscard]] JsonValue get_root() const { return {root_.get(), root_.get()}; }

    /// Throws std::runtime_error if a value outside the exempt members is inside more than 32 containers.
    void validate_nesting_depth(MemberPredicate is_exempt) const;

private:
    std::unique_ptr<const nlohmann::json> root_;
};

}  // namespace multum
