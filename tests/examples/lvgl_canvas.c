/* Draws a world into a canvas of LVGL 9, over whatever lies behind it. Call these where LVGL may be called. */
#include <lvgl.h>

#include <multum/multum.h>

/* Tells LVGL what to send to the display again. Its areas count from the screen's corner, and include their ends. */
static void invalidate(void* canvas, const multum_region* region) {
    lv_area_t area;
    lv_obj_get_coords(canvas, &area);
    area.x1 += (int32_t)region->x;
    area.y1 += (int32_t)region->y;
    area.x2 = area.x1 + (int32_t)region->width - 1;
    area.y2 = area.y1 + (int32_t)region->height - 1;
    lv_obj_invalidate_area(canvas, &area);
}

/* For a canvas with a buffer of LV_COLOR_FORMAT_ARGB8888, which is neither scaled, turned nor padded. */
multum_renderer_config config_for_canvas(lv_obj_t* canvas) {
    const lv_image_header_t header = lv_canvas_get_draw_buf(canvas)->header;
    return (multum_renderer_config){
        .width = header.w, .height = header.h, .format = MULTUM_ARGB8888, .track_changes = true};
}

multum_error draw_into_canvas(lv_obj_t* canvas, multum_renderer* renderer, multum_world* world, multum_frame frame) {
    lv_draw_buf_t* buffer = lv_canvas_get_draw_buf(canvas);
    const multum_target target = {.pixels = buffer->data,
                                  .size = buffer->data_size,
                                  .stride = buffer->header.stride,
                                  .sink = invalidate,
                                  .context = canvas};
    frame.background = 0; /* clear */
    const multum_error error = multum_draw(NULL, renderer, world, &frame, &target);
    lv_image_cache_drop(buffer);
    return error;
}
