#include "import/obj_parser.hpp"

#include <charconv>
#include <cmath>

#include "import/obj_text.hpp"

namespace multum::obj {
namespace {

constexpr std::size_t lines_between_reports = 1 << 16;
constexpr float no_colour = -1;

// Lists of words, each between spaces.
constexpr std::string_view free_form_keywords =
    " bmat con cstype curv curv2 deg end hole parm scrv sp step surf trim vp ";
constexpr std::string_view idle_keywords =
    " bevel c_interp ctech d_interp lod maplib mg shadow_obj stech trace_obj usemap ";

template <std::size_t width>
std::array<float, width> read_numbers(Words& words) {
    std::array<float, width> numbers{};
    for (float& number : numbers) number = static_cast<float>(words.number());
    return numbers;
}

/// Turns the indices into one table from the file's numbering to ours.
class Numbering {
public:
    explicit Numbering(const char* kind) : kind_(kind) {}

    /// A positive index may name an entry that a later line defines.
    std::uint32_t resolve(std::string_view word, std::size_t defined, std::size_t line) {
        std::int32_t index = 0;
        const auto [end, error] = std::from_chars(std::to_address(word.begin()), std::to_address(word.end()), index);
        const std::int64_t resolved = index < 0 ? static_cast<std::int64_t>(defined) + index : index - 1;
        if (error != std::errc() || end != std::to_address(word.end()) || resolved < 0)
            refuse(kind_, " \"", word, "\" does not exist");
        if (index > highest_) std::tie(highest_, line_) = std::tie(index, line);
        return static_cast<std::uint32_t>(resolved);
    }

    void check(std::size_t defined) const {
        if (static_cast<std::size_t>(highest_) > defined)
            refuse("line ", line_, ": ", kind_, " \"", highest_, "\" does not exist; the file has ", defined);
    }

private:
    const char* kind_;
    std::int32_t highest_ = 0;
    std::size_t line_ = 0;
};

class Parser {
public:
    Parser(const Bytes& file, Warnings& warnings) : statements_(file), size_(file.size()), warnings_(warnings) {}

    Tables parse(const ImportOptions& options) {
        statements_.for_each([&](std::string_view keyword, Words& words) {
            read(keyword, words);
            if (options.advance && statements_.line() % lines_between_reports == 0)
                options.advance(size_ - statements_.bytes_left(), size_);
        });
        if (tables_.objects.empty()) refuse(size_ == 0 ? "the file is empty" : "the file has no faces");
        positions_.check(tables_.positions.size());
        uvs_.check(tables_.uvs.size());
        normals_.check(tables_.normals.size());
        if (!tables_.colours.empty()) decode_colours();
        if (!unknown_.empty()) warnings_.add(unknown_);
        return std::move(tables_);
    }

private:
    void read(std::string_view keyword, Words& words) {
        if (keyword == "v") {
            read_vertex(words);
        } else if (keyword == "vt") {
            const double u = words.number();
            tables_.uvs.push_back({static_cast<float>(u), words.done() ? 0 : static_cast<float>(words.number())});
        } else if (keyword == "vn") {
            tables_.normals.push_back(read_numbers<3>(words));
        } else if (keyword == "f" || keyword == "fo") {
            read_face(words, Stroke::filled);
        } else if (keyword == "l" || keyword == "p") {
            read_face(words, keyword == "l" ? Stroke::line : Stroke::point);
        } else if (keyword == "o" || keyword == "g") {
            // Groups divide a file that names no objects.
            has_objects_ |= keyword == "o";
            if (keyword == "o" || !has_objects_) object_ = object_number(words.name());
            faces_ = nullptr;
        } else if (keyword == "usemtl") {
            material_ = words.name();
            if (material_.size() > longest_name) refuse("a material's name is longer than ", longest_name, " bytes");
            faces_ = nullptr;
        } else if (keyword == "s") {
            const std::string group = lower_case(words.next());
            const auto next = static_cast<std::uint32_t>(smoothing_groups_.size());
            smoothing_group_ = smoothing_groups_.try_emplace(group, next).first->second;
        } else if (keyword == "mtllib") {
            tables_.libraries.push_back(words.name());
        } else {
            pass_over(keyword);
        }
    }

    void pass_over(std::string_view keyword) {
        const std::string word = ' ' + std::string(keyword) + ' ';
        if (free_form_keywords.contains(word)) {
            warnings_.add("free-form curves and surfaces are not drawn; export polygons");
        } else if (!idle_keywords.contains(word) && unknown_.empty()) {
            unknown_ =
                one_line("line ", statements_.line(), ": unknown statements such as \"", keyword, "\" are ignored");
        }
    }

    /// x y z, and then a weight that only curves use, or a colour with or without alpha.
    void read_vertex(Words& words) {
        tables_.positions.push_back(read_numbers<3>(words));
        std::array<float, 4> more{};
        std::size_t count = 0;
        for (; !words.done() && count < more.size(); ++count) more[count] = static_cast<float>(words.number());
        if (count == 2 || !words.done()) refuse("a vertex needs 3, 4, 6 or 7 numbers");
        if (count < 3) return;
        tables_.colours.resize(tables_.positions.size() - 1, {no_colour, 0, 0, 1});
        tables_.colours.push_back({std::max(more[0], 0.0F), std::max(more[1], 0.0F), std::max(more[2], 0.0F), 1});
    }

    /// Colours are sRGB, up to 1 or up to 255.
    void decode_colours() {
        tables_.colours.resize(tables_.positions.size(), {no_colour, 0, 0, 1});
        const auto is_bytes = [](const source::Float4& colour) { return std::ranges::max(colour) >= 2; };
        const double full = std::ranges::any_of(tables_.colours, is_bytes) ? 255 : 1;
        for (source::Float4& colour : tables_.colours) {
            const bool absent = colour[0] == no_colour;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                const double code = absent ? 1 : std::min(colour[channel] / full, 1.0);
                colour[channel] =
                    static_cast<float>(code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4));
            }
        }
    }

    Corner read_corner(std::string_view word) {
        const auto take = [&word] {
            const std::string_view part = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(part.size() + 1, word.size()));
            return part;
        };
        Corner corner{positions_.resolve(take(), tables_.positions.size(), statements_.line())};
        // Some tools write 0 for what a corner lacks.
        const auto optional = [&](Numbering& numbering, std::string_view part, std::size_t defined) {
            return part.empty() || part == "0" ? none : numbering.resolve(part, defined, statements_.line());
        };
        corner.uv = optional(uvs_, take(), tables_.uvs.size());
        corner.normal = optional(normals_, word, tables_.normals.size());
        return corner;
    }

    void read_face(Words& words, Stroke stroke) {
        const std::size_t first = tables_.corners.size();
        while (!words.done()) tables_.corners.push_back(read_corner(words.next()));
        const std::size_t count = tables_.corners.size() - first;
        if (count < (stroke == Stroke::filled ? 3 : 1)) refuse("a face has ", count, " corners");
        const Corner& start = tables_.corners[first];
        const Corner& last = tables_.corners.back();
        const bool cut_short = (start.uv != none && last.uv == none) || (start.normal != none && last.normal == none);
        if (cut_short && statements_.bytes_left() == 0) refuse("the file is truncated within a face");
        if (faces_ == nullptr || stroke != stroke_) faces_ = &current_object().faces[{material_, stroke}];
        stroke_ = stroke;
        faces_->push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count),
                           stroke == Stroke::filled ? smoothing_group_ : 0});
    }

    using ObjectNumbers = std::map<std::string, std::size_t>;

    ObjectNumbers::iterator object_number(const std::string& name) { return objects_.try_emplace(name, none).first; }

    /// An object exists from its first face.
    Object& current_object() {
        if (object_->second == none) {
            object_->second = tables_.objects.size();
            tables_.objects.push_back({object_->first, {}});
        }
        return tables_.objects[object_->second];
    }

    static constexpr std::size_t longest_name = 1024;

    Statements statements_;
    std::size_t size_;
    Warnings& warnings_;
    Tables tables_;
    Numbering positions_{"vertex"};
    Numbering uvs_{"texture coordinate"};
    Numbering normals_{"normal"};
    ObjectNumbers objects_;
    ObjectNumbers::iterator object_ = object_number("");
    bool has_objects_ = false;
    std::string material_;
    std::vector<Face>* faces_ = nullptr;  // of the current object, material and stroke
    Stroke stroke_ = Stroke::filled;
    std::map<std::string, std::uint32_t> smoothing_groups_{{"", 0}, {"0", 0}, {"off", 0}};
    std::uint32_t smoothing_group_ = 0;
    std::string unknown_;
};

}  // namespace

Tables parse(const Bytes& file, const ImportOptions& options, Warnings& warnings) {
    return Parser(file, warnings).parse(options);
}

}  // namespace multum::obj
