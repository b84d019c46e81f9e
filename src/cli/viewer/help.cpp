#include "cli/viewer/help.hpp"

#include <algorithm>

#include "cli/viewer/captions.hpp"

namespace multum::cli::viewer {
namespace {

// In characters.
constexpr int label_width = 6;
constexpr int line_width = 37;
// In pixels at scale 1.
constexpr int margin = 6;
constexpr int roomy_line_height = 2 * Overlay::line_height;  // for a finger

/// The lines fill columns in the middle of the canvas.
struct Layout {
    int scale = 1;
    int columns = 1;
    int rows = 0;
    int row_height = 0;
    int column_width = 0;
    int left = 0;
    int top = 0;

    Layout(Size canvas, int wanted_scale, int wanted_columns)
        : scale(wanted_scale),
          columns(wanted_columns),
          rows((static_cast<int>(commands().size()) + columns - 1) / columns),
          row_height(std::clamp((static_cast<int>(canvas.height) - (margin * scale)) / rows,
                                (Overlay::line_height - 1) * scale, roomy_line_height * scale)),
          column_width(((line_width * Overlay::character_width) + (2 * margin)) * scale),
          left((static_cast<int>(canvas.width) - (columns * column_width)) / 2),
          top((static_cast<int>(canvas.height) - (rows * row_height)) / 2) {}

    static Layout of(Size canvas) {
        for (int scale = overlay_scale(canvas.width, canvas.height); scale > 0; --scale) {
            for (const int columns : {2, 1}) {
                if (const Layout layout(canvas, scale, columns); layout.left >= 0 && layout.top >= 0) return layout;
            }
        }
        return {canvas, 1, 1};
    }
};

}  // namespace

void add_help(Overlay& overlay, Size canvas, const State& state) {
    const Layout layout = Layout::of(canvas);
    const int scale = layout.scale;
    const int character = Overlay::character_width * scale;
    overlay.rectangle(layout.left, layout.top - (margin * scale), layout.columns * layout.column_width,
                      (layout.rows * layout.row_height) + (2 * margin * scale), palette::backdrop);
    for (int line = 0; const Command& command : commands()) {
        const int x = layout.left + (line / layout.rows * layout.column_width) + (margin * scale);
        const int y = layout.top + (line % layout.rows * layout.row_height) + ((layout.row_height - (7 * scale)) / 2);
        overlay.text(x, y, command.label, palette::accent, scale);
        overlay.text(x + (label_width * character), y, command.name, command.run ? palette::text : palette::faint,
                     scale);
        if (command.value) {
            const std::string value = command.value(state);
            overlay.text(x + ((line_width - static_cast<int>(value.size())) * character), y, value,
                         value == "off" ? palette::faint : palette::good, scale);
        }
        ++line;
    }
}

const Command* help_line_at(Size canvas, double x, double y) {
    const Layout layout = Layout::of(canvas);
    const double column = ((x * canvas.width) - layout.left) / layout.column_width;
    const double row = ((y * canvas.height) - layout.top) / layout.row_height;
    if (column < 0 || column >= layout.columns || row < 0 || row >= layout.rows) return nullptr;
    const auto line = (static_cast<std::size_t>(column) * layout.rows) + static_cast<std::size_t>(row);
    return line < commands().size() ? &commands()[line] : nullptr;
}

}  // namespace multum::cli::viewer
