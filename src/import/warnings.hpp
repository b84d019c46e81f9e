#pragma once

#include <set>

#include "import/import.hpp"

namespace multum {

/// Passes each distinct message on once.
class Warnings {
public:
    explicit Warnings(const ImportOptions& options) : options_(options) {}

    void add(const std::string& message) {
        if (given_.insert(message).second && options_.warn) options_.warn(message);
    }

private:
    const ImportOptions& options_;
    std::set<std::string> given_;
};

}  // namespace multum
