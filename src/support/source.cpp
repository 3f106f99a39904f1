#include "support/source.h"
#include "support/pages.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fmt/core.h>
#include <sys/stat.h>

namespace miniopt {

Source::Source(std::string name, std::string_view text) : name_(std::move(name)), size_(text.size()) {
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
  return source;
}

Source::Position Source::position(SourceOffset offset) const {
  const size_t at = std::clamp<size_t>(offset, start(), size_);
  const std::string_view before = text().substr(start(), at - start());
  const std::string_view after = text().substr(at);
  if (lineStarts_.empty()) {
    const char lineEnding = text().find('\n') == std::string_view::npos ? '\r' : '\n';
    lineStarts_.push_back(0);
    for (size_t end = 0; (end = text().find(lineEnding, end)) != std::string_view::npos;)
      lineStarts_.push_back(++end);
  }
  return {.line = static_cast<unsigned>(std::ranges::upper_bound(lineStarts_, at) - lineStarts_.begin()),
          .before = before.substr(before.find_last_of("\r\n") + 1),
          .after = after.substr(0, after.find_first_of("\r\n"))};
}

} // namespace miniopt
