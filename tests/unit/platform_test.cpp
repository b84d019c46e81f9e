#include <doctest/doctest.h>
#include <stb/stb_image.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <latch>

#include <multum/thread_pool.hpp>

#include "headless/png.hpp"
#include "posix/deferred_signals.hpp"
#include "posix/files.hpp"

namespace multum::platform_test {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<std::uint8_t>;

template <class Word, std::size_t count>
headless::Picture row_of(Format format, const std::array<Word, count>& words) {
    headless::Picture picture(count, 1, format);
    std::memcpy(picture.target().pixels.data(), words.data(), sizeof words);
    return picture;
}

std::string first_line(const fs::path& path) {
    std::string line;
    std::getline(std::ifstream(path), line);
    return line;
}

struct ScratchFolder {
    ScratchFolder() {
        std::string pattern = fs::temp_directory_path() / "multum-XXXXXX";
        REQUIRE(mkdtemp(pattern.data()) != nullptr);
        folder = pattern;
    }
    ~ScratchFolder() { fs::remove_all(folder); }

    fs::path folder;
};

TEST_CASE("a thread pool makes each call once, whatever the counts of calls and threads") {
    for (const std::uint32_t threads : {1U, 2U, 5U}) {
        posix::ThreadPool pool(threads);
        CHECK(pool.threads() == threads);
        const Executor executor = pool.executor();
        using Calls = std::array<int, 8>;
        Calls calls{};
        const auto count_call = [](void* counts, std::uint32_t worker) { ++static_cast<Calls*>(counts)->at(worker); };
        for (std::uint32_t batch = 0; batch < 800; ++batch)
            executor.run(executor.context, batch % 8, count_call, &calls);
        CHECK(calls == Calls{700, 600, 500, 400, 300, 200, 100, 0});
    }
}

TEST_CASE("a thread pool wakes all its sleeping workers") {
    posix::ThreadPool pool(3);
    const Executor executor = pool.executor();
    const auto meet = [](void* latch, std::uint32_t /*worker*/) { static_cast<std::latch*>(latch)->arrive_and_wait(); };
    for (int batch = 0; batch < 3; ++batch) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        std::latch all_present(3);
        executor.run(executor.context, 3, meet, &all_present);
        CHECK(all_present.try_wait());
    }
}

TEST_CASE("pictures widen RGB565 by repeating the top bits") {
    const auto picture = row_of(Format::rgb565, std::array<std::uint16_t, 3>{0xffff, 0xf800, 16 << 11 | 33 << 5 | 3});
    CHECK(picture.rgb() == Bytes{255, 255, 255, 255, 0, 0, 132, 134, 24});
}

TEST_CASE("a picture's hash is FNV-1a of its RGB bytes") {
    const auto foobar = row_of(Format::xrgb8888, std::array<Argb, 2>{0xff666f6f, 0xff626172});
    CHECK(foobar.hash() == 0x85944171f73967e8);
}

TEST_CASE_FIXTURE(ScratchFolder, "a saved PNG holds the picture") {
    const fs::path path = folder / "picture.png";
    headless::write_png(path, row_of(Format::xrgb8888, std::array<Argb, 2>{0xff010203, 0xfff0e0d0}));
    int width = 0;
    int height = 0;
    stbi_uc* pixels = stbi_load(path.c_str(), &width, &height, nullptr, 3);
    REQUIRE(pixels != nullptr);
    CHECK(width == 2);
    CHECK(Bytes(pixels, pixels + 3 * width * height) == Bytes{1, 2, 3, 0xf0, 0xe0, 0xd0});
    stbi_image_free(pixels);
}

// stb ignores checksums, but most readers refuse a wrong one.
TEST_CASE("a PNG's chunks have their checksums") {
    using namespace std::string_view_literals;
    const std::string png = headless::encode_png(headless::Picture(1, 1, Format::xrgb8888));
    CHECK(png.starts_with("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\2\0\0\0\x90\x77\x53\xde"sv));
    CHECK(png.ends_with("\0\0\0\0IEND\xae\x42\x60\x82"sv));
}

TEST_CASE_FIXTURE(ScratchFolder, "replacing a file keeps its links and permissions, and leaves nothing else") {
    const auto private_file = fs::perms::owner_read | fs::perms::owner_write;
    posix::replace_file(folder / "file", "the old contents");
    fs::permissions(folder / "file", private_file);
    fs::create_symlink("file", folder / "link");
    posix::replace_file(folder / "link", "new");
    CHECK(first_line(folder / "file") == "new");
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(fs::status(folder / "file").permissions() == private_file);
    CHECK(std::distance(fs::directory_iterator(folder), {}) == 2);
}

TEST_CASE_FIXTURE(ScratchFolder, "a file that cannot be written is named with the cause") {
    const std::string missing = folder / "missing" / "file";
    CHECK_THROWS_WITH(posix::replace_file(missing, "text"),
                      ("cannot write " + missing + ": No such file or directory").c_str());
    CHECK_THROWS_WITH(posix::replace_file(folder, "text"),
                      ("cannot write " + folder.string() + ": Is a directory").c_str());
}

TEST_CASE_FIXTURE(ScratchFolder, "check_writable throws as replace_file does, and changes no file") {
    const std::string missing = folder / "missing" / "file";
    CHECK_THROWS_WITH(posix::check_writable(missing),
                      ("cannot write " + missing + ": No such file or directory").c_str());
    CHECK_THROWS_AS(posix::check_writable(folder / std::string(300, 'a')), std::system_error);
    posix::check_writable(folder / "new");
    CHECK(fs::is_empty(folder));
    posix::replace_file(folder / "old", "contents");
    posix::check_writable(folder / "old");
    CHECK(first_line(folder / "old") == "contents");
}

/// Runs `action` in a child process, with `expected_signal` at its default action. Checks that it terminates the child.
void check_terminates_with(int expected_signal, const auto& action) {
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        const rlimit no_core_dump{0, 0};
        setrlimit(RLIMIT_CORE, &no_core_dump);
        std::signal(expected_signal, SIG_DFL);
        try {
            action();
        } catch (const std::system_error&) {
            _exit(1);
        }
        _exit(0);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    REQUIRE(WIFSIGNALED(status));
    CHECK(WTERMSIG(status) == expected_signal);
}

TEST_CASE_FIXTURE(ScratchFolder, "replace_file leaves only the old file when a signal terminates it during the write") {
    posix::replace_file(folder / "file", "old contents");
    check_terminates_with(SIGXFSZ, [&] {
        const rlimit file_size_limit{4096, 4096};
        setrlimit(RLIMIT_FSIZE, &file_size_limit);
        posix::replace_file(folder / "file", std::string(8192, 'x'));
    });
    CHECK(first_line(folder / "file") == "old contents");
    CHECK(std::distance(fs::directory_iterator(folder), {}) == 1);
}

TEST_CASE_FIXTURE(ScratchFolder, "ScopedSignalDeferral delays a termination signal until the end of its scope") {
    for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
        const fs::path marker = folder / std::to_string(number);
        check_terminates_with(number, [&] {
            const posix::ScopedSignalDeferral deferral;
            std::raise(number);
            fs::create_directory(marker);
        });
        CHECK(fs::exists(marker));
    }
}

}  // namespace
}  // namespace multum::platform_test
