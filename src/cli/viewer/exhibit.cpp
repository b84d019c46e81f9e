#include "cli/viewer/exhibit.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "cli/checked.hpp"
#include "cli/framing.hpp"

namespace multum::cli::viewer {

Exhibit::Exhibit(Options options, LoadedScene assets, std::optional<Micros> budget, posix::ThreadPool& pool)
    : options_(std::move(options)), assets_(std::move(assets)), budget_(budget), pool_(pool) {
    resize(options_.size);
    path_.emplace(options_, sized_->session.scene());
    placed_camera_ = sized_->session.pose(options_.time).camera;
    path_camera_ = placed_camera_;
    focus_ = options_.camera.target.value_or(centre_of(sized_->session.scene().bounds()));
    for (const Mesh& mesh : assets_.view().meshes) mesh_levels_ = std::max(mesh_levels_, mesh.level_count);
    for (const Texture& texture : assets_.view().textures) {
        mip_levels_ = std::max<std::uint32_t>(mip_levels_, std::bit_width(std::max(texture.width, texture.height)));
    }
}

void Exhibit::resize(Size size) {
    if (sized_ && size == options_.size) return;
    options_.size = size;
    sized_.emplace(options_, assets_.view(), pool_);
    if (!budget_) return;
    sized_->budget = checked(FrameBudget::create({.budget = *budget_, .width = size.width, .height = size.height}));
}

Shot Exhibit::aim(const State& state, Micros now) {
    const Micros running = std::max<Micros>(state.time, 0);
    const Micros time = path_->pose_time(running) % path_->duration();
    Frame frame = sized_->session.pose(time);
    path_camera_ = path_->camera(frame.camera, running % path_->duration());
    frame.camera = state.rig ? state.rig->camera() : path_camera_;
    frame.time = now;
    frame.background |= 0xff000000;  // nothing lies behind a display
    frame.filter = state.filter;
    const LodSettings configured = std::exchange(frame.lod, state.lod);
    frame.lod.rule = configured.rule;
    frame.lod.mesh_rules = configured.mesh_rules;
    frame.view = state.view;
    frame.width = options_.size.width;
    frame.height = options_.size.height;
    return {frame, time};
}

display::Layer Exhibit::draw_layer(const Shot& shot, FrameStats& stats) {
    const display::Layer layer = layer_for(shot.frame, sized_->pixels);
    stats = draw(shot, {.pixels = sized_->pixels});
    return layer;
}

display::Layer Exhibit::draw_layer_without(const Shot& shot) {
    if (!sized_->session_without) sized_->session_without.emplace(options_, assets_.view(), pool_);
    const display::Layer layer = layer_for(shot.frame, sized_->pixels_without);
    viewer::draw(*sized_->session_without, {modes.back().applied_to(shot.frame), shot.pose_time},
                 {.pixels = sized_->pixels_without});
    return layer;
}

Shot Exhibit::steered(Shot shot) const {
    if (sized_->budget) shot.frame = sized_->budget->steered(shot.frame);
    return shot;
}

void Exhibit::record(Micros drawing_time, const FrameStats& stats) {
    if (sized_->budget) sized_->budget->record(drawing_time, stats);
}

Trial& Exhibit::trial() {
    if (!sized_->trial) sized_->trial.emplace(options_, assets_.view(), pool_);
    return *sized_->trial;
}

display::Layer Exhibit::layer_for(const Frame& frame, std::vector<std::byte>& pixels) const {
    pixels.resize(bytes_per_pixel(options_.format) * options_.size.width * options_.size.height);
    return {pixels, frame.width, frame.height};
}

}  // namespace multum::cli::viewer
