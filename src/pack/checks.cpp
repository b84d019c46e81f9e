#include "pack/checks.hpp"

#include "pack/rules.hpp"

namespace multum {

std::optional<Error> check_tables(const Assets& assets) {
    if (assets.names.empty() || assets.names.front() != '\0' || assets.names.back() != '\0')
        return damaged("the pack's names do not start and end with a zero");
    References references;
    const char* fault = appearance_fault(assets);
    if (fault == nullptr) fault = geometry_fault(assets);
    if (fault == nullptr) fault = scene_fault(assets, references);
    if (fault == nullptr) fault = animation_fault(assets, references);
    if (fault == nullptr) fault = deformation_fault(assets, references);
    if (fault == nullptr) return std::nullopt;
    return damaged(fault);
}

}  // namespace multum
