/* miniopt's C interface: read, build, change, optimize, run and compare LLVM IR, and write passes for it.
 * miniopt.hpp wraps it for C++, and docs/library.md is its manual. Whatever stands here, the numbers of the
 * enumerators included, keeps working in every later release.
 *
 * Sessions  A session holds one module, its options and its added passes. Sessions share nothing, so each
 *           may have a thread of its own. One that is busy, on another thread or with running passes,
 *           refuses the call.
 * Errors    A call that fails returns false, 0 or NULL, and the session keeps the message. Until
 *           miniopt_take_error has fetched it, every other call fails too, so one check may follow many
 *           calls. The library never prints, exits, or lets an exception out.
 * Handles   Types and values are numbers that only their session knows; 0 is none. Equal handles mean the
 *           same thing, and they need no freeing. A wrong or stale one is an error. They go stale when
 *             - what they stand for is erased;
 *             - miniopt_run_passes changes the function that holds the argument, block or instruction;
 *             - miniopt_load succeeds;
 *             - the pass that got them returns.
 * Strings   Those that you pass are copied. One that you get belongs to the session, and lasts until the next
 *           call that returns a string. It ends in a zero byte; where it may hold others, `size` receives its
 *           length unless it is NULL.
 */
#ifndef MINIOPT_MINIOPT_H
#define MINIOPT_MINIOPT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MINIOPT_API __attribute__((visibility("default")))

typedef struct miniopt_session miniopt_session;
typedef uint64_t miniopt_handle;
typedef miniopt_handle miniopt_type;
/* An instruction, argument, block, constant or global. */
typedef miniopt_handle miniopt_value;

/* ---- Sessions ---- */

/* Such as "1.0.0". It lasts for ever. */
MINIOPT_API const char* miniopt_version(void);

/* A session starts with an empty module. NULL if there is no memory. */
MINIOPT_API miniopt_session* miniopt_create(void);
/* NULL is ignored. A busy session, or one that a pass was given, is not freed and has an error. */
MINIOPT_API void miniopt_free(miniopt_session* session);

/* The message of the call that failed, or NULL if none has. It lasts until the next one is taken. */
MINIOPT_API const char* miniopt_take_error(miniopt_session* session);
/* Gives the session an error. That is how a pass or a plugin fails. */
MINIOPT_API void miniopt_fail(miniopt_session* session, const char* message);

/* Sets an option of the command line, named without dashes: ("pointers", "opaque"), ("jobs", "4"). A flag
 * takes "true" or "false". Those of the dialect and the target act when a module is made or loaded. */
MINIOPT_API bool miniopt_set_option(miniopt_session* session, const char* name, const char* value);

/* ---- Whole modules ---- */

/* Both add an input for miniopt_load, which may be bitcode if llvm-dis is on PATH. Messages call it `name`.
 */
MINIOPT_API bool miniopt_add_text(miniopt_session* session, const char* name, const char* text, size_t size);
MINIOPT_API bool miniopt_add_file(miniopt_session* session, const char* path);
/* Parses and verifies the inputs, and links them with the module so far. If that fails, the inputs are
 * dropped and the module stays. */
MINIOPT_API bool miniopt_load(miniopt_session* session);

/* The calls below this one verify by themselves, and fail on a module that is not valid. */
MINIOPT_API bool miniopt_verify(miniopt_session* session);
/* `pipeline` is as for -passes=: "O2", or "mem2reg,fixpoint(constprop,simplifycfg)". */
MINIOPT_API bool miniopt_run_passes(miniopt_session* session, const char* pipeline);
/* With typed pointers, both first add a bitcast wherever a pointee does not fit. A file is replaced only by a
 * complete one. */
MINIOPT_API const char* miniopt_print(miniopt_session* session, size_t* size);
MINIOPT_API bool miniopt_write(miniopt_session* session, const char* path);

/* Runs `main` with these bytes as its standard input, and leaves one record. Whatever the program does,
 * undefined behaviour included, is a result and no error. */
MINIOPT_API bool miniopt_interpret(miniopt_session* session, const char* input, size_t size);
/* Judges the module of `changed` against this one, as --compare does, and leaves one record. */
MINIOPT_API bool miniopt_compare(miniopt_session* session, miniopt_session* changed, const char* input,
                                 size_t size);

/* What the latest load, verify, run_passes, interpret or compare found. Faults of the IR are here even if the
 * call failed, but a pass that fails leaves only its error. A record has named fields of text, and one that
 * it lacks is NULL. Later releases may add kinds and fields.
 *
 *   "kind"                        Other fields
 *   "error", "warning"            text, rendered; where known: hint, file, line, column
 *   "done", "missed"              the same, and pass, function; these need the option "explain"
 *   "listing", "graph"            text, pass, function
 *   "statistic"                   text, pass, count; these need the option "stats"
 *   "run"                         ending, status, output, instructions, rendered, json
 *   "comparison"                  verdict ("same", "different" or "inconclusive"), rendered, json
 *
 * "rendered" is what the command line would print, and "json" what its --result would write. "function" is a
 * spelling, such as "@main". */
MINIOPT_API size_t miniopt_record_count(miniopt_session* session);
MINIOPT_API const char* miniopt_record(miniopt_session* session, size_t index, const char* field,
                                       size_t* size);

/* ---- Looking at the IR ---- */

/* Each question belongs to the function after its list, and names what it may be asked of. "Module" is the
 * handle 0. Analyses are computed when they are asked for, of the function as it then is; each of its blocks
 * must have a terminator. */

enum {
  MINIOPT_TYPE = 100,         /* value; that of a global or an alloca is a pointer */
  MINIOPT_CONTENT_TYPE = 101, /* global: what it holds, or its function type; alloca: what it holds;
                                 getelementptr: what it steps over; call: the function type */
  MINIOPT_INNER_TYPE = 102,   /* type: the element, the result, or the pointee if there is one */
  MINIOPT_BLOCK = 103,        /* instruction */
  MINIOPT_FUNCTION = 104,     /* instruction, block, argument */
  MINIOPT_FIRST = 105,        /* function: its entry block; block: its first instruction */
  MINIOPT_TERMINATOR = 106,   /* block */
  MINIOPT_NEXT = 107,         /* instruction, block */
  MINIOPT_PREVIOUS = 108,     /* instruction, block */
  MINIOPT_INITIALIZER = 109,  /* variable; alias: its target */
  MINIOPT_BARE_TYPE = 110,    /* type: without pointees; equal where values can replace each other */
  /* Analyses, of a block. A loop goes by its header. */
  MINIOPT_IMMEDIATE_DOMINATOR = 120,
  MINIOPT_IMMEDIATE_POST_DOMINATOR = 121,
  MINIOPT_LOOP = 122,      /* the innermost loop that holds the block */
  MINIOPT_OUTER_LOOP = 123 /* header: the loop around its loop */
};
/* 0, without an error, if there is none. */
MINIOPT_API miniopt_handle miniopt_get(miniopt_session* session, miniopt_handle subject, int question);

/* The users of a global are those in the bodies that may be seen, so a pass on a function gets only its own.
 * Initializers are never among them. Nor is a phi a user of its blocks. */
enum {
  MINIOPT_FUNCTIONS = 200,    /* module, declarations included */
  MINIOPT_VARIABLES = 201,    /* module */
  MINIOPT_ALIASES = 202,      /* module */
  MINIOPT_ARGUMENTS = 203,    /* function; call: what it passes */
  MINIOPT_BLOCKS = 204,       /* function */
  MINIOPT_INSTRUCTIONS = 205, /* function, block */
  MINIOPT_OPERANDS = 206,     /* instruction, constant expression; in the order that miniopt_build takes */
  MINIOPT_USERS = 207,        /* instruction, argument, block, global: an instruction for each use */
  MINIOPT_SUCCESSORS = 208,   /* block: one for each edge */
  MINIOPT_PREDECESSORS = 209, /* block: one for each edge */
  MINIOPT_LABELS = 210,       /* phi: the block of each operand; switch: the constant of each case */
  MINIOPT_PARTS = 211,        /* type: the fields of a struct, or the parameters of a function */
  /* Analyses. */
  MINIOPT_REVERSE_POSTORDER = 220,  /* function: the reachable blocks */
  MINIOPT_DOMINATOR_CHILDREN = 221, /* block: those whose immediate dominator it is */
  MINIOPT_DOMINANCE_FRONTIER = 222, /* block */
  MINIOPT_LOOPS = 223,              /* function: the headers, each before those inside its loop */
  MINIOPT_LOOP_BLOCKS = 224,        /* header: itself first, and those of inner loops too */
  MINIOPT_LOOP_EXITS = 225,         /* header: the blocks outside its loop that the loop leads to */
  MINIOPT_LIVE_IN = 226,            /* block: arguments and instructions */
  MINIOPT_LIVE_OUT = 227            /* block */
};
/* Returns how many there are, and stores as many of them as `capacity` allows. */
MINIOPT_API size_t miniopt_list(miniopt_session* session, miniopt_handle subject, int question,
                                miniopt_handle* items, size_t capacity);

enum {
  /* value: "instruction", "argument", "block", "function", "variable", "alias", or for a constant "integer",
   * "float", "zero", "undef", "poison", "aggregate", "expression" or "constant";
   * type: "void", "integer", "float", "pointer", "array", "vector", "struct", "function" or "type".
   * A later release may tell more of the last kinds apart. */
  MINIOPT_KIND = 300,
  MINIOPT_NAME = 301,      /* value, type: without sigil or quotes; empty if it has none */
  MINIOPT_SPELLING = 302,  /* value, type: as the IR mentions it, such as "%x", "42" or "i32*" */
  MINIOPT_DUMP = 303,      /* module, value, type: its definition, for people; it need not be valid */
  MINIOPT_OPCODE = 304,    /* instruction, constant expression: such as "add" */
  MINIOPT_PREDICATE = 305, /* icmp, fcmp: such as "slt" */
  MINIOPT_BYTES = 306,     /* a constant array of i8 */
  MINIOPT_GRAPH = 307      /* function: its control flow, for Graphviz */
};
MINIOPT_API const char* miniopt_text(miniopt_session* session, miniopt_handle subject, int question,
                                     size_t* size);

enum {
  MINIOPT_INTEGER = 400,   /* an integer constant, read as signed, which must fit */
  MINIOPT_WIDTH = 401,     /* an integer or float type: its bits */
  MINIOPT_LENGTH = 402,    /* an array, vector or struct type: its members; instruction: its operands */
  MINIOPT_SIZE = 403,      /* type: the bytes that it takes in an array; -1 if that is not known */
  MINIOPT_ALIGNMENT = 404, /* alloca, load, store, global; 0 if none is stated */
  MINIOPT_LINE = 405,      /* value: its line in the input, or 0 */
  /* These are 1 or 0. */
  MINIOPT_IS_VARIADIC = 420,    /* type */
  MINIOPT_IS_PACKED = 421,      /* type */
  MINIOPT_IS_DECLARATION = 422, /* global */
  MINIOPT_IS_TERMINATOR = 423,  /* instruction, as are the effects below */
  MINIOPT_MAY_READ = 424,
  MINIOPT_MAY_WRITE = 425,
  MINIOPT_MAY_TRAP = 426,     /* some operands are undefined behaviour */
  MINIOPT_MAY_LEAVE = 427,    /* it may unwind, or never finish */
  MINIOPT_IS_PURE = 428,      /* it only computes its result, and may stand anywhere */
  MINIOPT_IS_REMOVABLE = 429, /* nothing but its result is lost with it */
  MINIOPT_IS_REACHABLE = 430  /* block; an analysis */
};
MINIOPT_API int64_t miniopt_number(miniopt_session* session, miniopt_handle subject, int question);

/* The value of a `float` or `double` constant. */
MINIOPT_API double miniopt_real(miniopt_session* session, miniopt_value constant);
/* One operand of an instruction or constant expression, or one member of a constant aggregate. */
MINIOPT_API miniopt_value miniopt_operand(miniopt_session* session, miniopt_value value, uint64_t index);
/* The global of that name; 0, without an error, if there is none. */
MINIOPT_API miniopt_value miniopt_find(miniopt_session* session, const char* name);
/* Whether the value has a keyword of the IR: a flag ("nsw", "volatile"), a linkage ("internal"), "constant",
 * or an attribute of a function, call or argument ("noinline"). A word that the IR lacks is an error. */
MINIOPT_API bool miniopt_has(miniopt_session* session, miniopt_value value, const char* keyword);

/* For two blocks: whether each path to `below` passes `above`. For a value and an instruction: whether the
 * value has been computed whenever the instruction is about to run. */
MINIOPT_API bool miniopt_dominates(miniopt_session* session, miniopt_value above, miniopt_value below);
/* Memory is given by an address and the type that is accessed there; type 0 means any part of the object. A
 * "no" holds between any two rounds of a loop too. */
MINIOPT_API bool miniopt_may_alias(miniopt_session* session, miniopt_value address, miniopt_type type,
                                   miniopt_value other_address, miniopt_type other_type);
/* `effect` is MINIOPT_MAY_READ or MINIOPT_MAY_WRITE. */
MINIOPT_API bool miniopt_may_access(miniopt_session* session, miniopt_value instruction, int effect,
                                    miniopt_value address, miniopt_type type);

/* ---- Types and constants ---- */

/* A type that is one word: "void", "i32", "float", "double", "ptr", ... */
MINIOPT_API miniopt_type miniopt_simple_type(miniopt_session* session, const char* word);
/* `ptr` in a module of opaque pointers. With typed ones, any pointer may be used where another is wanted. But
 * outside a pass, a load or store must fit its pointee, unless that is an aggregate or raw memory's i8. */
MINIOPT_API miniopt_type miniopt_pointer_type(miniopt_session* session, miniopt_type pointee);
MINIOPT_API miniopt_type miniopt_array_type(miniopt_session* session, miniopt_type element, uint64_t length);
MINIOPT_API miniopt_type miniopt_vector_type(miniopt_session* session, miniopt_type element, uint64_t length);
MINIOPT_API miniopt_type miniopt_function_type(miniopt_session* session, miniopt_type result,
                                               const miniopt_type* parameters, size_t count, bool variadic);
/* With a name, this gives the struct of that name its fields; NULL makes a struct that has no name. */
MINIOPT_API miniopt_type miniopt_struct_type(miniopt_session* session, const char* name,
                                             const miniopt_type* fields, size_t count, bool packed);
/* The struct of that name. If there is none, it is declared, so that its own fields can point to it. */
MINIOPT_API miniopt_type miniopt_named_type(miniopt_session* session, const char* name);

/* The number wraps around, or is rounded, to fit. A vector has it in each lane. */
MINIOPT_API miniopt_value miniopt_integer(miniopt_session* session, miniopt_type type, int64_t number);
MINIOPT_API miniopt_value miniopt_float(miniopt_session* session, miniopt_type type, double number);
/* `word` is "zeroinitializer" (for any type), "null", "undef", "poison", or an integer of up to 128 bits. */
MINIOPT_API miniopt_value miniopt_constant(miniopt_session* session, miniopt_type type, const char* word);
/* An array of i8. No zero byte is added. */
MINIOPT_API miniopt_value miniopt_bytes(miniopt_session* session, const char* bytes, size_t size);
/* An array, struct or vector. */
MINIOPT_API miniopt_value miniopt_aggregate(miniopt_session* session, miniopt_type type,
                                            const miniopt_value* members, size_t count);

/* ---- Building and changing the IR ---- */

/* Types are checked at once, and a call that fails changes nothing. Dominance, the entries of phis and the
 * ends of blocks are left to miniopt_verify. */

/* Declares a function, or gives the one that has this name and type. A block makes it a definition. */
MINIOPT_API miniopt_value miniopt_add_function(miniopt_session* session, const char* name, miniopt_type type);
/* With the initializer 0, it is defined elsewhere. */
MINIOPT_API miniopt_value miniopt_add_variable(miniopt_session* session, const char* name, miniopt_type type,
                                               miniopt_value initializer);
/* At the end of the function. `name` may be NULL. */
MINIOPT_API miniopt_value miniopt_add_block(miniopt_session* session, miniopt_value function,
                                            const char* name);

/* Makes an instruction before `place`, or at its end if that is a block; a phi joins the block's phis.
 * Nothing is folded. `operation` is the opcode, with any flags and predicate: "add nsw", "icmp slt".
 *
 *   Opcode          Operands                                  `type`, which is otherwise 0
 *   ret             [value]
 *   br              block; or condition, block, block
 *   switch          value, default block
 *   phi                                                       the result
 *   alloca          [count]                                   what it holds
 *   load            address                                   the result, or 0 for what the address holds
 *   store           value, address
 *   getelementptr   address, indices                          what it steps over, or 0 as for load
 *   call            callee, arguments                         the function type, or 0 for the callee's
 *   casts, va_arg   value                                     the result
 *   extractvalue    aggregate, i32 constants
 *   insertvalue     aggregate, member, i32 constants
 *   the others      as they are written
 *
 * With `place` 0, a getelementptr of a global and constants is a constant. Atomic instructions and those of
 * exceptions cannot be built, but they can be loaded and cloned. */
MINIOPT_API miniopt_value miniopt_build(miniopt_session* session, miniopt_value place, const char* operation,
                                        miniopt_type type, const miniopt_value* operands, size_t count);
/* A copy of the instruction, at a place in the same function. */
MINIOPT_API miniopt_value miniopt_clone(miniopt_session* session, miniopt_value instruction,
                                        miniopt_value place);
/* Moves an instruction to a place in its function; or a block before another, or to the end of its function.
 */
MINIOPT_API bool miniopt_move(miniopt_session* session, miniopt_value value, miniopt_value place);

/* Gives a phi the value that comes from a block, or a switch the case that leads to one. */
MINIOPT_API bool miniopt_add_entry(miniopt_session* session, miniopt_value instruction, miniopt_value value,
                                   miniopt_value block);
/* `index` counts as MINIOPT_LABELS does. The last entry takes its place. */
MINIOPT_API bool miniopt_remove_entry(miniopt_session* session, miniopt_value instruction, uint64_t index);

/* The new value must have the old one's type. */
MINIOPT_API bool miniopt_set_operand(miniopt_session* session, miniopt_value instruction, uint64_t index,
                                     miniopt_value operand);
/* Of an instruction, argument or block; or of a global, by another global. The blocks of phis stay. */
MINIOPT_API bool miniopt_replace_uses(miniopt_session* session, miniopt_value old, miniopt_value replacement);
/* Erases instructions, blocks and globals, which may be used only by each other. The entries that phis have
 * for these blocks go too. */
MINIOPT_API bool miniopt_erase(miniopt_session* session, const miniopt_value* values, size_t count);

/* A local name that is taken gets a suffix when it is printed. */
MINIOPT_API bool miniopt_set_name(miniopt_session* session, miniopt_value value, const char* name);
/* Adds or removes a keyword, as in miniopt_has. An attribute must be one without an argument. */
MINIOPT_API bool miniopt_set(miniopt_session* session, miniopt_value value, const char* keyword,
                             bool present);
MINIOPT_API bool miniopt_set_alignment(miniopt_session* session, miniopt_value value, uint64_t bytes);
MINIOPT_API bool miniopt_set_initializer(miniopt_session* session, miniopt_value variable,
                                         miniopt_value constant);

/* ---- Passes and plugins ---- */

/* A pass gets a session of its own, which lasts until it returns, and takes no call under "Whole modules".
 * `function` is 0 for a pass on the module. A pass on a function may change only that function's body, and
 * declare functions; of other globals it sees all but their bodies. What a pass has changed is verified. */
typedef void (*miniopt_pass)(miniopt_session* session, miniopt_value function, void* data);

enum {
  MINIOPT_ON_MODULE = 1, /* It runs once, on the module, instead of on each function. */
  MINIOPT_PARALLEL = 2,  /* It may run on several functions at once. */
  MINIOPT_ONLY_LOOKS = 4 /* It may change nothing, and is never skipped. */
};
/* Lets the session's pipelines name a pass. `parameters` lists what may stand in `name<...>`, as in
 * "verbose limit=N callee=TEXT", or is NULL. Unless it is NULL, `release` gets `data` once the session is
 * freed, or at once if this call fails. */
MINIOPT_API bool miniopt_add_pass(miniopt_session* session, const char* name, const char* summary,
                                  const char* parameters, unsigned traits, miniopt_pass run, void* data,
                                  void (*release)(void* data));

/* Adds the passes of a shared library, or of a file whose name ends in ".py". */
MINIOPT_API bool miniopt_load_plugin(miniopt_session* session, const char* path);
/* A plugin defines this, and calls miniopt_add_pass in it. It is not linked with libminiopt: the program that
 * loads it has all these functions. */
MINIOPT_API void miniopt_plugin(miniopt_session* session);

/* The rest are for a running pass. */

/* What follows "key=" among its parameters; empty for the word alone, and NULL if it was not given. */
MINIOPT_API const char* miniopt_parameter(miniopt_session* session, const char* key);
/* Whether it may add this opcode, given the module's LLVM version and --subset. */
MINIOPT_API bool miniopt_allows(miniopt_session* session, const char* opcode);
/* `kind` is "done" or "missed", for --explain; or "warning" or "listing", which are always shown, and whose
 * subject may be 0. */
MINIOPT_API bool miniopt_remark(miniopt_session* session, const char* kind, miniopt_value subject,
                                const char* text);
/* Adds to a counter of -stats, such as "allocas promoted". */
MINIOPT_API bool miniopt_count(miniopt_session* session, const char* what, uint64_t amount);

#ifdef __cplusplus
}
#endif

#endif
