#include "cli/viewer/captions.hpp"

#include <algorithm>
#include <vector>

namespace multum::cli::viewer {
namespace {

// In pixels at scale 1.
constexpr int padding = 3;
constexpr int bar_width = 200;

}  // namespace

Captions::Captions(Overlay& overlay, Size canvas)
    : overlay_(overlay),
      width_(static_cast<int>(canvas.width)),
      height_(static_cast<int>(canvas.height)),
      scale_(overlay_scale(canvas.width, canvas.height)),
      label_height_((Overlay::line_height + 4) * scale_),
      line_characters_(std::max(((width_ / scale_) - (2 * padding)) / Overlay::character_width, 1)) {}

void Captions::notice(std::string_view text, Argb colour) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t space = text.size() > line_characters_ ? text.rfind(' ', line_characters_) : text.size();
        const bool at_space = space != std::string_view::npos;
        lines.push_back(text.substr(0, at_space ? space : line_characters_));
        text.remove_prefix(std::min(lines.back().size() + (at_space ? 1 : 0), text.size()));
    }
    int y = height_ - (static_cast<int>(lines.size()) * label_height_);
    for (const std::string_view line : lines) {
        label((width_ - label_width(line)) / 2, y, line, colour);
        y += label_height_;
    }
}

void Captions::divider(int x, std::string_view left, std::string_view right) {
    const int y = height_ - (5 * label_height_ / 2);
    const int handle = 3 * scale_;
    overlay_.rectangle(x - scale_, 0, 2 * scale_, height_, palette::backdrop);
    overlay_.rectangle(x - (scale_ / 2), 0, scale_, height_, palette::text);
    label(x - handle - label_width(left), y, left, palette::text);
    label(x + handle, y, right, palette::text);
    overlay_.rectangle(x - handle, y - handle, 2 * handle, label_height_ + (2 * handle), palette::text);
}

void Captions::legend(std::size_t count) {
    const int width = label_width("00");
    for (std::size_t level = 0; level < count; ++level) {
        const int y = height_ - (static_cast<int>(count - level + 1) * label_height_);
        const std::string number = std::to_string(level);
        overlay_.rectangle(width_ - width, y, width, label_height_, level_colours.at(level));
        overlay_.text(width_ - ((width + label_width(number)) / 2) + (padding * scale_), y + (padding * scale_), number,
                      0xff000000, scale_);
    }
}

void Captions::progress(std::string_view name, std::string_view step, double share) {
    const int bar = bar_width * scale_;
    const int middle = height_ / 2;
    name = name.substr(name.size() - std::min(name.size(), line_characters_));
    overlay_.rectangle(0, 0, width_, height_, palette::backdrop | 0xff000000);
    label((width_ - label_width(name)) / 2, middle - (3 * label_height_ / 2), name, palette::text);
    overlay_.rectangle((width_ - bar) / 2, middle, bar, padding * scale_, palette::track);
    overlay_.rectangle((width_ - bar) / 2, middle, static_cast<int>(share * bar), padding * scale_, palette::good);
    label((width_ - label_width(step)) / 2, middle + (2 * padding * scale_), step, palette::faint);
}

void Captions::label(int x, int y, std::string_view text, Argb colour) {
    overlay_.rectangle(x, y, label_width(text), label_height_, palette::backdrop);
    overlay_.text(x + (padding * scale_), y + (padding * scale_), text, colour, scale_);
}

int Captions::label_width(std::string_view text) const {
    return ((static_cast<int>(text.size()) * Overlay::character_width) + (2 * padding) - 1) * scale_;
}

}  // namespace multum::cli::viewer
