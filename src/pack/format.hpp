// The layout of a pack, which docs/packs.md describes. Packs in users' hands depend on every number here.
#pragma once

#include <bit>
#include <cstring>
#include <string_view>

#include <multum/pack.hpp>

namespace multum {

static_assert(std::endian::native == std::endian::little, "packs are little-endian, and are used in place");

/// The same in every version. The list of sections follows it.
struct PackHeader {
    /// As in PNG, a transfer that drops the top bit or converts line ends spoils it.
    static constexpr std::array<std::uint8_t, 8> signature{0x89, 'M', 'P', 'K', '\r', '\n', 0x1a, '\n'};

    std::array<std::uint8_t, 8> magic = signature;
    std::uint32_t version = pack_version;
    std::uint32_t section_count = 0;
    Packed<std::uint64_t> size;
    Packed<std::uint64_t> bulk_start;
    std::uint32_t tables_checksum = 0;  // from the header's end to `bulk_start`
    std::uint32_t bulk_checksum = 0;    // from there to `size`
    std::uint32_t reserved = 0;
    std::uint32_t header_checksum = 0;  // of the bytes before it
};

/// Four letters, the first in the low byte.
enum class SectionId : std::uint32_t {};

consteval SectionId section_id(std::string_view letters) {
    return SectionId{
        static_cast<std::uint32_t>(letters[0] | (letters[1] << 8) | (letters[2] << 16) | (letters[3] << 24))};
}

struct Section {
    /// A reader that does not know the section must refuse the pack. Without this flag it skips the section.
    static constexpr std::uint32_t essential = 1;

    SectionId id{};
    std::uint32_t flags = essential;
    std::uint32_t entry_size = 0;
    std::uint32_t count = 0;
    Packed<std::uint64_t> offset;  // from the pack's start
};

enum class PackRegion : std::uint8_t { tables, bulk };

struct SectionKind {
    SectionId id;
    const char* name;
    PackRegion region = PackRegion::tables;
};

/// Calls `visit(kind, span)` for each table, in the order of a pack.
template <class Visit>
constexpr void for_each_table(Assets& assets, std::span<const Setting>& settings, const Visit& visit) {
    visit(SectionKind{section_id("SETG"), "setting"}, settings);
    visit(SectionKind{section_id("NAME"), "names"}, assets.names);
    visit(SectionKind{section_id("TEXT"), "textures"}, assets.textures);
    visit(SectionKind{section_id("MATL"), "materials"}, assets.materials);
    visit(SectionKind{section_id("BRCH"), "branches"}, assets.branches);
    visit(SectionKind{section_id("PART"), "parts"}, assets.parts);
    visit(SectionKind{section_id("LEVL"), "levels"}, assets.levels);
    visit(SectionKind{section_id("MESH"), "meshes"}, assets.meshes);
    visit(SectionKind{section_id("NODE"), "nodes"}, assets.nodes);
    visit(SectionKind{section_id("OBJT"), "objects"}, assets.objects);
    visit(SectionKind{section_id("CAMR"), "cameras"}, assets.cameras);
    visit(SectionKind{section_id("LAMP"), "lamps"}, assets.lamps);
    visit(SectionKind{section_id("KTIM"), "key times"}, assets.key_times);
    visit(SectionKind{section_id("KVAL"), "key values"}, assets.key_values);
    visit(SectionKind{section_id("TRCK"), "tracks"}, assets.tracks);
    visit(SectionKind{section_id("ANIM"), "animations"}, assets.animations);
    visit(SectionKind{section_id("DFRM"), "deformers"}, assets.deformations.deformers);
    visit(SectionKind{section_id("JONT"), "joints"}, assets.deformations.joints);
    visit(SectionKind{section_id("WGHT"), "morph weights"}, assets.deformations.weights);
    visit(SectionKind{section_id("RECH"), "reaches"}, assets.deformations.reaches);
    visit(SectionKind{section_id("BIND"), "bindings"}, assets.deformations.bindings);
    visit(SectionKind{section_id("MOFS"), "morph offsets"}, assets.deformations.offsets);
    visit(SectionKind{section_id("CLUS"), "clusters", PackRegion::bulk}, assets.cluster_words);
    visit(SectionKind{section_id("TEXL"), "texels", PackRegion::bulk}, assets.texels);
}

/// XXH32 with a seed of 0, of a whole number of 32-bit words.
std::uint32_t checksum(std::span<const std::byte> bytes);

inline std::uint32_t checksum_of(const PackHeader& header) {
    return checksum(std::as_bytes(std::span(&header, 1)).first(offsetof(PackHeader, header_checksum)));
}

/// The bytes that a region's checksum covers. The header's offsets lie within `pack`.
inline std::span<const std::byte> bytes_of(PackRegion region, const PackHeader& header,
                                           std::span<const std::byte> pack) {
    const auto bulk_start = static_cast<std::size_t>(header.bulk_start.get());
    if (region == PackRegion::tables) return pack.first(bulk_start).subspan(sizeof header);
    return pack.first(static_cast<std::size_t>(header.size.get())).subspan(bulk_start);
}

/// Sets the checksums of whatever the header places within the bytes.
inline void seal_pack(std::span<std::byte> pack) {
    PackHeader header;
    if (pack.size() < sizeof header) return;
    std::memcpy(static_cast<void*>(&header), pack.data(), sizeof header);
    if (header.size <= pack.size() && header.bulk_start <= header.size && header.bulk_start >= sizeof header) {
        header.tables_checksum = checksum(bytes_of(PackRegion::tables, header, pack));
        header.bulk_checksum = checksum(bytes_of(PackRegion::bulk, header, pack));
    }
    header.header_checksum = checksum_of(header);
    std::memcpy(pack.data(), &header, sizeof header);
}

}  // namespace multum
