/* The second run, stopped at every call of every thread and child. Only counts come from it. */
#include "cli/options.h"
#include "profile/launch.h"
#include "profile/proc.h"
#include "profile/runs.h"
#include "system/process.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

/* The kernel's ABI, from ptrace(2). Its headers may be old or missing. */
enum { CONTINUE = 7, TO_NEXT_CALL = 24, GET_EVENT_MESSAGE = 0x4201, SEIZE = 0x4206 };
enum { INTERRUPT = 0x4207, LISTEN = 0x4208, GET_CALL = 0x420e };
enum { MARK_CALLS = 1, FOLLOW_FORKS = 2 | 4 | 8, REPORT_EXEC = 0x10, DIE_WITH_TRACER = 0x100000 };
enum { EVENT_EXEC = 4, EVENT_STOP = 128, AT_ENTRY = 1, AT_EXIT = 2, CALL_STOP = SIGTRAP | 0x80 };
enum { FIRST_RESTART = 512, LAST_RESTART = 516 };
static const uint32_t ARCH_IS_64_BIT = 0x80000000;

struct stopped_call {
    uint8_t stage;
    uint32_t arch;
    uint64_t instruction, stack;
    int64_t number_or_result;
    uint64_t arguments[6];
};

struct task {
    pid_t id;
    char call[CALL_NAME_SIZE]; /* the one that it is in, or empty */
    enum descriptor descriptor;
};

struct tracer {
    struct profile *profile;
    bool started; /* until the first exec, the calls are our own */
    bool asked_to_retype;
    struct task *tasks;
    size_t task_count;
};

static long trace(int request, pid_t task, long address, long data) {
    return syscall(SYS_ptrace, (long)request, (long)task, address, data);
}

static bool seize(pid_t child) {
    return !trace(SEIZE, child, 0, MARK_CALLS | FOLLOW_FORKS | REPORT_EXEC | DIE_WITH_TRACER);
}

static bool ask_about_call(pid_t task, struct stopped_call *call) {
    *call = (struct stopped_call){0};
    return trace(GET_CALL, task, sizeof *call, (long)call) > 0;
}

int tracing_refusal(void) {
    struct stopped_call call;
    pid_t child = process_fork();
    if (child == 0)
        for (;;)
            pause();
    if (child < 0)
        return errno;
    bool works = seize(child) && !trace(INTERRUPT, child, 0, 0) &&
                 waitpid(child, NULL, 0) == child && ask_about_call(child, &call);
    int error = works ? 0 : errno;
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    return error;
}

bool gains_privileges(const char *path) {
    struct stat file;
    if (geteuid() == 0 || stat(path, &file))
        return false;
    return (file.st_mode & S_ISUID && file.st_uid != geteuid()) ||
           (file.st_mode & S_ISGID && file.st_gid != getegid()) ||
           getxattr(path, "security.capability", NULL, 0) > 0;
}

static struct task *find_task(struct tracer *tracer, pid_t id) {
    for (size_t i = 0; i < tracer->task_count; i++)
        if (tracer->tasks[i].id == id)
            return &tracer->tasks[i];
    tracer->tasks = realloc(tracer->tasks, (tracer->task_count + 1) * sizeof *tracer->tasks);
    if (!tracer->tasks)
        abort();
    tracer->tasks[tracer->task_count] = (struct task){.id = id};
    return &tracer->tasks[tracer->task_count++];
}

static void finish_call(struct tracer *tracer, struct task *task, long long result) {
    /* The program never sees these codes: the call is about to be made again. */
    bool restarts = result <= -FIRST_RESTART && result >= -LAST_RESTART;
    if (task->call[0])
        profile_count(tracer->profile, task->call, task->descriptor, restarts ? 0 : result, 1);
    task->call[0] = '\0';
}

static void forget_task(struct tracer *tracer, pid_t id) {
    struct task *task = find_task(tracer, id);
    finish_call(tracer, task, 0);
    *task = tracer->tasks[--tracer->task_count];
}

static void enter_call(struct tracer *tracer, struct task *task, const struct stopped_call *call) {
    bool native = call->arch & ARCH_IS_64_BIT;
    tracer->profile->caveats[CAVEAT_FOREIGN] |= !native;
    call_name(native ? (long)call->number_or_result : -1, task->call);
    enum call_kind kind = call_kind(task->call);
    int fd = (int)call->arguments[0];
    task->descriptor = moves_bytes(kind) ? descriptor_of(task->id, fd) : ON_NOTHING;
    if (kind == KIND_READ && task->descriptor == ON_TERMINAL && !tracer->asked_to_retype)
        tracer->asked_to_retype =
            !complain("the second run is reading a terminal: type the same input again.\n"
                      "To avoid this, put the input in a file and add < FILE");
    bool may_filter = !strcmp(task->call, "exit_group") && !tracer->profile->hook;
    if (may_filter && proc_value(task->id, "status", "Seccomp") > 0)
        tracer->profile->hook = SECCOMP_HOOK;
}

static void note_exec(struct tracer *tracer, pid_t id) {
    char program[64];
    snprintf(program, sizeof program, "/proc/%d/exe", (int)id);
    tracer->profile->caveats[CAVEAT_PRIVILEGED] |= gains_privileges(program);
    /* A thread that calls exec takes its leader's id. */
    unsigned long former = (unsigned long)id;
    trace(GET_EVENT_MESSAGE, id, 0, (long)&former);
    if ((pid_t)former != id)
        forget_task(tracer, (pid_t)former);
    if (!tracer->started)
        profile_count(tracer->profile, "execve", ON_NOTHING, 0, 1);
    tracer->started = true;
}

static void resume(struct tracer *tracer, pid_t id, int status) {
    struct stopped_call call;
    struct task *task = find_task(tracer, id);
    int event = status >> 16;
    int signal = WSTOPSIG(status);
    unsigned long newcomer = 0;
    if (signal == CALL_STOP && ask_about_call(id, &call)) {
        if (call.stage == AT_ENTRY)
            enter_call(tracer, task, &call);
        else if (call.stage == AT_EXIT)
            finish_call(tracer, task, call.number_or_result);
    } else if (event == EVENT_EXEC) {
        note_exec(tracer, id);
    } else if (event == EVENT_STOP && signal != SIGTRAP) {
        trace(LISTEN, id, 0, 0); /* Ctrl-Z: it stays stopped until it is continued */
        return;
    } else if (event && event != EVENT_STOP && !trace(GET_EVENT_MESSAGE, id, 0, (long)&newcomer) &&
               proc_value((pid_t)newcomer, "status", "TracerPid") > 0) {
        find_task(tracer, (pid_t)newcomer); /* its parent may end before it first stops */
    }
    bool delivers = !event && signal != CALL_STOP;
    trace(tracer->started ? TO_NEXT_CALL : CONTINUE, id, 0, delivers ? signal : 0);
}

int run_traced(struct profile *profile, char **command, struct streams *streams) {
    struct tracer tracer = {.profile = profile};
    int ending = -1;
    pid_t child = launch(command, streams->fds, seize);
    if (child < 0)
        return -1;
    streams_hand_over(streams);
    /* What the first run left behind, the second would leave too. */
    while (ending < 0 || (tracer.task_count && !profile->caveats[CAVEAT_LEFT_RUNNING] &&
                          !launch_interruption())) {
        int status;
        pid_t id = waitpid(-1, &status, __WALL);
        if (id < 0 && errno != EINTR)
            break;
        if (id > 0 && WIFSTOPPED(status))
            resume(&tracer, id, status);
        else if (id > 0 && !streams_note_exit(streams, id, status))
            forget_task(&tracer, id);
        if (id == child && !WIFSTOPPED(status)) {
            ending = status;
            launch_forget();
        }
    }
    for (size_t i = 0; i < tracer.task_count; i++)
        kill(tracer.tasks[i].id, SIGKILL);
    free(tracer.tasks);
    streams_close(streams);
    errno = launch_error();
    return errno ? -1 : ending;
}
