/* A JSON writer. `key` is NULL for the top value and for an array's items. */
#ifndef SYSCOST_JSON_H
#define SYSCOST_JSON_H

#include <stdbool.h>
#include <stdio.h>

enum json_layout { JSON_BLOCK, JSON_LINE };
enum { JSON_MAX_DEPTH = 8 };

/* Start with `struct json json = {.out = file}`. */
struct json {
    FILE *out;
    int depth;
    struct json_level {
        char closer;
        bool one_line;
        bool has_items;
    } levels[JSON_MAX_DEPTH];
};

void json_object(struct json *json, const char *key, enum json_layout layout);
void json_array(struct json *json, const char *key, enum json_layout layout);
void json_end(struct json *json);

/*
 * Always one line of valid UTF-8: a control character becomes a space, and a broken sequence or a
 * change of direction becomes U+FFFD. The text never gains characters. NULL is written as null.
 */
void json_string(struct json *json, const char *key, const char *text);

/* Four significant digits, and no exponent. A number that is not finite is written as null. */
void json_number(struct json *json, const char *key, double number);

/* Returns the number as json_number rounds it, which is all that the site will see of it. */
double json_as_saved(double number);
void json_integer(struct json *json, const char *key, long long integer);
void json_bool(struct json *json, const char *key, bool truth);
void json_null(struct json *json, const char *key);

#endif
