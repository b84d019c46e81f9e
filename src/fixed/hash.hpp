#pragma once

#include <cstdint>
#include <initializer_list>

namespace multum {

/// Folds `values` into `hash`, in order, with the SplitMix64 finalizer. For identifiers; not collision-resistant.
template <class... Values>
constexpr std::uint64_t combine_hash(std::uint64_t hash, Values... values) {
    for (const std::uint64_t value : {static_cast<std::uint64_t>(values)...}) {
        hash = (hash ^ value) + 0x9e3779b97f4a7c15;
        hash = (hash ^ (hash >> 30)) * 0xbf58476d1ce4e5b9;
        hash = (hash ^ (hash >> 27)) * 0x94d049bb133111eb;
        hash ^= hash >> 31;
    }
    return hash;
}

}  // namespace multum
