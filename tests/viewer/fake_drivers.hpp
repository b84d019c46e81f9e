// Stand-ins for the kernel's drivers. Their memory is a nameless file, so it is mapped as a device's would be.
#pragma once

#include <doctest/doctest.h>
#include <drm.h>
#include <drm_fourcc.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <linux/kd.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "linux/device.hpp"
#include "support/pictures.hpp"

namespace multum::test {

inline constexpr std::byte untouched{0xa5};

struct FakeDevice : board::Device {
    FakeDevice() : Device("/dev/null", O_RDWR) {
        const int file = memfd_create("display", 0);
        REQUIRE(dup2(file, descriptor()) >= 0);
        close(file);
        REQUIRE(ftruncate(descriptor(), size) == 0);
        memory = map(size, 0);
        std::ranges::fill(memory, untouched);
    }

    static constexpr std::size_t size = 1 << 20;
    std::span<std::byte> memory;
};

/// Copies a rectangle of rows that lie `stride` apart into the same place of a picture.
inline void show(Picture& picture, const std::byte* rows, std::size_t stride, Region part) {
    part.pixels = rows + (part.y * stride) + (part.x * bytes_per_pixel(picture.format()));
    part.stride = stride;
    picture.sink().take(&picture, part);
}

/// Its mode is in `memory[0]`, which a child process shares.
struct FakeTerminal final : FakeDevice {
    explicit FakeTerminal(int mode = KD_TEXT) { memory[0] = static_cast<std::byte>(mode); }

    int control(unsigned long request, void* argument) override {
        if (request == KDGETMODE) *static_cast<int*>(argument) = std::to_integer<int>(memory[0]);
        if (request == KDSETMODE) memory[0] = static_cast<std::byte>(reinterpret_cast<std::uintptr_t>(argument));
        return 0;
    }
};

/// 100x70 pixels, panned and with padded rows, in memory that does not start on a page.
struct FakeFb final : FakeDevice {
    FakeFb(std::uint32_t bits, fb_bitfield red, fb_bitfield green, fb_bitfield blue)
        : mode{100, 70, 110, 140, 3, 70, bits, 0, red, green, blue} {
        layout.smem_start = 0x10000 + lead;
        layout.smem_len = size - lead;
        layout.visual = FB_VISUAL_TRUECOLOR;
        layout.line_length = (110 * bits / 8) + 10;
    }

    int control(unsigned long request, void* argument) override {
        if (request == FBIOGET_VSCREENINFO) *static_cast<fb_var_screeninfo*>(argument) = mode;
        if (request == FBIOGET_FSCREENINFO) *static_cast<fb_fix_screeninfo*>(argument) = layout;
        if (request == FBIOGET_CON2FBMAP) static_cast<fb_con2fbmap*>(argument)->framebuffer = console_screen;
        return 0;
    }
    void flush() override { ++flushes; }

    [[nodiscard]] std::byte* row(std::size_t y) const {
        return &memory[lead + ((mode.yoffset + y) * layout.line_length) + (mode.xoffset * mode.bits_per_pixel / 8)];
    }

    static constexpr std::size_t lead = 24;
    fb_var_screeninfo mode;
    fb_fix_screeninfo layout{};
    std::uint32_t console_screen = 0;  // this one
    int flushes = 0;
};

/// Two connectors, of which the second has a screen and only the second CRTC reaches it. Like a panel, the screen
/// keeps a picture of its own, and takes a flipped buffer's damage only when the flip ends.
struct FakeDrm final : FakeDevice {
    enum Id : std::uint32_t { no_screen = 1, screen, encoder, crtc_a, crtc_b, cursor, primary_a, primary_b, console };
    enum Property : std::uint32_t { type = 20, buffer_id, damage_clips };

    int control(unsigned long request, void* argument) override;
    std::ptrdiff_t read(std::span<std::byte> bytes, int milliseconds) override;

    // How it behaves.
    std::vector<std::uint32_t> fourccs{DRM_FORMAT_XRGB8888, DRM_FORMAT_RGB565};
    std::uint64_t preferred_depth = 24;
    bool has_damage = true;
    bool is_connected = true;
    bool is_taken = false;

    // What it was asked.
    std::map<std::uint32_t, drm_mode_fb_cmd2> buffers;
    std::shared_ptr<drm_mode_crtc> crtc = std::make_shared<drm_mode_crtc>(drm_mode_crtc{.fb_id = console});
    std::uint32_t pending = 0;
    std::vector<drm_mode_rect> damage;
    int blobs = 0;
    std::optional<Picture> glass;  // the test makes it, in the format that it expects

private:
    int describe(unsigned long request, void* argument) const;
    int flip_to(std::uint32_t buffer);
};

}  // namespace multum::test
