#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <multum/assets.hpp>
#include <multum/lod_selector.hpp>
#include <multum/result.hpp>

namespace multum {

class Arena;

/// A loader's claim on one level.
struct LevelTicket {
    std::uint32_t level = none;  // an index into `Assets::levels`
    std::uint32_t generation = 0;
    /// From the renderer: `max_mesh_levels`, plus the steps by which this level is finer than the one shown.
    std::uint32_t priority = 0;
};

/// Which levels of some assets are loaded, shared without locks between the drawing thread and loaders.
/// A mesh's coarsest level with triangles always counts as loaded, so there is always something to draw. So do levels
/// without any. Copies share one state.
class LevelResidency {
public:
    static std::size_t memory_needed(const Assets& assets);
    static Result<LevelResidency> create(const Assets& assets, std::span<std::byte> memory);
    /// The index of a mesh's coarsest level with triangles, or of its first level if none has any.
    static std::uint32_t pinned_level(const Assets& assets, const Mesh& mesh);

    // For the drawing thread. The renderer calls the first five itself.

    /// Activates what was handed over with the present generation, and discards the rest.
    [[nodiscard]] LevelSet ready_levels(const Mesh& mesh);
    /// Asks for a level, unless it is loaded or loading. A waiting request keeps its highest priority.
    /// Loaders may call it too.
    void request(std::uint32_t level, std::uint32_t priority);
    /// Keeps a level from being evicted while the latest frame's time is from `start` up to `end`.
    void hold(std::uint32_t level, Micros start, Micros end);
    void begin_frame(Micros time);
    /// Notes that this frame shows a level.
    void use(std::uint32_t level);
    /// How many frames have begun since the last that showed the level.
    [[nodiscard]] std::uint32_t frames_unused(std::uint32_t level) const;
    /// Call it between frames. The level is no longer drawn, and a ticket that is out for it goes stale.
    /// False, with no effect, for a level that always counts as loaded, is fading or does not exist.
    bool evict(std::uint32_t level);
    /// Changes whenever a level is handed over, or a loaded one is evicted. Objects then choose their levels again.
    [[nodiscard]] std::uint32_t revision() const;

    // For loaders, on any threads. A level has one ticket out at a time, and each is returned once.

    /// The waiting request of the highest priority.
    [[nodiscard]] std::optional<LevelTicket> take_request();
    /// Everything that the loader wrote before this call is visible to the frame that first draws the level.
    void hand_over(const LevelTicket& ticket);
    /// Gives up. The level is requested again if it is still wanted.
    void abandon(const LevelTicket& ticket);

private:
    struct Slot;
    struct Shared;

    LevelResidency(const Assets& assets, Arena& arena);

    std::span<Slot> slots_;
    Shared* shared_;
};

}  // namespace multum
