#pragma once

namespace multum::cli {

/// Runs the command that the arguments name, or prints the help or version that they ask for.
/// Throws UsageError, and whatever the command throws.
void run_command(int argc, const char* const* argv);

}  // namespace multum::cli
