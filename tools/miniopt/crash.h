#pragma once

namespace miniopt {

/// From now on a crash names the running pass and function, or else the activity, and exits with the status
/// for miniopt's own fault.
void reportCrashes();

/// Notes what all threads are doing from now on, as in "reading the input", for the message of an internal
/// error.
void beginActivity(const char* activity);
const char* currentActivity();

} // namespace miniopt
