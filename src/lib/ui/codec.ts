/** State as the parameters of an address. Only what the reader has changed is written. */

export interface Field<Value> {
  usual: Value;
  /** Gets every occurrence of the parameter, and returns undefined if it is mistyped. */
  read: (texts: string[]) => Value | undefined;
}

/** One of these values. The first is the usual one, unless `usual` names another. */
export const oneOf = <const Value extends string | number>(
  values: readonly Value[],
  usual = values[0] as Value
): Field<Value> => ({ usual, read: ([text]) => values.find((value) => String(value) === text) });

/** One of a Segmented control's options. */
export const optionOf = <const Value extends string | number>(
  options: readonly { value: Value }[],
  usual?: NoInfer<Value>
): Field<Value> =>
  oneOf(
    options.map(({ value }) => value),
    usual
  );

export const between = <Usual extends number | null>(
  min: number,
  max: number,
  usual: Usual
): Field<number | (Usual & null)> => ({
  usual: usual as number,
  read: ([text]) => (text && Number(text) >= min && Number(text) <= max ? Number(text) : undefined)
});

/** An index into a list of this length. */
export const indexIn = (length: number, usual = 0): Field<number> => ({
  usual,
  read: ([text]) => (/^\d+$/.test(text ?? '') && Number(text) < length ? Number(text) : undefined)
});

export const words = (usual = ''): Field<string> => ({ usual, read: ([text]) => text });

export const flag: Field<boolean> = { usual: false, read: ([text]) => text === 'true' };

export const several = (most = Infinity): Field<string[]> => ({
  usual: [],
  read: (texts) => [...new Set(texts)].filter(Boolean).slice(0, most)
});

export const valueOf = <Value>({ read, usual }: Field<Value>, texts: string[]): Value => {
  const value = texts.length > 0 ? read(texts) : undefined;
  return value === undefined ? usual : value;
};

export const textsOf = <Value>({ usual }: Field<Value>, value: Value): string[] =>
  value === usual || value === undefined ? [] : [value].flat().map((each) => String(each ?? ''));

/** Each parameter's texts, by its name. A parameter with no texts is left out of the address. */
export type Parameters = Record<string, string[]>;

export function parametersIn(search: string): Parameters {
  const query = new URLSearchParams(search);
  return Object.fromEntries([...query.keys()].map((key) => [key, query.getAll(key)]));
}

/** The text has no leading `?` or `#`. Commas stay unescaped, so that lists are easy to read. */
export const parametersText = (parameters: Parameters): string =>
  new URLSearchParams(
    Object.entries(parameters).flatMap(([key, texts]) => texts.map((text) => [key, text]))
  )
    .toString()
    .replaceAll('%2C', ',');

/** Reads and writes a whole page's state. Every property of the state must have a field. */
export function codec<State extends object>(fields: { [Key in keyof State]: Field<State[Key]> }) {
  const keys = Object.keys(fields) as (keyof State & string)[];
  return {
    read: (parameters: Parameters) =>
      Object.fromEntries(
        keys.map((key) => [key, valueOf(fields[key], parameters[key] ?? [])])
      ) as State,
    /** Writes only the fields that `state` has. */
    write: (state: Partial<State>): Parameters =>
      Object.fromEntries(
        keys
          .filter((key) => key in state)
          .map((key) => [key, textsOf(fields[key], state[key] as State[typeof key])])
      )
  };
}
