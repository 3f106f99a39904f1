#include "program_inputs.h"

#include "pipeline/pipeline.h"

#include <filesystem>
#include <fmt/core.h>

namespace miniopt {
namespace {

std::vector<std::string> inputsInFolder(const std::string& folder) {
  std::vector<std::string> files;
  try {
    for (const auto& entry : std::filesystem::directory_iterator(folder))
      if (!entry.is_directory() && !entry.path().filename().string().starts_with('.'))
        files.push_back(entry.path());
  } catch (const std::filesystem::filesystem_error& error) {
    throw FileError(fmt::format("cannot read '{}': {}", folder, error.code().message()));
  }
  // A folder of tests also holds their sources and expected outputs.
  const auto isMarked = [](const std::string& file) { return file.ends_with(".in"); };
  if (std::ranges::any_of(files, isMarked)) std::erase_if(files, std::not_fn(isMarked));
  if (files.empty()) throw FileError(fmt::format("the folder '{}' holds no input", folder));
  std::ranges::sort(files);
  return files;
}

} // namespace

std::vector<std::string> listProgramInputs(const std::vector<std::string>& paths) {
  if (std::ranges::count(paths, "-") > 1) throw UsageError("standard input can be read only once");
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (path != "-" && std::filesystem::is_directory(path, error))
      std::ranges::move(inputsInFolder(path), std::back_inserter(files));
    else
      files.push_back(path);
  }
  return files;
}

} // namespace miniopt
