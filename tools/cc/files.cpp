#include "files.h"

#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <sys/mman.h>
#include <unistd.h>

namespace miniopt::cc {

namespace fs = std::filesystem;

MappedFile::MappedFile(const std::string& path) {
  std::error_code error;
  const size_t size = fs::file_size(path, error);
  if (error) return;
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (start != MAP_FAILED) bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void writeFile(const std::string& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes).flush())
    throw std::system_error(errno, std::generic_category(), "cannot write '" + path + "'");
}

void removeOutput(const std::string& path) {
  std::error_code ignored;
  if (path != "-" && fs::is_regular_file(fs::symlink_status(path, ignored))) fs::remove(path, ignored);
}

bool areSameFile(const std::string& first, const std::string& second) {
  std::error_code ignored;
  return fs::equivalent(first, second, ignored);
}

std::string findProgram(const std::string& name) {
  if (name.find('/') != std::string::npos) return name;
  const char* variable = std::getenv("PATH");
  std::istringstream folders(variable ? variable : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path path = fs::path(folder.empty() ? "." : folder) / name;
    if (access(path.c_str(), X_OK) == 0 && !fs::is_directory(path)) return path;
  }
  return "";
}

std::string besideThisProgram(const std::string& relativePath) {
  return fs::read_symlink("/proc/self/exe").parent_path() / relativePath;
}

} // namespace miniopt::cc
