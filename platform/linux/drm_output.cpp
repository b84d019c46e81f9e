#include "linux/drm_output.hpp"

#include <drm_fourcc.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace multum::board {
namespace {

using Ids = std::vector<std::uint32_t>;

// The kernel has these numbers, but not in its headers.
constexpr std::uint32_t connected = 1;
constexpr std::uint32_t disconnected = 2;
constexpr std::uint64_t primary_plane = 1;

/// Best first. DRM names channels from the top of a little-endian word, so its 24-bit names are the reverse of ours.
constexpr std::pair<Format, std::uint32_t> fourccs[]{
    {Format::xrgb8888, DRM_FORMAT_XRGB8888}, {Format::xbgr8888, DRM_FORMAT_XBGR8888},
    {Format::xrgb8888, DRM_FORMAT_ARGB8888}, {Format::xbgr8888, DRM_FORMAT_ABGR8888},
    {Format::bgr888, DRM_FORMAT_RGB888},     {Format::rgb888, DRM_FORMAT_BGR888},
    {Format::rgb565, DRM_FORMAT_RGB565},     {Format::bgr565, DRM_FORMAT_BGR565}};

/// One of the lists that an ioctl gives: the first call counts, and the second fills.
template <class Item, class Query, class Count, class Pointer>
std::vector<Item> listed(Device& device, unsigned long request, const Query& blank, Count Query::* count,
                         Pointer Query::* pointer) {
    std::vector<Item> items;
    for (;;) {
        Query query = blank;
        query.*count = static_cast<Count>(items.size());
        query.*pointer = address_of(items.data());
        device.require(request, &query, "list its outputs");
        const bool had_room = query.*count <= items.size();
        items.resize(query.*count);
        if (had_room) return items;
    }
}

struct Property {
    std::uint32_t id = 0;
    std::uint64_t value = 0;
};

Property plane_property(Device& device, std::uint32_t plane, std::string_view name) {
    constexpr std::uint32_t room = 128;
    std::array<std::uint32_t, room> ids{};
    std::array<std::uint64_t, room> values{};
    drm_mode_obj_get_properties all{address_of(ids.data()), address_of(values.data()), room, plane,
                                    DRM_MODE_OBJECT_PLANE};
    device.require(DRM_IOCTL_MODE_OBJ_GETPROPERTIES, &all, "list a plane's properties");
    for (std::uint32_t i = 0; i < std::min(all.count_props, room); ++i) {
        drm_mode_get_property property{.prop_id = ids[i]};
        device.require(DRM_IOCTL_MODE_GETPROPERTY, &property, "read a plane's property");
        if (name == property.name) return {ids[i], values[i]};
    }
    return {};
}

struct Connector {
    drm_mode_get_connector state;
    std::vector<drm_mode_modeinfo> modes;
};

/// Of those with a screen: one that is surely connected, and then one that is lit.
Connector choose_connector(Device& device) {
    const auto rank = [](const Connector& connector) {
        return std::pair(connector.state.connection == connected, connector.state.encoder_id != 0);
    };
    std::optional<Connector> best;
    for (const std::uint32_t id :
         listed<std::uint32_t>(device, DRM_IOCTL_MODE_GETRESOURCES, drm_mode_card_res{},
                               &drm_mode_card_res::count_connectors, &drm_mode_card_res::connector_id_ptr)) {
        Connector connector{.state{.connector_id = id}};
        connector.modes =
            listed<drm_mode_modeinfo>(device, DRM_IOCTL_MODE_GETCONNECTOR, connector.state,
                                      &drm_mode_get_connector::count_modes, &drm_mode_get_connector::modes_ptr);
        device.require(DRM_IOCTL_MODE_GETCONNECTOR, &connector.state, "read a connector");
        std::erase_if(connector.modes, [](const drm_mode_modeinfo& mode) {
            return mode.hdisplay > max_target_size || mode.vdisplay > max_target_size;
        });
        if (connector.state.connection == disconnected || connector.modes.empty()) continue;
        if (!best || rank(connector) > rank(*best)) best = std::move(connector);
    }
    if (!best) throw std::runtime_error("no screen is connected to it; check the cable and the screen's power");
    return *best;
}

/// Its place among `crtcs`: the one that lights the connector now, or else the first that can.
std::size_t choose_crtc(Device& device, const drm_mode_get_connector& connector, const Ids& crtcs) {
    std::optional<std::size_t> possible;
    for (const std::uint32_t id : listed<std::uint32_t>(
             device, DRM_IOCTL_MODE_GETCONNECTOR, drm_mode_get_connector{.connector_id = connector.connector_id},
             &drm_mode_get_connector::count_encoders, &drm_mode_get_connector::encoders_ptr)) {
        drm_mode_get_encoder encoder{.encoder_id = id};
        device.require(DRM_IOCTL_MODE_GETENCODER, &encoder, "read an encoder");
        for (std::size_t i = 0; i < crtcs.size(); ++i) {
            if (id == connector.encoder_id && crtcs[i] == encoder.crtc_id) return i;
            if (!possible && (encoder.possible_crtcs >> i & 1) != 0) possible = i;
        }
    }
    if (!possible) throw std::runtime_error("nothing on it can drive the screen");
    return *possible;
}

std::uint32_t choose_plane(Device& device, std::uint32_t crtc, std::size_t crtc_place) {
    std::uint32_t chosen = 0;
    for (const std::uint32_t id :
         listed<std::uint32_t>(device, DRM_IOCTL_MODE_GETPLANERESOURCES, drm_mode_get_plane_res{},
                               &drm_mode_get_plane_res::count_planes, &drm_mode_get_plane_res::plane_id_ptr)) {
        drm_mode_get_plane plane{.plane_id = id};
        device.require(DRM_IOCTL_MODE_GETPLANE, &plane, "read a plane");
        if ((plane.possible_crtcs >> crtc_place & 1) == 0) continue;
        if (plane_property(device, id, "type").value != primary_plane) continue;
        if (chosen == 0 || plane.crtc_id == crtc) chosen = id;
    }
    if (chosen == 0) throw std::runtime_error("it has no plane for the screen");
    return chosen;
}

/// The size wished for; else the console's mode, which follows the kernel's video= setting; else the screen's own.
drm_mode_modeinfo choose_mode(const std::vector<drm_mode_modeinfo>& modes, const drm_mode_crtc& now,
                              const PresenterConfig& config) {
    const auto rank = [&](const drm_mode_modeinfo& mode) {
        const bool is_current = now.mode_valid != 0 && mode.hdisplay == now.mode.hdisplay &&
                                mode.vdisplay == now.mode.vdisplay && mode.clock == now.mode.clock &&
                                mode.htotal == now.mode.htotal;
        return std::array{mode.hdisplay == config.width && mode.vdisplay == config.height, is_current,
                          (mode.type & DRM_MODE_TYPE_PREFERRED) != 0, (mode.flags & DRM_MODE_FLAG_INTERLACE) == 0};
    };
    return *std::ranges::max_element(modes, {}, rank);
}

/// A 16-bit panel takes 32 bits too, but the kernel then converts each pixel, without dither.
std::pair<Format, std::uint32_t> choose_format(Device& device, std::uint32_t plane, std::optional<Format> wish) {
    const Ids offered =
        listed<std::uint32_t>(device, DRM_IOCTL_MODE_GETPLANE, drm_mode_get_plane{.plane_id = plane},
                              &drm_mode_get_plane::count_format_types, &drm_mode_get_plane::format_type_ptr);
    drm_get_cap depth{.capability = DRM_CAP_DUMB_PREFERRED_DEPTH};
    device.control(DRM_IOCTL_GET_CAP, &depth);
    const auto rank = [&](const std::pair<Format, std::uint32_t>& choice) {
        return std::array{std::ranges::count(offered, choice.second) != 0, choice.first == wish,
                          depth.value == 16 && bytes_per_pixel(choice.first) == 2};
    };
    const auto best = *std::ranges::max_element(fourccs, {}, rank);
    if (!rank(best)[0]) throw std::runtime_error("it takes neither RGB565 nor a byte a colour");
    return best;
}

}  // namespace

DrmOutput choose_output(Device& device, const PresenterConfig& config) {
    drm_get_cap dumb{.capability = DRM_CAP_DUMB_BUFFER};
    const int error = device.control(DRM_IOCTL_GET_CAP, &dumb);
    if (error == EOPNOTSUPP || (error == 0 && dumb.value == 0)) throw std::runtime_error("it is a GPU with no outputs");
    // Without the second, which older drivers refuse, a plane shows no damage property.
    drm_set_client_cap all_planes{DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1};
    drm_set_client_cap atomic{DRM_CLIENT_CAP_ATOMIC, 1};
    device.require(DRM_IOCTL_SET_CLIENT_CAP, &all_planes, "list its planes");
    device.control(DRM_IOCTL_SET_CLIENT_CAP, &atomic);

    const Connector connector = choose_connector(device);
    const Ids crtcs = listed<std::uint32_t>(device, DRM_IOCTL_MODE_GETRESOURCES, drm_mode_card_res{},
                                            &drm_mode_card_res::count_crtcs, &drm_mode_card_res::crtc_id_ptr);
    const std::size_t place = choose_crtc(device, connector.state, crtcs);
    drm_mode_crtc now{.crtc_id = crtcs[place]};
    device.require(DRM_IOCTL_MODE_GETCRTC, &now, "read its mode");
    const std::uint32_t plane = choose_plane(device, now.crtc_id, place);
    const auto [format, fourcc] = choose_format(device, plane, config.format);
    return {.connector = connector.state.connector_id,
            .crtc = now.crtc_id,
            .plane = plane,
            .mode = choose_mode(connector.modes, now, config),
            .format = format,
            .fourcc = fourcc,
            .buffer_property = plane_property(device, plane, "FB_ID").id,
            .damage_property = plane_property(device, plane, "FB_DAMAGE_CLIPS").id};
}

}  // namespace multum::board
