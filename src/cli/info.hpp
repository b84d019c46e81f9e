#pragma once

#include "cli/options.hpp"

namespace multum::cli {

struct InfoOptions {
    Options shared;
    bool verify = false;
};

/// `multum info`: lists what a scene holds, and the memory that it needs.
void info(const InfoOptions& options);

}  // namespace multum::cli
