// The container of a pack: what opens, what is refused, and that the frozen one draws as it always did.
#include <doctest/doctest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <numeric>

#include "bake/pack_writer.hpp"
#include "fuzz/pack_exercise.hpp"
#include "fuzz/pack_mutator.hpp"
#include "golden/frozen_pack.hpp"
#include "import/image_decoder.hpp"
#include "pack/format.hpp"
#include "support/allocations.hpp"
#include "support/pictures.hpp"
#include "support/random_scenes.hpp"

namespace multum::test::pack_test {
namespace {

using Code = Error::Code;
using PackBytes = std::vector<std::byte>;

std::optional<Code> refusal(std::span<const std::byte> bytes) {
    const Result<Pack> pack = Pack::open(bytes);
    return pack ? std::nullopt : std::optional(pack.error().code);
}

/// The frozen pack, with right checksums after `edit(header, sections)`.
template <class Edit>
PackBytes edited(const Edit& edit) {
    PackBytes bytes = frozen_pack_bytes();
    auto& header = *reinterpret_cast<PackHeader*>(bytes.data());
    edit(header, std::span(reinterpret_cast<Section*>(&bytes[sizeof header]), header.section_count));
    seal_pack(bytes);
    return bytes;
}

void check_hashes(const Pack& pack, const RendererConfig& config) {
    std::ifstream list(frozen_pack_file("txt"));
    for (const GoldenFrame& frame : draw_pack(pack, config)) {
        std::string line;
        std::getline(list, line);
        CHECK_MESSAGE(frame.line() == line, config.simd, " in strips of ", config.strip_rows, ": ",
                      save(frame.name, frame.picture));
    }
}

TEST_CASE("the frozen pack has every section, and looks as it did when it was baked") {
    const PackBytes bytes = frozen_pack_bytes();
    const Pack pack = accepted(Pack::open(bytes));
    CHECK(!pack.verify());
    CHECK(pack.version() == 1);
    CHECK(reinterpret_cast<const PackHeader*>(bytes.data())->section_count == 24);
    CHECK(std::string(&pack.assets().names[pack.assets().animations[1].name]) == "pulse");

    // Unlike the hashes, this picture is not rewritten when the renderer's rounding changes.
    const source::Image image = deferred_image(read_whole_file(frozen_pack_file("png")), "version1.png")();
    const Picture first =
        paint(image.width, image.height, [&](auto x, auto y) { return image.texels[(y * image.width) + x]; });
    CHECK(count_differing(draw_pack(pack).front().picture, first, 12) < 30);
}

TEST_CASE("a pack gives one list of hashes on every back end, whole and in strips, at any multiple of 4") {
    const PackBytes bytes = frozen_pack_bytes();
    PackBytes shifted(pack_alignment);
    shifted.insert(shifted.end(), bytes.begin(), bytes.end());
    for (const std::string_view simd : simd_back_ends()) {
        check_hashes(accepted(Pack::open(bytes)), {.simd = simd});
        check_hashes(accepted(Pack::open(std::span(shifted).subspan(pack_alignment))),
                     {.simd = simd, .strip_rows = 16});
    }
    check_hashes(accepted(Pack::open(bytes)), {.strip_rows = 7});
    shifted.erase(shifted.begin());
    CHECK(refusal(std::span(shifted).subspan(pack_alignment - 1)) == Code::misaligned_pack);
}

TEST_CASE("equal tables give equal bytes, whatever the CPU and the threads") {
    const PackBytes bytes = frozen_pack_bytes();
    const Pack pack = accepted(Pack::open(bytes));
    CHECK(write_pack(pack, pack.setting()) == bytes);

    const source::Scene scene = random_scene({}, 1).scene;
    posix::ThreadPool pool(3);
    CHECK(write_pack(bake(scene).view()) ==
          write_pack(bake(scene, {.threads = 3, .executor = pool.executor()}).view()));
    CHECK(accepted(Pack::open(write_pack(BakedAssets().view()))).assets().objects.empty());
}

TEST_CASE("every truncation is refused as one, and bytes after the end are ignored") {
    PackBytes bytes = frozen_pack_bytes();
    std::size_t refused = 0;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const PackBytes start(bytes.data(), bytes.data() + size);  // so that ASan knows where it ends
        refused += refusal(start) == Code::truncated_pack ? 1 : 0;
    }
    CHECK(refused == bytes.size());
    bytes.resize(bytes.size() + 5, std::byte{0xff});
    CHECK(accepted(Pack::open(bytes)).bytes().size() == refused);
}

TEST_CASE("a change to any byte is found: in the tables by opening, and in the bulk by verifying") {
    PackBytes bytes = frozen_pack_bytes();
    const Pack pack = accepted(Pack::open(bytes));
    const std::uint64_t bulk_start = reinterpret_cast<const PackHeader*>(bytes.data())->bulk_start;
    std::size_t found = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const auto bit = static_cast<std::byte>(1 << (at % 8));
        bytes[at] ^= bit;
        const Code expected = at < PackHeader::signature.size() ? Code::not_a_pack : Code::damaged_pack;
        if (at < bulk_start ? refusal(bytes) == expected : pack.verify().has_value()) ++found;
        bytes[at] ^= bit;
    }
    CHECK(found == bytes.size());
}

TEST_CASE("the checksum is XXH32") {
    std::array<std::uint8_t, 100> counting{};
    std::ranges::iota(counting, 0);
    const auto of_first = [&](std::size_t count) { return checksum(std::as_bytes(std::span(counting).first(count))); };
    // From libxxhash 0.8.1.
    CHECK(of_first(0) == 0x02cc5d05);
    CHECK(of_first(12) == 0x606734ab);
    CHECK(of_first(16) == 0xb72837f4);
    CHECK(of_first(100) == 0x7f89ba44);
}

TEST_CASE("opening allocates nothing, and reads no cluster or texel") {
    const PackBytes bytes = frozen_pack_bytes();
    const auto tables = static_cast<std::size_t>(reinterpret_cast<const PackHeader*>(bytes.data())->bulk_start.get());
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t readable = (tables + page - 1) / page * page;
    auto* memory =
        static_cast<std::byte*>(mmap(nullptr, readable + bytes.size(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    REQUIRE(mprotect(memory, readable, PROT_READ | PROT_WRITE) == 0);
    std::byte* start = memory + readable - tables;
    std::copy_n(bytes.begin(), tables, start);

    const std::size_t before = allocation_count();
    const Result<Pack> pack = Pack::open({start, bytes.size()});
    const std::size_t allocations = allocation_count() - before;
    CHECK(allocations == 0);
    CHECK(accepted(pack).assets().texels.size() == 361);
    munmap(memory, readable + bytes.size());
}

TEST_CASE("a newer pack is refused as one, unless all that is new in it may be skipped") {
    CHECK(refusal(edited([](PackHeader& header, auto) { ++header.version; })) == Code::newer_pack);
    CHECK(refusal(edited([](auto&, auto sections) { sections[0].id = section_id("NEWS"); })) == Code::newer_pack);
    const PackBytes skippable = edited([](PackHeader& header, std::span<Section> sections) {
        header.reserved = 7;
        sections[0].id = section_id("NEWS");
        sections[0].flags = 0;
    });
    CHECK(!accepted(Pack::open(skippable)).setting());
}

TEST_CASE("a header or a section that contradicts the rest is refused") {
    using Edit = void (*)(PackHeader&, std::span<Section>);
    for (const Edit edit : std::initializer_list<Edit>{
             [](PackHeader& header, std::span<Section>) { header.version = 0; },
             [](PackHeader& header, std::span<Section>) { header.section_count = 0x0aaaaaab; },
             [](PackHeader& header, std::span<Section>) { header.bulk_start = header.size + 4; },
             [](PackHeader& header, std::span<Section>) { header.bulk_start = 48; },
             [](PackHeader& header, std::span<Section> sections) { header.bulk_start = sections[21].offset; },
             [](PackHeader&, std::span<Section> sections) { sections[2].offset = sections[1].offset; },
             [](PackHeader&, std::span<Section> sections) { sections[2].offset = sections[2].offset - 2; },
             [](PackHeader&, std::span<Section> sections) { sections[23].offset = 0 - std::uint64_t{4}; },
             [](PackHeader&, std::span<Section> sections) { ++sections[23].count; },
             [](PackHeader&, std::span<Section> sections) { sections[23].count += 1U << 30; },
             [](PackHeader&, std::span<Section> sections) { sections[2].entry_size = 8; },
             [](PackHeader&, std::span<Section> sections) { sections[23].id = sections[22].id; }}) {
        CHECK(refusal(edited(edit)) == Code::damaged_pack);
    }
}

// Its worth lies in the sanitizers' build. toolchains/fuzz.sh goes on from here.
TEST_CASE("damaged packs with right checksums are refused or drawn") {
    constexpr std::uint32_t runs = 1500;
    const PackBytes bytes = frozen_pack_bytes();
    std::uint32_t drawn = 0;
    for (std::uint32_t seed = 0; seed < runs; ++seed) {
        PackBytes damaged = bytes;
        fuzz::mutate_pack(damaged, seed);
        drawn += fuzz::exercise_pack(damaged) ? 1 : 0;
    }
    CHECK(drawn > runs / 3);
    CHECK(drawn < runs * 9 / 10);
}

}  // namespace
}  // namespace multum::test::pack_test
