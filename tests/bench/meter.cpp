#include "bench/meter.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <limits>

namespace multum::bench {
namespace {

double cpu_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) / 1e9);
}

Command launch_of(const std::filesystem::path& build_folder) {
    Command words;
    std::ifstream file(build_folder / "launch.txt");
    for (std::string word; std::getline(file, word);) words.push_back(word);
    if (words.empty()) throw std::runtime_error(build_folder.string() + " is not built; use tests/bench/run.sh");
    return words;
}

struct Outcome {
    bool succeeded = false;
    double seconds = 0;
    std::string messages;  // its standard error
};

Outcome spawn(Command words) {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    Outcome outcome;
    std::array<char, 4096> buffer{};
    for (ssize_t got = 0; (got = read(ends[0], buffer.data(), buffer.size())) > 0;)
        outcome.messages.append(buffer.data(), got);
    close(ends[0]);
    if (error != 0) throw std::system_error(error, std::generic_category(), words[0]);
    int status = 0;
    rusage used{};
    outcome.succeeded = wait4(child, &status, 0, &used) == child && status == 0;
    for (const timeval time : {used.ru_utime, used.ru_stime})
        outcome.seconds += static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
    return outcome;
}

}  // namespace

double seconds_of(const Step& step, double budget) {
    // The first call brings memory into use. It is the only one if it is very long.
    const double start = cpu_seconds();
    step(0);
    const double first = cpu_seconds() - start;
    if (first > 10 * budget) return first;
    const auto calls = static_cast<std::uint32_t>(std::clamp(budget / 2 / first, 1.0, 50.0 * frames_per_second));
    double least = std::numeric_limits<double>::infinity();
    for (std::uint32_t round = 0; round < 2; ++round) {
        const double before = cpu_seconds();
        for (std::uint32_t call = 1; call <= calls; ++call) step(call + round);
        least = std::min(least, (cpu_seconds() - before) / calls);
    }
    return least;
}

Program::Program()
    : launch_(launch_of(MULTUM_BUILD_FOLDER)), start_up_(std::min(run({"--version"}), run({"--version"}))) {}

Program::Program(const std::string& preset) : counts_(true) {
    const std::filesystem::path folder = std::filesystem::path(MULTUM_BUILD_FOLDER).replace_filename(preset);
    launch_ = launch_of(folder);
    launch_.insert(launch_.begin() + 1, {"-plugin", folder / "count.so"});
    start_up_ = run({"--version"});
}

double Program::run(const Command& arguments) const {
    Command words = launch_;
    words.insert(words.end(), arguments.begin(), arguments.end());
    const Outcome outcome = spawn(words);
    constexpr std::string_view label = "instructions: ";
    const std::size_t count = outcome.messages.rfind(label);
    if (!outcome.succeeded || (counts_ && count == std::string::npos))
        throw std::runtime_error("multum " + arguments[0] + " failed:\n" + outcome.messages);
    return counts_ ? std::stod(outcome.messages.substr(count + label.size())) : outcome.seconds;
}

double Program::cost(const Command& command, std::uint32_t frames) const {
    if (command[0] != "bench") return std::max(run(command) - start_up_, 0.0);
    const auto with_frames = [&](std::uint32_t count) {
        Command whole = command;
        whole.push_back("--frames=" + std::to_string(count));
        return run(whole);
    };
    const double one = with_frames(1);
    return std::max(with_frames(1 + frames) - one, 0.0) / frames;
}

}  // namespace multum::bench
