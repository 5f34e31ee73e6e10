/* Where each row's calls come from: the sightings vote, each with the calls that it stands for. */
#include "profile/add_up/add_up.h"

#include <string.h>

/* Reading symbols is slow, so it is done for a few programs only, and for rows that matter. */
enum { MOST_PROGRAMS = 12 };
static const double SHARE_THAT_MATTERS = 0.02;

static struct row *rows_of[MOST_SIGHTINGS];
static char sites[MOST_SIGHTINGS][SITE_SIZE];

/* Sightings with the same innermost frames share a description. */
static void describe(struct recording *recording, int index) {
    static int programs;
    struct sighting *sighting = &recording->sightings[index];
    if (!sighting->image->session && programs++ >= MOST_PROGRAMS)
        return;
    frames_unwind(sighting);
    for (int i = 0; i < index; i++)
        if (rows_of[i] == rows_of[index] && recording->sightings[i].image == sighting->image &&
            !memcmp(recording->sightings[i].frames, sighting->frames, sizeof sighting->frames)) {
            memcpy(sites[index], sites[i], SITE_SIZE);
            return;
        }
    frames_describe(sighting, sites[index]);
}

/* The heaviest sighting of the site with most votes, other than the row's first site. Two stacks
 * are one site if their innermost function and line are the same. */
static int elect(const struct recording *recording, const struct row *row, double *share) {
    int best = -1;
    double best_votes = 0;
    double all = 0;
    for (int i = 0; i < recording->sighting_count; i++) {
        if (rows_of[i] != row)
            continue;
        const char *caller = strstr(sites[i], " < ");
        size_t length = caller ? (size_t)(caller - sites[i]) : SITE_SIZE;
        double votes = recording->sightings[i].weight / 1000;
        for (int j = 0; j < recording->sighting_count; j++)
            if (rows_of[j] == row && !strncmp(sites[i], sites[j], length))
                votes += recording->sightings[j].weight;
        all += recording->sightings[i].weight;
        if (votes > best_votes &&
            !(row->sites[0][0] && !strncmp(row->sites[0], sites[i], length))) {
            best = i;
            best_votes = votes;
        }
    }
    *share = best_votes / most(1, all);
    return best;
}

static void place_row(struct recording *recording, struct row *row, bool can_unwind) {
    double share;
    for (int i = 0; i < recording->sighting_count && can_unwind; i++) {
        const struct image *image = recording->sightings[i].image;
        /* An interpreter's own functions say nothing about the script. */
        if (rows_of[i] == row && image && !is_interpreter(image->program))
            describe(recording, i);
    }
    int first = elect(recording, row, &share);
    if (first < 0)
        return;
    const struct sighting *best = &recording->sightings[first];
    memcpy(row->sites[0], sites[first], SITE_SIZE);
    memcpy(row->target, best->target, TARGET_SIZE);
    row->program = best->image ? best->image->program : NULL;
    row->through_buffer = frames_mention(best, "bufio.") || frames_mention(best, "BufWriter") ||
                          frames_mention(best, "fflush") || frames_mention(best, "_IO_file_sync");
    for (int i = 0; i < recording->sighting_count; i++)
        row->through_context_switch |=
            rows_of[i] == row && (frames_mention(&recording->sightings[i], "jmp") ||
                                  frames_mention(&recording->sightings[i], "context"));
    int second = elect(recording, row, &share);
    if (second >= 0 && share > 0.2 && row->sites[0][0])
        memcpy(row->sites[1], sites[second], SITE_SIZE);
}

void profile_place(struct profile *profile, struct recording *recording) {
    profile->lacks_libdw = !frames_load();
    for (int i = 0; i < recording->sighting_count; i++) {
        const struct sighting *it = &recording->sightings[i];
        rows_of[i] = row_for(profile, it->number, it->descriptor, it->target);
    }
    for (int i = 0; i < profile->row_count; i++) {
        struct row *row = &profile->rows[i];
        double ns = row->ns + row->sums[STALLED_NS] + row->sums[WAITING_NS];
        bool matters = row->sums[CALLS] >= 20 && ns > SHARE_THAT_MATTERS * profile->usage.cpu_ns;
        place_row(recording, row, !profile->lacks_libdw && matters);
    }
}
