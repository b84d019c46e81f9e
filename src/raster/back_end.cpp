#include "raster/back_end.hpp"

#if defined(__arm__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace multum {

// Only those that simd/back_ends.cmake names in MULTUM_BACK_ENDS are defined.
namespace avx512 {
extern const BackEnd back_end;
}
namespace avx2 {
extern const BackEnd back_end;
}
namespace sse4 {
extern const BackEnd back_end;
}
namespace neon {
extern const BackEnd back_end;
}
namespace portable {
extern const BackEnd back_end;
}

namespace {

consteval const BackEnd* if_built(std::string_view name, const BackEnd& back_end) {
    return std::string_view(MULTUM_BACK_ENDS).contains(name) ? &back_end : nullptr;
}

/// Fastest first, with null for those that this CPU or this build lacks.
std::array<const BackEnd*, 4> usable_back_ends() {
#ifdef __x86_64__
    __builtin_cpu_init();
    const bool has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    const bool has_avx2 = has_sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
    return {has_avx512 ? if_built("avx512", avx512::back_end) : nullptr,
            has_avx2 ? if_built("avx2", avx2::back_end) : nullptr,
            has_sse4 ? if_built("sse4", sse4::back_end) : nullptr, if_built("portable", portable::back_end)};
#elifdef __aarch64__
    return {if_built("neon", neon::back_end), if_built("portable", portable::back_end)};
#elif defined(__arm__) && defined(__linux__)
    constexpr unsigned long neon_and_vfpv4 = (1UL << 12) | (1UL << 16);  // HWCAP_NEON and HWCAP_VFPv4
    const bool has_neon = (getauxval(AT_HWCAP) & neon_and_vfpv4) == neon_and_vfpv4;
    return {has_neon ? if_built("neon", neon::back_end) : nullptr, if_built("portable", portable::back_end)};
#else
    return {if_built("portable", portable::back_end)};
#endif
}

}  // namespace

const BackEnd* find_back_end(std::string_view name) {
    for (const BackEnd* back_end : usable_back_ends()) {
        if (back_end != nullptr && (name.empty() || name == back_end->name)) return back_end;
    }
    return nullptr;
}

SimdBackEnds simd_back_ends() {
    SimdBackEnds result;
    for (const BackEnd* back_end : usable_back_ends()) {
        if (back_end != nullptr) result.names[result.count++] = back_end->name;
    }
    return result;
}

}  // namespace multum
