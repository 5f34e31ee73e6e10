/* The first run has the user's own streams. The second gets the same input again, and writes to
 * scratch objects of the same kinds, since programs buffer by what they are writing to. */
#ifndef SYSCOST_PROFILE_STREAMS_H
#define SYSCOST_PROFILE_STREAMS_H

#include <stdbool.h>
#include <sys/types.h>

enum { LARGEST_INPUT_MB = 256 };

struct streams {
    const char *directory; /* for scratch files, or NULL */
    int fds[3];            /* for launch */
    pid_t helpers[3];      /* each feeds or drains one */
    int copy;              /* of piped input, or -1 */
    bool input_ended, input_lost;
    off_t input_start, input_end;
};

/* Each sets errno on failure. */
bool streams_open_first(struct streams *streams);
bool streams_open_second(struct streams *streams);

/* Lets go of the command's ends, once it has them. */
void streams_hand_over(struct streams *streams);

/* Whether `pid`, which has ended with `status`, was a helper. */
bool streams_note_exit(struct streams *streams, pid_t pid, int status);

/* Ends a run's helpers. */
void streams_close(struct streams *streams);

#endif
