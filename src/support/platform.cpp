#include "support/platform.h"

#include <algorithm>
#include <cstdint>
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

// With another C library, Linux takes the portable forms too.
#if defined(__linux__) && defined(__GLIBC__)
#define MINIOPT_ON_LINUX
#include <link.h>
#include <sched.h>
#include <sys/mman.h>
#endif

namespace miniopt {

FILE* openStreamOn(std::unique_ptr<ByteReader> reader) {
  const auto read = [](void* owned, char* into, auto size) {
    const size_t count = static_cast<ByteReader*>(owned)->read(into, size);
    return static_cast<std::make_signed_t<decltype(size)>>(count);
  };
  const auto close = [](void* owned) {
    delete static_cast<ByteReader*>(owned);
    return 0;
  };
#ifdef __APPLE__
  return funopen(reader.release(), read, nullptr, nullptr, close);
#else
  return fopencookie(reader.release(), "r", {read, nullptr, nullptr, close});
#endif
}

#ifdef MINIOPT_ON_LINUX

namespace {

cpu_set_t allowedCores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return cores;
}

ssize_t writeOrDropMessage(void*, const char* text, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t written = write(STDERR_FILENO, text + done, size - done);
    if (written <= 0) break;
    done += written;
  }
  return static_cast<ssize_t>(size);
}

} // namespace

unsigned availableCores() {
  const cpu_set_t cores = allowedCores();
  return std::max(1, CPU_COUNT(&cores));
}

void keepOffThisCore(std::thread& thread) {
  cpu_set_t others = allowedCores();
  CPU_CLR(sched_getcpu(), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
}

void preferHugePages(void* start, size_t bytes) {
  const size_t skipped = -reinterpret_cast<uintptr_t>(start) % HugePageBytes;
  if (bytes < skipped + HugePageBytes) return;
  const size_t whole = (bytes - skipped) / HugePageBytes * HugePageBytes;
  madvise(static_cast<char*>(start) + skipped, whole, MADV_HUGEPAGE);
}

bool openPrivatePipe(std::array<int, 2>& ends) { return pipe2(ends.data(), O_CLOEXEC) == 0; }

void dropUnwritableMessages() {
  FILE* messages = fopencookie(nullptr, "w", {nullptr, writeOrDropMessage, nullptr, nullptr});
  if (!messages) throw std::bad_alloc();
  std::setvbuf(messages, nullptr, _IONBF, 0);
  stderr = messages;
}

bool canLoadLibraries() {
  Dl_info ignored{};
  return dladdr(reinterpret_cast<void*>(&canLoadLibraries), &ignored) != 0;
}

std::string ownLibrary() {
  Dl_info ignored{};
  link_map* loaded = nullptr;
  dladdr1(reinterpret_cast<void*>(&ownLibrary), &ignored, reinterpret_cast<void**>(&loaded), RTLD_DL_LINKMAP);
  return loaded ? loaded->l_name : "";
}

std::string ownProgram() { return "/proc/self/exe"; }

#else

unsigned availableCores() { return std::max(1U, std::thread::hardware_concurrency()); }

void keepOffThisCore(std::thread&) {}

void preferHugePages(void*, size_t) {}

// Another thread may start a program in between. That only delays the end of the stream until it ends.
bool openPrivatePipe(std::array<int, 2>& ends) {
  if (pipe(ends.data()) != 0) return false;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return true;
}

void dropUnwritableMessages() {}

#ifdef __EMSCRIPTEN__
bool canLoadLibraries() { return false; }

std::string ownLibrary() { return ""; }
#else
bool canLoadLibraries() { return true; }

// This does not tell the program from a library, and its callers can do with either.
std::string ownLibrary() {
  Dl_info place{};
  return dladdr(reinterpret_cast<void*>(&ownLibrary), &place) != 0 ? place.dli_fname : "";
}
#endif

std::string ownProgram() { return ownLibrary(); }

#endif

} // namespace miniopt
