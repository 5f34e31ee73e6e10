/** What we look at: a result with terminal text around it, even as UTF-16, is far smaller. */
export const MAX_INPUT_BYTES = 1024 * 1024;

/** What we store. */
export const MAX_RESULT_BYTES = 64 * 1024;
