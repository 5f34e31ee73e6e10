#include "run/selection.h"

#include "probes/catalog.h"

#include <string.h>

static const char *next_item(const char *item) {
    const char *comma = strchr(item, ',');
    return comma ? comma + 1 + strspn(comma + 1, " ") : NULL;
}

static bool item_is(const char *item, const char *name) {
    size_t length = strcspn(item, ",");
    return length == strlen(name) && !strncmp(item, name, length);
}

static bool item_is_in(const char *item, const struct group *group) {
    for (size_t i = 0; i < group->count; i++)
        if (item_is(item, group->probes[i].id))
            return true;
    return item_is(item, group->name);
}

bool selection_includes(const char *only, bool quick, const struct group *group,
                        const struct probe *probe) {
    if (!only)
        return !quick || probe->flags & QUICK;
    bool is_reference = group == &toggles && !probe->prepare;
    for (const char *item = only; item; item = next_item(item))
        if (item_is(item, probe->id) || item_is(item, group->name) ||
            (is_reference && item_is_in(item, group)))
            return true;
    return !strcmp(probe->id, HEADLINE_ID);
}

const char *selection_find_unknown(const char *only) {
    for (const char *item = only; item; item = next_item(item)) {
        const struct group *const *group = CATALOG;
        while (*group && !item_is_in(item, *group))
            group++;
        if (!*group)
            return item;
    }
    return NULL;
}
