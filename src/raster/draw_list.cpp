#include "raster/draw_list.hpp"

#include <algorithm>
#include <numeric>

#include "pack/rules.hpp"
#include "raster/key_sort.hpp"

namespace multum {
namespace {

constexpr std::size_t cells_across(std::uint32_t pixels) { return (pixels + cell_size - 1) / cell_size; }

/// What a cast can have in view at once.
struct CastSize {
    std::uint64_t objects = 0;
    std::uint64_t draws = 0;
    std::uint64_t deformers = 0;
    std::uint64_t lamps = 0;
    std::uint64_t posed = 0;  // bytes, for the model that needs most
    bool is_world = false;

    explicit CastSize(Cast cast) {
        for (const Troupe& troupe : cast) {
            const Assets& assets = *troupe.assets;
            const std::uint64_t instances = troupe.actors.size();
            objects += instances * assets.objects.size();
            for (const Object& object : assets.objects)
                draws += instances * parts_in_two_levels(assets, assets.meshes[object.mesh]);
            deformers += instances * assets.deformations.deformers.size();
            lamps += (instances * assets.lamps.size()) + troupe.lamps.size();
            std::uint64_t bytes = 0;
            for (const Deformer& deformer : assets.deformations.deformers)
                bytes += posed_bytes(assets.deformations, deformer);
            posed = std::max(posed, instances * bytes);
            is_world = is_world || !troupe.is_solo();
        }
    }
};

}  // namespace

std::optional<Error> DrawList::check(Cast cast) {
    const CastSize size(cast);
    if (std::max({size.objects, size.draws, size.lamps}) > 2 * most_references)
        return Error{Error::Code::bad_model, "the capacities add up to more than 2^26 objects, parts or lamps"};
    if (size.posed > most_posed_bytes)
        return Error{Error::Code::bad_model, "posing a model's skinned and morphed instances would take over 1 GiB"};
    return {};
}

DrawList::Stock::Stock(const Troupe& troupe, Arena& arena)
    : posed(*troupe.assets, arena, static_cast<std::uint32_t>(troupe.actors.size())),
      levels(*troupe.assets, arena, static_cast<std::uint32_t>(troupe.actors.size())),
      seen(arena.take<Seen>(troupe.is_solo() || troupe.assets->objects.empty() ? 0 : troupe.actors.size())) {
    for (const Material& material : troupe.assets->materials) margin = std::max(margin, box_margin(material));
}

DrawList::DrawList(Cast cast, std::uint32_t width, std::uint32_t height, Arena& arena)
    : columns_(cells_across(width)),
      rows_(cells_across(height)),
      stocks_(arena.take<std::optional<Stock>>(cast.size())) {
    for (std::size_t model = 0; model < cast.size(); ++model) {
        const Stock made(cast[model], arena);
        if (arena.fits()) stocks_[model] = made;
    }
    const CastSize size(cast);
    const auto draws = static_cast<std::size_t>(size.draws);
    views_ = arena.take<MeshView>(static_cast<std::size_t>(size.objects));
    deformed_ = arena.take<Shown>(static_cast<std::size_t>(size.deformers));
    unposed_ = arena.take<std::uint32_t>(static_cast<std::size_t>(size.deformers));
    lamps_ = arena.take<PlacedLamp>(static_cast<std::size_t>(size.lamps));
    lamp_worlds_ = arena.take<Affine>(size.is_world ? static_cast<std::size_t>(size.lamps) : 0);
    draws_ = arena.take<Draw>(draws);
    tinted_ = arena.take<Material>(size.is_world ? draws : 0);
    order_ = arena.take<std::uint64_t>(draws);
    stripes_ = arena.take<std::uint32_t>((columns_ + rows_) * ((draws + 31) / 32));
}

Affine DrawList::world(const MeshView& view) const {
    const Troupe& troupe = cast_[view.model];
    const std::span<const Object> objects = troupe.assets->objects;
    if (troupe.is_solo()) return troupe.actors[0].scene->world()[objects[view.object].node];
    const auto count = static_cast<std::uint32_t>(objects.size());
    return troupe.actors[view.object / count].node_to_world(objects[view.object % count].node);
}

Hit DrawList::identify(const Draw& draw) const {
    const MeshView& seen_in = view(draw);
    const Troupe& troupe = cast_[seen_in.model];
    const auto count = static_cast<std::uint32_t>(troupe.assets->objects.size());
    const std::uint32_t slot = seen_in.object / count;
    const Object& object = troupe.assets->objects[seen_in.object % count];
    Hit hit{
        .object = seen_in.object % count, .node = object.node, .mesh = object.mesh, .material = part(draw).material};
    if (!troupe.is_solo()) hit.instance = {stock(seen_in).seen[slot].serial, seen_in.model, slot};
    if (!troupe.node_numbers.empty()) {
        hit.object = troupe.object_numbers[hit.object];
        hit.node = troupe.node_numbers[hit.node - 1];
    }
    return hit;
}

void DrawList::sort_and_bin(const Crew& crew) {
    constexpr std::uint32_t places_per_job = 2048;  // whole words of the stripes
    std::partial_sum(mode_starts_.begin(), mode_starts_.end(), mode_starts_.begin());
    sort_keys(order_.first(draw_count_), draw_count_ > places_per_job ? crew : Crew{});
    stripe_words_ = (draw_count_ + 31) / 32;
    std::ranges::fill(stripes_.first((columns_ + rows_) * stripe_words_), 0);
    crew.share_out((draw_count_ + places_per_job - 1) / places_per_job, [this](std::size_t job) {
        const std::uint32_t first = static_cast<std::uint32_t>(job) * places_per_job;
        bin(first, std::min(first + places_per_job, draw_count_));
    });
}

void DrawList::bin(std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t place = first; place < end; ++place) {
        const auto mark = [&](std::size_t first_stripe, std::int32_t from, std::int32_t to) {
            for (std::int32_t cell = from >> cell_bits; cell <= (to - 1) >> cell_bits; ++cell) {
                stripes_[((first_stripe + cell) * stripe_words_) + (place / 32)] |= 1U << (place % 32);
            }
        };
        const Rect rect = draws_[static_cast<std::uint32_t>(order_[place])].rect();
        mark(0, rect.left, rect.right);
        mark(columns_, rect.top, rect.bottom);
    }
}

}  // namespace multum
