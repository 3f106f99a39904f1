#include "support/process.h"

namespace miniopt {
namespace {

bool isClaimed = false;

} // namespace

void claimProcess() { isClaimed = true; }

bool ownsProcess() { return isClaimed; }

} // namespace miniopt
