/* The evidence for a cure lies in what came before a call: on its descriptor, in its thread or in
 * its process. Each is remembered in a small table, where a newcomer replaces whatever it meets. */
#include "machine/tree.h"
#include "profile/add_up/add_up.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/mman.h>

enum { REMEMBERED = 1024, SMALL_FILE = 256 * 1024 };
/* A lock yields a few times before it sleeps, and an event loop polls twice now and then. */
enum { YIELDS_OF_A_SPIN = 16, POLLS_OF_A_SPIN = 3 };
/* Linux delays an acknowledgement by 40 ms. */
static const double SHORTEST_STALL_NS = 35e6, LONGEST_STALL_NS = 80e6;
static const double NO_WORK_NS = 20e3, LONGEST_NAP_NS = 110e6;
static const double INTERPRETER_START_NS = 150e6;
static const char COMPILERS[] = "cc gcc g++ c++ clang clang++ cc1 cc1plus as ld collect2 rustc";

struct history {
    uint64_t key;
    /* Of a descriptor: its latest reads and writes, and its position if a seek has shown that. */
    int reads_in_a_row, writes_in_a_row;
    int64_t position, read_from;
    double wrote_at, *write_sums;
    /* Of a thread. */
    int idle_calls, last_kind_with_peer;
    bool has_peers, has_napped;
    /* Of a process. */
    bool has_threads, sends_at_once;
    double life_ns, longest_start_ns, *exec_sums;
    /* Of an address. */
    enum sum unmapping;
};

enum table { DESCRIPTORS, THREADS, PROCESSES, ADDRESSES, TABLES };

static struct history *recall(enum table table, pid_t owner, uint64_t what) {
    static struct history tables[TABLES][REMEMBERED];
    uint64_t key = (what * 0x9e3779b97f4a7c15 >> 16) + (uint64_t)owner;
    struct history *history = &tables[table][key % REMEMBERED];
    if (history->key != key)
        *history = (struct history){.key = key};
    return history;
}

/* MERGEABLE is a small read or write that carries on from the one before, so that a buffer would
 * join the two. REPLIES are those that take turns with the other direction, which a buffer cannot
 * join. STALLS are two writes to a TCP socket answered a delayed acknowledgement later. */
static void note_transfer(const struct call *call, double *sums, struct history *file,
                          struct history *thread, const struct history *process) {
    int kind = (int)call_type(call->number)->kind;
    bool is_small = call->result < SMALL_SIZE;
    bool has_peer = call->descriptor >= ON_PIPE;
    int same_way = kind == KIND_READ ? file->reads_in_a_row : file->writes_in_a_row;
    bool takes_turns = has_peer && (file->reads_in_a_row + file->writes_in_a_row > same_way ||
                                    (thread->has_peers && thread->last_kind_with_peer != kind));
    bool has_offset = call_type(call->number)->name[0] == 'p'; /* pread64 and its like */
    int64_t from = has_offset ? (int64_t)call->arguments[3] : file->position;
    bool got_all = kind == KIND_WRITE || (uint64_t)call->result == call->arguments[2];
    bool is_stream = call->descriptor != ON_UDP && call->descriptor != ON_EVENT;
    sums[REPLIES] += is_small && takes_turns && is_stream;
    sums[MERGEABLE] +=
        is_small && !takes_turns && is_stream && same_way && got_all && from == file->position;

    double answered_ns = call->ended_at - file->wrote_at;
    if (kind == KIND_READ && call->descriptor == ON_TCP && file->writes_in_a_row > 1 &&
        !process->sends_at_once && answered_ns > SHORTEST_STALL_NS &&
        answered_ns < LONGEST_STALL_NS) {
        file->write_sums[STALLS]++;
        file->write_sums[STALLED_NS] += answered_ns;
    }
    file->reads_in_a_row = kind == KIND_READ ? file->reads_in_a_row + 1 : 0;
    file->writes_in_a_row = kind == KIND_WRITE ? file->writes_in_a_row + 1 : 0;
    file->read_from = from;
    file->position = from + call->result;
    file->wrote_at = call->ended_at;
    file->write_sums = sums;
    thread->has_napped &= kind == KIND_READ;
    thread->has_peers |= has_peer;
    thread->last_kind_with_peer = has_peer ? kind : thread->last_kind_with_peer;
}

/* REWINDS are seeks back into what was just read, which throw a buffer away. */
static void note_descriptor(const struct call *call, double *sums, struct history *thread,
                            struct history *process) {
    struct history *file = recall(DESCRIPTORS, call->process, (uint32_t)call->arguments[0]);
    if (moves_bytes(call->number) && call->result > 0) {
        note_transfer(call, sums, file, thread, process);
    } else if (call_is(call->number, "lseek") && call->result >= 0) {
        sums[REWINDS] +=
            file->reads_in_a_row && call->result > file->read_from && call->result < file->position;
        *file = (struct history){file->key, .position = call->result};
    } else if (call_is(call->number, "close") || call_type(call->number)->kind == KIND_SYNC) {
        *file = (struct history){.key = file->key};
    } else if (call_is(call->number, "setsockopt")) {
        process->sends_at_once |=
            (int)call->arguments[1] == IPPROTO_TCP && (int)call->arguments[2] == TCP_NODELAY;
    }
}

/* SPINS are polls that follow one another with no sleep and no work between. NAPS are short sleeps
 * with nothing written between. CONTENDED are the calls by which threads wait for each other. */
static bool note_waiting(const struct call *call, double *sums, struct history *thread,
                         const struct history *process) {
    enum call_kind kind = call_type(call->number)->kind;
    bool yields = kind == KIND_POLL && call_is(call->number, "sched_yield");
    bool polls = (kind == KIND_POLL && (yields || !call->slept)) ||
                 (kind == KIND_READ && call->result == -EAGAIN);
    if (polls && call->before_ns < NO_WORK_NS)
        thread->idle_calls++;
    else if (kind != KIND_CLOCK && kind != KIND_IDENTITY)
        thread->idle_calls = 0;
    bool spins = polls && thread->idle_calls >= (yields ? YIELDS_OF_A_SPIN : POLLS_OF_A_SPIN);
    bool contends = !spins && process->has_threads && (kind == KIND_LOCK || yields);
    bool sleeps = kind == KIND_SLEEP || (kind == KIND_POLL && !(int)call->arguments[0] &&
                                         call_is(call->number, "select pselect6"));
    sums[SPINS] += spins;
    sums[CONTENDED] += contends;
    sums[NAPS] += sleeps && thread->has_napped && call->waiting_ns < LONGEST_NAP_NS;
    thread->has_napped |= sleeps;
    return spins || contends;
}

/* FRESH_UNMAPS give back anonymous memory that was mapped lately, and FILE_UNMAPS a small file. */
static void note_memory(const struct call *call, double *sums) {
    if (call_is(call->number, "mmap") && !(call->arguments[3] & MAP_STACK)) {
        struct history *address = recall(ADDRESSES, call->process, (uint64_t)call->result);
        address->unmapping = call->arguments[3] & MAP_ANONYMOUS ? FRESH_UNMAPS
                             : call->arguments[1] <= SMALL_FILE ? FILE_UNMAPS
                                                                : CALLS;
    } else if (call_is(call->number, "munmap")) {
        struct history *address = recall(ADDRESSES, call->process, call->arguments[0]);
        sums[address->unmapping] += address->unmapping != CALLS;
        address->unmapping = CALLS;
    }
}

/* STARTS are programs that ended having done little but start. A compiler's is never one: a build
 * runs it once a file by design. */
static void note_life(const struct call *call, double *sums, struct history *process) {
    process->has_threads |= call->thread != call->process;
    if (call->result == 0 && call_is(call->number, "execve execveat")) {
        const char *name = strrchr(call->target, '-') ? strrchr(call->target, '-') + 1 : "";
        bool compiles = line_has_word(COMPILERS, basename(call->target)) ||
                        line_has_word(COMPILERS, name); /* x86_64-linux-gnu-gcc */
        *process = (struct history){process->key, .exec_sums = sums, .life_ns = -call->before_ns};
        process->longest_start_ns = compiles                       ? 0
                                    : is_interpreter(call->target) ? INTERPRETER_START_NS
                                                                   : TINY_LIFE_NS;
    }
    process->life_ns += call->before_ns + call->work_ns;
    if (process->exec_sums && process->life_ns < process->longest_start_ns &&
        call_is(call->number, "exit_group")) {
        process->exec_sums[STARTS]++;
        process->exec_sums[STARTING_NS] += process->life_ns;
    }
}

bool note_patterns(const struct call *call, struct entry *entry) {
    struct history *thread = recall(THREADS, call->thread, 0);
    struct history *process = recall(PROCESSES, call->process, 0);
    const struct call_type *type = call_type(call->number);
    /* REPEATS ask what the same process has asked before. MISSING ask for an absent path. */
    entry->sums[REPEATS] += entry->target[0] && entry->last_process == call->process;
    entry->sums[MISSING] += type->takes >= TAKES_PATH && call->result == -ENOENT;
    entry->last_process = call->process;
    note_life(call, entry->sums, process);
    if (type->takes == TAKES_DESCRIPTOR)
        note_descriptor(call, entry->sums, thread, process);
    if (type->kind == KIND_MEMORY)
        note_memory(call, entry->sums);
    return note_waiting(call, entry->sums, thread, process);
}
