#include <multum/buffers.hpp>

#include "fixed/arena.hpp"
#include "texture/mip_layout.hpp"
#include "texture/mip_writer.hpp"

namespace multum {

struct TextureBuffer::State {
    Texture texture;
    std::span<Argb> texels;
    std::span<TexelLight> rows;
    Assets assets;

    /// Null if the arena only counts.
    static State* lay_out(std::uint32_t width, std::uint32_t height, Arena& arena) {
        const Texture texture{0, static_cast<std::uint16_t>(width), static_cast<std::uint16_t>(height)};
        const std::span state = arena.take<State>(1);
        const std::span texels = arena.take<Argb>(chain_words(texture));
        const std::span rows = arena.take<TexelLight>(mip_rows_needed(texture));
        if (!arena.fits()) return nullptr;
        state[0] = {texture, texels, rows, {.texels = texels, .textures = {&state[0].texture, 1}}};
        std::ranges::fill(texels, 0xffffffff);
        return state.data();
    }
};

std::size_t TextureBuffer::memory_needed(std::uint32_t width, std::uint32_t height) {
    if (std::min(width, height) == 0 || std::max(width, height) > max_texture_size) return 0;
    Arena counter;
    State::lay_out(width, height, counter);
    return counter.bytes_needed();
}

Result<TextureBuffer> TextureBuffer::create(std::uint32_t width, std::uint32_t height, std::span<std::byte> memory) {
    const std::size_t needed = memory_needed(width, height);
    if (needed == 0) return Error{Error::Code::bad_texture, "a texture's width and height must be from 1 to 16384"};
    if (memory.size() < needed)
        return Error{Error::Code::too_little_memory, "the texture was given less memory than its memory_needed"};
    Arena arena(memory);
    return TextureBuffer(State::lay_out(width, height, arena));
}

std::optional<Error> TextureBuffer::update(std::span<const Argb> pixels, std::size_t stride) {
    const Texture& texture = state_->texture;
    if (stride == 0) stride = texture.width;
    if (stride < texture.width) return Error{Error::Code::bad_texture, "the image's stride is shorter than a row"};
    if (pixels.size() < texture.width || (pixels.size() - texture.width) / stride + 1 < texture.height)
        return Error{Error::Code::bad_texture, "the image has too few pixels for the texture"};
    write_mip_chain(texture, pixels.data(), stride, AlphaUse::weights, state_->texels, state_->rows);
    return {};
}

const Assets& TextureBuffer::assets() const { return state_->assets; }

}  // namespace multum
