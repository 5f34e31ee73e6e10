#include "report/json.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Returns the sequence's length, or 0 if it is not valid UTF-8. */
static int decode_utf8(const unsigned char *bytes, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80) {
        *code = bytes[0];
        return 1;
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return 0;
    int length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    *code = bytes[0] & (0xffU >> (length + 1));
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < smallest[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

static bool changes_direction(uint32_t code) {
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

static void write_text(FILE *out, const char *text) {
    fputc('"', out);
    while (*text) {
        uint32_t code = 0;
        int length = decode_utf8((const unsigned char *)text, &code);
        if (length == 0 || changes_direction(code))
            fputs("\\ufffd", out);
        else if (code < 0x20 || (code >= 0x7f && code <= 0x9f))
            fputc(' ', out);
        else if (code == '"' || code == '\\')
            fprintf(out, "\\%c", *text);
        else
            fwrite(text, 1, (size_t)length, out);
        text += length ? length : 1;
    }
    fputc('"', out);
}

static void begin_value(struct json *json, const char *key) {
    if (json->depth == 0)
        return;
    struct json_level *level = &json->levels[json->depth - 1];
    if (level->has_items)
        fputc(',', json->out);
    if (!level->one_line)
        fprintf(json->out, "\n%*s", 2 * json->depth, "");
    else if (level->has_items || level->closer == '}')
        fputc(' ', json->out);
    level->has_items = true;
    if (key) {
        write_text(json->out, key);
        fputs(": ", json->out);
    }
}

static void open_level(struct json *json, const char *key, const char brackets[2],
                       enum json_layout layout) {
    if (json->depth == JSON_MAX_DEPTH)
        abort();
    bool inside_line = json->depth > 0 && json->levels[json->depth - 1].one_line;
    begin_value(json, key);
    fputc(brackets[0], json->out);
    json->levels[json->depth++] =
        (struct json_level){.closer = brackets[1], .one_line = inside_line || layout == JSON_LINE};
}

void json_object(struct json *json, const char *key, enum json_layout layout) {
    open_level(json, key, "{}", layout);
}

void json_array(struct json *json, const char *key, enum json_layout layout) {
    open_level(json, key, "[]", layout);
}

void json_end(struct json *json) {
    const struct json_level *level = &json->levels[--json->depth];
    if (level->has_items && !level->one_line)
        fprintf(json->out, "\n%*s", 2 * json->depth, "");
    else if (level->has_items && level->closer == '}')
        fputc(' ', json->out);
    fputc(level->closer, json->out);
    if (json->depth == 0)
        fputc('\n', json->out);
}

void json_string(struct json *json, const char *key, const char *text) {
    begin_value(json, key);
    if (text)
        write_text(json->out, text);
    else
        fputs("null", json->out);
}

#define FOUR_DIGITS "%.3e"

double json_as_saved(double number) {
    char rounded[32];
    snprintf(rounded, sizeof rounded, FOUR_DIGITS, number);
    return strtod(rounded, NULL);
}

void json_number(struct json *json, const char *key, double number) {
    if (!isfinite(number)) {
        json_null(json, key);
        return;
    }
    char rounded[32];
    snprintf(rounded, sizeof rounded, FOUR_DIGITS, number == 0 ? 0.0 : number);
    const char *exponent = strchr(rounded, 'e');
    int decimals = 3 - (int)strtol(exponent + 1, NULL, 10);
    for (const char *digit = exponent - 1; *digit == '0'; digit--)
        decimals--;
    begin_value(json, key);
    fprintf(json->out, "%.*f", decimals > 0 ? decimals : 0, strtod(rounded, NULL));
}

void json_integer(struct json *json, const char *key, long long integer) {
    begin_value(json, key);
    fprintf(json->out, "%lld", integer);
}

void json_bool(struct json *json, const char *key, bool truth) {
    begin_value(json, key);
    fputs(truth ? "true" : "false", json->out);
}

void json_null(struct json *json, const char *key) {
    begin_value(json, key);
    fputs("null", json->out);
}
