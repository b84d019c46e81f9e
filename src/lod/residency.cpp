#include <multum/lod_residency.hpp>

#include <algorithm>
#include <atomic>

#include "fixed/arena.hpp"

namespace multum {

/// Only a ticket's holder leaves `loading`. A loader and the drawing thread may race to leave `requested`; the other
/// phases are the drawing thread's.
// NOLINTNEXTLINE(misc-use-internal-linkage): a member of LevelResidency::Slot has this type
enum class ResidencyPhase : std::uint32_t { absent, requested, loading, handed_over, ready, pinned };

struct LevelResidency::Slot {
    std::atomic<ResidencyPhase> phase{ResidencyPhase::absent};
    std::atomic<std::uint32_t> generation{0};
    std::atomic<std::uint32_t> priority{0};
    std::uint32_t handed_generation = 0;  // published by `phase`
    std::uint32_t last_frame = 0;
    Micros held_from = 0;
    Micros held_until = 0;

    bool advance(ResidencyPhase from, ResidencyPhase to) { return phase.compare_exchange_strong(from, to); }
};

struct LevelResidency::Shared {
    Micros time = 0;
    std::uint32_t frame = 0;
    std::atomic<std::uint32_t> revision{0};
};

LevelResidency::LevelResidency(const Assets& assets, Arena& arena)
    : slots_(arena.take<Slot>(assets.levels.size())), shared_(arena.take<Shared>(1).data()) {}

std::size_t LevelResidency::memory_needed(const Assets& assets) {
    Arena counter;
    const LevelResidency measured(assets, counter);
    return counter.bytes_needed();
}

Result<LevelResidency> LevelResidency::create(const Assets& assets, std::span<std::byte> memory) {
    if (memory.size() < memory_needed(assets)) {
        return Error{Error::Code::too_little_memory, "less memory was given than LevelResidency::memory_needed"};
    }
    Arena arena(memory);
    const LevelResidency residency(assets, arena);
    for (std::size_t level = 0; level < assets.levels.size(); ++level) {
        if (assets.levels[level].triangles == 0) residency.slots_[level].phase = ResidencyPhase::pinned;
    }
    for (const Mesh& mesh : assets.meshes) residency.slots_[pinned_level(assets, mesh)].phase = ResidencyPhase::pinned;
    return residency;
}

std::uint32_t LevelResidency::pinned_level(const Assets& assets, const Mesh& mesh) {
    std::uint32_t level = mesh.first_level + mesh.level_count - 1;
    while (level > mesh.first_level && assets.levels[level].triangles == 0) --level;
    return level;
}

void LevelResidency::begin_frame(Micros time) {
    shared_->time = time;
    ++shared_->frame;
}

void LevelResidency::use(std::uint32_t level) {
    if (level < slots_.size()) slots_[level].last_frame = shared_->frame;
}

std::uint32_t LevelResidency::frames_unused(std::uint32_t level) const {
    return shared_->frame - (level < slots_.size() ? slots_[level].last_frame : 0);
}

std::uint32_t LevelResidency::revision() const { return shared_->revision; }

LevelSet LevelResidency::ready_levels(const Mesh& mesh) {
    LevelSet ready = 0;
    for (std::uint32_t i = 0; i < mesh.level_count && mesh.first_level + i < slots_.size(); ++i) {
        Slot& slot = slots_[mesh.first_level + i];
        ResidencyPhase phase = slot.phase;
        if (phase == ResidencyPhase::handed_over) {
            phase = slot.handed_generation == slot.generation ? ResidencyPhase::ready : ResidencyPhase::absent;
            slot.phase = phase;
        }
        if (phase == ResidencyPhase::ready || phase == ResidencyPhase::pinned) ready |= LevelSet{1} << i;
    }
    return ready;
}

void LevelResidency::request(std::uint32_t level, std::uint32_t priority) {
    if (level >= slots_.size()) return;
    Slot& slot = slots_[level];
    if (slot.phase == ResidencyPhase::absent || priority > slot.priority) slot.priority = priority;
    slot.advance(ResidencyPhase::absent, ResidencyPhase::requested);
}

void LevelResidency::hold(std::uint32_t level, Micros start, Micros end) {
    if (level >= slots_.size()) return;
    Slot& slot = slots_[level];
    const bool overlaps = start < slot.held_until && slot.held_from < end;
    slot.held_from = start;
    slot.held_until = overlaps ? std::max(slot.held_until, end) : end;
}

bool LevelResidency::evict(std::uint32_t level) {
    if (level >= slots_.size() || slots_[level].phase == ResidencyPhase::pinned) return false;
    Slot& slot = slots_[level];
    if (shared_->time >= slot.held_from && shared_->time < slot.held_until) return false;
    ++slot.generation;
    slot.advance(ResidencyPhase::requested, ResidencyPhase::absent);
    if (slot.advance(ResidencyPhase::ready, ResidencyPhase::absent) || slot.phase == ResidencyPhase::handed_over)
        ++shared_->revision;
    return true;
}

std::optional<LevelTicket> LevelResidency::take_request() {
    while (true) {
        std::uint32_t best = none;
        for (std::uint32_t level = 0; level < slots_.size(); ++level) {
            if (slots_[level].phase != ResidencyPhase::requested) continue;
            if (best == none || slots_[level].priority > slots_[best].priority) best = level;
        }
        if (best == none) return std::nullopt;
        if (slots_[best].advance(ResidencyPhase::requested, ResidencyPhase::loading))
            return LevelTicket{best, slots_[best].generation, slots_[best].priority};
    }
}

void LevelResidency::hand_over(const LevelTicket& ticket) {
    if (ticket.level >= slots_.size() || slots_[ticket.level].phase != ResidencyPhase::loading) return;
    slots_[ticket.level].handed_generation = ticket.generation;
    slots_[ticket.level].phase = ResidencyPhase::handed_over;
    ++shared_->revision;
}

void LevelResidency::abandon(const LevelTicket& ticket) {
    if (ticket.level < slots_.size()) slots_[ticket.level].advance(ResidencyPhase::loading, ResidencyPhase::absent);
}

}  // namespace multum
