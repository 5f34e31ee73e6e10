import * as v from 'valibot';

/** One line of text. Control and direction-changing characters could disguise what a reviewer sees. */
export const line = (maxLength: number) =>
  v.pipe(
    v.string(),
    v.maxLength(maxLength),
    v.regex(
      // eslint-disable-next-line no-control-regex
      /^[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*$/,
      'must be one line of plain text'
    )
  );

export const plainId = v.pipe(
  v.string(),
  v.regex(/^[a-z][a-z0-9_]{0,47}$/, 'must be lower-case letters, digits and underscores')
);

export const instanceType = v.pipe(
  v.string(),
  v.regex(/^[\w.-]{1,48}$/, 'must be one word, such as c7i.large or Standard_D4as_v6')
);

export const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 50));
export const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(1e15));
export const difference = v.pipe(v.number(), v.minValue(-1e15), v.maxValue(1e15));

/** A fact that may be unknown. Missing and null mean the same, and both read as null. */
export const fact = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.optional(v.nullable(schema), null);

export const list = <Schema extends v.GenericSchema>(item: Schema, maxLength: number) =>
  v.pipe(v.array(item), v.maxLength(maxLength));

export const openMap = <Schema extends v.GenericSchema>(value: Schema, maxEntries: number) =>
  v.pipe(v.record(plainId, value), v.maxEntries(maxEntries));
