// What the benchmark times, and through what.
#pragma once

#include <map>
#include <memory>

#include "bake/bake.hpp"
#include "bench/inputs.hpp"

namespace multum::bench {

inline constexpr std::uint32_t frames_per_second = 30;

/// Makes each input once, in a temporary folder that it removes.
class Workshop {
public:
    struct Baked {
        std::vector<std::byte> bytes;  // of a pack
        std::filesystem::path path;
    };

    explicit Workshop(std::uint32_t seed);
    ~Workshop();
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;

    [[nodiscard]] std::uint32_t seed() const { return seed_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    const Baked& pack(const Recipe& recipe);

private:
    std::uint32_t seed_;
    std::filesystem::path folder_;
    std::map<Recipe, Baked> packs_;
};

/// Does the work once. The argument counts the calls, and so is a frame's number.
using Step = std::function<void(std::uint32_t)>;
using Command = std::vector<std::string>;

/// A feature at one size, ready to run. What an interface does not offer is empty.
struct Job {
    Step cpp;
    Step c;
    Command command;  // the arguments of multum; those of `bench` lack --frames
};

struct Feature {
    std::string name;
    const char* unit;
    std::array<std::uint32_t, 2> work;  // small and large
    std::function<Job(Workshop& workshop, std::uint32_t work)> prepare;
};

/// Frames of a scene's animation through its camera, on one thread.
struct Drawing {
    Recipe recipe;
    RendererConfig config{.width = 640, .height = 360};
    Frame frame;
    bool overlay = false;
};

/// Keeps a fixture alive for as long as the step that calls it.
template <class Fixture, class... Arguments>
Step step_of(Arguments&&... arguments) {
    return [fixture = std::make_shared<Fixture>(std::forward<Arguments>(arguments)...)](std::uint32_t index) {
        fixture->step(index);
    };
}

Job drawing_job(Workshop& workshop, const Drawing& drawing);
std::vector<Feature> drawing_features();
std::vector<Feature> world_features();
std::vector<Feature> loading_features();

}  // namespace multum::bench
