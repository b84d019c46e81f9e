// Halves the triangles by place until each group is small, and fills clusters from the groups in the order given.
#include <multum/buffers.hpp>

#include "fixed/arena.hpp"
#include "pack/rules.hpp"
#include "world/mesh_source.hpp"

namespace multum {
namespace {

/// A full cluster has at least this many triangles, even if they share no vertex.
constexpr std::size_t fewest_in_cluster = max_cluster_vertices / 3;
/// This many triangles of a regular grid have fewer than 64 vertices.
constexpr std::size_t group_triangles = 4 * fewest_in_cluster;

constexpr std::size_t most_clusters(std::size_t triangles) {
    return (triangles + fewest_in_cluster - 1) / fewest_in_cluster;
}

/// Beyond its header and padding, a cluster grows by at most three new vertices for each triangle.
constexpr std::size_t most_cluster_words(std::size_t triangles) {
    constexpr std::size_t vertex_bytes = 22;
    constexpr std::size_t fixed_bytes = sizeof(Cluster) + vertex_bytes + 3 + 3;
    static_assert(ClusterLayout({.vertex_count = 64, .flags = 255}).words * 4 == sizeof(Cluster) + (64 * vertex_bytes));
    return (((most_clusters(triangles) * fixed_bytes) + (triangles * 3 * (vertex_bytes + 1))) / 4) + cluster_tail_words;
}

std::optional<Error> check_material(const Material& material, const Assets* textures) {
    if (material.stroke != Stroke::filled) return Error{Error::Code::bad_mesh, "a mesh buffer holds only triangles"};
    Assets assets = textures != nullptr ? *textures : Assets{};
    assets.materials = {&material, 1};
    const char* const fault = appearance_fault(assets);
    if (fault == nullptr) return {};
    return Error{Error::Code::bad_mesh, fault};
}

std::optional<Error> check_mesh_config(const MeshConfig& config) {
    if (config.triangles == 0 || config.triangles > max_buffer_triangles)
        return Error{Error::Code::bad_mesh, "a mesh buffer has room for 1 to 4194304 triangles"};
    return check_material(config.material, config.textures);
}

}  // namespace

struct MeshBuffer::State {
    std::span<std::uint32_t> words;
    std::span<Branch> branches;
    std::span<Located> places;  // of the triangles, and then of the clusters
    std::span<TreeChild> clusters;

    Material material;
    Part part;
    Level level;
    Mesh mesh{.level_count = 1};
    Node node;
    Object object;
    Assets assets;

    /// Null if the arena only counts.
    static State* lay_out(const MeshConfig& config, Arena& arena) {
        const std::span room = arena.take<State>(1);
        const std::size_t cluster_count = most_clusters(config.triangles);
        const State made{.words = arena.take<std::uint32_t>(most_cluster_words(config.triangles)),
                         .branches = arena.take<Branch>(most_branches(cluster_count)),
                         .places = arena.take<Located>(config.triangles),
                         .clusters = arena.take<TreeChild>(cluster_count),
                         .material = config.material};
        if (!arena.fits()) return nullptr;
        State& state = room[0] = made;
        const Assets textures = config.textures != nullptr ? *config.textures : Assets{};
        state.assets = {.texels = textures.texels,
                        .textures = textures.textures,
                        .materials = {&state.material, 1},
                        .cluster_words = state.words,
                        .branches = state.branches,
                        .parts = {&state.part, 1},
                        .levels = {&state.level, 1},
                        .meshes = {&state.mesh, 1},
                        .nodes = {&state.node, 1},
                        .objects = {&state.object, 1},
                        .names = {"", 1}};
        state.update({}, {});
        return &state;
    }

    class Writer {
    public:
        Writer(State& state, const MeshSource& source) : state_(state), source_(source) {}

        void add(std::span<Located> triangles) {
            if (triangles.size() > group_triangles) {
                const std::size_t half =
                    (triangles.size() + group_triangles - 1) / group_triangles / 2 * group_triangles;
                bisect(triangles, half);
                add(triangles.first(half));
                add(triangles.subspan(half));
                return;
            }
            // The order that `bisect` leaves differs between standard libraries.
            std::array<std::uint64_t, group_triangles> numbers{};
            std::ranges::transform(triangles, numbers.begin(), &Located::index);
            const std::span used = std::span(numbers).first(triangles.size());
            std::ranges::sort(used);
            for (const std::uint64_t triangle : used) {
                while (!source_.add_to(draft_, static_cast<std::uint32_t>(triangle))) flush();
            }
            flush();
        }

        /// A mesh without triangles gets one of no area, so that its part always has a tree.
        void finish() {
            if (cluster_count_ == 0) {
                draft_.add({}, [](std::size_t) { return Vertex{}; });
                flush();
            }
            const TreeChild root = write_tree(state_.clusters.first(cluster_count_), state_.places, state_.branches);
            state_.part = {root.link, 0, root.extent.bounds()};
            state_.level = {.part_count = 1, .triangles = source_.triangles()};
            state_.mesh = {.centre = source_.centre(),
                           .exponent = source_.exponent(),
                           .radius = square_root(square_radius_) + 1,
                           .bounds = state_.part.bounds,
                           .level_count = 1};
        }

    private:
        void flush() {
            if (draft_.vertices().empty()) return;
            state_.clusters[cluster_count_++] = draft_.as_child({static_cast<std::uint32_t>(word_count_)});
            square_radius_ = std::max(square_radius_, draft_.square_radius());
            draft_.finish(source_.contents());  // the survey has ruled out its faults
            draft_.write(state_.words.subspan(word_count_));
            word_count_ += draft_.words();
            draft_.clear();
        }

        State& state_;
        const MeshSource& source_;
        ClusterDraft draft_;
        std::size_t cluster_count_ = 0;
        std::size_t word_count_ = 0;
        std::uint64_t square_radius_ = 0;
    };

    std::optional<Error> update(std::span<const MeshVertex> vertices, MeshSource::Indices indices) {
        const Result<MeshSource> surveyed =
            MeshSource::survey(vertices, indices, static_cast<std::uint32_t>(places.size()), !assets.textures.empty());
        if (!surveyed) return surveyed.error();
        const MeshSource& source = *surveyed;
        for (std::uint32_t index = 0; index < source.triangles(); ++index)
            places[index] = {source.middle(index), index};
        Writer writer(*this, source);
        writer.add(places.first(source.triangles()));
        writer.finish();
        return {};
    }
};

std::size_t MeshBuffer::memory_needed(const MeshConfig& config) {
    if (check_mesh_config(config)) return 0;
    Arena counter;
    State::lay_out(config, counter);
    return counter.bytes_needed();
}

Result<MeshBuffer> MeshBuffer::create(const MeshConfig& config, std::span<std::byte> memory) {
    if (const std::optional<Error> error = check_mesh_config(config)) return *error;
    if (memory.size() < memory_needed(config))
        return Error{Error::Code::too_little_memory, "the mesh was given less memory than its memory_needed"};
    Arena arena(memory);
    return MeshBuffer(State::lay_out(config, arena));
}

std::optional<Error> MeshBuffer::update(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices) {
    return state_->update(vertices, indices);
}

std::optional<Error> MeshBuffer::update(std::span<const MeshVertex> vertices) { return state_->update(vertices, {}); }

std::optional<Error> MeshBuffer::set_material(const Material& material) {
    if (const std::optional<Error> error = check_material(material, &state_->assets)) return error;
    state_->material = material;
    return {};
}

const Assets& MeshBuffer::assets() const { return state_->assets; }

}  // namespace multum
