#pragma once

#include <utility>

namespace miniopt {

template <class Signature>
class FunctionRef;

/// A callback parameter that neither owns nor copies the callable.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
  template <class Callable>
  FunctionRef(const Callable& callable)
      : callable_(&callable), invoke_([](const void* erased, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(erased))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const {
    return invoke_(callable_, std::forward<Arguments>(arguments)...);
  }

private:
  const void* callable_;
  Result (*invoke_)(const void*, Arguments...);
};

} // namespace miniopt
