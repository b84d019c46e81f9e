/* From a pack to a picture: picture_c MODEL.mpk OUT.ppm
 * cc picture.c $(pkg-config --cflags --libs multum) */
#include "support.h"

int main(int argc, char** argv) {
    if (argc != 3) fail("usage: picture_c MODEL.mpk OUT.ppm");
    size_t size;
    void* bytes = read_file(argv[1], &size);
    multum_pack pack;
    check(multum_pack_open(&pack, bytes, size));

    const multum_model model = {.assets = multum_pack_assets(&pack), .capacity = 1};
    void* world_memory = malloc(size = multum_world_memory_needed(&model, 1));
    multum_world* world;
    check(multum_world_create(&world, &model, 1, world_memory, size));
    check(multum_spawn(NULL, world, 0, multum_at(0, 0, 0)));

    const multum_renderer_config config = {.width = 320, .height = 240, .format = MULTUM_RGB888};
    void* memory = malloc(size = multum_renderer_memory_needed(&config, world));
    multum_renderer* renderer;
    check(multum_renderer_create(&renderer, &config, world, memory, size));

    static uint8_t pixels[240][320][3];
    multum_frame frame = multum_default_frame();
    frame.camera = multum_camera_framing(multum_world_bounds(world), 320, 240);
    multum_stats stats;
    check(multum_draw(&stats, renderer, world, &frame, &(multum_target){.pixels = pixels, .size = sizeof pixels}));

    FILE* out = fopen(argv[2], "wb");
    if (!out || fputs("P6 320 240 255\n", out) < 0 || fwrite(pixels, sizeof pixels, 1, out) != 1 || fclose(out) != 0)
        fail("cannot write the picture");
    printf("%llu triangles\n", (unsigned long long)stats.triangles);
    free(memory);
    free(world_memory);
    free(bytes);
    return 0;
}
