#pragma once

#include <multum/presenter.hpp>

#include "cli/viewer/state.hpp"

namespace multum::cli::viewer {

struct DisplayChoice {
    enum class Kind : std::uint8_t { automatic, window, board };

    Kind kind = Kind::automatic;
    PresenterConfig board;  // its wishes are the flags that were given
};

struct ViewOptions {
    Options shared;
    DisplayChoice display;
    State start;  // `shared` supplies what it has flags for
    std::optional<Micros> budget;
    std::filesystem::path screenshots;  // empty: the working folder
};

}  // namespace multum::cli::viewer
