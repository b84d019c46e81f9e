// fbdev has one buffer, and a panel is sent each page that is written. So frames are drawn in ordinary memory, and
// only their changes are copied.
#include <linux/fb.h>
#include <linux/vt.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "linux/console.hpp"
#include "linux/presenters.hpp"

namespace multum::board {
namespace {

bool has_layout(const fb_var_screeninfo& mode, const FormatLayout& layout) {
    const std::uint32_t outer_bits = layout.bytes == 2 ? 5 : 8;
    const std::uint32_t green_bits = layout.bytes == 2 ? 6 : 8;
    const auto is = [](const fb_bitfield& channel, std::uint32_t offset, std::uint32_t length) {
        return channel.offset == offset && channel.length == length && channel.msb_right == 0;
    };
    return mode.bits_per_pixel == 8U * layout.bytes && is(layout.red_low ? mode.red : mode.blue, 0, outer_bits) &&
           is(mode.green, outer_bits, green_bits) &&
           is(layout.red_low ? mode.blue : mode.red, outer_bits + green_bits, outer_bits);
}

Format format_of(const fb_var_screeninfo& mode, const fb_fix_screeninfo& memory) {
    using enum Format;
    if (memory.type == FB_TYPE_PACKED_PIXELS && memory.visual == FB_VISUAL_TRUECOLOR && mode.grayscale == 0) {
        for (const Format format : {xrgb8888, xbgr8888, rgb565, bgr565, rgb888, bgr888}) {
            if (has_layout(mode, layout_of(format))) return format;
        }
    }
    throw std::runtime_error("its " + std::to_string(mode.bits_per_pixel) +
                             "-bit pixels are neither RGB565 nor a byte a colour; try `fbset -depth 32`, or 16");
}

Micros period_of(const fb_var_screeninfo& mode) {
    const double columns = 0.0 + mode.left_margin + mode.xres + mode.right_margin + mode.hsync_len;
    const double rows = 0.0 + mode.upper_margin + mode.yres + mode.lower_margin + mode.vsync_len;
    return static_cast<Micros>(std::min(columns * rows * mode.pixclock / 1e6, 1e9));  // the clock is in picoseconds
}

/// A panel may well be a second screen, beside the console's.
bool shows_console(Device& device, Device* terminal) {
    vt_stat terminals{.v_active = 1};
    if (terminal) terminal->control(VT_GETSTATE, &terminals);
    fb_con2fbmap mapping{.console = terminals.v_active};
    struct stat file{};
    return device.control(FBIOGET_CON2FBMAP, &mapping) == 0 && fstat(device.descriptor(), &file) == 0 &&
           mapping.framebuffer == minor(file.st_rdev);
}

class FbPresenter final : public Presenter {
public:
    FbPresenter(std::unique_ptr<Device> device, std::unique_ptr<Device> terminal, const PresenterConfig& config)
        : device_(std::move(device)) {
        fb_var_screeninfo mode{};
        fb_fix_screeninfo memory{};
        device_->require(FBIOGET_VSCREENINFO, &mode, "read its mode");
        device_->require(FBIOGET_FSCREENINFO, &memory, "read its layout");
        set_screen({.device = device_->path(),
                    .width = std::min(mode.xres, max_target_size),
                    .height = std::min(mode.yres, max_target_size),
                    .format = format_of(mode, memory),
                    .refresh_period = period_of(mode),
                    .takes_changes = true});
        map_visible_part(mode, memory);
        frame_.resize(row_bytes() * screen().height);

        device_->control_value(FBIOBLANK, FB_BLANK_UNBLANK);
        if (!shows_console(*device_, terminal.get())) return;
        if (terminal) {
            graphics_.emplace(std::move(terminal));
        } else if (config.warn) {
            config.warn("the console's cursor and text may show through; run this on the console, as root, or on DRM");
        }
    }

private:
    [[nodiscard]] std::size_t row_bytes() const { return screen().width * bytes_per_pixel(screen().format); }

    void map_visible_part(const fb_var_screeninfo& mode, const fb_fix_screeninfo& memory) {
        const std::uint64_t bytes = bytes_per_pixel(screen().format);
        const std::uint64_t stride = memory.line_length != 0 ? memory.line_length : mode.xres_virtual * bytes;
        const std::uint64_t first = (mode.yoffset * stride) + (mode.xoffset * bytes);
        const std::uint64_t end = first + ((screen().height - 1) * stride) + row_bytes();
        if (mode.xres == 0 || mode.yres == 0 || stride < row_bytes() || end > memory.smem_len) {
            throw std::runtime_error("its mode does not fit its memory; set another with fbset");
        }
        // The mapping starts at the page that the memory starts in.
        const std::size_t lead = memory.smem_start % static_cast<unsigned long>(sysconf(_SC_PAGESIZE));
        visible_ =
            device_->map(lead + static_cast<std::size_t>(end), 0).subspan(lead + static_cast<std::size_t>(first));
        stride_ = static_cast<std::size_t>(stride);
    }

    Target next_buffer() override { return {.pixels = frame_, .stride = row_bytes()}; }

    bool send(std::span<const Region> changes, bool vsync) override {
        std::uint32_t first_output = 0;
        if (vsync) device_->control(FBIO_WAITFORVSYNC, &first_output);
        const std::size_t bytes = bytes_per_pixel(screen().format);
        for (const Region& change : changes) {
            for (std::size_t y = change.y; y < change.y + change.height; ++y) {
                std::memcpy(&visible_[(y * stride_) + (change.x * bytes)],
                            &frame_[(y * row_bytes()) + (change.x * bytes)], change.width * bytes);
            }
        }
        device_->flush();  // a panel's driver would wait 50 ms for more
        return true;
    }

    // Drivers that have no refresh to wait for claim to have waited too.
    [[nodiscard]] bool follows_refresh() const override { return false; }

    std::unique_ptr<Device> device_;
    std::span<std::byte> visible_;
    std::size_t stride_ = 0;
    std::vector<std::byte> frame_;
    SignalHold no_suspending_ = forbid_suspending();
    std::optional<GraphicsMode> graphics_;
};

}  // namespace

std::unique_ptr<Presenter> present_on_fb(std::unique_ptr<Device> device, std::unique_ptr<Device> terminal,
                                         const PresenterConfig& config) {
    return std::make_unique<FbPresenter>(std::move(device), std::move(terminal), config);
}

}  // namespace multum::board
