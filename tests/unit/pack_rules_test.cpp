// Each rule for the tables, broken in a copy of the frozen pack's.
#include <doctest/doctest.h>

#include <algorithm>
#include <limits>

#include "bake/pack_writer.hpp"
#include "fixed/arena.hpp"
#include "golden/frozen_pack.hpp"
#include "mesh/cluster.hpp"
#include "pack/checks.hpp"

namespace multum::test::pack_rules_test {
namespace {

constexpr Q32 beyond = (Q32{1} << 61) + 1;

struct Tables {
    std::vector<std::byte> bytes = frozen_pack_bytes();
    Assets assets = accepted(Pack::open(bytes));
    const Deformations& moving = assets.deformations;

    template <class Entry>
    Entry& writable(const Entry& entry) {
        return *reinterpret_cast<Entry*>(&bytes[reinterpret_cast<const std::byte*>(&entry) - bytes.data()]);
    }

    [[nodiscard]] std::string verdict() const {
        const std::optional<Error> error = check_tables(assets);
        return error ? error->message : "accepted";
    }

    /// With `value` in the place of `field`, the tables are refused in these words.
    template <class Field>
    void refuses(const std::string& words, const Field& field, const std::type_identity_t<Field>& value) {
        const Field old = std::exchange(writable(field), value);
        CHECK_MESSAGE(verdict().find(words) != std::string::npos, words, ", but: ", verdict());
        writable(field) = old;
    }
};

std::uint32_t end_of(const auto& table) { return static_cast<std::uint32_t>(table.size()); }

TEST_CASE_FIXTURE(Tables, "names, textures and materials are checked") {
    refuses("names", assets.names.back(), 'x');
    refuses("names", assets.names.front(), 'x');
    const Texture& texture = assets.textures.back();
    refuses("sides", texture.width, 0);
    refuses("sides", texture.height, 16385);
    refuses("format", texture.format, TexelFormat{2});
    refuses("outside the texels", texture.format, TexelFormat::argb8888);
    refuses("outside the texels", texture.first_texel, texture.first_texel + 1);
    refuses("outside the texels", texture.first_texel, none);
    const Material& material = assets.materials[0];
    refuses("texture does not", material.texture, end_of(assets.textures));
    refuses("texture does not", material.emission_texture, end_of(assets.textures));
    refuses("wrap", material.sampler.wrap_v, Wrap{3});
    refuses("filter", material.sampler.minify, Filter{6});
    refuses("alpha mode", material.alpha_mode, AlphaMode{3});
    refuses("cutoff", material.alpha_cutoff, 257);
    refuses("stroke", material.stroke, Stroke{3});
    refuses("flag", reinterpret_cast<const std::uint8_t&>(material.unlit), 2);
}

TEST_CASE_FIXTURE(Tables, "parts, levels and meshes are checked") {
    const Part& part = assets.parts[0];
    refuses("clusters do not", part.root.value, TreeLink::branch_bit + end_of(assets.branches));
    refuses("clusters do not", part.root.value, end_of(assets.cluster_words) - 37);
    refuses("material does not", part.material, end_of(assets.materials));
    refuses("part's box", part.bounds.half[1], -1);
    refuses("parts do not", assets.levels[1].part_count, none);
    refuses("coverage", assets.levels[0].least_coverage, full_coverage + 1);
    const Mesh& mesh = assets.meshes.back();
    refuses("1 to 16 levels", mesh.level_count, 0);
    refuses("1 to 16 levels", mesh.level_count, 17);
    refuses("levels do not", mesh.first_level, mesh.first_level + 1);
    refuses("name", mesh.name, end_of(assets.names));
    refuses("centre", mesh.centre, {0, -beyond, 0});
    refuses("exponent", mesh.exponent, 257);
    refuses("box", mesh.bounds.centre[2], 20000);
}

TEST_CASE_FIXTURE(Tables, "trees have no cycle, no shared branch and no more than 8 levels") {
    const auto link_to = [](std::uint32_t branch) { return TreeLink{TreeLink::branch_bit + branch}; };
    refuses("1 to 16 children", assets.branches[0].count, 17);
    refuses("1 to 16 children", assets.branches[0].count, 0);
    refuses("branch's box", assets.branches[0].half[0][15], 32767);
    refuses("child does not", assets.branches[0].children[0].value, end_of(assets.cluster_words));
    refuses("post-order", assets.branches[0].children[0], link_to(0));
    refuses("post-order", assets.branches[0].children[0], link_to(1));

    std::vector<Branch> chain{{.count = 1}};
    while (chain.size() < Branch::max_depth) chain.push_back({.children{link_to(end_of(chain) - 1)}, .count = 1});
    assets.branches = chain;
    CHECK(verdict() == "accepted");
    chain[5].children[chain[5].count++] = link_to(4);
    CHECK(verdict() == "the branches do not form trees in post-order");
    --chain[5].count;
    chain.push_back({.children{link_to(end_of(chain) - 1)}, .count = 1});
    assets.branches = chain;
    CHECK(verdict() == "a tree of clusters is more than 8 branches deep");
}

TEST_CASE_FIXTURE(Tables, "nodes, objects, cameras and lamps are checked") {
    const Node& node = assets.nodes[3];
    refuses("parent", node.parent, 3);
    refuses("name", node.name, none);
    refuses("transform", node.translation, {beyond, 0, 0});
    refuses("transform", node.scale, {0, 0, -beyond});
    refuses("transform", node.rotation[1], q30_one + 1);
    refuses("transform", node.matrix.exponent, -257);
    refuses("transform", node.matrix.rows, {{{1, 0, 0}}});
    refuses("transform", node.matrix.rows[2][1], -q30_one - 1);
    const Object& object = assets.objects[1];
    refuses("node or mesh", object.node, end_of(assets.nodes));
    refuses("node or mesh", object.mesh, end_of(assets.meshes));
    refuses("stand-in", object.stand_in, 1);
    refuses("deformer", object.deformer, 0);
    refuses("camera's node", assets.cameras[0].node, none);
    refuses("lens", assets.cameras[0].lens, Lens{.projection = Projection{2}});
    refuses("lens", assets.cameras[0].lens, Lens{.far = beyond});
    refuses("lamp's node", assets.lamps[0].node, none);
    refuses("kind", assets.lamps[0].kind, Lamp::Kind{3});
    refuses("range", assets.lamps[0].range, -1);
    refuses("cone", assets.lamps[0].cos_outer, -q30_one - 1);
}

TEST_CASE_FIXTURE(Tables, "animations are checked") {
    const Track& track = *std::ranges::find(assets.tracks, Property::weight, &Track::property);
    refuses("property", track.property, Property{4});
    refuses("interpolation", track.interpolation, Interpolation{3});
    refuses("node", track.node, end_of(assets.nodes));
    refuses("morph weight", track.weight, end_of(moving.weights));
    refuses("keys", track.key_count, 0);
    refuses("keys", track.first_time, end_of(assets.key_times) - 1);
    refuses("keys", assets.tracks.back().interpolation, Interpolation::cubic);
    refuses("times fall", assets.key_times[1], -1);
    refuses("out of range", assets.key_values[0], beyond);
    refuses("sorted", assets.tracks[0].node, end_of(assets.nodes) - 1);
    refuses("tracks", assets.animations[1].track_count, 2);
    refuses("duration", assets.animations[0].duration, -1);
}

TEST_CASE_FIXTURE(Tables, "skins and morph targets are checked") {
    const Deformer& deformer = moving.deformers[0];
    refuses("not its own", assets.objects[deformer.object].deformer, none);
    refuses("room", deformer.room.parts, 1);
    refuses("room", deformer.room.words, 5);
    refuses("1 GiB", deformer.room.branches, 1U << 22);
    refuses("reaches", deformer.slot_reaches, 0);
    refuses("reaches", deformer.target_reaches, none);
    refuses("joints do not", deformer.first_joint, 1);
    refuses("weights do not", deformer.first_weight, end_of(moving.weights));
    refuses("out of order", moving.reaches[0].index, moving.reaches[1].index);
    refuses("reach", moving.reaches[0].low[0], moving.reaches[0].high[0] + 1);
    refuses("joint's node", moving.joints[0].node, none);
    refuses("joint's matrix", moving.joints[0].inverse_bind, Affine{.translation{beyond}});
    refuses("add up", moving.bindings[0].weights[3], 1);
    refuses("offsets", moving.bindings[0].offset_count, end_of(moving.offsets) + 1);
    refuses("morph offset", moving.offsets[0].position[0], (1 << 30) + 1);
}

TEST_CASE_FIXTURE(Tables, "small tables that would take gigabytes to draw are neither opened nor written") {
    const std::vector<Part> parts(6000, assets.parts[0]);
    const std::vector<Object> objects(6000);
    writable(assets.levels[0]).part_count = end_of(parts);
    assets.parts = parts;
    assets.objects = objects;
    CHECK_THROWS_WITH(write_pack(assets), doctest::Contains("more than 2^25"));
}

TEST_CASE("a count of working memory does not wrap") {
    Arena counter;
    for (int i = 0; i < 3; ++i) counter.take<std::uint64_t>(std::size_t{1} << ((8 * sizeof(std::size_t)) - 4));
    CHECK(counter.bytes_needed() == std::numeric_limits<std::size_t>::max());
}

}  // namespace
}  // namespace multum::test::pack_rules_test
