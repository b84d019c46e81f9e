/* Turns a model on a 240x320 SPI panel that lies on its side, with no frame in memory and no heap but the pack's.
 * A file stands in for the bus: spi_panel toys.mpk BUS.bin */
#include "support.h"

enum { frames = 30, panel_width = 240, panel_height = 320, strip_rows = 16 };

/* Replace this with the board's own: set the D/C pin, and shift the bytes out. */
static void spi_write(FILE* bus, bool is_data, const uint8_t* bytes, size_t count) {
    if (fputc((int)is_data, bus) < 0 || fwrite(bytes, 1, count, bus) != count) fail("cannot write to the bus");
}

static void send_range(FILE* bus, uint8_t command, uint32_t first, uint32_t count) {
    const uint32_t last = first + count - 1;
    const uint8_t data[4] = {(uint8_t)(first >> 8), (uint8_t)first, (uint8_t)(last >> 8), (uint8_t)last};
    spi_write(bus, false, &command, 1);
    spi_write(bus, true, data, sizeof data);
}

static void send_region(void* bus, const multum_region* region) {
    send_range(bus, 0x2a, region->x, region->width);  /* CASET */
    send_range(bus, 0x2b, region->y, region->height); /* RASET */
    spi_write(bus, false, &(uint8_t){0x2c}, 1);       /* RAMWR */
    for (uint32_t row = 0; row < region->height; ++row)
        spi_write(bus, true, region->pixels + row * region->stride, 2 * (size_t)region->width);
}

int main(int argc, char** argv) {
    FILE* bus = argc == 3 ? fopen(argv[2], "wb") : NULL;
    if (!bus) fail("usage: spi_panel toys.mpk BUS.bin");
    size_t size;
    void* bytes = read_file(argv[1], &size);
    multum_pack pack;
    check(multum_pack_open(&pack, bytes, size));

    static uint8_t world_memory[8 * 1024];
    static uint8_t memory[184 * 1024];
    const multum_model model = {.assets = multum_pack_assets(&pack), .capacity = 1, .node = "ship"};
    multum_world* world;
    check(multum_world_create(&world, &model, 1, world_memory, sizeof world_memory));
    multum_instance ship;
    multum_placement place = multum_at(0, 0, 0);
    check(multum_spawn(&ship, world, 0, place));

    const multum_renderer_config config = {.width = panel_height,
                                           .height = panel_width,
                                           .format = MULTUM_RGB565_BE,
                                           .quarter_turns = 1,
                                           .strip_rows = strip_rows,
                                           .track_changes = true,
                                           .tile_height = 32};
    static uint8_t strip[strip_rows][panel_width][2];
    const multum_target target = {.pixels = strip, .size = sizeof strip, .sink = send_region, .context = bus};
    multum_renderer* renderer;
    check(multum_renderer_create(&renderer, &config, world, memory, sizeof memory));

    multum_frame frame = multum_default_frame();
    frame.camera = multum_camera_framing(multum_world_bounds(world), config.width, config.height);
    for (int i = 0; i < frames; ++i, frame.time += 33333) {
        place.rotation = multum_to_rotation(0, 1, 0, 3.0 * i);
        check(multum_move(world, ship, place));
        check(multum_draw(NULL, renderer, world, &frame, &target));
    }
    printf("sent %ld bytes; whole frames would be %d\n", ftell(bus), frames * panel_width * panel_height * 2);
    free(bytes);
    return fclose(bus) != 0;
}
