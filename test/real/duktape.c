/* Runs JavaScript on duktape. The argument is the number of rounds. */
#include "/usr/share/duktape/duktape.c"

#include <stdio.h>
#include <stdlib.h>

static const char Script[] =
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n"
    "function sieve(n) {\n"
    "  var marks = [], count = 0;\n"
    "  for (var i = 2; i < n; i++)\n"
    "    if (!marks[i]) { count++; for (var j = 2 * i; j < n; j += i) marks[j] = true; }\n"
    "  return count;\n"
    "}\n"
    "function words() {\n"
    "  var list = [];\n"
    "  for (var i = 0; i < 400; i++) list.push((i * 7919 % 1000).toString(36) + '-' + i);\n"
    "  return list.sort().join(' ').replace(/([a-f])(\\d)/g, '$2$1').toUpperCase().slice(100, 124);\n"
    "}\n"
    "function tree(depth) { return depth ? { left: tree(depth - 1), right: [tree(depth - 1), depth / 3] } : "
    "null; }\n"
    "function caught() { try { null.x; } catch (error) { return error.name; } }\n"
    "function round() {\n"
    "  var text = JSON.stringify(JSON.parse(JSON.stringify(tree(7))));\n"
    "  return [fib(20), sieve(10000), words(), text.length, caught(), Math.sqrt(2).toFixed(9)].join();\n"
    "}\n";

int main(int argc, char** argv) {
  const int rounds = argc > 1 ? atoi(argv[1]) : 1;
  duk_context* context = duk_create_heap_default();
  duk_eval_string_noresult(context, Script);
  for (int round = 1; round < rounds; ++round) duk_eval_string_noresult(context, "round()");
  duk_eval_string(context, "round()");
  puts(duk_safe_to_string(context, -1));
  duk_destroy_heap(context);
  return 0;
}
