#include <multum/pack.hpp>

#include <algorithm>
#include <cstring>

#include "pack/checks.hpp"
#include "pack/format.hpp"

namespace multum {
namespace {

using Bytes = std::span<const std::byte>;

constexpr std::uint32_t most_sections = 1024;

const PackHeader& header_of(Bytes pack) { return *reinterpret_cast<const PackHeader*>(pack.data()); }

std::optional<Error> check_header(Bytes bytes) {
    const Bytes signature = std::as_bytes(std::span(PackHeader::signature));
    const std::size_t compared = std::min(bytes.size(), signature.size());
    if (bytes.empty()) return Error{Error::Code::truncated_pack, "the pack is empty"};
    if (std::memcmp(bytes.data(), signature.data(), compared) != 0)
        return Error{Error::Code::not_a_pack, "this is not a multum pack: it lacks the signature"};
    if (bytes.size() < sizeof(PackHeader))
        return Error{Error::Code::truncated_pack, "the pack is truncated: it ends within its header"};
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % pack_alignment != 0)
        return Error{Error::Code::misaligned_pack, "a pack must start at an address that is a multiple of 4"};

    const PackHeader& header = header_of(bytes);
    if (header.header_checksum != checksum_of(header)) return damaged("the pack's header fails its checksum");
    if (header.version > pack_version)
        return Error{Error::Code::newer_pack, "the pack is of a newer format: update multum, or bake it again"};
    if (header.size > bytes.size())
        return Error{Error::Code::truncated_pack, "the pack is truncated: it is shorter than its header says"};
    if (header.version == 0 || header.section_count > most_sections || header.bulk_start > header.size ||
        header.bulk_start < sizeof header + (header.section_count * sizeof(Section)) ||
        (header.size | header.bulk_start) % pack_alignment != 0)
        return damaged("the pack's header is inconsistent");
    if (header.tables_checksum != checksum(bytes_of(PackRegion::tables, header, bytes)))
        return damaged("the pack is damaged: its tables fail their checksum");
    return std::nullopt;
}

/// Sections follow each other, so no table shares bytes with another.
std::optional<Error> check_places(const PackHeader& header, std::span<const Section> sections) {
    std::uint64_t end = sizeof header + sections.size_bytes();
    for (const Section& section : sections) {
        const std::uint64_t limit = section.offset < header.bulk_start ? header.bulk_start : header.size;
        const std::uint64_t size = std::uint64_t{section.entry_size} * section.count;
        if (section.offset < end || section.offset > limit || size > limit - section.offset ||
            section.offset % pack_alignment != 0 || section.count >> 31 != 0)
            return damaged("a section of the pack is misplaced");
        end = section.offset + size;
    }
    return std::nullopt;
}

/// Points the table that the section holds at it.
std::optional<Error> attach(const Section& section, Bytes pack, Assets& assets, std::span<const Setting>& settings) {
    bool known = false;
    bool fits = true;
    for_each_table(assets, settings, [&]<class Entry>(const SectionKind& kind, std::span<const Entry>& table) {
        if (kind.id != section.id) return;
        known = true;
        const PackRegion region = section.offset < header_of(pack).bulk_start ? PackRegion::tables : PackRegion::bulk;
        fits = table.empty() && section.entry_size == sizeof(Entry) && (region == kind.region || section.count == 0);
        const Bytes from = pack.subspan(static_cast<std::size_t>(section.offset.get()));
        if (fits) table = {reinterpret_cast<const Entry*>(from.data()), section.count};
    });
    if (!known && (section.flags & Section::essential) != 0)
        return Error{Error::Code::newer_pack, "the pack needs a feature of a newer multum: update, or bake it again"};
    if (!fits) return damaged("a section of the pack is repeated, misplaced or has entries of the wrong size");
    return std::nullopt;
}

}  // namespace

Result<Pack> Pack::open(Bytes bytes) {
    if (const std::optional<Error> error = check_header(bytes)) return *error;
    const PackHeader& header = header_of(bytes);
    const std::span sections(reinterpret_cast<const Section*>(bytes.data() + sizeof header), header.section_count);
    if (const std::optional<Error> error = check_places(header, sections)) return *error;

    Pack pack;
    pack.bytes_ = bytes.first(static_cast<std::size_t>(header.size.get()));
    std::span<const Setting> settings;
    for (const Section& section : sections) {
        if (const std::optional<Error> error = attach(section, pack.bytes_, pack.assets_, settings)) return *error;
    }
    pack.assets_.content_id = (std::uint64_t{header.tables_checksum} << 32) | header.bulk_checksum | 1;
    if (!settings.empty()) pack.setting_ = settings.front();
    if (const std::optional<Error> error = check_tables(pack.assets_)) return *error;
    return pack;
}

std::optional<Error> Pack::verify() const {
    const PackHeader& header = header_of(bytes_);
    if (header.bulk_checksum == checksum(bytes_of(PackRegion::bulk, header, bytes_))) return std::nullopt;
    return damaged("the pack is damaged: its clusters and texels fail their checksum");
}

std::uint32_t Pack::version() const { return header_of(bytes_).version; }

}  // namespace multum
