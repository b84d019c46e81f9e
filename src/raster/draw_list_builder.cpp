// Fills a draw list: culls instances and objects, chooses levels, has deformed objects posed, and lists the parts.
#include <algorithm>
#include <numeric>
#include <utility>

#include "raster/debug_view.hpp"
#include "raster/draw_list.hpp"
#include "raster/frustum.hpp"
#include "raster/tiler.hpp"
#include "scene/share_out.hpp"
#include "texture/srgb_curve.hpp"

namespace multum {
namespace {

/// 30 bits that rise with the distance beyond the near plane, alike for every view: an exponent and a mantissa.
std::uint32_t distance_key(std::int32_t w, const MeshView& view) {
    const std::int64_t distance = std::int64_t{w} - (view.fixed_divisor != 0 ? view.near : 0);
    if (distance <= 0) return 0;
    const int bits = magnitude_bits(distance);
    const auto exponent = static_cast<std::uint32_t>(std::clamp(bits + view.w_exponent + 64, 0, 127));
    return (exponent << 23) | (static_cast<std::uint32_t>(scaled(distance, 24 - bits)) & 0x7fffff);
}

Material with_tint(Material material, Argb tint) {
    const auto multiply = [](Unorm16& value, std::uint32_t factor) {
        value = static_cast<Unorm16>(((value * factor) + (unorm16_one / 2)) / unorm16_one);
    };
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const std::uint32_t factor = srgb_to_light(tint >> (16 - (8 * channel)));
        multiply(material.colour[channel], factor);
        multiply(material.emission[channel], factor);
    }
    if (tint >> 24 == 255) return material;
    if (material.alpha_mode == AlphaMode::opaque) material.colour[3] = unorm16_one;
    multiply(material.colour[3], (tint >> 24) * 257);
    material.alpha_mode = AlphaMode::blend;
    return material;
}

}  // namespace

class DrawList::Builder {
public:
    Builder(DrawList& list, const Frame& frame, std::uint32_t width, std::uint32_t height, const BackEnd& back_end,
            const RendererConfig& config, FrameStats& stats)
        : list_(list),
          frame_(frame),
          width_(width),
          height_(height),
          samples_(samples_across(config)),
          back_end_(back_end),
          crew_{config.executor, config.threads},
          stats_(stats),
          camera_(frame.camera, height),
          frustum_(frame.camera, width, height) {}

    void add_model(std::size_t model) {
        model_ = static_cast<std::uint16_t>(model);
        troupe_ = &list_.cast_[model];
        stock_ = &*list_.stocks_[model];
        stock_->assets = troupe_->assets;
        add_lamps();
        if (troupe_->assets->objects.empty()) return;

        LodSettings lod = troupe_->lod != nullptr ? *troupe_->lod : frame_.lod;
        lod.max_error = std::min(lod.max_error, wide_limit / 2) * samples_;
        stock_->levels.begin_frame(frame_.camera, height_, frame_.time, lod, width_);
        troupe_->for_each_shown([this](std::uint32_t slot) { add_instance(slot); });
        add_candidates();
        add_deformed();
        add_parts();
        stats_.lod_switches += stock_->levels.switches();
    }

private:
    static constexpr std::size_t batch_size = BackEnd::box_batch;
    /// Objects are placed on the screen a window at a time: a wide one for threads to share, or one that stays in
    /// cache.
    static constexpr std::size_t wide_window = 512;
    static constexpr std::size_t narrow_window = 128;

    struct Candidate {
        std::uint32_t slot;
        std::uint32_t object;
        PlacedBox box;
    };

    /// A part that waits for a full vector of boxes.
    struct Waiting {
        const Actor* actor;
        std::uint32_t number;
        Variant variant;
    };

    using Boxes = std::array<BoxInView, batch_size>;

    void add_lamps() {
        const std::span<const Lamp> lamps =
            frame_.light.exposure > 0 ? troupe_->assets->lamps : std::span<const Lamp>();
        if (lamps.empty() && troupe_->lamps.empty()) return;
        troupe_->for_each_shown([&](std::uint32_t slot) {
            const Actor& actor = troupe_->actors[slot];
            for (const Lamp& lamp : lamps) {
                const Affine* world = &actor.scene->world()[lamp.node];
                if (!troupe_->is_solo())
                    world = &(list_.lamp_worlds_[list_.lamp_count_] = actor.node_to_world(lamp.node));
                list_.lamps_[list_.lamp_count_++] = {&lamp, world};
            }
            if (!troupe_->lamps.empty()) list_.lamps_[list_.lamp_count_++] = {&troupe_->lamps[slot], &actor.world};
        });
    }

    [[nodiscard]] Role role(std::uint32_t slot) const {
        return {troupe_->actors[slot], slot * static_cast<std::uint32_t>(troupe_->assets->objects.size()),
                troupe_->is_solo() ? 0 : stock_->seen[slot].stride};
    }

    void add_instance(std::uint32_t slot) {
        const Actor& actor = troupe_->actors[slot];
        if (!troupe_->is_solo()) {
            if (actor.tint >> 24 == 0) return;
            if (actor.scene == troupe_->rest && frustum_.misses(actor.world, troupe_->reach)) return;
            Seen& seen = stock_->seen[slot];
            if (seen.serial != actor.serial) stock_->levels.forget(role(slot));
            seen = {actor.serial, actor.travel,
                    static_cast<Q32>(std::min<std::uint64_t>(actor.travel - seen.travel, wide_limit))};
        }
        const std::span<const Object> objects = troupe_->assets->objects;
        const std::size_t window = crew_.threads > 1 ? wide_window : narrow_window;
        for (std::uint32_t index = 0; index < objects.size(); ++index) {
            if (objects[index].stand_in != none && stock_->levels.admit(role(slot), index) == 0) continue;
            candidates_[candidate_count_].slot = slot;
            candidates_[candidate_count_].object = index;
            if (++candidate_count_ == window) add_candidates();
        }
    }

    void place(Boxes& boxes, std::size_t count, std::array<PlacedBox, batch_size>& placed) const {
        std::fill(boxes.begin() + static_cast<std::ptrdiff_t>(count), boxes.end(), boxes[0]);
        back_end_.place_boxes(boxes, static_cast<std::int32_t>(width_), static_cast<std::int32_t>(height_),
                              stock_->margin, placed);
    }

    /// Gives some candidates their boxes, and their views after those already accepted. Any thread may call it.
    void survey(std::size_t next, std::size_t end) {
        const std::span<const Object> objects = troupe_->assets->objects;
        Boxes boxes;
        std::array<std::size_t, batch_size> numbers;
        std::array<Affine, batch_size> worlds;
        for (std::size_t count = 0; next < end; count = 0) {
            for (; next < end && count < batch_size; ++next) {
                const Actor& actor = troupe_->actors[candidates_[next].slot];
                const Object& object = objects[candidates_[next].object];
                const Mesh& mesh = actor.scene->mesh(object);
                const Affine& world = worlds[count] = actor.node_to_world(object.node);
                candidates_[next].box.pixels = {};
                const bool was_tested = objects.size() == 1 && actor.scene == troupe_->rest;
                if (!was_tested && frustum_.misses(world, mesh)) continue;
                boxes[count] = {&(list_.views_[view_count_ + next] = view_mesh(camera_, world, mesh)), mesh.bounds};
                numbers[count++] = next;
            }
            if (count == 0) return;
            std::array<PlacedBox, batch_size> placed;
            place(boxes, count, placed);
            for (std::size_t i = 0; i < count; ++i) {
                if (placed[i].pixels.empty()) continue;
                candidates_[numbers[i]].box = placed[i];
                list_.views_[view_count_ + numbers[i]].mirrored = reverses_winding(worlds[i].linear) ? 1 : 0;
            }
        }
    }

    void add_candidates() {
        const std::size_t count = std::exchange(candidate_count_, 0);
        const std::size_t per_job = count > narrow_window ? narrow_window / 2 : narrow_window;
        crew_.share_out((count + per_job - 1) / per_job,
                        [&](std::size_t job) { survey(job * per_job, std::min((job + 1) * per_job, count)); });
        const std::size_t first_view = view_count_;
        for (std::size_t i = 0; i < count; ++i) {
            if (!candidates_[i].box.pixels.empty())
                add_object(candidates_[i], list_.views_[view_count_++] = list_.views_[first_view + i]);
        }
    }

    void add_object(const Candidate& candidate, MeshView& view) {
        const Assets& assets = *troupe_->assets;
        const Object& object = assets.objects[candidate.object];
        const Role instance = role(candidate.slot);
        view.model = model_;
        view.object = instance.first + candidate.object;

        const ShownLevels shown = stock_->levels.show(instance, candidate.object);
        Shown entry{&view, instance.actor, &object, {}, candidate.box, none};
        PosedGeometry::Levels levels{shown.level, shown.leaving};
        for (std::size_t k = 0; k < levels.size(); ++k) {
            const Stipple pixels = shown.pixels_of(levels[k]) & stock_->levels.admitted(instance, candidate.object);
            entry.variants[k] = {static_cast<std::uint16_t>(levels[k]), pixels};
            if (pixels == 0) levels[k] = none;
        }
        if (object.deformer == none) {
            add_levels(entry);
        } else {
            entry.copy =
                (candidate.slot * static_cast<std::uint32_t>(assets.deformations.deformers.size())) + object.deformer;
            if (stock_->posed.request(instance.scene, entry.copy, levels))
                list_.unposed_[unposed_count_++] = deformed_count_;
            list_.deformed_[deformed_count_++] = entry;
        }
        if (assets.levels[assets.meshes[object.mesh].first_level + shown.level].part_count == 0) return;
        ++stats_.objects;
        ++stats_.objects_per_level[shown.level];
    }

    void add_deformed() {
        crew_.share_out(std::exchange(unposed_count_, 0), [this](std::size_t i) {
            const Shown& shown = list_.deformed_[list_.unposed_[i]];
            stock_->posed.pose(*shown.actor->scene, shown.copy, back_end_.pose_vertices);
        });
        for (const Shown& shown : list_.deformed_.first(std::exchange(deformed_count_, 0))) add_levels(shown);
    }

    void add_levels(const Shown& shown) {
        const Assets& assets = *troupe_->assets;
        std::uint32_t next_posed = shown.copy == none ? 0 : Draw::posed_bit + stock_->posed.first_part(shown.copy);
        for (const Variant variant : shown.variants) {
            if (variant.stipple == 0) continue;
            const Level& level = assets.levels[assets.meshes[shown.object->mesh].first_level + variant.level];
            stats_.triangles += level.triangles;
            const std::uint32_t first = shown.copy == none ? level.first_part : next_posed;
            next_posed += level.part_count;
            if (level.part_count == 1) {
                add_draw(*shown.view, {shown.actor, first, variant}, shown.box);
                continue;
            }
            for (std::uint32_t number = first; number < first + level.part_count; ++number) {
                part_boxes_[part_count_] = {shown.view, stock_->part(number).bounds};
                parts_[part_count_] = {shown.actor, number, variant};
                if (++part_count_ == batch_size) add_parts();
            }
        }
    }

    void add_parts() {
        const std::size_t count = std::exchange(part_count_, 0);
        if (count == 0) return;
        std::array<PlacedBox, batch_size> placed;
        place(part_boxes_, count, placed);
        for (std::size_t i = 0; i < count; ++i) {
            if (!placed[i].pixels.empty()) add_draw(*part_boxes_[i].view, parts_[i], placed[i]);
        }
    }

    void add_draw(const MeshView& view, const Waiting& part, const PlacedBox& box) {
        const std::uint32_t index = list_.draw_count_++;
        const bool tinted = part.actor->tint != no_tint;
        const Rect& rect = box.pixels;
        list_.draws_[index] = {static_cast<std::uint32_t>(&view - list_.views_.data()) & 0x7fffffff,
                               tinted ? 1U : 0U,
                               part.number,
                               box.nearest,
                               {static_cast<std::int16_t>(rect.left), static_cast<std::int16_t>(rect.top),
                                static_cast<std::int16_t>(rect.right), static_cast<std::int16_t>(rect.bottom)},
                               part.variant};
        const Material* material = &troupe_->assets->materials[stock_->part(part.number).material];
        if (tinted) material = &(list_.tinted_[index] = with_tint(*material, part.actor->tint));
        // Leaning to the far side puts floors and walls after what stands in front of them.
        const AlphaMode mode = mode_in_view(*material, frame_.view);
        const std::uint64_t distance = mode == AlphaMode::blend
                                           ? 0x3fffffff - distance_key(box.middle, view)
                                           : distance_key(std::midpoint(box.middle, box.back), view);
        list_.order_[index] = (static_cast<std::uint64_t>(mode) << 62) | (distance << 32) | index;
        ++list_.mode_starts_[std::to_underlying(mode) + 1];
    }

    DrawList& list_;
    const Frame& frame_;
    std::uint32_t width_;
    std::uint32_t height_;
    std::uint32_t samples_;  // across a pixel
    const BackEnd& back_end_;
    Crew crew_;
    FrameStats& stats_;
    CameraView camera_;
    Frustum frustum_;

    std::uint16_t model_ = 0;
    const Troupe* troupe_ = nullptr;
    Stock* stock_ = nullptr;
    std::size_t view_count_ = 0;
    std::uint32_t deformed_count_ = 0;
    std::size_t unposed_count_ = 0;
    std::size_t candidate_count_ = 0;
    std::size_t part_count_ = 0;
    std::array<Candidate, wide_window> candidates_;
    Boxes part_boxes_;
    std::array<Waiting, batch_size> parts_;
};

void DrawList::build(Cast cast, const Frame& frame, std::uint32_t width, std::uint32_t height, const BackEnd& back_end,
                     const RendererConfig& config, FrameStats& stats) {
    cast_ = cast;
    lamp_count_ = draw_count_ = 0;
    mode_starts_ = {};
    Builder builder(*this, frame, width, height, back_end, config, stats);
    for (std::size_t model = 0; model < cast.size(); ++model) builder.add_model(model);
    sort_and_bin({config.executor, config.threads});
}

}  // namespace multum
