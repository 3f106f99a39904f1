#include "support/source.h"
#include "support/platform.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fmt/core.h>
#include <sys/stat.h>

namespace miniopt {
namespace {

// The zero byte ends a file for the lexer, and the newline for whatever looks for the start of a line.
constexpr std::string_view BetweenFiles("\0\n", 2);

std::string nameTogether(const std::vector<Source::File>& files) {
  if (files.size() == 2) return fmt::format("{} + {}", files[0].name, files[1].name);
  return fmt::format("{} + {} more files", files[0].name, files.size() - 1);
}

} // namespace

Source::Source(std::string name, std::string_view text) : name_(std::move(name)), size_(text.size()) {
  files_.push_back({name_, 0, static_cast<SourceOffset>(size_)});
  reserve(size_);
  *std::ranges::copy(text, bytes_.get()).out = '\0';
}

void Source::reserve(size_t capacity) {
  bytes_.resize(capacity + 1);
  preferHugePages(bytes_.get(), capacity);
}

Source Source::read(const std::string& path) {
  const bool isStdin = path == "-";
  Source source(isStdin ? "<stdin>" : path, "");
  const auto failure = [&](std::string_view cause) {
    return FileError(fmt::format("cannot read '{}': {}", source.name_, cause));
  };
  constexpr std::string_view TooLarge = "it is larger than the limit of 1 GiB";

  const std::unique_ptr<FILE, int (*)(FILE*)> opened(isStdin ? nullptr : std::fopen(path.c_str(), "rb"),
                                                     std::fclose);
  FILE* file = isStdin ? stdin : opened.get();
  struct stat status{};
  if (!file || fstat(fileno(file), &status) != 0) throw failure(std::strerror(errno));
  if (S_ISDIR(status.st_mode)) throw failure("it is a directory, not a .ll file");
  if (static_cast<size_t>(status.st_size) > MaxBytes) throw failure(TooLarge);

  // A pipe has no size, so keep reading until a read comes up short.
  for (size_t capacity = status.st_size + 4096;; capacity = std::min(capacity * 2, MaxBytes + 1)) {
    source.reserve(capacity);
    source.size_ += std::fread(source.bytes_.get() + source.size_, 1, capacity - source.size_, file);
    if (std::ferror(file)) throw failure(std::strerror(errno));
    if (source.size_ > MaxBytes) throw failure(TooLarge);
    if (source.size_ < capacity) break;
  }
  source.bytes_.get()[source.size_] = '\0';
  source.files_[0].end = source.size_;
  return source;
}

Source Source::join(std::vector<Source> parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  size_t total = 0;
  for (const Source& part : parts) total += part.size_ + BetweenFiles.size();
  if (total > MaxBytes) throw FileError("together, the inputs are larger than the limit of 1 GiB");

  Source joined;
  joined.files_.clear();
  joined.reserve(total);
  char* const bytes = joined.bytes_.get();
  char* next = bytes;
  for (Source& waiting : parts) {
    const Source part = std::move(waiting); // Freed as soon as it is copied.
    const auto shift = static_cast<SourceOffset>(next - bytes);
    for (const File& file : part.files_)
      joined.files_.push_back({file.name, file.begin + shift, file.end + shift});
    next = std::ranges::copy(part.text(), next).out;
    next = std::ranges::copy(BetweenFiles, next).out;
  }
  joined.size_ = joined.files_.back().end;
  joined.name_ = nameTogether(joined.files_);
  return joined;
}

Source Source::copy() const {
  Source copied(name_, text());
  copied.files_ = files_;
  return copied;
}

const Source::File& Source::fileAt(SourceOffset offset) const {
  return *std::prev(std::ranges::upper_bound(files_, offset, {}, &File::begin));
}

void Source::indexLines() const {
  for (const File& file : files_) {
    const std::string_view lines = text(file);
    const char lineEnding = lines.find('\n') == std::string_view::npos ? '\r' : '\n';
    lineStarts_.push_back(file.begin);
    for (size_t end = 0; (end = lines.find(lineEnding, end)) != std::string_view::npos;)
      lineStarts_.push_back(file.begin + ++end);
  }
}

Source::Position Source::position(SourceOffset offset) const {
  const File& file = fileAt(offset);
  const SourceOffset at = std::clamp(offset, start(file), file.end);
  const std::string_view before = text().substr(start(file), at - start(file));
  const std::string_view after = text().substr(at, file.end - at);
  if (lineStarts_.empty()) indexLines();
  const auto firstLine = std::ranges::lower_bound(lineStarts_, file.begin);
  return {.line = static_cast<unsigned>(std::ranges::upper_bound(lineStarts_, at) - firstLine),
          .before = before.substr(before.find_last_of("\r\n") + 1),
          .after = after.substr(0, after.find_first_of("\r\n"))};
}

} // namespace miniopt
