// Which generation of vector instructions an x86 processor has. A wrong answer costs only speed, since the
// back end splits a vector that is too wide.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace miniopt {

/// Each includes those before it.
enum class X86Vectors : uint8_t { NoVectors, Sse, Sse2, Ssse3, Sse41, Avx, Avx2, Avx512 };

/// The features, such as "+avx2" and "-sse", amend the processor's own from left to right.
X86Vectors x86VectorsOf(std::string_view architecture, std::string_view processor,
                        std::span<const std::string_view> features);

} // namespace miniopt
