#include "cli/baker.hpp"

namespace multum::cli {

const Baker* baker() { return nullptr; }

}  // namespace multum::cli
