#include <multum/level_loader.hpp>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include "posix/level_pages.hpp"

namespace multum::posix {
namespace {

/// A level counts as unused after this many frames without it. Views that share a loader each draw a frame in turn.
constexpr std::uint32_t idle_frames = 4;

std::vector<std::uint32_t> pinned_levels(const Assets& assets) {
    std::vector<std::uint32_t> levels;
    levels.reserve(assets.meshes.size());
    for (const Mesh& mesh : assets.meshes) levels.push_back(LevelResidency::pinned_level(assets, mesh));
    return levels;
}

}  // namespace

class LevelLoader::State {
public:
    State(const Assets& assets, Pager& pager, std::size_t budget)
        : pager_(pager),
          budget_(budget),
          memory_(LevelResidency::memory_needed(assets)),
          residency_(*LevelResidency::create(assets, memory_)),
          pages_(assets, pager.page_bytes()) {
        for (const std::uint32_t level : pinned_levels(assets)) {
            if (!fetch(level)) {
                release_all();
                throw std::runtime_error("the coarsest levels cannot be read");
            }
            pinned_.push_back(level);
        }
        statistics_.resident_bytes = statistics_.peak_bytes = pinned_bytes_ = pages_.bytes();
        thread_ = std::thread([this] { serve(); });
    }

    ~State() {
        with_lock([this] { stopping_ = true; });
        thread_.join();
        release_all();
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    LevelResidency& residency() { return residency_; }

    void update() {
        with_lock([this] {
            ++frame_;
            // What has just left the view counts as unused only a few frames later.
            if (wanted_bytes_ > 0 && (make_room() || frame_ - last_refusal_ > idle_frames)) wanted_bytes_ = 0;
            const auto is_unused = [this](const Loaded& entry) { return residency_.frames_unused(entry.level) > 0; };
            expects_room_ = std::ranges::any_of(loaded_, is_unused);
            has_work_ = true;
        });
    }

    void wait() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return !has_work_; });
    }

    Statistics statistics() {
        const std::scoped_lock lock(mutex_);
        return statistics_;
    }

private:
    struct Loaded {
        std::uint32_t level;
        std::uint32_t arrival;  // a reading of `frame_`
    };

    template <class Change>
    void with_lock(const Change& change) {
        {
            const std::scoped_lock lock(mutex_);
            change();
        }
        changed_.notify_all();
    }

    /// Returns whether it evicted anything. Every object then chooses again, so refused requests come back.
    bool make_room() {
        const auto idle = [this](const Loaded& entry) {
            return std::min(residency_.frames_unused(entry.level), frame_ - entry.arrival);
        };
        std::ranges::sort(loaded_, std::greater{}, idle);
        std::size_t room = budget_ - statistics_.resident_bytes;
        std::vector<Loaded> kept;
        for (const Loaded& entry : loaded_) {
            if (room >= wanted_bytes_ || idle(entry) < idle_frames || !residency_.evict(entry.level)) {
                kept.push_back(entry);
                continue;
            }
            room += pages_.bytes_of(entry.level);
            evicted_.push_back(entry.level);
            ++statistics_.evictions;
        }
        loaded_.swap(kept);
        return loaded_.size() != kept.size();
    }

    /// Holds the lock only between calls of the pager.
    void serve() {
        std::unique_lock lock(mutex_);
        while (true) {
            changed_.wait(lock, [this] { return has_work_ || stopping_; });
            if (stopping_) return;
            const std::uint32_t frame = frame_;
            const std::vector<std::uint32_t> evicted = std::exchange(evicted_, {});
            lock.unlock();
            for (const std::uint32_t level : evicted) release(level);
            const std::optional<LevelTicket> ticket = residency_.take_request();
            const bool fetched = ticket && fetch(ticket->level);
            lock.lock();
            statistics_.resident_bytes = pages_.bytes();
            statistics_.peak_bytes = std::max(statistics_.peak_bytes, pages_.bytes());
            if (fetched) {
                accept(*ticket);
            } else if (ticket) {
                refuse(*ticket);
            } else if (frame == frame_) {
                has_work_ = false;
                changed_.notify_all();
            }
        }
    }

    void accept(const LevelTicket& ticket) {
        residency_.hand_over(ticket);
        loaded_.push_back({ticket.level, frame_});
        ++statistics_.loads;
    }

    /// The next coarser level may fit, and is worth having if it is still finer than the one shown. It is not asked
    /// for while room is about to come free, which it would take from the level that is wanted.
    void refuse(const LevelTicket& ticket) {
        residency_.abandon(ticket);
        ++statistics_.refusals;
        last_refusal_ = frame_;
        const std::size_t bytes = pages_.bytes_of(ticket.level);
        const bool could_fit = bytes <= budget_ - pinned_bytes_;
        if (could_fit) wanted_bytes_ += std::min(bytes, budget_ - wanted_bytes_);
        if (could_fit && expects_room_) return;
        if (ticket.priority > max_mesh_levels + 1) residency_.request(ticket.level + 1, ticket.priority - 1);
    }

    bool fetch(std::uint32_t level) {
        const LevelPages::Ranges ranges = pages_.add(level);
        std::size_t done = 0;
        while (pages_.bytes() <= budget_ && done < ranges.size() && pager_.fetch(ranges[done])) ++done;
        if (done == ranges.size()) return true;
        while (done > 0) pager_.release(ranges[--done]);
        pages_.remove(level);
        return false;
    }

    void release(std::uint32_t level) {
        for (const auto range : pages_.remove(level)) pager_.release(range);
    }

    void release_all() {
        for (const Loaded& entry : loaded_) release(entry.level);
        for (const std::uint32_t level : evicted_) release(level);
        for (const std::uint32_t level : pinned_) release(level);
    }

    Pager& pager_;
    std::size_t budget_;
    std::vector<std::byte> memory_;
    LevelResidency residency_;
    LevelPages pages_;  // the loader thread's to change
    std::vector<std::uint32_t> pinned_;
    std::size_t pinned_bytes_ = 0;

    std::mutex mutex_;  // guards the rest
    std::condition_variable changed_;
    std::vector<Loaded> loaded_;
    std::vector<std::uint32_t> evicted_;  // their pages are still to be released
    std::size_t wanted_bytes_ = 0;        // of recently refused requests
    std::uint32_t last_refusal_ = 0;      // a reading of `frame_`
    std::uint32_t frame_ = 0;
    Statistics statistics_;
    bool expects_room_ = false;  // some loaded level was not in the last frame
    bool has_work_ = false;
    bool stopping_ = false;
    std::thread thread_;
};

std::size_t LevelLoader::least_budget(const Assets& assets, std::size_t page_bytes) {
    LevelPages pages(assets, page_bytes);
    for (const std::uint32_t level : pinned_levels(assets)) pages.add(level);
    return pages.bytes();
}

LevelLoader::LevelLoader(const Assets& assets, Pager& pager, std::size_t budget) {
    const std::size_t least = least_budget(assets, pager.page_bytes());
    if (budget < least) {
        throw std::runtime_error("the mesh budget must hold the coarsest levels, which take " + std::to_string(least) +
                                 " bytes");
    }
    state_ = std::make_unique<State>(assets, pager, budget);
}

LevelLoader::~LevelLoader() = default;

LevelResidency& LevelLoader::residency() { return state_->residency(); }
void LevelLoader::update() { state_->update(); }
void LevelLoader::wait() { state_->wait(); }
LevelLoader::Statistics LevelLoader::statistics() const { return state_->statistics(); }

}  // namespace multum::posix
