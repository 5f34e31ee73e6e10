#include "sampling/symbols.h"

#include <stdlib.h>
#include <string.h>

static const char UNNAMED[] = "[unnamed]";
static const char NAME_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/* Farther than this from any symbol lies code that has none, such as a hidden BPF program. */
enum { LONGEST_FUNCTION = 64 * 1024 };

enum { STRAY_IS_ONE_IN = 500 };

/* One sampled instruction, and the nearest symbol seen so far at or below it. */
struct place {
    uint64_t address, symbol;
    struct function_count function;
};

static int by_address(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static int commonest_first(const void *first, const void *second) {
    const struct function_count *a = &((const struct place *)first)->function;
    const struct function_count *b = &((const struct place *)second)->function;
    return a->samples == b->samples ? strcmp(a->name, b->name) : a->samples < b->samples ? 1 : -1;
}

static size_t gather_places(uint64_t *addresses, size_t count, struct place *places) {
    size_t distinct = 0;
    qsort(addresses, count, sizeof *addresses, by_address);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || addresses[i] != addresses[i - 1])
            places[distinct++].address = addresses[i];
        struct function_count *function = &places[distinct - 1].function;
        function->on_one_instruction = ++function->samples;
    }
    return distinct;
}

/* `entry` is "T name", or "t name\t[owner]". A module or a BPF program may be named after its
 * maker's business, and a suffix such as .llvm.1234 identifies a build, so neither is kept. */
static void publishable_name(const char *entry, char name[FUNCTION_NAME_SIZE]) {
    const char *symbol = entry + 2;
    const char *owner = strchr(symbol, '[');
    int length = (int)strspn(symbol, NAME_CHARACTERS);
    bool ends_the_code = !strncmp(symbol, "_etext", 6) || !strncmp(symbol, "_einittext", 10);
    if (owner)
        snprintf(name, FUNCTION_NAME_SIZE, "%s", strncmp(owner, "[bpf]", 5) ? "[module]" : "[bpf]");
    else if (!strchr("tTwW", entry[0]) || length == 0 || ends_the_code)
        snprintf(name, FUNCTION_NAME_SIZE, "%s", UNNAMED);
    else
        snprintf(name, FUNCTION_NAME_SIZE, "%.*s", length, symbol);
}

static size_t first_at_or_above(const struct place *places, size_t count, uint64_t address) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (places[middle].address < address)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Of several names for one address the kernel lists the best first, except that the 32-bit alias
 * of a handler comes before the 64-bit one. */
static bool is_nearer(uint64_t symbol, const struct place *place) {
    return symbol > place->symbol || (symbol == place->symbol && sizeof(long) == 8 &&
                                      !strncmp(place->function.name, "__ia32_", 7));
}

/* The list is long and its modules are in no order, so each line is offered to the places. */
static bool name_places(FILE *kallsyms, struct place *places, size_t count) {
    bool addresses_shown = false;
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, kallsyms) > 0) {
        char *entry = NULL;
        uint64_t symbol = strtoull(line, &entry, 16);
        if (symbol == 0 || strlen(entry) < sizeof " T x" - 1)
            continue;
        addresses_shown = true;
        for (size_t i = first_at_or_above(places, count, symbol);
             i < count && places[i].address - symbol < LONGEST_FUNCTION; i++) {
            if (!is_nearer(symbol, &places[i]))
                continue;
            places[i].symbol = symbol;
            publishable_name(entry + 1, places[i].function.name);
        }
    }
    free(line);
    return addresses_shown;
}

static void add_to(struct function_count *total, const struct function_count *part) {
    total->samples += part->samples;
    if (part->on_one_instruction > total->on_one_instruction)
        total->on_one_instruction = part->on_one_instruction;
}

/* Leaves one place for each name, and returns how many. */
static size_t merge_by_name(struct place *places, size_t count) {
    size_t names = 0;
    for (size_t i = 0; i < count; i++) {
        if (places[i].symbol == 0)
            memcpy(places[i].function.name, UNNAMED, sizeof UNNAMED);
        size_t same = 0;
        while (same < names && strcmp(places[same].function.name, places[i].function.name) != 0)
            same++;
        if (same < names)
            add_to(&places[same].function, &places[i].function);
        else
            places[names++] = places[i];
    }
    return names;
}

/* Rarely sampled functions belong to interrupts, and would reveal what else the machine does. */
static void keep_commonest(struct place *places, size_t count, size_t samples,
                           struct function_counts *functions) {
    qsort(places, count, sizeof *places, commonest_first);
    size_t kept = count <= MAX_FUNCTIONS ? count : MAX_FUNCTIONS - 1;
    while (kept > 0 && places[kept - 1].function.samples < samples / STRAY_IS_ONE_IN)
        kept--;
    for (functions->count = 0; functions->count < kept; functions->count++)
        functions->of[functions->count] = places[functions->count].function;
    if (kept < count)
        functions->of[functions->count++] = (struct function_count){.name = "[other]"};
    for (size_t i = kept; i < count; i++)
        add_to(&functions->of[kept], &places[i].function);
}

bool symbols_count(FILE *kallsyms, uint64_t *addresses, size_t count,
                   struct function_counts *functions) {
    struct place *places = calloc(count + 1, sizeof *places);
    if (!places)
        return false;
    size_t distinct = gather_places(addresses, count, places);
    bool named = name_places(kallsyms, places, distinct);
    if (named)
        keep_commonest(places, merge_by_name(places, distinct), count, functions);
    free(places);
    return named;
}
