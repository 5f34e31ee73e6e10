#include "run/layout.h"

#include "system/shared_memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <unistd.h>

static const char WORKER_WORD[] = "--worker-of-a-run";

/* Copies of what the assignment points to. The new image must mend the pointers inside them. */
static struct handover {
    struct assignment assignment;
    struct surroundings surroundings;
    struct machine machine;
    char directory[PATH_MAX];
    int record_fd;
    uintptr_t clock_offset;
    uintptr_t build;
    uintptr_t last_stack;
    enum { RESTING, LEAVING, IMPOSSIBLE } state;
} * handover;
static int handover_fd = -1;

/* Tells this build from another that has replaced its file. */
static uintptr_t this_build(void) {
    return image_offset((uintptr_t)layout_renew) + sizeof *handover;
}

void layout_offer(const struct assignment *assignment) {
    const struct surroundings *surroundings = assignment->harness.surroundings;
    if (!handover)
        handover = shared_memory_create(sizeof *handover, &handover_fd);
    if (!handover)
        return;
    handover->assignment = *assignment;
    handover->surroundings = *surroundings;
    handover->machine = *surroundings->machine;
    snprintf(handover->directory, PATH_MAX, "%s",
             surroundings->directory ? surroundings->directory : "");
    handover->record_fd = assignment->harness.record->fd;
    handover->clock_offset = image_offset((uintptr_t)surroundings->timer.now_ns);
    handover->build = this_build();
}

void layout_renew(void) {
    if (!handover || handover->state == IMPOSSIBLE || handover_fd < 0 || handover->record_fd < 0)
        return;
    char number[16];
    snprintf(number, sizeof number, "%d", handover_fd);
    char *const words[] = {"syscost", (char *)WORKER_WORD, number, NULL};
    handover->state = LEAVING;
    fcntl(handover_fd, F_SETFD, 0);
    fcntl(handover->record_fd, F_SETFD, 0);
    execv("/proc/self/exe", words);
    /* The first process of a guest may have no /proc to find its own file in. */
    if (errno == ENOENT && getauxval(AT_EXECFN))
        execv((const char *)getauxval(AT_EXECFN), words); // NOLINT(performance-no-int-to-ptr)
    handover->state = IMPOSSIBLE;
}

bool layout_settle(const struct harness *harness) {
    record_bind(harness->record, harness->surroundings);
    if (!handover || handover->state != LEAVING)
        return true;
    handover->state = IMPOSSIBLE;
    return false;
}

/* Under `setarch -R`, a debugger or randomize_va_space=0, every image gets the same addresses. */
static void note_layout(struct record *record) {
    uintptr_t stack = getauxval(AT_RANDOM);
    record->layouts_differ |= handover->last_stack && handover->last_stack != stack;
    handover->last_stack = stack;
}

const struct assignment *layout_arrive(int argc, char **argv) {
    if (argc != 3 || strcmp(argv[1], WORKER_WORD) != 0)
        return NULL;
    handover = shared_memory_adopt((int)strtol(argv[2], NULL, 10), sizeof *handover);
    if (!handover || handover->build != this_build())
        return NULL;
    struct record *record = shared_memory_adopt(handover->record_fd, sizeof *record);
    if (!record)
        return NULL;
    struct surroundings *surroundings = &handover->surroundings;
    struct harness *harness = &handover->assignment.harness;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    surroundings->timer.now_ns = (double (*)(void))image_address(handover->clock_offset);
    surroundings->machine = &handover->machine;
    surroundings->directory = surroundings->directory ? handover->directory : NULL;
    surroundings->notes = &record->notes;
    harness->timer = surroundings->timer;
    harness->surroundings = surroundings;
    harness->record = record;
    record_bind(record, surroundings);
    note_layout(record);
    prctl(PR_SET_NAME, "syscost", 0UL, 0UL, 0UL); /* or ps would call it "exe" */
    handover->state = RESTING;
    return &handover->assignment;
}
