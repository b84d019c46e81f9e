// Which meshes and objects a scene becomes, before any triangle is quantised.
#pragma once

#include <deque>

#include "bake/quantise.hpp"
#include "bake/transform.hpp"

namespace multum {

using Primitives = std::vector<source::Primitive>;

struct PlacedGeometry {
    std::uint32_t geometry = 0;
    source::Matrix transform = source::identity;
};

struct Draft {
    enum class Kind : std::uint8_t {
        plain,     // the baker generates its levels
        authored,  // the scene gives them
        split,     // pieces draw its level 0; the baker generates levels that replace them all from afar
        piece,     // plain, on the grid of `whole`
    };

    std::string name;
    Kind kind = Kind::plain;
    /// One list unless authored. The first is empty if the mesh stands for a group, whose objects draw level 0.
    std::vector<Primitives> levels;
    std::vector<PlacedGeometry> finest;  // authored or split: what level 0 shows, whoever draws it
    std::vector<double> coverages;       // as in `source::Node`
    std::uint32_t whole = none;
    bool deformed = false;  // such a mesh stays plain
};

/// The scene's geometries under their own numbers, then those that the baker makes.
class Geometries {
public:
    explicit Geometries(std::span<const source::Geometry> given) : given_(given) {}

    const source::Geometry& operator[](std::uint32_t index) const {
        return index < given_.size() ? given_[index] : made_[index - given_.size()];
    }
    std::uint32_t add(source::Geometry geometry);

    /// Computed once.
    const Survey& survey(std::uint32_t index);
    /// A box around the placed geometry's own.
    Survey survey(const PlacedGeometry& placed);

private:
    std::span<const source::Geometry> given_;
    std::deque<source::Geometry> made_;
    std::deque<std::optional<Survey>> surveys_;
};

struct Drafts {
    Geometries geometries;
    std::vector<Draft> meshes;  // the scene's under their own numbers, then those that the baker makes
    std::vector<Object> objects;
};

/// Turns each node with levels into one object. Throws std::runtime_error if they are out of range or too many.
Drafts draft_meshes(const source::Scene& scene);

/// Cuts each mesh that is too wide to have one level everywhere into pieces, each an object of its own.
void split_wide_meshes(Drafts& drafts);

}  // namespace multum
