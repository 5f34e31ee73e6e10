#include "run/entries.h"

#include "probes/catalog.h"

static enum entry_kind kind_of(const struct entry *entry) {
    if (entry->measured == 0)
        return ENTRY_SKIPPED;
    if (entry->series->stage == STAGE_TOGGLES)
        return ENTRY_TOGGLE;
    return entry->probe->sweep ? ENTRY_SWEEP : ENTRY_TIMING;
}

bool entry_next(const struct run *run, struct entry *entry) {
    const struct record *record = run->record;
    int first = entry->next + (entry->next == record_find(record, UNCHANGED_ID));
    if (first >= record->series_count)
        return false;
    const struct subject *subject = &record->series[first].subject;
    *entry = (struct entry){
        .probe = subject->probe,
        .series = &record->series[first],
        .figures = &run->figures.of_series[first],
        .reason = subject->reason[0] ? subject->reason : "no batch was completed",
        .next = first,
    };
    while (entry->next < record->series_count &&
           record->series[entry->next].subject.probe == entry->probe)
        entry->next++;
    while (first + entry->measured < entry->next && entry->figures[entry->measured].batches > 0)
        entry->noisy |= entry->figures[entry->measured++].noisy;
    entry->kind = kind_of(entry);
    return true;
}
