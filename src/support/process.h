// Whether miniopt is the program, or a library in someone else's.
#pragma once

namespace miniopt {

/// For `main`, before it does anything else. From then on, threads and memory are kept until the process
/// ends, and threads are placed on cores. That is quicker, but a library may do none of it.
void claimProcess();
bool ownsProcess();

} // namespace miniopt
