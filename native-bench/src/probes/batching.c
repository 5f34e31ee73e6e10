/* One call a record, against one call for many. The devices do no work, so the crossing shows. */
#include "probes/batching.h"
#include "probes/catalog.h"
#include "probes/loopback.h"
#include "probes/resources.h"

#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

/* More would overflow the smallest default receive buffer, and a dropped datagram is cheaper. */
enum { MAX_DATAGRAMS = 64 };

static char records[MAX_RECORDS][RECORD_BYTES];
static struct iovec vectors[MAX_RECORDS];
static struct mmsghdr messages[MAX_DATAGRAMS];

static bool describe_records(void) {
    for (int i = 0; i < MAX_RECORDS; i++)
        vectors[i] = (struct iovec){records[i], RECORD_BYTES};
    for (int i = 0; i < MAX_DATAGRAMS; i++)
        messages[i].msg_hdr = (struct msghdr){.msg_iov = &vectors[i], .msg_iovlen = 1};
    return true;
}

static bool prepare_writes(struct subject *subject) {
    return describe_records() && open_null(subject);
}

static bool prepare_reads(struct subject *subject) {
    return describe_records() && open_zero(subject);
}

static bool prepare_datagrams(struct subject *subject) {
    return describe_records() && connect_udp(subject);
}

static bool write_each(struct subject *subject, uint32_t turns) {
    while (turns--)
        for (uint32_t i = 0; i < subject->size; i++)
            if (!returned(subject, "write", write(subject->fd, records[i], RECORD_BYTES),
                          RECORD_BYTES))
                return false;
    return true;
}

static bool read_each(struct subject *subject, uint32_t turns) {
    while (turns--)
        for (uint32_t i = 0; i < subject->size; i++)
            if (!returned(subject, "read", read(subject->fd, records[i], RECORD_BYTES),
                          RECORD_BYTES))
                return false;
    return true;
}

static bool write_together(struct subject *subject, uint32_t turns) {
    int count = (int)subject->size;
    while (turns--)
        if (!returned(subject, "writev", writev(subject->fd, vectors, count),
                      (long)count * RECORD_BYTES))
            return false;
    return true;
}

static bool read_together(struct subject *subject, uint32_t turns) {
    int count = (int)subject->size;
    while (turns--)
        if (!returned(subject, "readv", readv(subject->fd, vectors, count),
                      (long)count * RECORD_BYTES))
            return false;
    return true;
}

static bool send_each(struct subject *subject) {
    for (uint32_t i = 0; i < subject->size; i++)
        if (!returned(subject, "sendto",
                      sendto(subject->peer, records[i], RECORD_BYTES, 0, NULL, 0), RECORD_BYTES))
            return false;
    return true;
}

static bool send_together(struct subject *subject) {
    return returned(subject, "sendmmsg", sendmmsg(subject->peer, messages, subject->size, 0),
                    (long)subject->size);
}

/* Only sending is timed. Receiving makes room, and proves that nothing was dropped. */
static bool time_sending(struct subject *subject, uint32_t turns, bool (*send)(struct subject *)) {
    const struct timer *timer = &subject->surroundings->timer;
    subject->timed_ns = 0;
    while (turns--) {
        double start = timer->now_ns();
        if (!send(subject))
            return false;
        subject->timed_ns += timer->now_ns() - start - timer->cost_ns;
        if (!returned(subject, "recvmmsg", recvmmsg(subject->fd, messages, subject->size, 0, NULL),
                      (long)subject->size))
            return false;
    }
    return true;
}

static bool time_sending_each(struct subject *subject, uint32_t turns) {
    return time_sending(subject, turns, send_each);
}

static bool time_sending_together(struct subject *subject, uint32_t turns) {
    return time_sending(subject, turns, send_together);
}

const struct sweep RECORD_BATCHES = {"operations", 1, MAX_RECORDS};
static const struct sweep DATAGRAM_BATCHES = {"operations", 1, MAX_DATAGRAMS};

static const struct probe PROBES[] = {
    {"write_loop", "64-byte records to /dev/null, a write each", write_each, prepare_writes,
     PER_SIZE, .sweep = &RECORD_BATCHES},
    {"writev", "the same by one writev", write_together, prepare_writes, PER_SIZE,
     .sweep = &RECORD_BATCHES},
    {"read_loop", "64-byte records from /dev/zero, a read each", read_each, prepare_reads, PER_SIZE,
     .sweep = &RECORD_BATCHES},
    {"readv", "the same by one readv", read_together, prepare_reads, PER_SIZE,
     .sweep = &RECORD_BATCHES},
    {"sendto_loop", "64-byte loopback datagrams, a sendto each", time_sending_each,
     prepare_datagrams, PER_SIZE | TIMES_ITSELF, .sweep = &DATAGRAM_BATCHES},
    {"sendmmsg", "the same by one sendmmsg", time_sending_together, prepare_datagrams,
     PER_SIZE | TIMES_ITSELF, .sweep = &DATAGRAM_BATCHES},
};
const struct group batching = GROUP("batching", STAGE_BATCHING, PROBES);
