#include "support/text_buffer.h"

namespace miniopt {

void TextBuffer::grow(size_t bytes) {
  const size_t larger = 2 * capacity_ + bytes + 64;
  data_.resize(larger);
  capacity_ = larger;
}

} // namespace miniopt
