// For which parameters it pays to copy a function with a constant in their place.
#pragma once

#include "ir/function.h"
#include "support/hash_map.h"

namespace miniopt {

class SpecializationGains {
public:
  enum class Gain : uint8_t {
    None,
    IfSmall, ///< It bounds a loop, which can be unrolled if it is short.
    Always,  ///< It is called, or again and again it divides or decides a branch.
  };

  /// After its callees. Nothing pays for a function that is not learnt.
  void learn(Function& function);
  bool pays(const Argument* parameter, const Value* argument) const;

private:
  HashMap<const Argument*, Gain> gains_;
};

} // namespace miniopt
