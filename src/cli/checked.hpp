#pragma once

#include <stdexcept>

#include <multum/result.hpp>

namespace multum::cli {

/// Throws the error of a refused call.
template <class T>
T checked(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

}  // namespace multum::cli
