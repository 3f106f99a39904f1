#pragma once

#include <string>
#include <string_view>

namespace miniopt::cc {

/// The contents of a regular file, of which only what is looked at is read. Empty if there is no such file.
class MappedFile {
public:
  explicit MappedFile(const std::string& path);
  MappedFile(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }

private:
  std::string_view bytes_;
};

void writeFile(const std::string& path, std::string_view bytes);
/// Leaves what is no regular file, such as /dev/null.
void removeOutput(const std::string& path);
bool areSameFile(const std::string& first, const std::string& second);

/// Empty if it is not on PATH. A name with a slash is not looked for.
std::string findProgram(const std::string& name);
/// A path from the folder that this program really lies in.
std::string besideThisProgram(const std::string& relativePath);

} // namespace miniopt::cc
