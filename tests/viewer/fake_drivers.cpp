#include "viewer/fake_drivers.hpp"

#include <utility>

namespace multum::test {
namespace {

constexpr std::uint32_t dumb_buffer_bytes = 1 << 17;

template <class Item>
Item* items_at(std::uint64_t address) {
    return reinterpret_cast<Item*>(static_cast<std::uintptr_t>(address));  // NOLINT(performance-no-int-to-ptr)
}

/// As the kernel gives a list: always its length, and the items only if there is room.
template <class Item>
void give_list(const std::vector<Item>& items, std::uint64_t address, std::uint32_t& count) {
    if (count >= items.size()) std::ranges::copy(items, items_at<Item>(address));
    count = static_cast<std::uint32_t>(items.size());
}

}  // namespace

int FakeDrm::control(unsigned long request, void* argument) {
    switch (request) {
        case DRM_IOCTL_MODE_CREATE_DUMB: {
            auto& dumb = *static_cast<drm_mode_create_dumb*>(argument);
            dumb.handle = static_cast<std::uint32_t>(buffers.size() + 1);
            dumb.pitch = ((dumb.width * dumb.bpp / 8) | 63) + 1;
            dumb.size = dumb.pitch * dumb.height;
            return 0;
        }
        case DRM_IOCTL_MODE_MAP_DUMB: {
            auto& place = *static_cast<drm_mode_map_dumb*>(argument);
            place.offset = place.handle * dumb_buffer_bytes;
            return 0;
        }
        case DRM_IOCTL_MODE_ADDFB2: {
            auto& buffer = *static_cast<drm_mode_fb_cmd2*>(argument);
            buffer.fb_id = 100 + buffer.handles[0];
            buffers[buffer.fb_id] = buffer;
            return std::ranges::count(fourccs, buffer.pixel_format) != 0 ? 0 : EINVAL;
        }
        case DRM_IOCTL_MODE_SETCRTC: {
            const auto& wanted = *static_cast<drm_mode_crtc*>(argument);
            if (is_taken) return EACCES;
            if (wanted.crtc_id != crtc_b || *items_at<std::uint32_t>(wanted.set_connectors_ptr) != screen)
                return EINVAL;
            *crtc = wanted;
            return 0;
        }
        case DRM_IOCTL_MODE_CREATEPROPBLOB: {
            const auto& blob = *static_cast<drm_mode_create_blob*>(argument);
            const auto* first = items_at<drm_mode_rect>(blob.data);
            damage.assign(first, first + (blob.length / sizeof(drm_mode_rect)));
            ++blobs;
            return 0;
        }
        case DRM_IOCTL_MODE_DESTROYPROPBLOB:
            --blobs;
            return 0;
        case DRM_IOCTL_MODE_ATOMIC: {
            const auto& commit = *static_cast<drm_mode_atomic*>(argument);
            const auto* properties = items_at<std::uint32_t>(commit.props_ptr);
            const bool is_right = has_damage && *items_at<std::uint32_t>(commit.objs_ptr) == primary_b &&
                                  properties[0] == buffer_id && properties[1] == damage_clips;
            return is_right ? flip_to(*items_at<std::uint32_t>(commit.prop_values_ptr)) : EINVAL;
        }
        case DRM_IOCTL_MODE_PAGE_FLIP:
            damage = {{0, 0, crtc->mode.hdisplay, crtc->mode.vdisplay}};
            return flip_to(static_cast<drm_mode_crtc_page_flip*>(argument)->fb_id);
        default:
            return describe(request, argument);
    }
}

int FakeDrm::describe(unsigned long request, void* argument) const {
    using Ids = std::vector<std::uint32_t>;
    if (request == DRM_IOCTL_GET_CAP) {
        auto& cap = *static_cast<drm_get_cap*>(argument);
        cap.value = cap.capability == DRM_CAP_DUMB_PREFERRED_DEPTH ? preferred_depth : 1;
    } else if (request == DRM_IOCTL_MODE_GETRESOURCES) {
        auto& all = *static_cast<drm_mode_card_res*>(argument);
        give_list(Ids{no_screen, screen}, all.connector_id_ptr, all.count_connectors);
        give_list(Ids{crtc_a, crtc_b}, all.crtc_id_ptr, all.count_crtcs);
    } else if (request == DRM_IOCTL_MODE_GETCONNECTOR) {
        auto& connector = *static_cast<drm_mode_get_connector*>(argument);
        connector.connection = connector.connector_id == screen && is_connected ? 1 : 2;
        give_list(Ids{encoder}, connector.encoders_ptr, connector.count_encoders);
        give_list<drm_mode_modeinfo>({{.hdisplay = 5120, .vdisplay = 8, .type = DRM_MODE_TYPE_PREFERRED},
                                      {.clock = 1, .hdisplay = 64, .htotal = 64, .vdisplay = 48, .vtotal = 48},
                                      {.clock = 480,
                                       .hdisplay = 100,
                                       .htotal = 120,
                                       .vdisplay = 70,
                                       .vtotal = 80,
                                       .type = DRM_MODE_TYPE_PREFERRED}},
                                     connector.modes_ptr, connector.count_modes);
    } else if (request == DRM_IOCTL_MODE_GETENCODER) {
        static_cast<drm_mode_get_encoder*>(argument)->possible_crtcs = 0b10;
    } else if (request == DRM_IOCTL_MODE_GETCRTC) {
        auto& asked = *static_cast<drm_mode_crtc*>(argument);
        asked = {.crtc_id = asked.crtc_id, .fb_id = crtc->fb_id, .mode_valid = 1, .mode = crtc->mode};
    } else if (request == DRM_IOCTL_MODE_GETPLANERESOURCES) {
        auto& all = *static_cast<drm_mode_get_plane_res*>(argument);
        give_list(Ids{cursor, primary_a, primary_b}, all.plane_id_ptr, all.count_planes);
    } else if (request == DRM_IOCTL_MODE_GETPLANE) {
        auto& plane = *static_cast<drm_mode_get_plane*>(argument);
        plane.possible_crtcs = plane.plane_id == primary_a ? 0b01 : 0b10;
        give_list(fourccs, plane.format_type_ptr, plane.count_format_types);
    } else if (request == DRM_IOCTL_MODE_OBJ_GETPROPERTIES) {
        auto& all = *static_cast<drm_mode_obj_get_properties*>(argument);
        give_list(has_damage ? Ids{type, buffer_id, damage_clips} : Ids{type, buffer_id}, all.props_ptr,
                  all.count_props);
        *items_at<std::uint64_t>(all.prop_values_ptr) = all.obj_id == cursor ? 2 : 1;
    } else if (request == DRM_IOCTL_MODE_GETPROPERTY) {
        auto& property = *static_cast<drm_mode_get_property*>(argument);
        constexpr std::array<std::string_view, 3> names{"type", "FB_ID", "FB_DAMAGE_CLIPS"};
        names.at(property.prop_id - type).copy(property.name, sizeof property.name);
    }
    return 0;
}

int FakeDrm::flip_to(std::uint32_t buffer) {
    if (pending != 0) return EBUSY;
    pending = buffer;
    return 0;
}

// A flip ends only for a caller who waits.
std::ptrdiff_t FakeDrm::read(std::span<std::byte> bytes, int milliseconds) {
    if (pending == 0 || milliseconds == 0) return 0;
    crtc->fb_id = std::exchange(pending, 0);
    const drm_mode_fb_cmd2& buffer = buffers.at(crtc->fb_id);
    const auto at = [](std::int32_t place) { return static_cast<std::uint32_t>(place); };
    for (const auto& [left, top, right, bottom] : damage) {
        show(*glass, &memory[buffer.handles[0] * dumb_buffer_bytes], buffer.pitches[0],
             {at(left), at(top), at(right - left), at(bottom - top)});
    }
    return std::ssize(bytes);
}

}  // namespace multum::test
