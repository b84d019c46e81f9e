// One pass in place into buckets, as in McIlroy, Bostic and McIlroy's American flag sort; threads then sort those.
#include "raster/key_sort.hpp"

#include <algorithm>
#include <numeric>

#include "fixed/scalar.hpp"

namespace multum {

void sort_keys(std::span<std::uint64_t> keys, const Crew& crew) {
    constexpr int bucket_bits = 8;  // for each mode
    constexpr std::size_t buckets = 4 << bucket_bits;
    constexpr std::size_t buckets_per_job = 8;
    if (keys.size() < buckets) {
        std::ranges::sort(keys);
        return;
    }

    const auto distance = [](std::uint64_t key) { return static_cast<std::uint32_t>(key >> 32) & 0x3fffffff; };
    std::uint32_t least = 0x3fffffff;
    std::uint32_t most = 0;
    for (const std::uint64_t key : keys) {
        least = std::min(least, distance(key));
        most = std::max(most, distance(key));
    }
    const int shift = std::max(get_bit_width(most - least) - bucket_bits, 0);
    const auto bucket_of = [&](std::uint64_t key) {
        return static_cast<std::size_t>(key >> 62 << bucket_bits) + ((distance(key) - least) >> shift);
    };

    std::array<std::uint32_t, buckets + 1> starts{};
    for (const std::uint64_t key : keys) ++starts[bucket_of(key) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::array<std::uint32_t, buckets + 1> filled = starts;
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        while (filled[bucket] < starts[bucket + 1]) {
            std::uint64_t key = keys[filled[bucket]];
            for (std::size_t home = 0; (home = bucket_of(key)) != bucket;) std::swap(key, keys[filled[home]++]);
            keys[filled[bucket]++] = key;
        }
    }
    crew.share_out(buckets / buckets_per_job, [&](std::size_t job) {
        for (std::size_t bucket = job * buckets_per_job; bucket < (job + 1) * buckets_per_job; ++bucket)
            std::ranges::sort(keys.subspan(starts[bucket], starts[bucket + 1] - starts[bucket]));
    });
}

}  // namespace multum
