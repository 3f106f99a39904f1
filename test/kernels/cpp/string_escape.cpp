// A std::string built one character at a time from a std::string_view.
#include <cstdio>
#include <random>
#include <string>
#include <string_view>

constexpr int rounds = 3500;

[[gnu::noinline]] void escape(std::string_view text, std::string& out) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  out.clear();
  for (unsigned char c : text) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '.';
    if (plain) {
      out += c;
    } else if (c == ' ') {
      out += '+';
    } else {
      out += '%';
      out += digits[c >> 4];
      out += digits[c & 15];
    }
  }
}

int main() {
  constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz0123456789-.  /&";
  std::minstd_rand random(13);
  std::string text, out;
  for (int i = 0; i < 10000; ++i) text += alphabet[random() % alphabet.size()];
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) {
    escape(text, out);
    checksum = checksum * 31 + out.size() + out[checksum % out.size()];
    text[checksum % text.size()] = alphabet[round % alphabet.size()];
  }
  std::printf("%u\n", checksum);
}
