#pragma once

#include <cstdint>

namespace miniopt {

enum ExitStatus : uint8_t { Done = 0, BadInput = 1, BadUsage = 2, OwnFault = 3 };

int runMiniopt(int argc, char** argv);

} // namespace miniopt
