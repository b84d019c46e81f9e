// A loader's slowness is a gate that the test opens, so nothing here depends on time.
#include <doctest/doctest.h>

#include <atomic>

#include <multum/level_loader.hpp>

#include "golden/frozen_pack.hpp"
#include "support/pictures.hpp"
#include "support/props.hpp"

namespace multum::test::level_loader_test {
namespace {

constexpr std::size_t page = 256;
constexpr std::int32_t balls = 6;
constexpr std::size_t ample = 1 << 30;

/// A row of balls, 20 units apart, each with a mesh of its own. Its two finer levels share a part.
BakedAssets row_of_balls() {
    BakedAssets assets;
    for (std::int32_t i = 0; i < balls; ++i) {
        const auto part = [&](std::int32_t cells) { return add_part(assets, ball(cells), {}); };
        const PartRecipe flag = add_part(assets, panel({0, 5, 0}, {9, 0, 0}, {0, 9, 0}), {});
        const std::vector<LevelRecipe> levels{{{part(8), flag}, 0}, {{part(4), flag}, unit / 8}, {{part(1)}, unit / 3}};
        add_object(assets, add_mesh(assets, {.exponent = -unit_bits, .levels = levels}),
                   {.translation = at({200 * i, 0, 0})});
    }
    return assets;
}

/// The clusters of its assets are zeros, which draw nothing, wherever they are not fetched.
class Card final : public posix::Pager {
public:
    [[nodiscard]] std::size_t page_bytes() const override { return page; }

    bool fetch(std::span<const std::byte> range) override {
        ++fetches;
        fetches.notify_all();
        stalled.wait(true);
        if (broken) return false;
        const std::size_t start = offset_of(range);
        std::ranges::copy(std::as_bytes(std::span(stored.cluster_words)).subspan(start, range.size()),
                          &memory()[start]);
        held += range.size();
        most_held = std::max<std::size_t>(most_held, held);
        return true;
    }

    void release(std::span<const std::byte> range) override {
        std::ranges::fill(memory().subspan(offset_of(range), range.size()), std::byte{0});
        held -= range.size();
    }

    void resume() {
        stalled = false;
        stalled.notify_all();
    }

    BakedAssets stored = row_of_balls();
    BakedAssets paged = emptied(stored);
    std::atomic<bool> stalled = false;
    std::atomic<bool> broken = false;
    std::atomic<int> fetches = 0;
    std::atomic<std::size_t> held = 0;
    std::atomic<std::size_t> most_held = 0;

private:
    static BakedAssets emptied(BakedAssets assets) {
        std::ranges::fill(assets.cluster_words, 0);
        return assets;
    }
    std::span<std::byte> memory() { return std::as_writable_bytes(std::span(paged.cluster_words)); }
    std::size_t offset_of(std::span<const std::byte> range) { return range.data() - memory().data(); }
};

struct Player {
    Card card;
    Studio studio{card.paged, {.width = 48, .height = 48}};
    std::size_t least = posix::LevelLoader::least_budget(card.paged.view(), page);
    Micros time = 0;

    /// Close to one ball, with no other in view.
    Frame facing(std::int32_t index) {
        return {.camera = looking({200 * index, 0, 35}, {200 * index, 0, 0}), .time = time += 20'000, .lod{.fade = 0}};
    }

    Picture draw(posix::LevelLoader& loader, Frame frame) {
        frame.lod.residency = &loader.residency();
        Picture picture = studio.draw(frame);
        loader.update();
        return picture;
    }

    /// Draws a ball, and checks that it is whole at whichever level it has. Returns that level.
    std::int32_t level_drawn(posix::LevelLoader& loader, std::int32_t index) {
        Frame frame = facing(index);
        const Picture drawn = draw(loader, frame);
        const auto& counts = studio.stats().objects_per_level;
        REQUIRE(studio.stats().objects == 1);
        frame.lod.forced_level = static_cast<std::int32_t>(std::ranges::find(counts, 1) - counts.begin());
        CHECK(mismatch("paged-ball", drawn, Studio(card.stored, {.width = 48, .height = 48}).draw(frame)) == "");
        return frame.lod.forced_level;
    }

    std::int32_t settled_level(posix::LevelLoader& loader, std::int32_t index) {
        for (int frame = 0; frame < 25; ++frame, loader.wait()) level_drawn(loader, index);
        return level_drawn(loader, index);
    }

    /// Of a level with a ball of that many cells, with a page to spare at each end of each part.
    static std::size_t room_for(std::int32_t cells) {
        BakedAssets alone;
        add_part(alone, ball(cells), {});
        return (alone.cluster_words.size() * sizeof(std::uint32_t)) + (4 * page);
    }
};

TEST_CASE_FIXTURE(Player, "while the loader is stuck, frames go on and every object is drawn") {
    posix::LevelLoader loader(card.paged.view(), card, ample);
    const int at_first = card.fetches;
    card.stalled = true;
    CHECK(level_drawn(loader, 0) == 2);
    card.fetches.wait(at_first);
    for (std::int32_t frame = 0; frame < 3 * balls; ++frame) CHECK(level_drawn(loader, frame % balls) == 2);
    CHECK(card.fetches == at_first + 1);

    card.resume();
    loader.wait();
    for (std::int32_t index = 0; index < balls; ++index) CHECK(level_drawn(loader, index) == 0);
    CHECK(loader.statistics().loads == balls);
    CHECK(loader.statistics().evictions == 0);
}

TEST_CASE_FIXTURE(Player, "unused levels make room, used ones stay, and the budget holds") {
    const std::size_t budget = least + room_for(8) + room_for(4);
    {
        posix::LevelLoader loader(card.paged.view(), card, budget);
        for (std::int32_t index = 0; index < balls; ++index) CHECK(settled_level(loader, index) == 0);
        const posix::LevelLoader::Statistics after_tour = loader.statistics();
        CHECK(after_tour.evictions >= balls - 1);
        CHECK(after_tour.peak_bytes <= budget);

        // All six want level 0 from here, which the last has and must keep.
        for (int frame = 0; frame < 40; ++frame, loader.wait()) {
            draw(loader,
                 {.camera = looking({500, 0, 1600}, {500, 0, 0}), .time = time += 20'000, .lod{.forced_level = 0}});
            CHECK(studio.stats().objects == balls);
            CHECK(studio.stats().objects_per_level[0] == 1);
        }
        CHECK(loader.statistics().evictions <= after_tour.evictions + 1);
    }
    CHECK(card.most_held <= budget);
    CHECK(card.held == 0);
}

TEST_CASE_FIXTURE(Player, "a loader that runs freely beside the frames never takes a drawn level away") {
    posix::LevelLoader loader(card.paged.view(), card, least + room_for(8));
    for (std::int32_t frame = 0; frame < 250; ++frame) level_drawn(loader, frame / 7 % balls);
    CHECK(settled_level(loader, 3) < 2);
}

TEST_CASE_FIXTURE(Player, "a coarser level does not take the room that the wanted one is about to get") {
    posix::LevelLoader loader(card.paged.view(), card, least + room_for(8) + room_for(4));
    for (std::int32_t index = 0; index < balls; ++index) CHECK(settled_level(loader, index) == 0);
    CHECK(loader.statistics().loads == balls);
}

TEST_CASE_FIXTURE(Player, "a level that can never fit gives way to the next that does") {
    posix::LevelLoader loader(card.paged.view(), card, least + room_for(4));
    CHECK(settled_level(loader, 0) == 1);
    CHECK(loader.statistics().loads == 1);
}

TEST_CASE_FIXTURE(Player, "the request of the highest priority is served first") {
    posix::LevelLoader loader(card.paged.view(), card, least + room_for(8));
    for (const std::uint32_t index : {1, 2, 0}) loader.residency().request(3 * index, index);
    loader.update();
    loader.wait();
    CHECK(loader.residency().ready_levels(card.paged.meshes[2]) == 0b101);
    CHECK(loader.statistics().loads == 1);
}

TEST_CASE_FIXTURE(Player, "a failed fetch is tried again, and a budget below the coarsest levels is refused") {
    CHECK_THROWS_WITH(posix::LevelLoader(card.paged.view(), card, least - 1),
                      doctest::Contains(std::to_string(least).c_str()));
    card.broken = true;
    CHECK_THROWS_WITH(posix::LevelLoader(card.paged.view(), card, ample), "the coarsest levels cannot be read");
    card.broken = false;
    posix::LevelLoader loader(card.paged.view(), card, ample);
    card.broken = true;
    CHECK(settled_level(loader, 0) == 2);
    loader.wait();
    card.broken = false;
    CHECK(settled_level(loader, 0) == 0);
}

TEST_CASE("a mapped file keeps its bytes when they are released, and leaves other memory alone") {
    posix::MappedFile file(frozen_pack_file("mpk"));
    const std::vector<std::byte> copy = frozen_pack_bytes();
    CHECK(file.fetch(file.bytes().subspan(5000)));
    file.release(file.bytes().subspan(1));
    file.release(copy);
    CHECK(std::ranges::equal(file.bytes(), copy));
    CHECK(!accepted(Pack::open(copy)).verify());
    CHECK_THROWS_WITH(posix::MappedFile("missing.mpk"), "cannot map missing.mpk: No such file or directory");
    CHECK_THROWS_WITH(posix::MappedFile("."), "cannot map .: Is a directory");
}

}  // namespace
}  // namespace multum::test::level_loader_test
