/* Usage: client PLUGIN. Never change this file; see version1.h. */
#include "version1.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))
#define SAME(text, wanted) EXPECT(strcmp(text, wanted) == 0)

static const char Twice[] = "define i32 @twice(i32 %x) {\n  %r = add i32 %x, %x\n  ret i32 %r\n}\n";

/* main counts from 0 to 21 in a loop, and returns twice that. */
static void build(Session* s) {
  uint64_t i32 = miniopt_simple_type(s, "i32");
  uint64_t twice = miniopt_add_function(s, "twice", miniopt_function_type(s, i32, &i32, 1, false));
  uint64_t function = miniopt_add_function(s, "main", miniopt_function_type(s, i32, NULL, 0, false));
  uint64_t entry = miniopt_add_block(s, function, "entry");
  uint64_t loop = miniopt_add_block(s, function, "loop");
  uint64_t done = miniopt_add_block(s, function, NULL);
  miniopt_build(s, entry, "br", 0, &loop, 1);
  uint64_t phi = miniopt_build(s, loop, "phi", i32, NULL, 0);
  uint64_t next = miniopt_build(s, loop, "add nsw", 0, (uint64_t[]){phi, miniopt_integer(s, i32, 1)}, 2);
  uint64_t more =
      miniopt_build(s, loop, "icmp slt", 0, (uint64_t[]){next, miniopt_constant(s, i32, "21")}, 2);
  miniopt_build(s, loop, "br", 0, (uint64_t[]){more, loop, done}, 3);
  miniopt_add_entry(s, phi, miniopt_integer(s, i32, 0), entry);
  miniopt_add_entry(s, phi, next, loop);
  uint64_t call = miniopt_build(s, done, "call", 0, (uint64_t[]){twice, next}, 2);
  miniopt_build(s, done, "ret", 0, &call, 1);
  EXPECT(miniopt_set_name(s, next, "next") && miniopt_verify(s));

  uint64_t found[4];
  EXPECT(miniopt_list(s, function, MINIOPT_LOOPS, found, 4) == 1 && found[0] == loop);
  EXPECT(miniopt_list(s, next, MINIOPT_USERS, NULL, 0) == 3);
  EXPECT(miniopt_get(s, done, MINIOPT_IMMEDIATE_DOMINATOR) == loop && miniopt_dominates(s, next, call));
  EXPECT(miniopt_number(s, miniopt_operand(s, next, 1), MINIOPT_INTEGER) == 1 && miniopt_has(s, next, "nsw"));
  SAME(miniopt_text(s, next, MINIOPT_SPELLING, NULL), "%next");
  SAME(miniopt_text(s, more, MINIOPT_PREDICATE, NULL), "slt");
  EXPECT(!miniopt_erase(s, &next, 1) && miniopt_take_error(s) && !miniopt_take_error(s));
}

int main(int argc, char** argv) {
  Session* s = miniopt_create();
  EXPECT(argc == 2 && miniopt_version()[0] != '\0');
  build(s);
  EXPECT(miniopt_add_text(s, "twice.ll", Twice, strlen(Twice)) && miniopt_load(s));

  Session* original = miniopt_create();
  size_t size = 0;
  const char* text = miniopt_print(s, &size);
  EXPECT(miniopt_add_text(original, "original.ll", text, size) && miniopt_load(original));

  EXPECT(miniopt_set_option(s, "stats", "true") && miniopt_load_plugin(s, argv[1]));
  EXPECT(miniopt_run_passes(s, "add-to-shift") && miniopt_record_count(s) == 1);
  SAME(miniopt_record(s, 0, "kind", NULL), "statistic");
  SAME(miniopt_record(s, 0, "count", NULL), "1");
  EXPECT(strstr(miniopt_print(s, NULL), "shl i32 %x, 1") && miniopt_run_passes(s, "O2"));
  EXPECT(miniopt_interpret(s, "", 0));
  SAME(miniopt_record(s, 0, "status", NULL), "42");
  EXPECT(miniopt_compare(original, s, "", 0));
  SAME(miniopt_record(original, 0, "verdict", NULL), "same");
  miniopt_free(original);
  miniopt_free(s);
  puts("all is as it was");
  return 0;
}
