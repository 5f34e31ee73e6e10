#include "run/record.h"

#include "system/shared_memory.h"

#include <stdlib.h>
#include <string.h>

static const double LONGEST_SHORT_NS = 150e3;

struct record *record_create(size_t sample_capacity) {
    size_t bytes = sizeof(struct record) + sample_capacity * sizeof(struct sample);
    int fd = -1;
    struct record *record = shared_memory_create(bytes, &fd);
    if (!record)
        return NULL;
    record->fd = fd;
    record->longest_short_ns = LONGEST_SHORT_NS;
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
            .probe_offset = image_offset((uintptr_t)probe),
            .stage = stage,
        };
    }
}

uintptr_t image_offset(uintptr_t address) {
    return address - (uintptr_t)record_create;
}

uintptr_t image_address(uintptr_t offset) {
    return offset + (uintptr_t)record_create;
}

void record_bind(struct record *record, const struct surroundings *surroundings) {
    for (int i = 0; i < record->series_count; i++) {
        struct series *series = &record->series[i];
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        series->subject.probe = (const struct probe *)image_address(series->probe_offset);
        series->subject.surroundings = surroundings;
    }
}

bool record_sees_contention(const struct record *record, int series) {
    return !(record->series[series].subject.probe->flags & HELPER_THREAD) &&
           record->series[series].batch.duration_ns <= record->longest_short_ns;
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
    record->series[sample.series].batches_run++;
    record->series[sample.series].total_ns += sample.ns;
    if (!(record->series[sample.series].subject.probe->flags & HELPER_THREAD))
        widths_add(&record->widths, sample.conditions);
}

void record_make_room(struct record *record, size_t first) {
    size_t room = record->sample_capacity - first;
    if (record->sample_count - first <= room / 2)
        return;
    double width = widths_find_quiet(&record->widths);
    size_t kept = first;
    for (size_t i = first; i < record->sample_count; i++)
        if (conditions_are_quiet(record->samples[i].conditions, width))
            record->samples[kept++] = record->samples[i];
    record->sample_count = kept - first <= room / 2 ? kept : first;
    if (record->contended_until > first)
        record->contended_until = record->sample_count;
}

void record_fail(struct record *record, int series) {
    const struct probe *probe = record->series[series].subject.probe;
    for (int i = series; i < record->series_count && record->series[i].subject.probe == probe; i++)
        record->series[i].failed = true;
}
