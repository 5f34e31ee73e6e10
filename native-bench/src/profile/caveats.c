#include "profile/caveats.h"

const char *const CAVEATS[CAVEAT_COUNT] = {
    [CAVEAT_FAILED] = "The command failed, so this may not be the work that you meant.",
    [CAVEAT_RUNS_DIFFER] =
        "The two runs did different things, so the counts may not fit the time.\n"
        "Make the command repeatable: have it undo its work first.",
    [CAVEAT_RESCALED] = "Tracing changed how often it read or wrote pipes and sockets, so those\n"
                        "counts are scaled to the untraced run's.",
    [CAVEAT_LEFT_RUNNING] = "It left processes running, whose time is not counted. The first "
                            "run's\nare left alone, and the second's were killed. Watch a daemon "
                            "with -p PID.",
    [CAVEAT_PRIVILEGED] = "It ran a setuid program, which had no privileges while traced.",
    [CAVEAT_FOREIGN] = "A 32-bit program's calls are counted as \"other\".",
    [CAVEAT_SAMPLED] = "The calls were sampled, so a rare one may be missing.",
    [CAVEAT_READS_AND_WRITES_ONLY] =
        "Not seen: errors, and every call but read and write (even send and recv).\n"
        "Tracepoints show them, given root and a mounted /sys/kernel/tracing.",
    [CAVEAT_GUESSED_DESCRIPTORS] = "The kinds of descriptor are guessed from what it has open.",
    [CAVEAT_CHILDREN] = "Not seen: its running children. Watch each by its own id.",
    [CAVEAT_THREADS] = "Not seen: the calls of some threads, which were new or too many.",
    [CAVEAT_ENDED] = "The process ended while it was watched.",
    [CAVEAT_UNTIMED] = "A busy call could not be timed here, and is priced as a null call.",
    [CAVEAT_CAPPED] = "The prices came to more than its CPU time, and are scaled down to fit.",
};
