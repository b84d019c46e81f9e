// From the text of an OBJ file to its tables. OBJ libraries read "nan" and other words as 0, and wrap long indices,
// so they cannot detect a corrupt file.
#pragma once

#include <map>

#include "import/files.hpp"
#include "import/warnings.hpp"

namespace multum::obj {

/// Indices from 0, all within their tables.
struct Corner {
    std::uint32_t position = 0;
    std::uint32_t uv = none;
    std::uint32_t normal = none;

    friend bool operator==(const Corner&, const Corner&) = default;
};

/// A polygon, a chain of lines or a list of points.
struct Face {
    std::uint32_t first_corner = 0;
    std::uint32_t corner_count = 0;
    std::uint32_t smoothing_group = 0;  // 0: flat
};

struct Object {
    std::string name;
    std::map<std::pair<std::string, Stroke>, std::vector<Face>> faces;  // by the material's name, and their kind
};

struct Tables {
    std::vector<source::Float3> positions;
    std::vector<source::Float4> colours;  // linear; empty, or one for each position
    std::vector<source::Float2> uvs;      // as in the file: v runs up
    std::vector<source::Float3> normals;
    std::vector<Corner> corners;
    std::vector<Object> objects;
    std::vector<std::string> libraries;  // what follows each `mtllib`
};

/// Throws std::runtime_error with the line and the cause.
Tables parse(const Bytes& file, const ImportOptions& options, Warnings& warnings);

}  // namespace multum::obj
