#include "result_file.h"

#include "report/json.h"
#include "support/output_file.h"

#include <filesystem>

namespace miniopt {
namespace {

/// A pipe or a device has no old contents, and its reader expects one result.
bool isRegularFile(const std::string& path) {
  std::error_code error;
  return !namesOpenStream(path) && std::filesystem::is_regular_file(path, error);
}

bool holdsResult(const std::string& path) {
  if (!isRegularFile(path)) return false;
  const Source old = Source::read(path);
  return old.text().starts_with("{\"ending\": ") || old.text().starts_with("{\"verdict\": ");
}

} // namespace

void ResultFile::claim(std::optional<std::string> path) {
  path_ = std::move(path);
  isClaimed_ = true;
  if (!path_ || namesOpenStream(*path_)) return;
  std::error_code error;
  if (isRegularFile(*path_) || !std::filesystem::exists(*path_, error))
    writeFile(*path_, toLine({{"ending", "unfinished"}}));
}

void ResultFile::writeFailure(int status, const Failure& failure) const {
  if (!path_) return;
  Json json = {{"ending", "error"}, {"status", status}, {"kind", failure.kind}, {"message", failure.message}};
  if (!failure.file.empty()) json["file"] = failure.file;
  if (failure.line != 0) json["line"] = failure.line;
  if (failure.blamesCompared) json["verdict"] = "invalid";
  try {
    if (isClaimed_ || holdsResult(*path_)) writeFile(*path_, toLine(json));
  } catch (const FileError& error) {
    if (error.what() != failure.message) std::fprintf(stderr, "miniopt: error: %s\n", error.what());
  }
}

} // namespace miniopt
