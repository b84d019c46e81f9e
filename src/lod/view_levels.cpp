#include "lod/view_levels.hpp"

#include <multum/lod_residency.hpp>

namespace multum {
namespace {

constexpr Error make_settings_error(const char* message) { return {Error::Code::bad_lod_settings, message}; }

bool is_duration(Micros time) { return time >= 0 && time <= max_lod_interval; }

std::optional<Error> check(const LodRule& rule) {
    if (rule.measure > LodMeasure::coverage || rule.anchor > LodAnchor::centre)
        return make_settings_error("unknown LOD measure or anchor");
    if (rule.bias <= 0) return make_settings_error("the LOD bias must be above 0");
    if (rule.hysteresis && (*rule.hysteresis < 0 || *rule.hysteresis >= q32_one))
        return make_settings_error("the LOD hysteresis must be at least 0 and below 1");
    if (rule.interval && !is_duration(*rule.interval))
        return make_settings_error("the LOD interval must be 0 to 1000 seconds");
    return std::nullopt;
}

Micros longest_interval(const LodSettings& settings) {
    Micros longest = settings.rule.interval.value_or(settings.interval);
    for (const std::optional<LodRule>& rule : settings.mesh_rules) {
        if (rule) longest = std::max(longest, rule->interval.value_or(settings.interval));
    }
    return longest;
}

std::uint32_t into_interval(Micros time, Micros interval) {
    const Micros period = std::max<Micros>(interval, 1);
    return static_cast<std::uint32_t>(((time % period) + period) % period);
}

/// Refining comes before coarsening, and the further off a level is, the sooner.
std::uint32_t request_priority(const LodChoice& choice) { return max_mesh_levels + choice.level - choice.target; }

}  // namespace

std::optional<Error> check(const LodSettings& settings) {
    if (settings.max_error <= 0) return make_settings_error("the LOD error limit must be above 0 pixels");
    if (!is_duration(settings.fade)) return make_settings_error("the LOD fade must be 0 to 1000 seconds");
    if (auto error = check(LodRule{.hysteresis = settings.hysteresis, .interval = settings.interval})) return error;
    for (const std::optional<LodRule>& rule : settings.mesh_rules) {
        if (auto error = rule ? check(*rule) : std::nullopt) return error;
    }
    return check(settings.rule);
}

ViewLevels::ViewLevels(const Assets& assets, Arena& arena, std::uint32_t instances)
    : states_(arena.take<State>(assets.objects.size() * instances)) {}

void ViewLevels::forget(const Role& role) {
    std::ranges::fill(states_.subspan(role.first, role.scene.assets().objects.size()), State{});
}

void ViewLevels::begin_frame(const Camera& camera, std::uint32_t height, Micros time, const LodSettings& settings,
                             std::uint32_t width) {
    const std::uint32_t revision = settings.residency != nullptr ? settings.residency->revision() : 0;
    const Micros elapsed = saturated(time) - saturated(time_);
    const bool same_view = height == height_ && width == width_ &&
                           camera.lens.half_height == camera_.lens.half_height &&
                           camera.lens.projection == camera_.lens.projection;
    const bool continues = same_view && elapsed >= 0 && elapsed < longest_interval(settings) && settings == settings_ &&
                           revision == revision_;
    last_frame_ = frame_;
    // Skipping a frame makes every object come into view anew.
    frame_ += continues ? frame_step : 2 * frame_step;
    stride_ = length(difference(camera.eye, camera_.eye));
    if (camera.lens.projection == Projection::perspective) odometer_ += static_cast<std::uint64_t>(stride_);
    // A camera that moves while time stands still would keep a fade from ever ending.
    can_fade_ = same_view && elapsed >= (stride_ > 0 ? 1 : 0) && elapsed < settings.fade && settings.forced_level < 0;
    elapsed_ = can_fade_ ? static_cast<std::uint32_t>(elapsed) : 0;
    into_interval_ = into_interval(time, settings.interval);
    clock_ = static_cast<std::uint32_t>(time);
    switches_ = reversals_ = evaluations_ = 0;
    if (settings.residency != nullptr) settings.residency->begin_frame(saturated(time));

    gauge_ = Gauge(camera, width != 0 ? width : height, height, settings);
    settings_ = settings;
    camera_ = camera;
    time_ = time;
    width_ = width;
    height_ = height;
    revision_ = revision;
}

/// Multiples of the golden ratio spread any run of objects evenly over the interval.
std::uint32_t ViewLevels::next_turn(std::uint32_t object, const LodRule& rule) const {
    constexpr std::uint32_t golden_ratio = 0x9e3779b9;
    const auto interval = static_cast<std::uint32_t>(rule.interval.value_or(settings_.interval));
    const std::uint32_t into = rule.interval ? into_interval(time_, interval) : into_interval_;
    const std::uint32_t fraction = object * golden_ratio;
    const auto turn = static_cast<std::uint32_t>((std::uint64_t{fraction} * interval) >> 32);
    return clock_ + turn - into + (turn > into ? 0 : interval);
}

bool ViewLevels::is_settled(const Role& role, std::uint32_t object) const {
    const State& state = states_[role.first + object];
    return follows_on(role, state) && static_cast<std::int64_t>(odometer_ - state.settled_end) <= 0 &&
           role.travel == 0 && !role.scene.has_moved(role.scene.assets().objects[object].node);
}

std::uint32_t ViewLevels::evaluate(const Role& role, std::uint32_t object) {
    State& state = states_[role.first + object];
    const std::uint32_t stored = state.stamp & level_mask;
    const std::uint32_t current = stored == level_mask ? none : stored;
    if (current != none && state.stamp == (frame_ | current)) return current;  // each member asks for its stand-in
    std::uint32_t chosen = current;
    if (is_settled(role, object)) {
        state.distance = 0;
        state.due = next_turn(role.first + object, settings_.rule);
    } else {
        chosen = choose(role, object, current);
    }
    state.stamp = frame_ | chosen;
    ++evaluations_;
    if (current != none && chosen != current) {
        const std::int8_t heading = chosen > current ? 1 : -1;
        ++switches_;
        if (state.heading == -heading) ++reversals_;
        state.heading = heading;
    }
    return chosen;
}

std::uint32_t ViewLevels::choose(const Role& role, std::uint32_t object, std::uint32_t current) {
    const Assets& assets = role.scene.assets();
    const Object& placed = assets.objects[object];
    const Mesh& mesh = assets.meshes[placed.mesh];
    const LodRule& rule = rule_of(settings_, placed.mesh);
    const std::uint32_t coarsest = mesh.level_count - 1;
    LevelResidency* residency = settings_.residency;
    const LevelSet ready =
        residency != nullptr ? residency->ready_levels(mesh) | (LevelSet{1} << coarsest) : all_levels;

    State& state = states_[role.first + object];
    state.due = next_turn(role.first + object, rule);
    Gauge::Verdict verdict{.distance = 0, .leeway = wide_limit};
    if (settings_.forced_level >= 0 || coarsest == 0) {
        verdict.choice =
            approach_level(current, std::min(static_cast<std::uint32_t>(settings_.forced_level), coarsest), ready);
    } else {
        const Affine world =
            role.actor != nullptr ? role.actor->node_to_world(placed.node) : role.scene.world()[placed.node];
        const Gauge::Subject subject{assets.levels.subspan(mesh.first_level, mesh.level_count), rule,
                                     PlacedBounds(role.scene, placed, world)};
        const Gauge::History history{current, ready, follows_on(role, state) ? state.distance : 0};
        verdict = gauge_.judge(subject, history);
        if (current != none) pace(stride_ + role.stride, state, subject, history, verdict);
    }
    state.distance = verdict.distance;
    state.trip_end = odometer_ + role.travel + static_cast<std::uint64_t>(verdict.leeway);
    // The caller may edit a mesh's rule in place, unseen.
    const bool may_change =
        role.travel != 0 || role.scene.has_moved(placed.node) || placed.mesh < settings_.mesh_rules.size();
    state.settled_end = odometer_ + static_cast<std::uint64_t>(may_change ? -1 : verdict.settled);
    if (residency != nullptr && verdict.choice.outcome == LodOutcome::target_not_ready) {
        residency->request(mesh.first_level + verdict.choice.target, request_priority(verdict.choice));
    }
    return verdict.choice.level;
}

/// Starts a fade for a large step, and puts a switch off while one runs.
void ViewLevels::pace(Q32 stride, State& state, const Gauge::Subject& subject, const Gauge::History& history,
                      Gauge::Verdict& verdict) const {
    const std::uint32_t current = history.current;
    // A fade needs a picture to start from: the current level, in the last frame, from about here.
    const bool flows = can_fade_ && state.stamp == (last_frame_ | current) && stride <= verdict.cut &&
                       ((history.ready >> current) & 1) != 0;
    if (!flows || !is_fading(state)) state.leaving = level_mask;
    if (!flows || verdict.choice.level == current) return;
    if (state.leaving != level_mask) {
        verdict.choice.level = current;
        verdict.settled = -1;
        state.due = clock_;
    } else if (elapsed_ > 0 && gauge_.step(subject, current, verdict.choice.level) > settings_.fade_above) {
        state.leaving = static_cast<std::uint8_t>(current);
        state.fade_start = clock_ - elapsed_;
    }
}

bool ViewLevels::is_fading(const State& state) const { return can_fade_ && clock_ - state.fade_start < settings_.fade; }

void ViewLevels::use(const Role& role, std::uint32_t object, std::uint32_t level) const {
    const Assets& assets = role.scene.assets();
    settings_.residency->use(assets.meshes[assets.objects[object].mesh].first_level + level);
}

ShownLevels ViewLevels::fading(const Role& role, std::uint32_t object) {
    State& state = states_[role.first + object];
    const std::uint32_t level = state.stamp & level_mask;
    if (!is_fading(state)) {
        state.leaving = level_mask;
        return {level};
    }
    const Micros age = clock_ - state.fade_start;
    if (LevelResidency* residency = settings_.residency) {
        const std::uint32_t first = role.scene.assets().meshes[role.scene.assets().objects[object].mesh].first_level;
        const Micros now = saturated(time_);
        for (const std::uint32_t held : {level, std::uint32_t{state.leaving}})
            residency->hold(first + held, now, now - age + settings_.fade);
    }
    const Micros pixels = std::clamp<Micros>(age * block_pixels / settings_.fade, 1, block_pixels - 1);
    return {level, state.leaving, bayer_stipples[static_cast<std::size_t>(pixels)]};
}

Stipple ViewLevels::admit(const Role& role, std::uint32_t object) {
    const std::uint32_t stand_in = role.scene.assets().objects[object].stand_in;
    Stipple pixels = admitted(role, stand_in);
    if (pixels != 0) pixels &= show(role, stand_in).pixels_of(0);
    return states_[role.first + object].admitted = pixels;
}

}  // namespace multum
