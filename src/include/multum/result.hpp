#pragma once

#include <optional>
#include <utility>

namespace multum {

/// Why a call was refused. `message` is a string literal.
struct Error {
    /// multum.h lists the same.
    enum class Code : unsigned char {
        bad_size,
        bad_tile_size,
        bad_thread_count,
        unknown_simd,
        too_little_memory,
        bad_target,
        bad_camera,
        wrong_scene,
        bad_lod_settings,
        bad_look,
        bad_budget,
        not_a_pack,
        misaligned_pack,
        truncated_pack,
        newer_pack,
        damaged_pack,
        not_found,
        bad_model,
        world_full,
        stale_instance,
        bad_parent,
        bad_transform,
        bad_mesh,
        bad_texture,
    };
    Code code;
    const char* message;
};

/// A value, or the error that stands in its place.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(error) {}

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    /// Meaningful only when there is no value.
    [[nodiscard]] Error error() const { return error_; }

private:
    std::optional<T> value_;
    Error error_{};
};

}  // namespace multum
