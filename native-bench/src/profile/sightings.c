#include "profile/sightings.h"

#include "machine/tree.h"
#include "profile/advice.h"
#include "profile/proc.h"
#include "system/clock.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KEPT = 192, IMAGES = 512 };

/* Priority sampling: a call's chance of being kept follows the time that it stands for. */
static struct sighting kept[KEPT];
static double priorities[KEPT];
static int lowest;
static struct image images[IMAGES];
static int image_count;

static const char ON_DESCRIPTOR[] =
    "fsync fdatasync sync_file_range fstat lseek ioctl fcntl flock close getdents64 ftruncate "
    "sendfile sendmmsg recvmmsg accept accept4 getsockopt setsockopt";
static const char ON_PATH[] =
    "stat lstat access open readlink unlink mkdir rename chdir statfs execve";
static const char ON_PATH_AT[] =
    "statx newfstatat faccessat faccessat2 readlinkat openat openat2 unlinkat mkdirat";

static void read_link(pid_t id, const char *name, char *text, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)id, name);
    ssize_t length = readlink(path, text, size - 1);
    text[length > 0 ? length : 0] = '\0';
}

static void find_target(const struct task *task, char target[TARGET_SIZE]) {
    char text[PATH_SIZE] = "";
    char link[32];
    bool at = line_has_word(ON_PATH_AT, task->name);
    int fd = (int)task->call.arguments[0];
    if (at || line_has_word(ON_PATH, task->name))
        peek(task->id, task->call.arguments[at], text, sizeof text - 1);
    snprintf(link, sizeof link, "fd/%d", fd);
    if (!text[0] && (at || task->descriptor || line_has_word(ON_DESCRIPTOR, task->name)))
        read_link(task->id, link, text, sizeof text);
    if (starts_with(text, "pipe:[") || starts_with(text, "socket:["))
        snprintf(text, sizeof text, "a %s%s",
                 DESCRIPTOR_NAMES[text[0] == 'p'     ? ON_PIPE
                                  : task->descriptor ? task->descriptor
                                                     : ON_UNIX],
                 fd == 0   ? " (standard input)"
                 : fd == 1 ? " (standard output)"
                 : fd == 2 ? " (standard error)"
                           : "");
    size_t length = strlen(text);
    bool cut = length >= TARGET_SIZE;
    snprintf(target, TARGET_SIZE, "%s%.*s", cut ? "..." : "", TARGET_SIZE - 4 + 3 * !cut,
             text + (cut ? length - TARGET_SIZE + 4 : 0));
}

/* Reading the maps is slow, so it is done again only when the amount of code has changed. */
static struct image *find_image(pid_t process) {
    static char versions[IMAGES][64];
    char version[64];
    double fields[STAT_FIELDS];
    proc_stat(process, "stat", fields);
    snprintf(version, sizeof version, "%d %.0f %.0f", (int)process, fields[STAT_STACK],
             proc_value(process, "status", "VmLib"));
    for (int i = 0; i < image_count; i++)
        if (!strcmp(versions[i], version))
            return &images[i];
    if (image_count == IMAGES)
        return NULL;
    memcpy(versions[image_count], version, sizeof version);
    struct image *image = &images[image_count++];
    *image = (struct image){process, .maps = proc_text(process, "maps")};
    read_link(process, "exe", image->program, sizeof image->program);
    return image;
}

void sightings_offer(const struct task *task) {
    /* A call stands for itself, and for its part of the span before the window. */
    double weight = 4000 + task->span.cpu_ns / 25;
    double priority = weight / (1 - drand48());
    if (priority <= priorities[lowest] || drand48() > 0.25)
        return;
    struct sighting *sighting = &kept[lowest];
    if (!get_registers(task->id, &sighting->registers))
        return;
    memcpy(sighting->name, task->name, sizeof sighting->name);
    find_target(task, sighting->target);
    sighting->weight = weight;
    sighting->image = find_image(task->id);
    sighting->stack_bytes = peek(task->id, task->call.stack, sighting->stack, STACK_BYTES);
    priorities[lowest] = priority;
    for (int i = 0; i < KEPT; i++)
        lowest = priorities[i] < priorities[lowest] ? i : lowest;
}

/* The weight of the sightings of the same call and target, and perhaps of the same stack too. */
static double votes_for(const struct sighting *one, bool by_target, bool by_stack) {
    double votes = 0;
    for (const struct sighting *other = kept; other < kept + KEPT; other++)
        if (!strcmp(one->name, other->name) &&
            !(by_target && strcmp(one->target, other->target) != 0) &&
            !(by_stack && memcmp(one->frames, other->frames, sizeof one->frames / 2) != 0))
            votes += most(other->weight, priorities[lowest]);
    return votes;
}

void sightings_resolve(struct profile *profile) {
    profile->lacks_libdw = !frames_load();
    for (struct sighting *sighting = kept; sighting < kept + KEPT; sighting++)
        if (sighting->image && !profile->lacks_libdw && !runtime_of(sighting->image->program, true))
            frames_unwind(sighting);
    for (struct sighting *one = kept; one < kept + KEPT; one++) {
        struct call *call = one->name[0] ? profile_call(profile, one->name) : NULL;
        if (!call || call->target_share > 0)
            continue;
        struct sighting *best = one;
        double best_votes = 0;
        for (struct sighting *other = one; other < kept + KEPT; other++) {
            double votes = strcmp(one->name, other->name) != 0
                               ? 0
                               : votes_for(other, true, false) + votes_for(other, false, true) +
                                     votes_for(other, true, true);
            best = votes > best_votes ? other : best;
            best_votes = most(votes, best_votes);
        }
        memcpy(call->target, best->target, TARGET_SIZE);
        call->target_share = votes_for(best, true, false) / votes_for(best, false, false);
        if (best->image)
            call->runtime = runtime_of(best->image->program, false);
        if (best->frames[0])
            frames_describe(best, call->frames);
    }
}
