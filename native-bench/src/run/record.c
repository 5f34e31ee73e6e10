#include "run/record.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct record *record_create(size_t sample_capacity) {
    size_t bytes = sizeof(struct record) + sample_capacity * sizeof(struct sample);
    struct record *record =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (record == MAP_FAILED)
        return NULL;
    record->sample_capacity = sample_capacity;
    record->notes.invalid_number_errno = UNKNOWN;
    return record;
}

void record_add_probe(struct record *record, const struct probe *probe, enum stage stage,
                      const struct surroundings *surroundings) {
    const struct sweep *sweep = probe->sweep ? probe->sweep : &(struct sweep){NULL, 1, 1};
    for (uint32_t size = sweep->first; size <= sweep->last; size *= 2) {
        if (record->series_count == MAX_SERIES)
            abort();
        record->series[record->series_count++] = (struct series){
            .subject = {.probe = probe, .surroundings = surroundings, .size = size},
            .stage = stage,
        };
    }
}

int record_find(const struct record *record, const char *id) {
    for (int i = 0; i < record->series_count; i++)
        if (!strcmp(record->series[i].subject.probe->id, id))
            return i;
    return NO_SERIES;
}

void record_add_sample(struct record *record, struct sample sample) {
    if (record->sample_count == record->sample_capacity)
        return;
    record->samples[record->sample_count++] = sample;
    if (!(record->series[sample.series].subject.probe->flags & HELPER_THREAD))
        gate_count(&record->widths, sample.conditions);
}

void record_fail(struct record *record, int series) {
    const struct probe *probe = record->series[series].subject.probe;
    for (int i = series; i < record->series_count && record->series[i].subject.probe == probe; i++)
        record->series[i].failed = true;
}
