// The little that miniopt-cc reads from its own command line. All else is for clang's driver to understand.
#pragma once

#include "words.h"

namespace miniopt::cc {

struct Request {
  /// For the driver: the user's arguments, after our defaults.
  Words arguments;
  /// The same with -flto turned off, so that the driver plans ordinary objects and an ordinary link.
  Words argumentsWithoutLto;
  bool wantsLto = false;
  /// Whether objects must hold machine code all the same.
  bool wantsFatObjects = false;
  bool isVerbose = false;
  /// Nothing is to run but the driver.
  bool isDryRun = false;
  bool wantsCompilationDatabase = false;
};

Request readRequest(std::string_view programName, const Words& given);

} // namespace miniopt::cc
