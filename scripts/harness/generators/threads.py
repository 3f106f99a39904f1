"""Programs in which two parties take turns at ordinary variables.

The partner of the main thread is another thread or a timer's signal handler. Whoever has the turn may touch the
variables, and hands it over through atomics, fences or the C library, so there is no race and just one result. An
access that moves across a handover gives a wrong sum, and a wait that stops looking hangs. Most variables are static
and never have their address taken, which tempts an optimizer to think that no call can change them."""
from dataclasses import dataclass

from .common import PRELUDE, Chooser, function

SCENES = 5

RUNTIME = """#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <unistd.h>
// A leaf function calls nothing of this file's, but may still wait for a thread that does.
int leaf_post(sem_t *) __asm__("sem_post") __attribute__((leaf));
int leaf_wait(sem_t *) __asm__("sem_wait") __attribute__((leaf));
static pthread_t spawn(void *(*work)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 1 << 20);
  if (pthread_create(&thread, &attributes, work, argument)) abort();
  return thread;
}
static void every(int microseconds, void (*handler)(int)) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, 0);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, 0);
}
"""


@dataclass(frozen=True)
class Handover:
    """In the code, `$` stands for the scene's prefix, and `who` is 0 for the main thread and 1 for its partner."""
    state: str
    give: str  # Gives the turn to `who`.
    take: str  # Waits until `who` has it.
    setup: str = ""
    suits_handler: bool = False  # `$turn` says whose turn it is, and nothing blocks.


ATOMIC = "static atomic_int $turn;"
SEMAPHORES = "static sem_t $gates[2];"
OPEN_SEMAPHORES = "sem_init(&$gates[0], 0, 0); sem_init(&$gates[1], 0, 0);"
RELEASE = "atomic_store_explicit(&$turn, who, memory_order_release);"
RELAXED_STORE = "atomic_store_explicit(&$turn, who, memory_order_relaxed);"
RELAXED_WAIT = "while (atomic_load_explicit(&$turn, memory_order_relaxed) != who) {}"

HANDOVERS = [
    Handover(ATOMIC, "$turn = who;", "while ($turn != who) {}", suits_handler=True),
    Handover(ATOMIC, RELEASE, "while (atomic_load_explicit(&$turn, memory_order_acquire) != who) {}", suits_handler=True),
    Handover(ATOMIC, f"atomic_thread_fence(memory_order_release); {RELAXED_STORE}",
             f"{RELAXED_WAIT} atomic_thread_fence(memory_order_acquire);", suits_handler=True),
    Handover(ATOMIC, RELEASE, f"{RELAXED_WAIT} (void)atomic_load_explicit(&$turn, memory_order_acquire);", suits_handler=True),
    Handover(ATOMIC, "atomic_exchange_explicit(&$turn, who, memory_order_release);",
             "while (atomic_fetch_add_explicit(&$turn, 0, memory_order_acquire) != who) {}", suits_handler=True),
    Handover(ATOMIC, "atomic_fetch_xor(&$turn, 1);",
             "for (int wanted = who; !atomic_compare_exchange_weak(&$turn, &wanted, who);) wanted = who;", suits_handler=True),
    Handover("static atomic_int $turn; static _Thread_local int $last;", RELEASE,
             "do $last = atomic_load_explicit(&$turn, memory_order_acquire); while ($last != who);"),
    # A late signal from an earlier scene may end a wait early.
    Handover(SEMAPHORES, "sem_post(&$gates[who]);", "while (sem_wait(&$gates[who])) {}", OPEN_SEMAPHORES),
    Handover(SEMAPHORES, "leaf_post(&$gates[who]);", "while (leaf_wait(&$gates[who])) {}", OPEN_SEMAPHORES),
    Handover("static int $turn; static pthread_mutex_t $lock = PTHREAD_MUTEX_INITIALIZER; static pthread_cond_t $moved = PTHREAD_COND_INITIALIZER;",
             "pthread_mutex_lock(&$lock); $turn = who; pthread_cond_signal(&$moved); pthread_mutex_unlock(&$lock);",
             "pthread_mutex_lock(&$lock); while ($turn != who) pthread_cond_wait(&$moved, &$lock); pthread_mutex_unlock(&$lock);"),
    Handover("static int $pipes[2][2];", 'write($pipes[who][1], "", 1);', "char byte; while (read($pipes[who][0], &byte, 1) != 1) {}",
             "pipe($pipes[0]); pipe($pipes[1]);"),
]

# These order nothing between threads.
HANDLER_HANDOVERS = [
    Handover(ATOMIC, f"atomic_signal_fence(memory_order_release); {RELAXED_STORE}", f"{RELAXED_WAIT} atomic_signal_fence(memory_order_acquire);"),
    Handover("static volatile sig_atomic_t $turn;", '__asm__ volatile("" ::: "memory"); $turn = who;',
             'while ($turn != who) {} __asm__ volatile("" ::: "memory");'),
]


class Scene:
    """One exchange of turns. `shared` points to an array in the main thread's frame or on the heap."""

    def __init__(self, chooser: Chooser):
        self.random = chooser
        self.has_handler = False
        self.places = chooser.sample(["$x", "$y", "$visible", "$pair.first", "$pair.second", "$row[i & 3]", "shared[0]", "shared[i & 3]"], 3)

    def statement(self) -> str:
        place, other = self.random.choice(self.places), self.random.choice(self.places)
        return self.random.pick(f"{place} = {self.random.randrange(3)};", f"{place} = {other} * 3 + 1;", f"{place} += sum;",
                                f"sum = sum * 5 + {place};", f"sum = sum * 5 + {place};", f"if ({other} & 1) {place}++;",
                                f"for (int i = 0; i < 4; i++) {place} += {other} + i;", "memset($row, 0, sizeof $row);",
                                "memcpy(shared, $row, sizeof $row);")

    def turn(self) -> str:
        return " ".join(self.statement() for _ in range(self.random.randint(1, 3)))

    def reply(self) -> str:
        """The partner reads and changes everything, so whatever the main thread assumes is wrong."""
        return " ".join([self.turn(), *(f"sum = sum * 7 + {place}; {place} += sum | 1;" for place in self.places)])

    def main_turns(self, rounds: int) -> list[str]:
        def one_round() -> str:
            place = self.random.choice(self.places)
            before, after = self.random.choice([
                ("", ""), (f"{place} = 1;", f"sum += {place};"), (f"{place} = 1;", f"{place} = 2;"), (f"{place} = 1;", f"{place} = 1;"),
                (f"sum += {place};", f"sum ^= {place};"), (f"u32 old = {place};", f"{place} = old;"),
                (f"u32 old = {place};", "if (i & 1) sum += old;")])
            return f"{{ {self.turn()} {before} $give(1); $take(0); {after} {self.turn()} }}"
        if self.random.chance(0.5):
            return [one_round() for _ in range(rounds)]
        return [f"for (i = 0; i < {self.random.number(rounds)}; i++) {one_round()}"]

    def text(self, name: str) -> str:
        rounds = self.random.randint(1, 3)
        self.has_handler = self.random.chance(0.4)
        if self.has_handler:
            handover = self.random.choice([each for each in HANDOVERS if each.suits_handler] + HANDLER_HANDOVERS * 2)
            partner = "static u32 *_Atomic $published;\n" + function("static void $partner(int signal)", [
                "if ($turn != 1) return;", "$take(1);", "u32 *shared = $published, sum = $result, i = 0;",
                self.reply(), "$result = sum;", "$give(0);"])
            start, stop = "$published = shared; every(300, $partner);", "every(0, SIG_IGN);"
        else:
            handover = self.random.choice(HANDOVERS)
            partner = function("static void *$partner(void *argument)", [
                "u32 *shared = argument, sum = 0;", f"for (int i = 0; i < {rounds}; i++) {{ $take(1); {self.reply()} $give(0); }}",
                "$result = sum;", "return 0;"])
            start, stop = "pthread_t thread = spawn($partner, shared);", "pthread_join(thread, 0);"
        return "".join([
            "static u32 $x, $y = 4, $row[4], $result; u32 $visible; static struct { uint8_t first, second; } $pair;\n",
            handover.state + "\n",
            function(f"{self.random.specifiers()}void $give(int who)", [handover.give]),
            function(f"{self.random.specifiers()}void $take(int who)", [handover.take]),
            partner,
            function(f"{self.random.specifiers()}void {name}(void)", [
                f"u32 sum = 0, i = 0, local[4] = {{0}}, *shared = {self.random.pick('local', 'calloc(4, 4)')};", handover.setup, start,
                *self.main_turns(rounds), stop, "report(sum);", f"report($result + {' + '.join(self.places)});"]),
        ]).replace("$", f"{name}_")


def thread_program(seed: int) -> str:
    chooser = Chooser(seed)
    texts = []
    with_handler: list[str] = []
    with_thread: list[str] = []
    for number in range(SCENES):
        scene = Scene(chooser)
        texts.append(scene.text(f"scene{number}"))
        calls = with_handler if scene.has_handler else with_thread
        calls.append(f"scene{number}();")
    # Under qemu-i386, a handler returns with the thread-local storage of the newest thread, so none may have been started.
    return PRELUDE + RUNTIME + "".join(texts) + function("int main(void)", with_handler + with_thread)
