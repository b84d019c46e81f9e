// Meshes and textures made at run time look as baked ones do.
#include <doctest/doctest.h>

#include "mesh/cluster_fits.hpp"
#include "pack/checks.hpp"
#include "support/allocations.hpp"
#include "support/patterns.hpp"
#include "support/random.hpp"
#include "unit/world_rig.hpp"

namespace multum::test::buffers_test {
namespace {

using enum Error::Code;

struct Buffers : LentMemory {
    MeshBuffer mesh(const MeshConfig& config) {
        return accepted(MeshBuffer::create(config, take(MeshBuffer::memory_needed(config))));
    }
    TextureBuffer texture(std::uint32_t width, std::uint32_t height) {
        return accepted(TextureBuffer::create(width, height, take(TextureBuffer::memory_needed(width, height))));
    }
};

/// By the rules for packs, which have no spare branches.
std::string fault_in(const MeshBuffer& mesh) {
    Assets assets = mesh.assets();
    const TreeLink root = assets.parts[0].root;
    assets.branches = assets.branches.first(root.is_branch() ? root.index() + 1 : 0);
    const std::optional<Error> error = check_tables(assets);
    return error ? error->message : "";
}

/// Hills, with their triangles in random order, for the baker and for a buffer.
struct Hills {
    source::Geometry geometry;
    std::vector<MeshVertex> vertices;

    Hills(std::uint32_t cells, float scale, bool smooth) {
        Random random(cells);
        std::vector<std::array<std::uint32_t, 3>> triangles;
        for (std::uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
            const std::uint32_t row = i / (cells + 1);
            const float u = static_cast<float>(i % (cells + 1)) / static_cast<float>(cells);
            const float v = static_cast<float>(row) / static_cast<float>(cells);
            const source::Float3 place{(u + 3) * scale, std::sin(9 * u) * scale / 16, -v * scale};
            const source::Float3 normal{-9 * std::cos(9 * u) / 16, 1, 0};
            geometry.positions.push_back(place);
            geometry.uvs.push_back({2 * u, v - 5});
            geometry.colours.push_back({1, i % 2 == 0 ? 1 : 0.2158F, 1, 1});
            if (smooth) geometry.normals.push_back(normal);
            vertices.push_back({to_vec3({place[0], place[1], place[2]}),
                                {to_q32(2 * u), to_q32(v - 5)},
                                smooth ? to_direction({normal[0], 1, 0}) : Direction{},
                                i % 2 == 0 ? 0xffffffff : 0xffff80ff});
            if (u == 1 || v == 1) continue;
            triangles.push_back({i, i + 1, i + cells + 2});
            triangles.push_back({i, i + cells + 2, i + cells + 1});
        }
        for (; !triangles.empty(); triangles.pop_back()) {
            std::swap(triangles.back(), triangles[random.below(static_cast<std::uint32_t>(triangles.size()))]);
            geometry.indices.insert(geometry.indices.end(), triangles.back().begin(), triangles.back().end());
        }
    }
};

TEST_CASE_FIXTURE(Buffers, "a texture holds the baker's mip chain, at any size and stride") {
    for (const auto& [width, height] : {std::pair{1U, 1U}, {1U, 37U}, {64U, 64U}, {45U, 3U}}) {
        const source::Image image = patchwork(width, height, 1);
        std::vector<Argb> padded;
        for (std::size_t i = 0; i < image.texels.size(); ++i) {
            if (i != 0 && i % width == 0) padded.insert(padded.end(), 5, 0x12345678);
            padded.push_back(image.texels[i]);
        }
        TextureBuffer made = texture(width, height);
        done(made.update(padded, width + 5));
        const std::vector<Argb> expected = build_mip_chain(image, AlphaUse::weights).texels;
        // Padding is 0 in one and white in the other.
        CHECK(std::ranges::equal(made.assets().texels, expected,
                                 [](Argb a, Argb b) { return a == b || (a == 0xffffffff && b == 0); }));
        CHECK(code_of(made.update(std::span(padded).subspan(1), width + 5)) == bad_texture);
    }
    CHECK(code_of(texture(4, 1).update(std::array<Argb, 9>{}, 3)) == bad_texture);
    CHECK(code_of(TextureBuffer::create(0, 4, {})) == bad_texture);
    CHECK(code_of(TextureBuffer::create(4, max_texture_size + 1, {})) == bad_texture);
    CHECK(code_of(TextureBuffer::create(4, 4, take(TextureBuffer::memory_needed(4, 4) - 1))) == too_little_memory);
}

TEST_CASE_FIXTURE(Buffers, "a mesh looks as the baked one, at any size, and its instances follow each update") {
    source::Image image = patchwork(32, 32, 2);
    for (Argb& texel : image.texels) texel |= 0xff000000;
    TextureBuffer skin = texture(32, 32);
    MeshBuffer made = mesh({.triangles = 2 * 32 * 32, .material = {.texture = 0}, .textures = &skin.assets()});
    WorldRig rig({{&made.assets()}});
    rig.spawn(0);
    CHECK(pixels_covered(rig.draw({.camera = looking({0, 0, 10}, {})})) == 0);

    done(skin.update(image.texels));
    for (const Hills& hills :
         {Hills(32, 0x1p-10F, true), Hills(2, 1, false), Hills(16, 0x1p20F, false), Hills(8, 4, true)}) {
        const std::size_t before = allocation_count();
        done(made.update(hills.vertices, hills.geometry.indices));
        CHECK(allocation_count() == before);
        CHECK(fault_in(made) == "");
        const BakedAssets baked = bake({.images = {[&] { return image; }},
                                        .materials = {{.image = 0}},
                                        .geometries = {hills.geometry},
                                        .meshes = {{"hills", {{0, 0}}}},
                                        .nodes = {{.mesh = 0}}},
                                       {.build_levels = false});
        const Frame frame{.camera = Camera::framing(rig.world.bounds(), rig_width, rig_height)};
        const Picture drawn = rig.draw(frame);
        CHECK(pixels_covered(drawn) > 500);
        CHECK_MESSAGE(count_differing(drawn, draw_alone(baked, frame), 4) < 4,
                      save_mismatch("hills", drawn, draw_alone(baked, frame)));
    }
    done(made.update(Hills(2, 1, true).vertices, {}));
    CHECK(pixels_covered(rig.draw({.camera = looking({35, 20, 10}, {35, 0, -5})})) == 0);
}

TEST_CASE_FIXTURE(Buffers, "the memory holds the worst triangles: unshared, scattered, coloured and far repeated") {
    Random random(4);
    const TextureBuffer white = texture(1, 1);
    for (const std::uint32_t triangles : {1, 20, 21, 22, 84, 85, 337, 5400}) {
        std::vector<MeshVertex> vertices(std::size_t{3} * triangles);
        const auto far = [&](int bits) {
            return Q32{random.integer(-(1 << 20) + 1, (1 << 20) - 1)} * ((Q32{1} << (bits - 20)) - 1);
        };
        for (MeshVertex& vertex : vertices)
            vertex = {{far(60), far(60), far(60)}, {far(51), far(51)}, {}, random.bits()};
        MeshBuffer made = mesh({.triangles = triangles, .material = {.texture = 0}, .textures = &white.assets()});
        done(made.update(vertices));
        CHECK(fault_in(made) == "");

        const Assets& assets = made.assets();
        std::uint32_t found = 0;
        for (std::vector links{assets.parts[0].root}; !links.empty();) {
            const TreeLink link = links.back();
            links.pop_back();
            if (link.is_branch()) {
                const Branch& branch = assets.branches[link.index()];
                links.insert(links.end(), branch.children.begin(), branch.children.begin() + branch.count);
                continue;
            }
            REQUIRE(cluster_fits(assets.cluster_words, link.index()));
            found += reinterpret_cast<const Cluster&>(assets.cluster_words[link.index()]).triangle_count;
        }
        CHECK(found == triangles);
    }
}

TEST_CASE_FIXTURE(Buffers, "a refused update or material leaves the mesh as it was") {
    const TextureBuffer white = texture(1, 1);
    MeshBuffer made = mesh({.triangles = 1, .textures = &white.assets()});
    const std::vector<MeshVertex> good{{at({0, 0, 0})}, {at({10, 0, 0})}, {at({0, 10, 0})}};
    done(made.update(good));
    WorldRig rig({{&made.assets()}});
    rig.spawn(0);
    const Frame frame{.camera = looking({0, 0, 30}, {})};
    const Picture before = rig.draw(frame);

    using Indices = std::vector<std::uint32_t>;
    for (const Indices& indices : {Indices{0, 1}, Indices{0, 1, 3}, Indices{0, 1, 2, 0, 1, 2}})
        CHECK(code_of(made.update(good, indices)) == bad_mesh);
    CHECK(code_of(made.update(std::vector<MeshVertex>{{}, {}, {.position = {0, Q32{1} << 60, 0}}})) == bad_mesh);
    CHECK(code_of(made.update(std::vector<MeshVertex>{{}, {}, {.uv = {0, -(Q32{1} << 51)}}})) == bad_mesh);
    CHECK(code_of(made.set_material({.texture = 1})) == bad_mesh);
    CHECK(code_of(made.set_material({.stroke = Stroke::line})) == bad_mesh);
    CHECK(mismatch("refused-mesh", rig.draw(frame), before) == "");
    done(made.set_material({.colour = {0, 0, 0, unorm16_one}}));
    CHECK(count_differing(rig.draw(frame), before) == pixels_covered(before));

    CHECK(code_of(MeshBuffer::create({}, {})) == bad_mesh);
    CHECK(code_of(MeshBuffer::create({max_buffer_triangles + 1}, {})) == bad_mesh);
    CHECK(code_of(MeshBuffer::create({.triangles = 1, .material = {.texture = 0}}, {})) == bad_mesh);
    CHECK(code_of(MeshBuffer::create({1}, take(MeshBuffer::memory_needed({1}) - 1))) == too_little_memory);
}

}  // namespace
}  // namespace multum::test::buffers_test
