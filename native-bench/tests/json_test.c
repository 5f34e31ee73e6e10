#include "report/json.h"
#include "test.h"

#include <math.h>

static char written[512];

static struct json open_json(void) {
    return (struct json){.out = fmemopen(written, sizeof written, "w")};
}

static const char *number(double value) {
    struct json json = open_json();
    json_number(&json, NULL, value);
    fclose(json.out);
    return written;
}

static const char *string(const char *text) {
    struct json json = open_json();
    json_string(&json, NULL, text);
    fclose(json.out);
    return written;
}

TEST(numbers_have_four_significant_digits_and_no_exponent) {
    CHECK_TEXT(number(123.456), "123.5");
    CHECK_TEXT(number(16777216), "16780000");
    CHECK_TEXT(number(0.000123456), "0.0001235");
    CHECK_TEXT(number(9.9996), "10");
    CHECK_TEXT(number(-2.5), "-2.5");
    CHECK_TEXT(number(-0.0), "0");
    CHECK_TEXT(number(NAN), "null");
    CHECK_TEXT(number(INFINITY), "null");
}

TEST(text_is_always_one_line_of_valid_utf8) {
    CHECK_TEXT(string("a\"b\\c"), "\"a\\\"b\\\\c\"");
    CHECK_TEXT(string("a\nb\x7f\xc2\x85"), "\"a b  \"");
    CHECK_TEXT(string("\xc2\xb5s \xf0\x9f\x90\xa7"), "\"\xc2\xb5s \xf0\x9f\x90\xa7\"");
    CHECK_TEXT(string("\xff\xc2"), "\"\\ufffd\\ufffd\"");
    CHECK_TEXT(string("\xc0\x80"), "\"\\ufffd\\ufffd\"");
    CHECK_TEXT(string("\xed\xa0\x80"), "\"\\ufffd\\ufffd\\ufffd\"");
    CHECK_TEXT(string("\xe2\x80\xac"), "\"\\ufffd\"");
    CHECK_TEXT(string(NULL), "null");
}

TEST(blocks_are_indented_and_lines_stay_on_one_line) {
    struct json json = open_json();
    json_object(&json, NULL, JSON_BLOCK);
    json_object(&json, "timing", JSON_LINE);
    json_bool(&json, "kept", true);
    json_array(&json, "size", JSON_BLOCK);
    json_integer(&json, NULL, 1);
    json_integer(&json, NULL, 16777216);
    json_end(&json);
    json_end(&json);
    json_object(&json, "none", JSON_BLOCK);
    json_end(&json);
    json_end(&json);
    fclose(json.out);
    CHECK_TEXT(written, "{\n"
                        "  \"timing\": { \"kept\": true, \"size\": [1, 16777216] },\n"
                        "  \"none\": {}\n"
                        "}\n");
}
