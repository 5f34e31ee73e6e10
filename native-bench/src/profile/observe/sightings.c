/* Copying a stack is slow, so only some calls are caught with theirs. Each kind of call is caught
 * often while it is rare and seldom once it is common, so that every busy one is seen. */
#include "profile/observe/proc.h"
#include "profile/observe/tracer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_CALLS = 12, LONGEST_INTERVAL = 3000 };

struct schedule {
    double calls, last, next;
};

/* Reading the maps is slow too, so it is done again only when the amount of code has changed. */
static struct image *find_image(const struct task *task) {
    struct recording *recording = tracer.recording;
    struct image *image = recording->images;
    char version[sizeof image->version];
    double fields[STAT_FIELDS];
    proc_stat(task->id, fields);
    snprintf(version, sizeof version, "%d %.0f %.0f", (int)task->process, fields[STAT_STACK],
             proc_value(task->id, "status", "VmLib"));
    for (; image < recording->images + recording->image_count; image++)
        if (!strcmp(image->version, version))
            return image;
    if (recording->image_count == MOST_IMAGES)
        return NULL;
    recording->image_count++;
    char *maps = proc_text(task->id, "maps");
    image->process = task->process;
    memcpy(image->version, version, sizeof version);
    snprintf(image->maps, sizeof image->maps, "%s", maps ? maps : "");
    proc_link(task->id, "exe", image->program, sizeof image->program);
    free(maps);
    return image;
}

void sightings_offer(const struct task *task) {
    static struct schedule schedules[OTHER_CALL + 1][DESCRIPTOR_COUNT];
    struct recording *recording = tracer.recording;
    const struct call *call = &task->call;
    struct schedule *schedule = &schedules[call->number][call->descriptor];
    struct registers registers;
    if (++schedule->calls < most(FEWEST_CALLS, schedule->next) ||
        recording->sighting_count == MOST_SIGHTINGS || !get_registers(task->id, &registers))
        return;
    struct sighting *sighting = &recording->sightings[recording->sighting_count++];
    sighting->number = call->number;
    sighting->descriptor = call->descriptor;
    memcpy(sighting->target, call->target, TARGET_SIZE);
    sighting->weight = schedule->calls - schedule->last;
    sighting->image = find_image(task);
    /* On x86, glibc describes clone's frame only up to the instruction that makes the call. */
    if (CALL_LENGTH == 2 && call_type(call->number)->kind == KIND_SPAWN)
        registers.at[PC] -= CALL_LENGTH + 1;
    memcpy(sighting->registers, &registers, sizeof registers);
    sighting->stack_bytes = peek(task->id, registers.at[SP], sighting->stack, STACK_BYTES);
    /* A fixed interval could keep step with the program's loop. */
    schedule->last = schedule->calls;
    schedule->next = schedule->calls + least(LONGEST_INTERVAL, schedule->calls) * drand48();
}
