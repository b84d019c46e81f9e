// Packs: baked assets in one block of bytes, used where they lie. docs/packs.md gives the format.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <multum/assets.hpp>
#include <multum/result.hpp>

namespace multum {

/// The newest format that this library opens. It opens every earlier one too.
inline constexpr std::uint32_t pack_version = 1;
/// A pack starts at an address that is a multiple of this.
inline constexpr std::size_t pack_alignment = 4;

/// The light and background that a scene was made for, as in `Light` and `Frame`.
struct Setting {
    Direction sun{};
    Argb background = 0;
    Unorm16 ambient = 0;
    std::uint16_t reserved = 0;
};

/// A view of a pack's bytes, which must outlive it and everything made from its assets, and must not change.
class Pack {
public:
    /// Checks the header and the tables, and reads no texel or cluster. It copies and allocates nothing.
    /// Whatever the bytes are, an opened pack is safe to draw. Bytes after the pack's end are ignored.
    static Result<Pack> open(std::span<const std::byte> bytes);

    /// Reads the bytes that `open` skips. Damage there spoils the picture, but nothing else.
    [[nodiscard]] std::optional<Error> verify() const;

    [[nodiscard]] const Assets& assets() const { return assets_; }
    operator const Assets&() const { return assets_; }
    [[nodiscard]] const std::optional<Setting>& setting() const { return setting_; }
    /// From the pack's first byte to its last.
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
    [[nodiscard]] std::uint32_t version() const;

private:
    Pack() = default;

    std::span<const std::byte> bytes_;
    Assets assets_;
    std::optional<Setting> setting_;
};

}  // namespace multum
