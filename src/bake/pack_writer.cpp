#include "bake/pack_writer.hpp"

#include <cstring>
#include <stdexcept>
#include <string>

#include "bake/tables.hpp"
#include "pack/checks.hpp"
#include "pack/format.hpp"

namespace multum {
namespace {

/// Bulk data starts on a cache line, if the pack does.
constexpr std::uint64_t bulk_alignment = 64;

constexpr std::uint64_t rounded_up(std::uint64_t value, std::uint64_t step) { return (value + step - 1) / step * step; }

struct Content {
    Section section;
    PackRegion region;
    std::span<const std::byte> bytes;
};

std::vector<Content> contents_of(Assets assets, std::span<const Setting> settings) {
    std::vector<Content> contents;
    for_each_table(assets, settings, [&]<class Entry>(const SectionKind& kind, std::span<const Entry> table) {
        if (table.empty()) return;
        const Section section{
            .id = kind.id, .entry_size = sizeof(Entry), .count = checked_size(table.size(), kind.name)};
        contents.push_back({section, kind.region, std::as_bytes(table)});
    });
    return contents;
}

/// Gives each section its offset.
PackHeader lay_out(std::span<Content> contents) {
    PackHeader header{.section_count = static_cast<std::uint32_t>(contents.size())};
    std::uint64_t end = sizeof header + (contents.size() * sizeof(Section));
    for (Content& content : contents) {
        content.section.offset = content.region == PackRegion::bulk ? rounded_up(end, bulk_alignment) : end;
        end = rounded_up(content.section.offset + content.bytes.size(), pack_alignment);
        if (content.region == PackRegion::tables) header.bulk_start = end;
    }
    header.size = end;
    return header;
}

}  // namespace

std::vector<std::byte> write_pack(const Assets& assets, const std::optional<Setting>& setting) {
    if (const std::optional<Error> error = check_tables(assets))
        throw std::runtime_error(std::string("cannot be packed: ") + error->message);
    std::vector<Content> contents = contents_of(assets, setting ? std::span(&*setting, 1) : std::span<const Setting>());
    const PackHeader header = lay_out(contents);

    std::vector<std::byte> pack;
    if (header.size > pack.max_size()) throw std::bad_alloc();
    pack.resize(static_cast<std::size_t>(header.size.get()));
    std::memcpy(pack.data(), &header, sizeof header);
    std::byte* entry = pack.data() + sizeof header;
    for (const Content& content : contents) {
        std::memcpy(entry, &content.section, sizeof(Section));
        entry += sizeof(Section);
        std::memcpy(pack.data() + content.section.offset.get(), content.bytes.data(), content.bytes.size());
    }
    seal_pack(pack);
    return pack;
}

}  // namespace multum
