/** What we look at: a result with terminal text around it, even as UTF-16, is far smaller. */
export const MAX_INPUT_BYTES = 1024 * 1024;

/** What we store. */
export const MAX_RESULT_BYTES = 64 * 1024;

/** A result nests four deep; the rest is room for fields that we do not know yet. */
export const MAX_DEPTH = 16;
