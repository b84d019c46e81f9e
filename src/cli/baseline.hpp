// `bench --baseline`: a gate on speed, against an earlier report.
#pragma once

#include "cli/bench.hpp"
#include "cli/report/json.hpp"

namespace multum::cli {

/// The keys of a report that say which frames were drawn, and how. A baseline must have the same values.
Json workload_of(const BenchOptions& options);

class Baseline {
public:
    /// Reads `options.baseline`. Throws unless it is a report of the same workload.
    explicit Baseline(const BenchOptions& options);

    /// Prints the change, and warns if the scene or machine differs. Throws GateFailure past the allowed regress.
    void judge(const RunFacts& facts, const FrameLog& log) const;

private:
    std::string name_;
    double max_regress_percent_;
    double mean_ms_ = 0;
    std::vector<std::pair<std::string, std::string>> setting_;  // keys and values, as JSON
};

}  // namespace multum::cli
