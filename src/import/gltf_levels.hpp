// The MSFT_lod extension of nodes.
#pragma once

#include "import/gltf_document.hpp"

namespace multum::gltf {

/// The file's indices of the nodes that are the coarser LODs of `node`.
std::vector<int> read_lod_node_indices(const Document& document, const JsonValue& node);

/// The MSFT_screencoverage of `node`, as in `source::Node::coverages`. Invalid values give a warning and an empty
/// result. `coarser_lod_count` is at least 1.
std::vector<double> read_screen_coverages(Document& document, const JsonValue& node, std::size_t coarser_lod_count);

}  // namespace multum::gltf
