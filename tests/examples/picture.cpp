// From a pack to a picture: picture_cpp MODEL.mpk OUT.ppm
#include <fstream>
#include <iostream>
#include <vector>

#include <multum/mapped_file.hpp>
#include <multum/multum.hpp>

#include "checked.hpp"

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: picture_cpp MODEL.mpk OUT.ppm");
    const multum::posix::MappedFile file(argv[1]);
    const multum::Pack pack = checked(multum::Pack::open(file.bytes()));

    const std::array models{multum::Model{.assets = &pack.assets(), .capacity = 1}};
    std::vector<std::byte> world_memory(multum::World::memory_needed(models));
    multum::World world = checked(multum::World::create(models, world_memory));
    checked(world.spawn(0));

    const multum::RendererConfig config{.width = 320, .height = 240, .format = multum::Format::rgb888};
    std::vector<std::byte> memory(multum::Renderer::memory_needed(config, world));
    multum::Renderer renderer = checked(multum::Renderer::create(config, world, memory));

    std::vector<char> pixels(320 * 240 * 3);
    const multum::Frame frame{.camera = multum::Camera::framing(world.bounds(), 320, 240)};
    const multum::FrameStats stats = checked(renderer.draw(world, frame, {std::as_writable_bytes(std::span(pixels))}));

    std::ofstream out(argv[2], std::ios::binary);
    out << "P6 320 240 255\n" << std::string_view(pixels.data(), pixels.size()) << std::flush;
    if (!out) throw std::runtime_error("cannot write the picture");
    std::cout << stats.triangles << " triangles\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
