#include "machine/tree.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "machine/machine.h"

// /proc/cpuinfo takes about 3 KB a CPU.
enum { FIRST_READ = 4096, LARGEST_FILE = 16 << 20 };

const struct tree LIVE = {"", true};

bool tree_path(const struct tree *tree, const char *name, char path[PATH_SIZE]) {
    int length = snprintf(path, PATH_SIZE, "%s/%s", tree->root, name);
    return length > 0 && length < PATH_SIZE;
}

bool tree_has(const struct tree *tree, const char *name) {
    char path[PATH_SIZE];
    return tree_path(tree, name, path) && access(path, F_OK) == 0;
}

// Files in proc/ report no size, so the buffer grows as they are read.
static char *read_all(int fd) {
    char *text = NULL;
    size_t length = 0, capacity = 0;
    for (;;) {
        if (length == capacity) {
            if (capacity >= LARGEST_FILE)
                break;
            capacity = capacity ? capacity * 2 : FIRST_READ;
            char *larger = realloc(text, capacity + 1);
            if (!larger) {
                free(text);
                return NULL;
            }
            text = larger;
        }
        ssize_t got = read(fd, text + length, capacity - length);
        if (got <= 0)
            break;
        length += (size_t)got;
    }
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\0')
            text[i] = ' ';
    text[length] = '\0';
    return text;
}

char *tree_text(const struct tree *tree, const char *name) {
    char path[PATH_SIZE];
    if (!tree_path(tree, name, path))
        return NULL;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a FIFO in a copy must not hang us
    if (fd < 0)
        return NULL;
    struct stat status;
    char *text = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? read_all(fd) : NULL;
    close(fd);
    return text;
}

bool tree_line(const struct tree *tree, const char *name, char *line, size_t size) {
    char *text = tree_text(tree, name);
    copy_line(line, size, text);
    free(text);
    return line[0] != '\0';
}

long long tree_number(const struct tree *tree, const char *name) {
    char line[32];
    return tree_line(tree, name, line, sizeof line) ? parse_number(line) : UNKNOWN;
}

bool tree_mentions(const struct tree *tree, const char *name, const char *phrase) {
    char *text = tree_text(tree, name);
    bool found = text && strstr(text, phrase);
    free(text);
    return found;
}

void copy_line(char *to, size_t size, const char *from) {
    from = from ? from + strspn(from, " \t") : "";
    size_t length = strcspn(from, "\n");
    if (length >= size)
        length = size - 1;
    while (length > 0 && isspace((unsigned char)from[length - 1]))
        length--;
    memcpy(to, from, length);
    to[length] = '\0';
}

const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end && end[1] ? end + 1 : NULL;
}

const char *line_value(const char *line, const char *key) {
    if (!starts_with(line, key))
        return NULL;
    const char *colon = line + strlen(key);
    colon += strspn(colon, " \t");
    return *colon == ':' ? colon + 1 + strspn(colon + 1, " \t") : NULL;
}

const char *text_value(const char *text, const char *key) {
    for (const char *line = text; line; line = next_line(line)) {
        const char *value = line_value(line, key);
        if (value)
            return value;
    }
    return NULL;
}

long long parse_number(const char *text) {
    if (!text || !isdigit((unsigned char)*text))
        return UNKNOWN;
    unsigned long long number = strtoull(text, NULL, starts_with(text, "0x") ? 16 : 10);
    return number <= 1ULL << 50 ? (long long)number : UNKNOWN;
}

long long count_listed(const char *list, long long low, long long high) {
    long long count = 0;
    while (isdigit((unsigned char)*list)) {
        char *end;
        long long first = strtoll(list, &end, 10);
        long long last = *end == '-' ? strtoll(end + 1, &end, 10) : first;
        first = first > low ? first : low;
        last = last < high ? last : high;
        count += last >= first ? last - first + 1 : 0;
        list = *end == ',' ? end + 1 : end;
    }
    return count;
}

bool line_has_word(const char *line, const char *word) {
    while (line && *line && *line != '\n') {
        size_t length = strcspn(line, " \t\r\n");
        if (length == strlen(word) && starts_with(line, word))
            return true;
        line += length;
        line += strspn(line, " \t\r");
    }
    return false;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool is_plain_id(const char *text, size_t length) {
    return length > 0 && length < NAME_SIZE && islower((unsigned char)*text) &&
           strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_") >= length;
}
