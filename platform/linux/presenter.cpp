#include <fcntl.h>

#include <algorithm>
#include <system_error>

#include "linux/console.hpp"
#include "linux/presenters.hpp"

namespace multum {
namespace board {
namespace {

using Kind = PresenterConfig::Kind;

struct Candidate {
    Kind kind;
    std::string path;
};

std::vector<Candidate> candidates(const std::string& folder, const PresenterConfig& config) {
    if (!config.device.empty()) {
        if (config.kind == Kind::any) throw std::runtime_error(config.device + ": say whether it is DRM or fbdev");
        return {{config.kind, config.device}};
    }
    std::vector<Candidate> found;
    const auto add = [&](Kind kind, const std::vector<std::string>& paths) {
        if (config.kind != kind && config.kind != Kind::any) return;
        for (const std::string& path : paths) found.push_back({kind, path});
    };
    add(Kind::drm, numbered_files(folder + "/dri", "card"));
    add(Kind::fb, numbered_files(folder, "fb"));
    return found;
}

std::string advice_for(const std::error_code& error, Kind kind) {
    if (error == std::errc::permission_denied) return "; " + advice_to_join("video");
    if (error == std::errc::no_such_file_or_directory) return "; numbers can change at each boot, so try naming none";
    if (error != std::errc::inappropriate_io_control_operation) return {};
    return kind == Kind::drm ? "; a DRM device is /dev/dri/cardN" : "; an fbdev device is /dev/fbN";
}

std::string lack_of_devices(const std::string& folder, Kind kind) {
    const std::string drm = folder + "/dri/cardN";
    const std::string fb = folder + "/fbN";
    std::string names = kind == Kind::fb ? fb : drm;
    if (kind == Kind::any) names += " or " + fb;
    return "there is no " + names +
           "; connect a screen and enable its driver (on a Raspberry Pi, by a dtoverlay line in config.txt)";
}

}  // namespace

std::unique_ptr<Presenter> find_presenter(const std::string& folder, const PresenterConfig& config) {
    std::string faults;
    bool is_in_use = false;
    for (const auto& [kind, path] : candidates(folder, config)) {
        // Under a desktop, DRM's stand-in for fbdev opens, but shows nothing.
        if (is_in_use && kind == Kind::fb) break;
        faults += (faults.empty() ? "" : "\n") + path + ": ";
        try {
            auto device = std::make_unique<Device>(path, O_RDWR);
            return kind == Kind::drm ? present_on_drm(std::move(device), config)
                                     : present_on_fb(std::move(device), open_terminal(), config);
        } catch (const std::system_error& error) {
            faults += error.what() + advice_for(error.code(), kind);
        } catch (const std::runtime_error& error) {
            is_in_use = is_in_use || dynamic_cast<const InUse*>(&error) != nullptr;
            faults += error.what();
        }
    }
    throw std::runtime_error(faults.empty() ? lack_of_devices(folder, config.kind) : faults);
}

}  // namespace board

std::unique_ptr<Presenter> Presenter::open(const PresenterConfig& config) {
    return board::find_presenter("/dev", config);
}

RendererConfig Presenter::fitted(RendererConfig config) const {
    config.width = screen_.width;
    config.height = screen_.height;
    if (is_sideways(config.rotation)) std::swap(config.width, config.height);
    config.format = screen_.format;
    config.strip_rows = 0;
    config.track_changes = screen_.takes_changes;
    return config;
}

Target Presenter::target() {
    Target target = next_buffer();
    target.sink = {[](void* self, const Region& change) { static_cast<Presenter*>(self)->note(change); }, this};
    target.resend = !has_picture_;
    return target;
}

bool Presenter::present(bool vsync) {
    if (changes_.empty() || !send(changes_, vsync)) return false;
    changes_.clear();
    has_picture_ = true;
    return vsync && follows_refresh();
}

void Presenter::set_screen(Screen screen) {
    // Panels without a refresh give a made-up clock, or none.
    constexpr Micros usual = 16'667;
    if (screen.refresh_period < 2'000 || screen.refresh_period > 50'000) screen.refresh_period = usual;
    screen_ = std::move(screen);
}

void Presenter::note(Region change) {
    constexpr std::size_t most_changes = 1024;
    if (change.x >= screen_.width || change.y >= screen_.height || change.width == 0 || change.height == 0) return;
    change.width = std::min(change.width, screen_.width - change.x);
    change.height = std::min(change.height, screen_.height - change.y);
    const auto is_whole = [&](const Region& region) {
        return region.width == screen_.width && region.height == screen_.height;
    };
    if (changes_.size() == most_changes || is_whole(change)) {
        changes_.assign(1, {.width = screen_.width, .height = screen_.height});
    } else if (changes_.empty() || !is_whole(changes_.front())) {
        changes_.push_back(change);
    }
}

}  // namespace multum
