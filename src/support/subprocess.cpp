#include "support/subprocess.h"

#include "support/platform.h"

#ifdef __EMSCRIPTEN__

#include <emscripten/val.h>

namespace miniopt {

// WebAssembly cannot start a program. Its host may do so for it, as web/node/miniopt.js does.
std::optional<ProgramResult> runProgram(std::vector<std::string> command, std::string_view input,
                                        std::chrono::steady_clock::time_point deadline) {
  using emscripten::val;
  const val run = val::module_property("runProgram");
  if (run.isUndefined()) return std::nullopt;
  const std::chrono::duration<double, std::milli> left = deadline - std::chrono::steady_clock::now();
  const auto* bytes = reinterpret_cast<const uint8_t*>(input.data());
  const val result =
      run(val::array(command), emscripten::typed_memory_view(input.size(), bytes), left.count());
  if (result.isNull()) return std::nullopt;
  return ProgramResult{result["succeeded"].as<bool>(), result["output"].as<std::string>(),
                       result["errors"].as<std::string>()};
}

} // namespace miniopt

#else

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <memory>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ; // NOLINT(readability-redundant-declaration): POSIX puts it in no header.

namespace miniopt {
namespace {

using Clock = std::chrono::steady_clock;
using File = std::unique_ptr<FILE, int (*)(FILE*)>;

// Enough for a message.
constexpr size_t MostErrorBytes = 4096;

/// The child's id, or nothing.
std::optional<pid_t> start(std::vector<std::string>& command, int input, int output, int errors) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, errors, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  return error == 0 ? std::optional(child) : std::nullopt;
}

/// False if the deadline comes before the end of the stream.
bool readAll(int stream, Clock::time_point deadline, std::string& text) {
  std::array<char, 1 << 14> buffer{};
  while (Clock::now() < deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    pollfd waiting{.fd = stream, .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, static_cast<int>(std::clamp<int64_t>(left.count(), 0, INT_MAX))) <= 0) continue;
    const ssize_t count = read(stream, buffer.data(), buffer.size());
    if (count <= 0) return true;
    text.append(buffer.data(), count);
  }
  return false;
}

} // namespace

std::optional<ProgramResult> runProgram(std::vector<std::string> command, std::string_view input,
                                        Clock::time_point deadline) {
  // Two of the streams are files, so that neither side can block the other.
  const File file(std::tmpfile(), std::fclose);
  const File errors(std::tmpfile(), std::fclose);
  if (!file || !errors) return std::nullopt;
  if (std::fwrite(input.data(), 1, input.size(), file.get()) != input.size()) return std::nullopt;
  std::array<int, 2> ends{};
  if (std::fseek(file.get(), 0, SEEK_SET) != 0 || !openPrivatePipe(ends)) return std::nullopt;

  const std::optional<pid_t> child = start(command, fileno(file.get()), ends[1], fileno(errors.get()));
  close(ends[1]);
  ProgramResult result;
  if (child && !readAll(ends[0], deadline, result.output)) kill(*child, SIGKILL);
  close(ends[0]);
  if (!child) return std::nullopt;
  int status = 0;
  result.succeeded = waitpid(*child, &status, 0) == *child && status == 0;
  result.errors.resize(MostErrorBytes);
  result.errors.resize(
      std::max<ssize_t>(0, pread(fileno(errors.get()), result.errors.data(), MostErrorBytes, 0)));
  return result;
}

} // namespace miniopt

#endif
