#include <cstdio>
#include <new>

#include "cli/arguments.hpp"
#include "cli/diagnostics.hpp"
#include "cli/options.hpp"

int main(int argc, char** argv) {
    using namespace multum::cli;
    constexpr int failure_status = 1;
    constexpr int usage_error_status = 2;
    constexpr int check_failure_status = 3;
    constexpr const char* stdout_error = "cannot write to standard output";
    try {
        run_command(argc, argv);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
        print_diagnostic(stdout_error);
    } catch (const UsageError& error) {
        print_diagnostic(error.what());
        std::fputs("Run with --help for more information.\n", stderr);
        return usage_error_status;
    } catch (const GateFailure& failure) {
        print_diagnostic(failure.what());
        return check_failure_status;
    } catch (const std::bad_alloc&) {
        print_diagnostic("out of memory");
    } catch (const std::exception& error) {
        print_diagnostic(std::ferror(stdout) != 0 ? stdout_error : error.what());
    }
    return failure_status;
}
