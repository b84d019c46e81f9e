// XXH32, by Yann Collet's specification: xxHash, doc/xxhash_spec.md.
#include <cstring>

#include "pack/format.hpp"

namespace multum {
namespace {

constexpr std::array<std::uint32_t, 5> primes{0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f, 0x165667b1};
constexpr std::size_t stripe_bytes = 16;

std::uint32_t word_at(const std::byte* place) {
    std::uint32_t word = 0;
    std::memcpy(&word, place, sizeof word);
    return word;
}

std::uint32_t absorbed(std::uint32_t lane, const std::byte* place) {
    return std::rotl(lane + (word_at(place) * primes[1]), 13) * primes[0];
}

std::uint32_t sum_of_stripes(std::span<const std::byte> stripes) {
    std::array<std::uint32_t, 4> lanes{primes[0] + primes[1], primes[1], 0, 0 - primes[0]};
    for (std::size_t start = 0; start < stripes.size(); start += stripe_bytes) {
        const std::byte* stripe = &stripes[start];
        lanes = {absorbed(lanes[0], stripe), absorbed(lanes[1], stripe + 4), absorbed(lanes[2], stripe + 8),
                 absorbed(lanes[3], stripe + 12)};
    }
    return std::rotl(lanes[0], 1) + std::rotl(lanes[1], 7) + std::rotl(lanes[2], 12) + std::rotl(lanes[3], 18);
}

}  // namespace

std::uint32_t checksum(std::span<const std::byte> bytes) {
    const std::size_t striped = bytes.size() / stripe_bytes * stripe_bytes;
    std::uint32_t sum = striped == 0 ? primes[4] : sum_of_stripes(bytes.first(striped));
    sum += static_cast<std::uint32_t>(bytes.size());
    for (std::size_t start = striped; start + sizeof sum <= bytes.size(); start += sizeof sum)
        sum = std::rotl(sum + (word_at(&bytes[start]) * primes[2]), 17) * primes[3];
    sum = (sum ^ (sum >> 15)) * primes[1];
    sum = (sum ^ (sum >> 13)) * primes[2];
    return sum ^ (sum >> 16);
}

}  // namespace multum
