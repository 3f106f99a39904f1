/* The interface as it was first released. Never change this folder: programs that were built like these must
 * go on working. With WITH_TODAYS_HEADER, the compiler also checks that the two agree. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef WITH_TODAYS_HEADER
#include <miniopt/miniopt.h>
#define NUMBER(name, number) _Static_assert(MINIOPT_##name == (number), #name)
#else
#define NUMBER(name, number) enum { MINIOPT_##name = (number) }
#endif

typedef struct miniopt_session Session;
typedef void (*Pass)(Session*, uint64_t, void*);

NUMBER(TYPE, 100);
NUMBER(CONTENT_TYPE, 101);
NUMBER(INNER_TYPE, 102);
NUMBER(BLOCK, 103);
NUMBER(FUNCTION, 104);
NUMBER(FIRST, 105);
NUMBER(TERMINATOR, 106);
NUMBER(NEXT, 107);
NUMBER(PREVIOUS, 108);
NUMBER(INITIALIZER, 109);
NUMBER(IMMEDIATE_DOMINATOR, 120);
NUMBER(IMMEDIATE_POST_DOMINATOR, 121);
NUMBER(LOOP, 122);
NUMBER(OUTER_LOOP, 123);
NUMBER(FUNCTIONS, 200);
NUMBER(VARIABLES, 201);
NUMBER(ALIASES, 202);
NUMBER(ARGUMENTS, 203);
NUMBER(BLOCKS, 204);
NUMBER(INSTRUCTIONS, 205);
NUMBER(OPERANDS, 206);
NUMBER(USERS, 207);
NUMBER(SUCCESSORS, 208);
NUMBER(PREDECESSORS, 209);
NUMBER(LABELS, 210);
NUMBER(PARTS, 211);
NUMBER(REVERSE_POSTORDER, 220);
NUMBER(DOMINATOR_CHILDREN, 221);
NUMBER(DOMINANCE_FRONTIER, 222);
NUMBER(LOOPS, 223);
NUMBER(LOOP_BLOCKS, 224);
NUMBER(LOOP_EXITS, 225);
NUMBER(LIVE_IN, 226);
NUMBER(LIVE_OUT, 227);
NUMBER(KIND, 300);
NUMBER(NAME, 301);
NUMBER(SPELLING, 302);
NUMBER(DUMP, 303);
NUMBER(OPCODE, 304);
NUMBER(PREDICATE, 305);
NUMBER(BYTES, 306);
NUMBER(GRAPH, 307);
NUMBER(INTEGER, 400);
NUMBER(WIDTH, 401);
NUMBER(LENGTH, 402);
NUMBER(SIZE, 403);
NUMBER(ALIGNMENT, 404);
NUMBER(LINE, 405);
NUMBER(IS_VARIADIC, 420);
NUMBER(IS_PACKED, 421);
NUMBER(IS_DECLARATION, 422);
NUMBER(IS_TERMINATOR, 423);
NUMBER(MAY_READ, 424);
NUMBER(MAY_WRITE, 425);
NUMBER(MAY_TRAP, 426);
NUMBER(MAY_LEAVE, 427);
NUMBER(IS_PURE, 428);
NUMBER(IS_REMOVABLE, 429);
NUMBER(IS_REACHABLE, 430);
NUMBER(ON_MODULE, 1);
NUMBER(PARALLEL, 2);
NUMBER(ONLY_LOOKS, 4);

const char* miniopt_version(void);
Session* miniopt_create(void);
void miniopt_free(Session*);
const char* miniopt_take_error(Session*);
void miniopt_fail(Session*, const char*);
bool miniopt_set_option(Session*, const char*, const char*);
bool miniopt_add_text(Session*, const char*, const char*, size_t);
bool miniopt_add_file(Session*, const char*);
bool miniopt_load(Session*);
bool miniopt_verify(Session*);
bool miniopt_run_passes(Session*, const char*);
const char* miniopt_print(Session*, size_t*);
bool miniopt_write(Session*, const char*);
bool miniopt_interpret(Session*, const char*, size_t);
bool miniopt_compare(Session*, Session*, const char*, size_t);
size_t miniopt_record_count(Session*);
const char* miniopt_record(Session*, size_t, const char*, size_t*);
uint64_t miniopt_get(Session*, uint64_t, int);
size_t miniopt_list(Session*, uint64_t, int, uint64_t*, size_t);
const char* miniopt_text(Session*, uint64_t, int, size_t*);
int64_t miniopt_number(Session*, uint64_t, int);
double miniopt_real(Session*, uint64_t);
uint64_t miniopt_operand(Session*, uint64_t, uint64_t);
uint64_t miniopt_find(Session*, const char*);
bool miniopt_has(Session*, uint64_t, const char*);
bool miniopt_dominates(Session*, uint64_t, uint64_t);
bool miniopt_may_alias(Session*, uint64_t, uint64_t, uint64_t, uint64_t);
bool miniopt_may_access(Session*, uint64_t, int, uint64_t, uint64_t);
uint64_t miniopt_simple_type(Session*, const char*);
uint64_t miniopt_pointer_type(Session*, uint64_t);
uint64_t miniopt_array_type(Session*, uint64_t, uint64_t);
uint64_t miniopt_vector_type(Session*, uint64_t, uint64_t);
uint64_t miniopt_function_type(Session*, uint64_t, const uint64_t*, size_t, bool);
uint64_t miniopt_struct_type(Session*, const char*, const uint64_t*, size_t, bool);
uint64_t miniopt_named_type(Session*, const char*);
uint64_t miniopt_integer(Session*, uint64_t, int64_t);
uint64_t miniopt_float(Session*, uint64_t, double);
uint64_t miniopt_constant(Session*, uint64_t, const char*);
uint64_t miniopt_bytes(Session*, const char*, size_t);
uint64_t miniopt_aggregate(Session*, uint64_t, const uint64_t*, size_t);
uint64_t miniopt_add_function(Session*, const char*, uint64_t);
uint64_t miniopt_add_variable(Session*, const char*, uint64_t, uint64_t);
uint64_t miniopt_add_block(Session*, uint64_t, const char*);
uint64_t miniopt_build(Session*, uint64_t, const char*, uint64_t, const uint64_t*, size_t);
uint64_t miniopt_clone(Session*, uint64_t, uint64_t);
bool miniopt_move(Session*, uint64_t, uint64_t);
bool miniopt_add_entry(Session*, uint64_t, uint64_t, uint64_t);
bool miniopt_remove_entry(Session*, uint64_t, uint64_t);
bool miniopt_set_operand(Session*, uint64_t, uint64_t, uint64_t);
bool miniopt_replace_uses(Session*, uint64_t, uint64_t);
bool miniopt_erase(Session*, const uint64_t*, size_t);
bool miniopt_set_name(Session*, uint64_t, const char*);
bool miniopt_set(Session*, uint64_t, const char*, bool);
bool miniopt_set_alignment(Session*, uint64_t, uint64_t);
bool miniopt_set_initializer(Session*, uint64_t, uint64_t);
bool miniopt_add_pass(Session*, const char*, const char*, const char*, unsigned, Pass, void*,
                      void (*release)(void*));
bool miniopt_load_plugin(Session*, const char*);
void miniopt_plugin(Session*);
const char* miniopt_parameter(Session*, const char*);
bool miniopt_allows(Session*, const char*);
bool miniopt_remark(Session*, const char*, uint64_t, const char*);
bool miniopt_count(Session*, const char*, uint64_t);
