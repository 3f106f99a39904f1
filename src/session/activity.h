#pragma once

namespace miniopt {

/// Notes what all threads are doing from now on, as in "reading the input", for the message of an internal
/// error.
void beginActivity(const char* activity);
const char* currentActivity();

} // namespace miniopt
