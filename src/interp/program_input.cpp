#include "interp/program_input.h"

#include "support/platform.h"
#include "support/source.h"

#include <array>
#include <cstring>
#include <filesystem>
#include <fmt/format.h>
#include <unistd.h>

namespace miniopt {

struct ProgramInput::Cursor : ByteReader {
  explicit Cursor(ProgramInput& whole) : input(whole) {}

  ProgramInput& input;
  size_t position = 0;

  size_t read(char* into, size_t size) override {
    if (position == input.recorded_.size() && !input.hasEnded_) {
      // A prompt must be seen before its answer is waited for.
      std::fflush(stdout);
      std::array<char, 1 << 16> bytes;
      const ssize_t count =
          ::read(input.file_ ? fileno(input.file_.get()) : STDIN_FILENO, bytes.data(), bytes.size());
      input.hasEnded_ = count <= 0;
      input.recorded_.append(bytes.data(), std::max<ssize_t>(count, 0));
    }
    const size_t count = input.recorded_.copy(into, size, position);
    position += count;
    return count;
  }
};

ProgramInput::ProgramInput(const std::string& path)
    : file_(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose) {
  if (path != "-" && (!file_ || std::filesystem::is_directory(path)))
    throw FileError(fmt::format("cannot read '{}': {}", path, std::strerror(file_ ? EISDIR : errno)));
}

ProgramInput ProgramInput::of(std::string_view bytes) {
  ProgramInput input("-");
  input.recorded_ = bytes;
  input.hasEnded_ = true;
  return input;
}

Stream ProgramInput::open() { return {openStreamOn(std::make_unique<Cursor>(*this)), std::fclose}; }

} // namespace miniopt
