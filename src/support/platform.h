// The calls that standard C++ and POSIX lack. Each has a form for Linux, and one for everywhere else.
#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <thread>

namespace miniopt {

unsigned availableCores();
/// A hint. In a virtual machine, Linux often wakes a thread on its waker's core although another one is idle.
void keepOffThisCore(std::thread& thread);

/// A hint, for a large buffer that has not been touched yet.
void preferHugePages(void* start, size_t bytes);
inline constexpr size_t HugePageBytes = size_t{2} << 20;

/// Like `pipe`, but programs that are started later inherit neither end.
bool openPrivatePipe(std::array<int, 2>& ends);

class ByteReader {
public:
  virtual ~ByteReader() = default;
  /// Returns how many bytes it has stored, which is 0 only at the end.
  virtual size_t read(char* into, size_t size) = 0;
};
/// A stream for `scanf` and the like, which owns the reader.
FILE* openStreamOn(std::unique_ptr<ByteReader> reader);

/// From now on, a write to standard error that fails is no error. Where `stderr` is a constant, it stays one.
void dropUnwritableMessages();

/// False for a static program, and in WebAssembly.
bool canLoadLibraries();
/// The path of the shared library that this code is in. Empty if it is in the program itself.
std::string ownLibrary();
std::string ownProgram();

} // namespace miniopt
