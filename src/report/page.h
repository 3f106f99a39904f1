#pragma once

#include "report/history.h"

namespace miniopt {

/// The report: one HTML file that needs nothing else. Says on standard error what it had to leave out.
std::string renderReport(const History& history, const Source& source);

} // namespace miniopt
