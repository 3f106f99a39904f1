#include "prove/float_modes.h"

namespace miniopt::prove {
namespace {

struct FloatMode {
  std::string_view key;
  Flags flags;
};

constexpr FloatMode FloatModes[] = {
    {"no-nans-fp-math", flag::NoNaNs},
    {"no-infs-fp-math", flag::NoInfinities},
    {"no-signed-zeros-fp-math", flag::NoSignedZeros},
    {"approx-func-fp-math", flag::Approximate},
    {"unsafe-fp-math", flag::Reassociate | flag::Reciprocal | flag::Contract | flag::NoSignedZeros},
};

} // namespace

Flags fastMathFlagsIn(AttributeSet ofFunction) {
  Flags flags = 0;
  for (const FloatMode& mode : FloatModes) {
    const Attribute* attribute = ofFunction.find(mode.key);
    if (attribute && attribute->text == "true") flags |= mode.flags;
  }
  return flags;
}

} // namespace miniopt::prove
