#include "fuzz/pack_mutator.hpp"

#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "mesh/cluster.hpp"
#include "pack/format.hpp"

namespace multum::fuzz {
namespace {

using Place = std::span<std::byte>;

/// Each table is as likely as any other, however small, and as each header and each start of a cluster.
std::vector<Place> places_in(Place bytes) {
    std::vector<Place> places{bytes.first(std::min(bytes.size(), sizeof(PackHeader) + (24 * sizeof(Section))))};
    seal_pack(bytes);
    const Result<Pack> pack = Pack::open(bytes);
    if (!pack) return {bytes};
    const auto place_of = [&](const auto& table) {
        return bytes.subspan(std::as_bytes(table).data() - bytes.data(), table.size_bytes());
    };
    Assets assets = *pack;
    std::span<const Setting> no_setting;
    for_each_table(assets, no_setting, [&](const SectionKind&, const auto& table) {
        if (!table.empty()) places.push_back(place_of(table));
    });
    const auto add_cluster = [&](TreeLink link) {
        if (link.is_branch()) return;
        const std::span words = assets.cluster_words.subspan(link.index());
        places.push_back(place_of(words.first(sizeof(Cluster) / sizeof(std::uint32_t))));
        places.push_back(place_of(words.first(std::min<std::size_t>(words.size(), 256))));
    };
    for (const Part& part : assets.parts) add_cluster(part.root);
    for (const Branch& branch : assets.branches) add_cluster(branch.children[0]);
    return places;
}

template <class Integer>
void change(Place place, std::mt19937& random) {
    constexpr std::size_t step = std::min(sizeof(Integer), pack_alignment);
    if (place.size() < sizeof(Integer)) return;
    const auto anywhere = [&] { return &place[random() % (((place.size() - sizeof(Integer)) / step) + 1) * step]; };
    std::byte* const target = anywhere();
    Integer value = 0;
    std::memcpy(&value, random() % 8 == 0 ? anywhere() : target, sizeof value);
    const std::uint64_t old = value;
    constexpr std::size_t bits = 8 * sizeof value;
    const std::size_t top_bits = random() % 2 == 0 ? 4 : bits;
    const std::uint64_t power = std::uint64_t{1} << (bits - 1 - (random() % top_bits));
    const std::array<std::uint64_t, 12> values{0,         ~std::uint64_t{0}, old,           old + 1,
                                               old - 1,   0 - old,           old ^ power,   power,
                                               power - 1, 0 - power,         random() % 32, random()};
    value = static_cast<Integer>(values[random() % values.size()]);
    std::memcpy(target, &value, sizeof value);
}

void scramble(Place place, std::mt19937& random) {
    if (place.empty()) return;
    const Place rest = place.subspan(random() % place.size());
    for (std::byte& byte : rest.first(std::min<std::size_t>(rest.size(), 64))) byte = static_cast<std::byte>(random());
}

}  // namespace

void mutate_pack(std::span<std::byte> pack, std::uint32_t seed) {
    constexpr std::array changes{change<std::uint8_t>,
                                 change<std::uint8_t>,
                                 change<std::uint16_t>,
                                 change<std::uint32_t>,
                                 change<std::uint32_t>,
                                 change<std::uint64_t>,
                                 scramble};
    std::mt19937 random(seed);
    const std::vector<Place> places = places_in(pack);
    for (auto count = 1 + (random() % 4); count > 0; --count) {
        const Place place = places[random() % places.size()];
        changes[random() % changes.size()](place, random);
    }
}

}  // namespace multum::fuzz
