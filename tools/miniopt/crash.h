#pragma once

namespace miniopt {

/// From now on a crash names the running pass and function, or else the activity, and exits with the status
/// for miniopt's own fault.
void reportCrashes();

} // namespace miniopt
