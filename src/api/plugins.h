#pragma once

#include "miniopt/miniopt.h"
#include "pipeline/pass_table.h"

namespace miniopt::api {

/// For the command line: loads the plugins, which stay until the process ends, and returns their passes.
/// Throws FileError.
AddedPasses loadPlugins(std::span<const std::string> paths);

/// These have the plugin add its passes to the session. They throw Misuse, or leave the session an error.
void loadSharedPlugin(miniopt_session* session, const std::string& path);
void loadPythonPlugin(miniopt_session* session, const std::string& path);

/// The file that this code is in: the program, or libminiopt.
std::string ownFile();

} // namespace miniopt::api
