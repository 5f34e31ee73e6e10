/* Takes the few figures that --against needs from a saved profile, however it is laid out. */
#include "cli/options.h"
#include "profile/profile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20 };
static const char SPACE[] = " \t\r\n";

/* Past one JSON value, or NULL if it is cut off. */
static const char *skip_value(const char *at) {
    int depth = 0;
    for (bool quoted = false; *at; at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && depth == 0 && strchr(",:]}", *at))
            return at;
        else if (!quoted && strchr("[{]}", *at) && (depth += strchr("[{", *at) ? 1 : -1) == 0)
            return at + 1;
    }
    return NULL;
}

/* The next item of an array or object, given its bracket or the end of the item before. */
static const char *next_item(const char *at) {
    at = at ? at + strspn(at, SPACE) : "";
    return *at && strchr("[{,:", *at) ? at + 1 + strspn(at + 1, SPACE) : NULL;
}

/* The value of an object's member, or "". */
static const char *member(const char *object, const char *key) {
    size_t length = strlen(key);
    for (const char *at = object && *object == '{' ? next_item(object) : NULL; at && *at == '"';) {
        const char *value = next_item(skip_value(at));
        if (value && !strncmp(at + 1, key, length) && at[length + 1] == '"')
            return value;
        at = value ? next_item(skip_value(value)) : NULL;
    }
    return "";
}

static double amount(const char *object, const char *key) {
    double value = strtod(member(object, key), NULL);
    return value > 0 && value < 1e18 ? value : 0;
}

bool profile_read(struct earlier *earlier, const char *path) {
    static char text[LARGEST_FILE];
    struct profile *profile = &earlier->profile;
    FILE *file = fopen(path, "r");
    if (!file)
        return complain("cannot read %s: %s; save a profile with -o FILE", path, strerror(errno));
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    const char *top = strchr(text, '{');
    if (amount(top, "syscost_profile") > 1)
        return complain("%s is from a newer syscost; update this one", path);
    if (amount(top, "syscost_profile") != 1 || !skip_value(top) || *member(top, "calls") != '[')
        return complain("%s is not a whole profile; save one with syscost profile -o FILE", path);
    profile->usage.cpu_ns = amount(top, "cpu_ns");
    profile->usage.wall_ns = amount(top, "wall_ns");
    profile->calls_ns = amount(top, "calls_ns");
    for (const char *at = next_item(member(top, "calls")); at && *at == '{';
         at = next_item(skip_value(at))) {
        char name[CALL_NAME_SIZE] = "other";
        sscanf(member(at, "name"), "\"%31[a-z0-9_]", name);
        profile_call(profile, name)->count += amount(at, "count");
        profile->count += amount(at, "count");
    }
    const char *first = next_item(member(top, "findings"));
    bool batches = !first || !strncmp(member(first, "id"), "\"batch\"", 7);
    earlier->predicted_ns = batches ? amount(top, "batching_saves_ns") : amount(first, "saves_ns");
    earlier->predicts_waiting = !strncmp(member(first, "saves"), "\"wall\"", 6);
    return true;
}
