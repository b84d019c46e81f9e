// Frames are drawn straight into dumb buffers. With three, one is drawn while another waits for the refresh or is on
// its way to a panel. Closing the device frees them, and brings the console back even after SIGKILL.
#include <cerrno>
#include <system_error>

#include "linux/console.hpp"
#include "linux/drm_output.hpp"
#include "linux/presenters.hpp"

namespace multum::board {
namespace {

constexpr int flip_limit_ms = 10'000;

class DrmPresenter final : public Presenter {
public:
    DrmPresenter(std::unique_ptr<Device> device, const PresenterConfig& config)
        : device_(std::move(device)), output_(choose_output(*device_, config)) {
        const drm_mode_modeinfo& mode = output_.mode;
        const Micros pixels = Micros{mode.htotal} * mode.vtotal;
        set_screen({.device = device_->path(),
                    .width = mode.hdisplay,
                    .height = mode.vdisplay,
                    .format = output_.format,
                    .refresh_period = mode.clock == 0 ? 0 : ((pixels * 1000) + (mode.clock / 2)) / mode.clock,  // kHz
                    .takes_changes = output_.damage_property != 0});
        for (Buffer& buffer : buffers_) buffer = new_buffer();

        earlier_.crtc_id = output_.crtc;
        device_->require(DRM_IOCTL_MODE_GETCRTC, &earlier_, "read its mode");
        const int error =
            set_crtc({.crtc_id = output_.crtc, .fb_id = buffers_.back().id, .mode_valid = 1, .mode = mode});
        if (error == EACCES) throw InUse();
        if (error != 0) throw std::system_error(error, std::generic_category(), "cannot set its mode");
        drm_crtc_get_sequence refreshes{.crtc_id = output_.crtc};
        has_refresh_ = device_->control(DRM_IOCTL_CRTC_GET_SEQUENCE, &refreshes) == 0;
    }

    // The kernel does this only when the last program closes the device.
    ~DrmPresenter() override {
        if (flip_ends_within(flip_limit_ms) && earlier_.mode_valid != 0) set_crtc(earlier_);
    }

private:
    struct Buffer {
        std::uint32_t id = 0;
        Target target;
    };

    Buffer new_buffer() {
        drm_mode_create_dumb dumb{.height = screen().height,
                                  .width = screen().width,
                                  .bpp = static_cast<std::uint32_t>(8 * bytes_per_pixel(output_.format))};
        device_->require(DRM_IOCTL_MODE_CREATE_DUMB, &dumb, "get memory for a frame");
        drm_mode_fb_cmd2 frame{.width = dumb.width,
                               .height = dumb.height,
                               .pixel_format = output_.fourcc,
                               .handles{dumb.handle},
                               .pitches{dumb.pitch}};
        device_->require(DRM_IOCTL_MODE_ADDFB2, &frame, "add a frame buffer");
        drm_mode_map_dumb place{.handle = dumb.handle};
        device_->require(DRM_IOCTL_MODE_MAP_DUMB, &place, "map its memory");
        return {frame.fb_id, {device_->map(static_cast<std::size_t>(dumb.size), place.offset), dumb.pitch}};
    }

    int set_crtc(drm_mode_crtc crtc) {
        crtc.set_connectors_ptr = address_of(&output_.connector);
        crtc.count_connectors = 1;
        return device_->control(DRM_IOCTL_MODE_SETCRTC, &crtc);
    }

    /// A flip's end is the only event that is asked for.
    bool flip_ends_within(int milliseconds) {
        std::array<std::byte, sizeof(drm_event_vblank)> event{};
        is_flipping_ = is_flipping_ && device_->read(event, milliseconds) <= 0;
        return !is_flipping_;
    }

    Target next_buffer() override { return buffers_[next_].target; }

    bool send(std::span<const Region> changes, bool vsync) override {
        if (!flip_ends_within(vsync ? flip_limit_ms : 0)) {
            if (vsync) throw std::runtime_error(device_->path() + ": the screen has stopped taking frames");
            return false;
        }
        const int error = output_.damage_property != 0 ? flip_with_damage(changes) : flip();
        if (error != 0)
            throw std::system_error(error, std::generic_category(), device_->path() + ": cannot flip pages");
        is_flipping_ = true;
        next_ = (next_ + 1) % buffers_.size();
        return true;
    }

    int flip() {
        drm_mode_crtc_page_flip flip{output_.crtc, buffers_[next_].id, DRM_MODE_PAGE_FLIP_EVENT};
        return device_->control(DRM_IOCTL_MODE_PAGE_FLIP, &flip);
    }

    int flip_with_damage(std::span<const Region> changes) {
        damage_.clear();
        for (const Region& change : changes) {
            damage_.push_back({static_cast<std::int32_t>(change.x), static_cast<std::int32_t>(change.y),
                               static_cast<std::int32_t>(change.x + change.width),
                               static_cast<std::int32_t>(change.y + change.height)});
        }
        drm_mode_create_blob blob{address_of(damage_.data()),
                                  static_cast<std::uint32_t>(std::span(damage_).size_bytes())};
        if (const int error = device_->control(DRM_IOCTL_MODE_CREATEPROPBLOB, &blob)) return error;

        const std::array properties{output_.buffer_property, output_.damage_property};
        const std::array<std::uint64_t, 2> values{buffers_[next_].id, blob.blob_id};
        const std::uint32_t count = properties.size();
        drm_mode_atomic commit{.flags = DRM_MODE_PAGE_FLIP_EVENT | DRM_MODE_ATOMIC_NONBLOCK,
                               .count_objs = 1,
                               .objs_ptr = address_of(&output_.plane),
                               .count_props_ptr = address_of(&count),
                               .props_ptr = address_of(properties.data()),
                               .prop_values_ptr = address_of(values.data())};
        const int error = device_->control(DRM_IOCTL_MODE_ATOMIC, &commit);
        drm_mode_destroy_blob used{blob.blob_id};  // the commit holds its own reference
        device_->control(DRM_IOCTL_MODE_DESTROYPROPBLOB, &used);
        return error;
    }

    [[nodiscard]] bool follows_refresh() const override { return has_refresh_; }

    std::unique_ptr<Device> device_;
    DrmOutput output_;
    drm_mode_crtc earlier_{};
    std::array<Buffer, 3> buffers_;
    std::size_t next_ = 0;
    std::vector<drm_mode_rect> damage_;
    bool is_flipping_ = false;
    bool has_refresh_ = false;
    SignalHold no_suspending_ = forbid_suspending();
};

}  // namespace

std::unique_ptr<Presenter> present_on_drm(std::unique_ptr<Device> device, const PresenterConfig& config) {
    return std::make_unique<DrmPresenter>(std::move(device), config);
}

}  // namespace multum::board
