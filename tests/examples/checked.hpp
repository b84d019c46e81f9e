// The core returns its errors. These examples turn them into exceptions.
#pragma once

#include <stdexcept>

#include <multum/result.hpp>

template <class T>
T checked(const multum::Result<T>& result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *result;
}

inline void checked(const std::optional<multum::Error>& error) {
    if (error) throw std::runtime_error(error->message);
}
