// The formats of printf and scanf. The host only ever sees one conversion at a time, rebuilt from checked
// parts.
#include "interp/library.h"

#include "ir/module.h"
#include "ir/names.h"
#include "support/text.h"
#include "support/text_buffer.h"

namespace miniopt::interp {
namespace {

// A field is built whole in the host's memory, which the program's own limit does not cover.
constexpr int WidestField = 1 << 20;

class FormatReader {
public:
  FormatReader(const LibraryCall& call, size_t index)
      : call_(call), text_(call.string(index)), rest_(text_) {}

  bool atEnd() const { return rest_.empty(); }
  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view takeAny(std::string_view characters) { return take(rest_.find_first_not_of(characters)); }
  std::string_view takeUntil(char character) { return take(rest_.find(character)); }
  bool accept(char character) { return rest_.starts_with(character) && !take(1).empty(); }

  int checkedWidth(int64_t width) const {
    if (width > WidestField || width < -WidestField)
      unsupported(fmt::format("a field of more than {} characters in a format", WidestField));
    return static_cast<int>(width);
  }

  /// 0 if there is none.
  int takeNumber() {
    const std::string_view digits = takeAny("0123456789");
    int64_t number = digits.empty() ? 0 : INT64_MAX;
    readDigits(digits, number);
    return checkedWidth(number);
  }

  /// The bits of an integer with this length modifier.
  unsigned bitsFor(std::string_view length) const {
    if (length.empty()) return 32;
    if (!isOneOf(length, "hh h l ll j z t q L")) reject("has an unknown length modifier");
    if (length == "hh") return 8;
    if (length == "h") return 16;
    return isOneOf(length, "l z t") ? call_.memory.pointerBits() : 64;
  }

  /// Some are no mistake, but belong to C23, POSIX or glibc: `%b`, `%1$d`, `%'d`, `%m`.
  [[noreturn]] void rejectConversion(std::string_view letter) const {
    if (isOneOf(letter, "b B w H D $ ' m C S I Z"))
      unsupported(fmt::format("'{}' in a conversion of '{}'", letter, call_.name));
    reject("has an unknown conversion");
  }

  [[noreturn]] void reject(std::string_view problem) const {
    TextBuffer quoted;
    printQuoted(quoted, std::string_view(text_).substr(0, 80));
    undefined("bad-format", "the format {} of '{}' {}", quoted.view(), call_.name, problem);
  }

private:
  const LibraryCall& call_;
  std::string text_; ///< A copy, since the call may write over it.
  std::string_view rest_;
};

class Printer {
public:
  Printer(LibraryCall& call, size_t format, bool usesList)
      : call_(call), format_(call, format), next_(format + 1), usesList_(usesList) {
    if (usesList) cursor_ = listCursor(call.machine, call.bits(next_));
  }

  std::string run() {
    while (output_ += format_.takeUntil('%'), format_.accept('%')) {
      convert();
      if (output_.size() >> 20 >= call_.machine.world.settings.maxMegabytes)
        call_.memory.charge(output_.size());
    }
    return std::move(output_);
  }

private:
  void checkArgument(const Type* type, unsigned bits, bool isReal) const {
    const auto reject = [&](std::string_view needed, std::string_view advice) {
      format_.reject(
          fmt::format("needs {} as argument {}, but gets '{}'{}", needed, next_, toText(type), advice));
    };
    if (isReal) {
      if (!type->is(TypeKind::Double)) reject("a double", type->isFloat() ? "; extend it with fpext" : "");
      return;
    }
    if (type->isPointer()) return;
    if (!type->isInteger() || (bits == 64 && type->width() < 64))
      reject(bits == 64 ? "64 bits" : "an integer", "");
  }

  uint64_t take(unsigned bits, bool isReal) {
    Cell cell;
    if (usesList_) {
      call_.memory.load(takeFromArea(call_.machine, cursor_, (bits + 7) / 8), bits).put(&cell, bits);
      return cell.known("the output");
    }
    if (next_ == call_.arguments.size()) format_.reject("needs more arguments than the call has");
    const auto& [passed, type] = call_.arguments[next_++];
    checkArgument(type, bits, isReal);
    Scalar::in(&passed, 64).put(&cell, bits);
    return cell.known("the output");
  }

  uint64_t takePointer() {
    if (!usesList_ && next_ < call_.arguments.size() && call_.arguments[next_].type->isPointer())
      return take(64, false);
    return call_.memory.widened(take(call_.memory.pointerBits(), false));
  }

  int takeSize() {
    return format_.accept('*') ? format_.checkedWidth(static_cast<int32_t>(take(32, false)))
                               : format_.takeNumber();
  }

  void writePadded(std::string_view text, size_t width, bool alignsLeft) {
    const std::string blanks(width - std::min(width, text.size()), ' ');
    output_ += alignsLeft ? fmt::format("{}{}", text, blanks) : fmt::format("{}{}", blanks, text);
  }

  static std::string spellPointer(uint64_t address) {
    return address == 0 ? "(nil)" : fmt::format("{:#x}", address);
  }

  void convert() {
    const std::string flags(format_.takeAny("-+ #0"));
    const int width = takeSize();
    const int precision = format_.accept('.') ? takeSize() : -1;
    const std::string_view length = format_.takeAny("hljztqL");
    const std::string_view letter = format_.take(1);
    const auto print = [&](std::string_view conversion, auto value) {
      const std::string specification = fmt::format("%{}*.*{}", flags, conversion);
      std::string text(std::snprintf(nullptr, 0, specification.c_str(), width, precision, value), '\0');
      std::snprintf(text.data(), text.size() + 1, specification.c_str(), width, precision, value);
      output_ += text;
    };
    const bool alignsLeft = width < 0 || contains(flags, "-");
    const auto pad = [&](std::string_view text) { writePadded(text, std::abs(width), alignsLeft); };
    if (letter == "%") {
      output_ += '%';
    } else if (isOneOf(letter, "d i u o x X")) {
      const Integer number(format_.bitsFor(length), take(format_.bitsFor(length), false));
      print(fmt::format("ll{}", letter), isOneOf(letter, "d i") ? static_cast<long long>(number.signed64())
                                                                : static_cast<long long>(number.low64()));
    } else if (isOneOf(letter, "f F e E g G a A")) {
      if (length == "L") unsupported("long double");
      print(letter, std::bit_cast<double>(take(64, true)));
    } else if (isOneOf(letter, "c s") && !length.empty()) {
      unsupported("wide characters");
    } else if (letter == "c") {
      pad(std::string(1, static_cast<char>(take(8, false))));
    } else if (letter == "s") {
      pad(call_.memory.readString(takePointer(), "the output", precision < 0 ? UINT64_MAX : precision));
    } else if (letter == "p") {
      pad(spellPointer(call_.memory.narrowed(takePointer())));
    } else if (letter == "n") {
      call_.memory.store(takePointer(), {output_.size()}, format_.bitsFor(length));
    } else {
      format_.rejectConversion(letter);
    }
  }

  LibraryCall& call_;
  FormatReader format_;
  size_t next_;
  bool usesList_;
  uint64_t cursor_ = 0;
  std::string output_;
};

class Scanner {
public:
  Scanner(LibraryCall& call, size_t format, FILE* input)
      : call_(call), format_(call, format), next_(format + 1), input_(input) {}

  int run() {
    while (!format_.atEnd() && step()) {
    }
    return assigned_ == 0 && !hasConverted_ && hasRunOut_ ? EOF : assigned_;
  }

private:
  bool matches(char expected) {
    const int found = std::getc(input_);
    hasRunOut_ = found == EOF;
    if (found != static_cast<unsigned char>(expected)) std::ungetc(found, input_);
    return found == static_cast<unsigned char>(expected);
  }

  template <class T>
  bool scan(const std::string& conversion, T* into) {
    consumed_ = 0;
    const int count = std::fscanf(input_, (conversion + "%n").c_str(), into, &consumed_);
    hasRunOut_ = count == EOF;
    return count == 1;
  }

  bool step() {
    if (!format_.takeAny(" \t\n\r\f\v").empty()) return std::fscanf(input_, " "), true;
    if (!format_.accept('%')) return matches(format_.take(1)[0]);
    if (format_.accept('%')) return std::fscanf(input_, " "), matches('%');
    const bool isKept = !format_.accept('*');
    const int width = format_.takeNumber();
    const std::string_view length = format_.takeAny("hljztqL");
    const std::optional<std::string> bytes = convert(width == 0 ? "%" : fmt::format("%{}", width), length);
    hasConverted_ |= bytes.has_value();
    if (!bytes || !isKept) return bytes.has_value();
    if (next_ == call_.arguments.size()) format_.reject("needs more arguments than the call has");
    call_.memory.write(call_.bits(next_++), *bytes);
    ++assigned_;
    return true;
  }

  template <class Number>
  std::optional<std::string> number(const std::string& conversion, size_t size = sizeof(Number)) {
    Number value{};
    return scan(conversion, &value) ? std::optional(std::string(reinterpret_cast<const char*>(&value), size))
                                    : std::nullopt;
  }

  /// The bytes to store.
  std::optional<std::string> convert(const std::string& start, std::string_view length) {
    std::string letter(format_.take(1));
    if (isOneOf(letter, "d i u o x X"))
      return number<long long>(start + "ll" + letter, format_.bitsFor(length) / 8);
    if (isOneOf(letter, "f F e E g G a A") && length != "L")
      return length.empty() ? number<float>(start + "f") : number<double>(start + "lf");
    if (letter == "p") return number<void*>(start + "p", call_.memory.pointerBits() / 8);
    if (letter == "n" || !length.empty())
      unsupported(fmt::format("'%{}{}' in the format of '{}'", length, letter, call_.name));
    if (!isOneOf(letter, "c s [")) format_.rejectConversion(letter);
    const bool isString = letter != "c";
    if (letter == "[") {
      letter += format_.accept('^') ? "^" : "";
      letter += format_.accept(']') ? "]" : "";
      letter += format_.takeUntil(']');
      if (!format_.accept(']')) format_.reject("has a '[' that is never closed");
      letter += ']';
    }
    char* text = nullptr;
    const bool isFound = scan(start + "m" + letter, &text);
    const std::unique_ptr<char, void (*)(void*)> owner(isFound ? text : nullptr, std::free);
    return isFound ? std::optional(std::string(text, isString ? std::strlen(text) + 1 : consumed_))
                   : std::nullopt;
  }

  LibraryCall& call_;
  FormatReader format_;
  size_t next_;
  FILE* input_;
  int assigned_ = 0;
  int consumed_ = 0;
  bool hasConverted_ = false;
  bool hasRunOut_ = false;
};

} // namespace

std::string formatOutput(LibraryCall& call, size_t format, bool usesList) {
  return Printer(call, format, usesList).run();
}
int scanInput(LibraryCall& call, size_t format, FILE* input) { return Scanner(call, format, input).run(); }

} // namespace miniopt::interp
