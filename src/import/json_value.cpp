#include "import/json_value.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "import/refusal.hpp"

namespace multum {
namespace {

using Json = nlohmann::json;

constexpr int max_nesting_depth = 32;

/// Prepends the path from `value` to `target` to `path`. Returns false if `target` is not in `value`.
bool prepend_json_path(const Json& value, const Json* target, int depth, std::string& path) {
    if (&value == target) return true;
    // Members that are exempt from the nesting limit could otherwise overflow the stack.
    if (!value.is_structured() || depth > max_nesting_depth) return false;
    std::size_t index = 0;
    for (auto child = value.begin(); child != value.end(); ++child, ++index) {
        if (!prepend_json_path(*child, target, depth + 1, path)) continue;
        path.insert(0, value.is_object() ? '.' + child.key() : '[' + std::to_string(index) + ']');
        return true;
    }
    return false;
}

void validate_json_depth(const Json& value, std::string_view key, int depth, JsonDocument::MemberPredicate is_exempt) {
    if (depth > max_nesting_depth) refuse("the JSON nests more than ", max_nesting_depth, " deep");
    if (value.is_array()) {
        for (const Json& element : value.get_ref<const Json::array_t&>())
            validate_json_depth(element, key, depth + 1, is_exempt);
    } else if (value.is_object()) {
        for (const auto& [member_key, member] : value.get_ref<const Json::object_t&>()) {
            if (!member.is_null() && !is_exempt(key, member_key))
                validate_json_depth(member, member_key, depth + 1, is_exempt);
        }
    }
}

}  // namespace

JsonValue JsonValue::operator[](std::string_view key) const {
    if (!has_object()) return *this;
    const auto& members = value_->get_ref<const Json::object_t&>();
    const auto member = members.find(key);
    if (member != members.end() && !member->second.is_null()) return {root_, &member->second};
    JsonValue absent_member(root_, nullptr);
    absent_member.parent_ = value_;
    absent_member.missing_key_ = key;
    return absent_member;
}

bool JsonValue::is_object() const { return is_present() && value_->is_object(); }
bool JsonValue::is_array() const { return is_present() && value_->is_array(); }
bool JsonValue::is_number() const { return is_present() && value_->is_number(); }
bool JsonValue::is_string() const { return is_present() && value_->is_string(); }

bool JsonValue::get_boolean(std::optional<bool> default_value) const {
    if (!is_present() && default_value) return *default_value;
    if (!is_present() || !value_->is_boolean()) throw_unexpected_value("true or false");
    return value_->get<bool>();
}

double JsonValue::get_number(std::optional<double> default_value) const {
    if (!is_present() && default_value) return *default_value;
    if (!is_number()) throw_unexpected_value("a number");
    return value_->get<double>();
}

int JsonValue::get_integer(std::optional<int> default_value) const {
    if (!is_present() && default_value) return *default_value;
    const double number = is_number() ? value_->get<double>() : -1;
    if (number < 0 || number >= 0x1p31 || number != std::floor(number))
        throw_unexpected_value("an integer from 0 to 2^31 - 1");
    return static_cast<int>(number);
}

std::string_view JsonValue::get_string(std::optional<std::string_view> default_value) const {
    if (!is_present() && default_value) return *default_value;
    if (!is_string()) throw_unexpected_value("a string");
    return value_->get_ref<const std::string&>();
}

int JsonValue::get_index(const JsonValue& array, std::string_view element_name) const {
    const int index = get_integer();
    const std::size_t element_count = array.get_element_count();
    if (std::cmp_greater_equal(index, element_count)) {
        refuse(find_path(), ": ", element_name, ' ', index, " does not exist; the ", element_name, " count is ",
               element_count);
    }
    return index;
}

int JsonValue::get_optional_index(const JsonValue& array, std::string_view element_name) const {
    return is_present() ? get_index(array, element_name) : no_index;
}

JsonValue JsonValue::get_referenced_element(const JsonValue& array, std::string_view element_name) const {
    return array.get_element(get_index(array, element_name));
}

JsonValue JsonValue::get_object() const {
    if (!is_object()) throw_unexpected_value("an object");
    return *this;
}

bool JsonValue::has_object() const {
    if (is_present() && !value_->is_object()) throw_unexpected_value("an object");
    return is_present();
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::get_members() const {
    std::vector<std::pair<std::string_view, JsonValue>> members;
    if (!has_object()) return members;
    for (const auto& [key, member] : value_->get_ref<const Json::object_t&>()) {
        if (!member.is_null()) members.emplace_back(key, JsonValue(root_, &member));
    }
    return members;
}

std::size_t JsonValue::get_element_count() const {
    if (!is_present()) return 0;
    if (!value_->is_array()) throw_unexpected_value("an array");
    return value_->size();
}

JsonValue JsonValue::get_element(std::size_t index) const {
    if (index >= get_element_count()) throw_unexpected_value("an array with an element " + std::to_string(index));
    return {root_, &(*value_)[index]};
}

std::vector<JsonValue> JsonValue::get_elements() const {
    std::vector<JsonValue> elements(get_element_count());
    for (std::size_t i = 0; i < elements.size(); ++i) elements[i] = get_element(i);
    return elements;
}

std::vector<double> JsonValue::get_numbers() const {
    std::vector<double> numbers(get_element_count());
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = get_element(i).get_number();
    return numbers;
}

bool JsonValue::has_number_array(std::size_t size) const {
    if (!is_present() || (is_array() && value_->empty())) return false;
    if (!is_array() || value_->size() != size)
        throw_unexpected_value("an array of " + std::to_string(size) + " numbers");
    return true;
}

std::string JsonValue::format_value() const {
    if (!is_present()) return "missing";
    // dump() recurses, so it must not be given a container.
    if (value_->is_object()) return "an object";
    if (value_->is_array()) return "an array of length " + std::to_string(value_->size());
    return value_->dump();
}

std::string JsonValue::find_path() const {
    std::string path;
    if (!is_present()) path.append(".").append(missing_key_);
    if (root_ != nullptr) prepend_json_path(*root_, is_present() ? value_ : parent_, 0, path);
    if (path.starts_with('.')) path.erase(0, 1);
    return path.empty() ? "the JSON root" : path;
}

void JsonValue::throw_unexpected_value(std::string_view expected) const {
    refuse(find_path(), " is ", format_value(), "; expected ", expected);
}

JsonDocument::JsonDocument(std::string_view text) {
    try {
        root_ = std::make_unique<const Json>(Json::parse(text));
    } catch (const Json::exception& error) {
        // The message starts with an identifier such as "[json.exception.parse_error.101] ".
        const std::string_view message = error.what();
        refuse(message.substr(message.find(']') + 2));
    }
}

JsonDocument::JsonDocument(JsonDocument&& other) noexcept = default;
JsonDocument::~JsonDocument() = default;

void JsonDocument::validate_nesting_depth(MemberPredicate is_exempt) const {
    validate_json_depth(*root_, "", 0, is_exempt);
}

}  // namespace multum
