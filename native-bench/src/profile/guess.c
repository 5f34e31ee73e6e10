#include "profile/guess.h"

#include "profile/proc.h"

#include <sys/stat.h>

struct survey {
    pid_t pid;
    struct open_ends ends;
};

static void add(struct end *end, enum descriptor kind, double position) {
    if (kind == ON_FILE)
        end->file_positions += position;
    else if (kind > end->likeliest_other)
        end->likeliest_other = kind;
}

static void look_at(int fd, void *state) {
    struct survey *survey = state;
    char name[64];
    struct stat link;
    enum descriptor kind = descriptor_of(survey->pid, fd, NULL);
    snprintf(name, sizeof name, "fdinfo/%d", fd);
    double position = kind == ON_FILE ? proc_value(survey->pid, name, "pos") : 0;
    /* The link's permissions are the descriptor's mode. Standard error is seldom the busy one. */
    snprintf(name, sizeof name, "/proc/%d/fd/%d", (int)survey->pid, fd);
    if (lstat(name, &link) || (fd == 2 && kind != ON_FILE))
        return;
    if (link.st_mode & S_IRUSR && fd != 1)
        add(&survey->ends.reading, kind, position);
    if (link.st_mode & S_IWUSR && fd != 0)
        add(&survey->ends.writing, kind, position);
}

struct open_ends open_ends_of(pid_t pid, struct open_ends earlier) {
    struct survey survey = {pid, earlier};
    survey.ends.reading.file_positions = survey.ends.writing.file_positions = 0;
    proc_each(pid, "fd", look_at, &survey);
    return survey.ends;
}

enum descriptor guess_descriptor(struct end before, struct end after, double bytes) {
    if (after.file_positions - before.file_positions > bytes / 2)
        return ON_FILE;
    return after.likeliest_other ? after.likeliest_other : ON_FILE;
}
