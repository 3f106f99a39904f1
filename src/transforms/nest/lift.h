#pragma once

#include "transforms/nest/nest.h"

namespace miniopt::nest {

/// What keeps loops from being read as a nest.
struct Obstacle {
  std::string_view reason;
  const LocalValue* culprit = nullptr;
};

/// Fills in the nest from its roots.
std::optional<Obstacle> lift(Nest& nest);

} // namespace miniopt::nest
