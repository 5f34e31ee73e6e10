// Reads small files under proc/ and sys/, of the live machine or of a copy.
#ifndef SYSCOST_TREE_H
#define SYSCOST_TREE_H

#include <stdbool.h>
#include <stddef.h>

enum { PATH_SIZE = 4096 };

struct tree {
    const char *root;
    bool live; // only then may the CPU, the environment or other directories be asked
};

extern const struct tree LIVE;

bool tree_path(const struct tree *tree, const char *name, char path[PATH_SIZE]);
bool tree_has(const struct tree *tree, const char *name);

// The whole file with NUL bytes turned into spaces, for the caller to free; NULL if unreadable.
char *tree_text(const struct tree *tree, const char *name);

// The first line, trimmed and cut to fit. False, and empty, when there is none.
bool tree_line(const struct tree *tree, const char *name, char *line, size_t size);
long long tree_number(const struct tree *tree, const char *name);
bool tree_mentions(const struct tree *tree, const char *name, const char *phrase);

// Copies up to the end of the line, without the space around it, cut to fit.
void copy_line(char *to, size_t size, const char *from);

// NULL after the last line.
const char *next_line(const char *line);

// Where the value starts if this line is "key: value", else NULL.
const char *line_value(const char *line, const char *key);

// The value of the first such line. `text` may be NULL.
const char *text_value(const char *text, const char *key);

// A decimal or 0x number that the result format can hold, else UNKNOWN. `text` may be NULL.
long long parse_number(const char *text);

// How many CPUs from `low` to `high` a list like "0-3,8" holds.
long long count_listed(const char *list, long long low, long long high);

// Whether the line holds this word, whole. `line` may be NULL.
bool line_has_word(const char *line, const char *word);
bool starts_with(const char *text, const char *prefix);

// Whether the first `length` characters can name something in a result.
bool is_plain_id(const char *text, size_t length);

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))
#define SET_TEXT(field, text) copy_line(field, sizeof(field), text)

#endif
