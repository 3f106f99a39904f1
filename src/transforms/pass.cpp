#include "transforms/pass.h"

#include "support/text.h"

namespace miniopt {

bool PassContext::hasParameter(std::string_view word) const {
  return !parameters_.empty() && std::ranges::count(split(parameters_, ';'), word) != 0;
}

} // namespace miniopt
