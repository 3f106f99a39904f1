#pragma once

#include "parser/symbols.h"

#include <memory>

namespace miniopt {

class BodyReader;

/// Reads a module so that each body can be used before the next is read. The dialect then has to be guessed
/// from what stands outside the bodies, and nothing can be mended or reported afterwards. So it takes only
/// *plain* input: with opaque pointers, with no error or warning, and with nothing in a body that speaks of
/// more than that body.
class BodyStream {
public:
  /// Reads all but the bodies.
  BodyStream(Module& module, const ParseOptions& options);
  ~BodyStream();

  /// Of all but the bodies. If not, the module is of no use.
  bool isPlain() const { return isPlain_; }
  /// In this order no thread is left alone with a large body at the end, and the memory that those have
  /// needed serves for the output.
  std::vector<Function*> largestFirst() const;
  /// Says whether the body is plain too. Each thread gives its own number.
  bool read(Function& function, unsigned worker);

private:
  void readAllButBodies();
  bool isPlain(const Findings& found) const;

  Symbols symbols_;
  std::deque<Findings> findings_;
  std::vector<Deferred> bodies_; ///< By the function's id.
  struct Worker {
    Findings findings;
    std::unique_ptr<BodyReader> reader;
  };
  std::vector<Worker> workers_;
  bool isPlain_ = false;
};

} // namespace miniopt
