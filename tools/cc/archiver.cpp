#include "archiver.h"

#include "files.h"

#include <system_error>
#include <unistd.h>

namespace miniopt::cc {

void becomeArchiverIfNamedSo(char** arguments) {
  for (const char* tool : {"ar", "ranlib"}) {
    const std::string ofLlvm = std::string("llvm-") + tool;
    if (!std::string_view(arguments[0]).ends_with("miniopt-" + ofLlvm)) continue;
    // LLVM's knows the objects of every target.
    std::string program = findProgram(ofLlvm).empty() ? tool : ofLlvm;
    arguments[0] = program.data();
    execvp(arguments[0], arguments);
    throw std::system_error(errno, std::generic_category(), "cannot run " + program);
  }
}

} // namespace miniopt::cc
