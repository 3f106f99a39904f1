#include "report/source_files.h"

#include "interp/listing.h"
#include "support/text.h"

#include <filesystem>

namespace miniopt {
namespace {

namespace fs = std::filesystem;
using interp::stringField;

// What frontends of LLVM and of compiler courses read. Keys, settings and scripts have none of these endings.
constexpr std::string_view SourceEndings =
    ".c .h .i .inc .def .C .cc .cpp .cxx .c++ .H .hh .hpp .hxx .tcc .inl .ii .m .mm .cu .cl .rs .d .di .zig "
    ".swift .go .jl .f .f90 .f95 .F .F90 .adb .ads .pas .ll .sy .cminus .tig .decaf .mx .ks";

fs::path pathOf(const MetadataNode* file) {
  return (fs::path(stringField(file, "directory")) / stringField(file, "filename")).lexically_normal();
}

std::optional<fs::path> findSource(const MetadataNode* file, const fs::path& input) {
  for (const fs::path& candidate : interp::pathsOfSource(file, input)) {
    std::error_code error;
    // A link is judged by the file that it leads to.
    if (fs::path real = fs::canonical(candidate, error); !error) return real;
  }
  return std::nullopt;
}

/// Throws FileError, with a reason that the page shows.
std::string readSource(const fs::path& path, size_t room) {
  if (!path.has_extension() || !isOneOf(path.extension().string(), SourceEndings))
    throw FileError("its name does not end as a source file's does");
  std::error_code error;
  if (!fs::is_regular_file(path, error)) throw FileError("it is not a regular file");
  if (fs::file_size(path, error) > room) throw FileError("the report has no room for it");
  const Source source = Source::read(path.string());
  if (contains(source.text(), std::string_view("\0", 1))) throw FileError("it is not text in UTF-8");
  return std::string(source.text().substr(source.start(source.files()[0])));
}

bool isNewer(const fs::path& source, const fs::path& input) {
  std::error_code error;
  return fs::is_regular_file(input, error) &&
         fs::last_write_time(source, error) > fs::last_write_time(input, error);
}

} // namespace

int SourceFiles::numberOf(const MetadataNode* file) {
  const auto [found, isNew] = numbers_.emplace(pathOf(file).string(), count());
  if (isNew) files_.push_back(file);
  return found->second;
}

SourceFiles::Contents SourceFiles::read(int number, const Source& input, bool isNeeded, size_t room) const {
  const MetadataNode* file = files_[number];
  Contents contents{stringField(file, "filename"), pathOf(file).string()};
  try {
    if (!isNeeded) throw FileError("its functions are left out");
    // clang's -gembed-source puts the text into the input.
    if (std::string text = stringField(file, "source"); !text.empty() && text.size() <= room) {
      contents.text = std::move(text);
      return contents;
    }
    const fs::path inputPath = file->offset == NoOffset ? input.name() : input.fileAt(file->offset).name;
    const std::optional<fs::path> path = findSource(file, inputPath);
    if (!path) throw FileError("it was not found");
    contents.text = readSource(*path, room);
    contents.path = path->string();
    if (isNewer(*path, inputPath))
      contents.problem = "it is newer than the input, so its lines may have moved";
  } catch (const FileError& error) {
    contents.problem = error.what();
  }
  return contents;
}

} // namespace miniopt
