// Starts Python, if it is not running, and has the `miniopt` package load a plugin. Nothing is linked with
// Python: its functions are looked up, and all of them belong to its stable interface.
#include "api/handles.h"
#include "api/plugins.h"
#include "support/subprocess.h"

#include <dlfcn.h>
#include <filesystem>

namespace miniopt::api {
namespace {

namespace fs = std::filesystem;

// Below the prefix, and below the build folder.
constexpr const char* PackageFolder = "lib/python3/dist-packages";

struct PyObject;

template <class Result, class... Arguments>
Result callPython(const char* name, Arguments... arguments) {
  void* function = dlsym(RTLD_DEFAULT, name);
  if (!function) throw misuse("this Python has no '{}'", name);
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

/// Loads the shared library of that Python, and returns the path of its program. Empty if it has none.
std::string loadLibraryOf(const char* python) {
  constexpr const char* Question =
      "import sys, sysconfig; ask = sysconfig.get_config_var; "
      "print(sys.executable, f\"{ask('LIBDIR')}/{ask('INSTSONAME')}\", sep='\\n')";
  const std::optional<ProgramResult> result = runProgram({python, "-I", "-c", Question}, "");
  if (!result || !result->succeeded) return "";
  const std::vector<std::string_view> lines = split(result->output, '\n');
  const bool isLoaded = lines.size() == 2 && dlopen(std::string(lines[1]).c_str(), RTLD_NOW | RTLD_GLOBAL);
  return isLoaded ? std::string(lines[0]) : "";
}

/// Returns whether it is miniopt that started it. It then runs until the process ends.
bool startPython() {
  const bool isInProcess = dlsym(RTLD_DEFAULT, "Py_IsInitialized") != nullptr;
  if (isInProcess && callPython<int>("Py_IsInitialized") != 0) return false;
  if (!isInProcess) {
    // The first is that of an active virtual environment, but it may have been built without a library.
    std::string program = loadLibraryOf("python3");
    if (program.empty()) program = loadLibraryOf("/usr/bin/python3");
    if (program.empty())
      throw Misuse("it needs python3 with its shared library, which Debian has in libpython3-dev");
    auto* name = callPython<wchar_t*>("Py_DecodeLocale", program.c_str(), static_cast<size_t*>(nullptr));
    callPython<void>("Py_SetProgramName", name);
  }
  constexpr int NoSignalHandlers = 0;
  callPython<void>("Py_InitializeEx", NoSignalHandlers);
  callPython<void*>("PyEval_SaveThread");
  return true;
}

/// Holds Python's lock while it lives.
class PythonLock {
public:
  PythonLock() : state_(callPython<int>("PyGILState_Ensure")) {}
  PythonLock(const PythonLock&) = delete;
  PythonLock& operator=(const PythonLock&) = delete;
  ~PythonLock() { callPython<void>("PyGILState_Release", state_); } // NOLINT(bugprone-exception-escape)

private:
  int state_;
};

using Reference = std::unique_ptr<PyObject, void (*)(PyObject*)>;

/// Null stands for an exception.
Reference own(PyObject* object, std::string_view failure) {
  if (object) return {object, [](PyObject* owned) { callPython<void>("Py_DecRef", owned); }};
  callPython<void>("PyErr_Clear");
  throw Misuse(std::string(failure));
}

/// The package that was installed, or built, with this miniopt comes before any other.
void preferOwnPackage() {
  for (fs::path folder = fs::path(ownFile()).parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    const fs::path packages = folder / PackageFolder;
    if (!fs::exists(packages / "miniopt")) continue;
    const Reference entry =
        own(callPython<PyObject*>("PyUnicode_DecodeFSDefault", packages.c_str()), "out of memory");
    callPython<int>("PyList_Insert", callPython<PyObject*>("PySys_GetObject", "path"), ssize_t{0},
                    entry.get());
    return;
  }
}

bool preparePython() {
  const bool isOurs = startPython();
  const PythonLock lock;
  if (isOurs) preferOwnPackage();
  return isOurs;
}

} // namespace

void loadPythonPlugin(miniopt_session* session, const std::string& path) {
  static const bool isOurs = preparePython();
  const PythonLock lock;
  const Reference loader = own(callPython<PyObject*>("PyImport_ImportModule", "miniopt._plugins"),
                               "Python cannot import the package 'miniopt'");
  const Reference load = own(callPython<PyObject*>("PyObject_GetAttrString", loader.get(), "load_for_host"),
                             "Python's package 'miniopt' is of another version");
  using Call = PyObject* (*)(PyObject*, const char*, ...);
  const auto call = reinterpret_cast<Call>(dlsym(RTLD_DEFAULT, "PyObject_CallFunction"));
  const auto address = static_cast<unsigned long long>(reinterpret_cast<uintptr_t>(session));
  own(call(load.get(), "Kyi", address, path.c_str(), isOurs ? 1 : 0), "Python was interrupted");
}

} // namespace miniopt::api
