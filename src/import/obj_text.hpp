// The statements of an OBJ or MTL file.
#pragma once

#include <string_view>

#include "import/files.hpp"
#include "import/refusal.hpp"

namespace multum::obj {

/// Folds only the letters of ASCII.
std::string lower_case(std::string_view text);

/// Nothing unless the whole word is a number that a double can hold.
std::optional<double> to_number(std::string_view word);

/// What is left of a statement.
class Words {
public:
    explicit Words(std::string_view text);

    /// Whether nothing but a comment is left.
    [[nodiscard]] bool done() const { return text_.empty() || text_.front() == '#'; }
    /// Empty once `done`.
    std::string_view next();
    /// Refuses a word that is missing, or is no finite number.
    double number();
    /// All that is left, without quotes around it. A name may hold spaces and `#`.
    [[nodiscard]] std::string name() const;

private:
    std::string_view text_;
};

/// Takes any line ending, byte-order marks, and lines that a backslash continues.
class Statements {
public:
    /// Refuses a file that is not text.
    explicit Statements(const Bytes& file);

    /// Calls `use` with each statement's keyword in lower case and its other words. A refusal gets the line's number.
    template <class Use>
    void for_each(const Use& use) {
        try {
            while (!rest_.empty()) {
                Words words(next());
                if (words.done()) continue;
                const std::string keyword = lower_case(words.next());
                use(keyword, words);
            }
        } catch (const std::runtime_error& error) {
            refuse("line ", line_, ": ", error.what());
        }
    }

    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

private:
    std::string_view next();
    std::string_view next_line();

    std::string_view rest_;
    std::string joined_;
    std::size_t line_ = 0;
};

}  // namespace multum::obj
