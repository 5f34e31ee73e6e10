#include "core/copy.h"

static bool copy_one_buffer(const struct copy *copy) {
    for (size_t left = copy->size; left > 0;) {
        long filled = copy->read(copy->files, copy->buffer, left);
        if (filled <= 0)
            return false;
        for (long written = 0; written < filled;) {
            long moved = copy->write(copy->files, (const char *)copy->buffer + written,
                                     (size_t)(filled - written));
            if (moved <= 0)
                return false;
            written += moved;
        }
        left -= (size_t)filled;
    }
    return true;
}

bool copy_run(void *state, uint32_t count) {
    struct copy *copy = state;
    while (count--) {
        if (copy->length && copy->position + copy->size > copy->length) {
            if (!copy->rewind(copy->files))
                return false;
            copy->position = 0;
        }
        if (!copy_one_buffer(copy))
            return false;
        copy->position += copy->size;
    }
    return true;
}

size_t copy_position_after(const struct copy *previous, size_t size) {
    return (previous->position + size - 1) / size * size;
}
