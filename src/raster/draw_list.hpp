// What the serial part of a frame leaves for the tiles: which parts of which objects are in view, in what order, and
// over which cells.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>

#include <multum/renderer.hpp>

#include "deform/posed_geometry.hpp"
#include "fixed/arena.hpp"
#include "lod/view_levels.hpp"
#include "raster/back_end.hpp"
#include "raster/coverage.hpp"
#include "raster/mesh_view.hpp"
#include "scene/cast.hpp"

namespace multum {

struct Crew;

struct Draw {
    /// Set in `part` if it is one of the posed copies.
    static constexpr std::uint32_t posed_bit = 0x80000000;

    std::uint32_t view : 31;   // index into the list's views
    std::uint32_t tinted : 1;  // it has a copy of its material
    std::uint32_t part;
    std::int32_t nearest;
    std::array<std::int16_t, 4> pixels;  // left, top, right, bottom
    Variant variant;

    [[nodiscard]] constexpr Rect rect() const { return {pixels[0], pixels[1], pixels[2], pixels[3]}; }
};

/// The tables that a part's tree is in.
struct TreeTables {
    std::span<const std::uint32_t> cluster_words;
    const Branch* branches;
};

struct PlacedLamp {
    const Lamp* lamp;
    const Affine* world;
};

class DrawList {
public:
    /// Refuses a cast with more in it than the list can number.
    static std::optional<Error> check(Cast cast);
    /// Has room for every instance in view at once. `cast` has passed `check`.
    DrawList(Cast cast, std::uint32_t width, std::uint32_t height, Arena& arena);

    /// The cast is of the same models, and must last while the list is read. The size is at most that given to the
    /// constructor. Adds the objects, triangles and switches to `stats`.
    void build(Cast cast, const Frame& frame, std::uint32_t width, std::uint32_t height, const BackEnd& back_end,
               const RendererConfig& config, FrameStats& stats);

    [[nodiscard]] const ViewLevels& levels(std::size_t model) const { return stocks_[model]->levels; }
    /// Fills in all but the place.
    [[nodiscard]] Hit identify(const Draw& draw) const;

    // All that the kernels know of the scene. They tell views and materials apart by their addresses.
    [[nodiscard]] const MeshView& view(const Draw& draw) const { return views_[draw.view]; }
    [[nodiscard]] const Part& part(const Draw& draw) const { return stock(view(draw)).part(draw.part); }
    [[nodiscard]] const Material& material(const Draw& draw) const {
        return draw.tinted != 0 ? tinted_[&draw - draws_.data()] : assets(view(draw)).materials[part(draw).material];
    }
    [[nodiscard]] TreeTables tree_tables(const Draw& draw) const {
        const Stock& from = stock(view(draw));
        if (draw.part < Draw::posed_bit) return {from.assets->cluster_words, from.assets->branches.data()};
        return {from.posed.tables().words, from.posed.tables().branches.data()};
    }
    /// Those that hold the textures of a view's materials.
    [[nodiscard]] const Assets& assets(const MeshView& view) const { return *stock(view).assets; }
    [[nodiscard]] Affine world(const MeshView& view) const;
    /// Those that are on.
    [[nodiscard]] std::span<const PlacedLamp> lamps() const { return lamps_.first(lamp_count_); }

    /// Visits the draws of one mode that touch a tile's cell: near to far, or far to near if they blend.
    template <class Visit>
    [[gnu::always_inline]] void for_each(const Tile& tile, AlphaMode mode, const Visit& visit) const {
        std::ignore = find(tile, mode, [&](const Draw& draw) {
            visit(draw);
            return false;
        });
    }

    [[nodiscard]] bool has_any(const Tile& tile, AlphaMode mode) const {
        return find(tile, mode, [](const Draw&) { return true; });
    }

private:
    class Builder;

    /// The instance that last came into a slot's view.
    struct Seen {
        std::uint64_t serial;
        std::uint64_t travel;
        Q32 stride;
    };

    /// What the view keeps of one model.
    struct Stock {
        Stock(const Troupe& troupe, Arena& arena);

        [[nodiscard]] const Part& part(std::uint32_t number) const {
            return number < Draw::posed_bit ? assets->parts[number] : posed.tables().parts[number - Draw::posed_bit];
        }

        const Assets* assets = nullptr;
        PosedGeometry posed;
        ViewLevels levels;
        std::span<Seen> seen;     // by slot; empty for a lone scene
        std::int32_t margin = 0;  // around every box, in subpixels
    };

    /// An object in view, and the one or two levels that it shows. An unused variant has no pixels.
    struct Shown {
        const MeshView* view;
        const Actor* actor;
        const Object* object;
        std::array<Variant, 2> variants;
        PlacedBox box;
        std::uint32_t copy;  // of its posed geometry, if it is deformed
    };

    /// `for_each`, until a draw is wanted.
    template <class Wanted>
    [[nodiscard, gnu::always_inline]] bool find(const Tile& tile, AlphaMode mode, const Wanted& wanted) const {
        const std::uint32_t first = mode_starts_[std::to_underlying(mode)];
        const std::uint32_t end = mode_starts_[std::to_underlying(mode) + 1];
        const std::uint32_t* column = stripes_.data() + ((tile.cell_x >> cell_bits) * stripe_words_);
        const std::uint32_t* row = stripes_.data() + ((columns_ + (tile.cell_y >> cell_bits)) * stripe_words_);
        for (std::uint32_t word = first / 32; word * 32 < end; ++word) {
            for (std::uint32_t bits = column[word] & row[word]; bits != 0; bits &= bits - 1) {
                const std::uint32_t place = (word * 32) + static_cast<std::uint32_t>(std::countr_zero(bits));
                if (place >= first && place < end && wanted(draws_[static_cast<std::uint32_t>(order_[place])]))
                    return true;
            }
        }
        return false;
    }

    [[nodiscard]] const Stock& stock(const MeshView& view) const { return *stocks_[view.model]; }
    void sort_and_bin(const Crew& crew);
    void bin(std::uint32_t first, std::uint32_t end);

    std::size_t columns_;  // of cells
    std::size_t rows_;
    std::span<std::optional<Stock>> stocks_;  // by model
    std::span<MeshView> views_;
    std::span<Shown> deformed_;         // these wait until they are posed
    std::span<std::uint32_t> unposed_;  // indices into those
    std::span<PlacedLamp> lamps_;
    std::span<Affine> lamp_worlds_;
    std::span<Draw> draws_;
    std::span<Material> tinted_;      // by draw; empty for a lone scene
    std::span<std::uint64_t> order_;  // sort keys, whose low half is a draw's index
    /// A bit for each draw in order, for each column of cells and then each row. A cell's draws are in both.
    std::span<std::uint32_t> stripes_;

    Cast cast_;
    std::size_t lamp_count_ = 0;
    std::uint32_t draw_count_ = 0;
    std::size_t stripe_words_ = 0;
    std::array<std::uint32_t, 4> mode_starts_{};
};

}  // namespace multum
