// For which parameters it pays to copy a function with a constant in their place.
#pragma once

#include "ir/function.h"
#include "support/hash_map.h"

namespace miniopt {

class SpecializationGains {
public:
  /// From the least.
  enum class Gain : uint8_t {
    None,
    BoundsLoop,
    CountsBytes,
    SteersRecursion,
    DecidesBranch,
    Divides,
    IsCalled
  };

  /// After its callees. Nothing pays for a function that is not learnt.
  void learn(Function& function);
  bool pays(const Argument* parameter, const Value* argument) const;
  /// For a remark, about a parameter for which a constant pays.
  std::string_view reasonFor(const Argument* parameter) const;

private:
  HashMap<const Argument*, Gain> gains_;
};

} // namespace miniopt
