// What one step or one frame costs: CPU time, which other work on the machine hardly disturbs, or ARM instructions.
#pragma once

#include "bench/feature.hpp"

namespace multum::bench {

/// The mean seconds of a call, in the better of two rounds that take about `budget` seconds together.
double seconds_of(const Step& step, double budget);

/// The multum program of a preset.
class Program {
public:
    /// That of this build. Its cost is in seconds.
    Program();
    /// That of an ARM preset, under qemu-user. Its cost is in instructions.
    explicit Program(const std::string& preset);

    /// Of one of `frames` frames for `bench`, and otherwise of the whole command. Starting up does not count.
    [[nodiscard]] double cost(const Command& command, std::uint32_t frames) const;

private:
    /// Throws std::runtime_error with the program's messages if it fails.
    [[nodiscard]] double run(const Command& arguments) const;

    Command launch_;
    bool counts_ = false;
    double start_up_ = 0;
};

}  // namespace multum::bench
