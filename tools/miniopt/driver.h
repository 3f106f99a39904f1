#pragma once

#include "pipeline/pass_table.h"

namespace miniopt {

enum ExitStatus : uint8_t {
  Done = 0,
  BadInput = 1,
  BadUsage = 2,
  OwnFault = 3,
  VersionsDiffer = 4,
  Inconclusive = 5
};

int runMiniopt(int argc, char** argv, AddedPasses added = {});

} // namespace miniopt
