#include "report/printing.h"

#include "report/terminal.h"

void runtimes_write(struct json *json, const struct runtime runtimes[LANGUAGE_COUNT]) {
    json_object(json, "runtimes", JSON_BLOCK);
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        if (runtimes[i].reason[0])
            continue;
        json_object(json, LANGUAGES[i].id, JSON_BLOCK);
        json_string(json, "version", runtimes[i].version);
        for (enum way way = 0; way < WAY_COUNT && runtimes[i].ways[way].ns > 0; way++) {
            const struct printing *printing = &runtimes[i].ways[way];
            json_object(json, WAY_NAMES[way], JSON_LINE);
            json_number(json, "ns", printing->ns);
            json_number(json, "spread_ns", printing->spread_ns);
            if (printing->calls > 0)
                json_number(json, "calls", printing->calls);
            json_end(json);
        }
        json_end(json);
    }
    json_end(json);
}

void runtimes_write_skipped(struct json *json, const struct runtime runtimes[LANGUAGE_COUNT]) {
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        char key[32];
        snprintf(key, sizeof key, "runtime_%s", LANGUAGES[i].id);
        if (runtimes[i].reason[0])
            json_string(json, key, runtimes[i].reason);
    }
}

void runtimes_print(FILE *out, const struct runtime runtimes[LANGUAGE_COUNT]) {
    fputs("\nPrinting a line to a file, and the write calls that it takes:\n", out);
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        fprintf(out, "  %-7s", LANGUAGES[i].name);
        if (runtimes[i].reason[0])
            fprintf(out, "skipped: %s", runtimes[i].reason);
        for (enum way way = 0; way < WAY_COUNT && runtimes[i].ways[way].ns > 0; way++) {
            const struct printing *printing = &runtimes[i].ways[way];
            struct time_text time = terminal_time(printing->ns);
            fprintf(out, "%s%s %4s %s", way ? "  " : "", WAY_NAMES[way], time.number, time.unit);
            if (printing->calls > 0)
                fprintf(out, " %6.4f", printing->calls);
        }
        fputc('\n', out);
    }
}
