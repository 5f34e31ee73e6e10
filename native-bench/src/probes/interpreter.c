#include "probes/interpreter.h"

#include "system/process.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static _Noreturn void become(const char *const *command, int input, int output) {
    int null = open("/dev/null", O_WRONLY);
    if (dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(null, STDERR_FILENO) >= 0)
        execvp(command[0], (char *const *)command);
    _exit(1);
}

static bool launch(struct subject *subject, struct interpreter *interpreter) {
    int requests[2];
    int answers[2];
    if (pipe2(requests, O_CLOEXEC) || pipe2(answers, O_CLOEXEC))
        return refused(subject, "pipe");
    pid_t child = process_fork();
    if (child < 0)
        return refused(subject, "fork");
    if (child == 0)
        become(interpreter->command, requests[0], answers[1]);
    close(requests[0]);
    close(answers[1]);
    interpreter->requests = requests[1];
    interpreter->answers = fdopen(answers[0], "r");
    return interpreter->answers || refused(subject, "fdopen");
}

bool interpreter_start(struct subject *subject, struct interpreter *interpreter,
                       char version[NOTE_SIZE]) {
    if (!interpreter->answers) {
        char line[NOTE_SIZE];
        if (!launch(subject, interpreter))
            return false;
        /* Only a version number may reach the result, whatever a wrapper script prints. */
        if (fgets(line, sizeof line, interpreter->answers))
            snprintf(version, NOTE_SIZE, "%.*s", (int)strspn(line, "0123456789."), line);
    }
    if (!version[0])
        snprintf(subject->reason, sizeof subject->reason, "%s is not installed, or did not start",
                 interpreter->command[0]);
    return version[0];
}

static double ask(const struct timer *timer, const struct interpreter *interpreter,
                  const char *statement, uint32_t turns) {
    char line[128];
    int length = snprintf(line, sizeof line, "%u %s\n", (unsigned)turns, statement);
    double start = timer->now_ns();
    if (write(interpreter->requests, line, (size_t)length) != length ||
        !fgets(line, sizeof line, interpreter->answers) || line[0] != 'y')
        return -1;
    return timer->now_ns() - start;
}

bool interpreter_time(struct subject *subject, const struct interpreter *interpreter,
                      const char *statement, uint32_t turns) {
    const struct timer *timer = &subject->surroundings->timer;
    /* The first question wakes a cold process, so only the second shows what asking costs. */
    ask(timer, interpreter, statement, 0);
    double asking_ns = ask(timer, interpreter, statement, 0);
    double total_ns = ask(timer, interpreter, statement, turns);
    subject->timed_ns = total_ns - asking_ns;
    return (asking_ns >= 0 && total_ns >= 0) ||
           declined(subject, "the interpreter could not run it");
}
