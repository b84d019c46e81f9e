#pragma once

#include <set>

#include "import/gltf_document.hpp"

namespace multum::gltf {

/// The file's indices of the nodes whose morph weights are animated.
std::set<int> find_nodes_with_animated_weights(const Document& document);

/// `node_remap` maps the file's node indices to indices into `nodes`, or to `none` for a node that was not imported.
/// Every animation keeps its index, even if none of its channels is imported.
std::vector<source::Animation> read_animations(Document& document, std::span<const std::uint32_t> node_remap,
                                               std::span<const source::Node> nodes);

}  // namespace multum::gltf
