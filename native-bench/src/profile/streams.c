#include "profile/streams.h"

#include "profile/stand_ins.h"
#include "system/process.h"
#include "system/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PUMP_REACHED_END, PUMP_STOPPED };

/* Moves bytes from one descriptor to another, and to `copy`. Either of those may be -1. */
static int pump(int from, int to, int copy) {
    static char block[64 * 1024];
    for (long long total = 0;;) {
        ssize_t length = read(from, block, sizeof block);
        if (length < 0 && errno == EAGAIN && poll(&(struct pollfd){from, POLLIN, 0}, 1, -1) > 0)
            continue;
        if (length <= 0)
            return PUMP_REACHED_END;
        total += length;
        /* The input goes on flowing when it cannot be kept. The mode marks the copy as spoiled. */
        if (copy >= 0 && (total > LARGEST_INPUT_MB * 1000000LL ||
                          write(copy, block, (size_t)length) != length)) {
            fchmod(copy, 0);
            copy = -1;
        }
        for (ssize_t sent = 0, more; to >= 0 && sent < length; sent += more)
            if ((more = write(to, block + sent, (size_t)(length - sent))) < 0)
                return PUMP_STOPPED;
    }
}

/* The command gets `given`. The helper keeps the far end, which is `from` or `to`. */
static bool start_helper(struct streams *streams, int fd, int given, int from, int to) {
    streams->fds[fd] = given;
    streams->helpers[fd] = process_fork();
    if (streams->helpers[fd] == 0) {
        /* Ctrl-C is for the command, which may go on reading. */
        setpgid(0, 0);
        streams_hand_over(streams);
        bool replays = from == streams->copy;
        int ending = pump(from, to, replays || to < 0 ? -1 : streams->copy);
        while (replays && !streams->input_ended)
            pause();
        _exit(ending);
    }
    close(fd == STDIN_FILENO ? to : from);
    return streams->helpers[fd] > 0;
}

static bool feed(struct streams *streams, int from) {
    int ends[2];
    return !pipe2(ends, O_CLOEXEC) && start_helper(streams, STDIN_FILENO, ends[0], from, ends[1]);
}

bool streams_open_first(struct streams *streams) {
    *streams = (struct streams){streams->directory, .fds = {-1, -1, -1}, .copy = -1,
                                .input_start = lseek(STDIN_FILENO, 0, SEEK_CUR), .input_end = -1};
    struct stat input;
    if (fstat(STDIN_FILENO, &input) || !(S_ISFIFO(input.st_mode) || S_ISSOCK(input.st_mode)))
        return true;
    streams->copy = scratch_open(streams->directory);
    return streams->copy >= 0 && feed(streams, STDIN_FILENO);
}

static bool stand_in_for(struct streams *streams, int fd) {
    enum descriptor kind = descriptor_of(getpid(), fd);
    int ends[2];
    if (kind == ON_FILE)
        return (streams->fds[fd] = scratch_open(streams->directory)) >= 0;
    if (!has_peer(kind))
        return (streams->fds[fd] = open("/dev/null", O_WRONLY | O_CLOEXEC)) >= 0;
    return (stand_in_open(kind, ends) || stand_in_open(ON_PIPE, ends)) &&
           start_helper(streams, fd, ends[1], ends[0], -1);
}

bool streams_open_second(struct streams *streams) {
    if (streams->input_start >= 0) {
        streams->input_end = lseek(STDIN_FILENO, 0, SEEK_CUR);
        lseek(STDIN_FILENO, streams->input_start, SEEK_SET);
    }
    if (streams->copy >= 0 && (lseek(streams->copy, 0, SEEK_SET) || !feed(streams, streams->copy)))
        return false;
    return stand_in_for(streams, STDOUT_FILENO) && stand_in_for(streams, STDERR_FILENO);
}

void streams_hand_over(struct streams *streams) {
    for (int fd = 0; fd < 3; fd++) {
        if (streams->fds[fd] >= 0)
            close(streams->fds[fd]);
        streams->fds[fd] = -1;
    }
}

bool streams_note_exit(struct streams *streams, pid_t pid, int status) {
    for (int fd = 0; fd < 3; fd++)
        if (streams->helpers[fd] == pid) {
            streams->helpers[fd] = 0;
            if (fd == STDIN_FILENO)
                streams->input_ended = WIFEXITED(status) && WEXITSTATUS(status) == PUMP_REACHED_END;
            return true;
        }
    return false;
}

void streams_close(struct streams *streams) {
    for (int fd = 0; fd < 3; fd++) {
        int status = 0;
        pid_t helper = streams->helpers[fd];
        if (helper > 0 && !kill(helper, SIGKILL) && waitpid(helper, &status, 0) == helper)
            streams_note_exit(streams, helper, status);
    }
    struct stat copy;
    streams->input_lost =
        streams->copy >= 0 && !fstat(streams->copy, &copy) && !(copy.st_mode & 0777);
    if (streams->input_end >= 0)
        lseek(STDIN_FILENO, streams->input_end, SEEK_SET);
}
