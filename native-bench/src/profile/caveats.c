#include "profile/profile.h"

const char *const CAVEATS[CAVEAT_COUNT] = {
    [CAVEAT_FAILED] = "The command failed, so this may not be the work that you meant.",
    [CAVEAT_LEFT_RUNNING] = "It left processes running, which go on. Watch a daemon with -p PID.",
    [CAVEAT_PRIVILEGED] =
        "Not seen: a setuid program, or one that hides its memory. It ran untraced.",
    [CAVEAT_DEBUGGER] = "It uses ptrace itself, so it was left alone from then on.",
    [CAVEAT_FOREIGN] = "Not seen: a 32-bit program. It ran untraced.",
    [CAVEAT_ROUGH] = "Without perf events, counts but of read and write are rough.",
    [CAVEAT_SHORT] = "Tracing took much of so short a run. It is taken off the CPU time, roughly.",
    [CAVEAT_READS_AND_WRITES_ONLY] =
        ("Tracing is refused here, so only reads and writes were seen (not send or recv), and "
         "their kind of descriptor is a guess. Tracing needs Linux 5.3, and may need root or "
         "--cap-add SYS_PTRACE."),
    [CAVEAT_ENDED] = "The process ended while it was watched.",
    [CAVEAT_UNTIMED] = "A busy call could not be timed here, and is priced as a null call.",
    [CAVEAT_CAPPED] = "The prices came to more than its CPU time, and are scaled down to fit.",
};
