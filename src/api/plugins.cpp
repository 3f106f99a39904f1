#include "api/plugins.h"

#include "api/call.h"
#include "api/host.h"
#include "support/platform.h"

#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <unistd.h>

namespace miniopt::api {
namespace {

/// A plugin finds miniopt's functions among the global symbols, even if the host loaded them privately.
void shareOwnSymbols() {
  if (const std::string library = ownLibrary(); !library.empty())
    dlopen(library.c_str(), RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
}

void loadEitherKind(miniopt_session* session, const std::string& path) {
  if (!canLoadLibraries())
    throw Misuse("the static program and the npm package load no plugins; use the .deb, or build miniopt");
  if (access(path.c_str(), R_OK) != 0) throw Misuse(std::strerror(errno));
  if (std::filesystem::is_directory(path)) throw Misuse("it is a directory");
  shareOwnSymbols();
  if (path.ends_with(".py"))
    loadPythonPlugin(session, path);
  else
    loadSharedPlugin(session, path);
  if (const char* error = miniopt_take_error(session)) throw Misuse(error);
}

} // namespace

std::string ownFile() {
  const std::string library = ownLibrary();
  return std::filesystem::canonical(library.empty() ? ownProgram() : library);
}

void loadSharedPlugin(miniopt_session* session, const std::string& path) {
  // A name without a slash would be looked for among the system's libraries. It is never closed, since its
  // code may be needed for as long as any session lives.
  void* library = dlopen(std::filesystem::absolute(path).c_str(), RTLD_NOW);
  if (!library) {
    const std::string_view cause = dlerror();
    const bool isForLlvm = contains(cause, "llvm") || contains(cause, "LLVM");
    throw misuse("{}{}", cause, isForLlvm ? "; a plugin for LLVM's opt does not work with miniopt" : "");
  }
  const auto start = reinterpret_cast<decltype(&miniopt_plugin)>(dlsym(library, "miniopt_plugin"));
  if (!start && dlsym(library, "llvmGetPassPluginInfo"))
    throw Misuse("it is a plugin for LLVM's opt, not for miniopt");
  if (!start) throw Misuse("it does not define 'miniopt_plugin'");
  start(session);
}

AddedPasses loadPlugins(std::span<const std::string> paths) {
  if (paths.empty()) return {};
  static miniopt_session* const session = miniopt_create();
  for (const std::string& path : paths)
    if (!miniopt_load_plugin(session, path.c_str())) throw FileError(miniopt_take_error(session));
  return session->host().addedPasses();
}

} // namespace miniopt::api

bool miniopt_load_plugin(miniopt_session* session, const char* path) {
  using namespace miniopt::api;
  const bool mayLoad = attempt(session, [&] {
    session->host();
    textArgument(path, "the path");
  });
  if (!mayLoad) return false;
  // The session is not busy meanwhile, since the plugin makes calls of its own.
  try {
    loadEitherKind(session, path);
    return true;
  } catch (const std::exception& error) {
    return attempt(session, [&] { throw misuse("cannot load the plugin '{}': {}", path, error.what()); });
  }
}
