/** Finds where functions are defined in a kernel's source text. Only file and line are kept. */

/** A C definition, unlike a call or a declaration, starts its line and goes on to a brace. */
const IN_C =
  /^(?:[A-Za-z_][^\n=;#(]*?[ *])?(\w+)\((?:[^;{}()]|\([^()]*\))*\)\s*(?:__\w+\([^\n]*\)\s*)*\{/gm;
const IN_ASSEMBLY =
  /^[ \t]*SYM_(?:(?:CODE|FUNC|TYPED_FUNC)_START\w*|INNER_LABEL\w*|START)\((\w+)/gm;
const A_LABEL = /^([a-z_]\w+):/gm;
const A_CALL = /^SYSCALL_DEFINE\d\((\w+)/gm;

/** Functions that a macro names, each with the file and the text that begins the macro. */
const BY_MACRO: [RegExp, string, string][] = [
  [/^__x86_indirect_thunk_/, 'arch/x86/lib/retpoline.S', '.macro THUNK'],
  [/^__x86_indirect_its_thunk_/, 'arch/x86/lib/retpoline.S', '.macro ITS_THUNK'],
  [/^get_random_u\d+$/, 'drivers/char/random.c', '#define DEFINE_BATCHED_ENTROPY'],
  [/^memset$/, 'arch/x86/lib/memset_64.S', '(__memset)'],
  [/^bpf_lsm_/, 'kernel/bpf/bpf_lsm.c', '#define LSM_HOOK'],
  [/^el0t_64_sync$/, 'arch/arm64/kernel/entry.S', '.macro entry_handler'],
  [/^\[trampoline]$/, 'arch/arm64/kernel/entry.S', '.macro tramp_ventry']
];

interface SourceFile {
  path: string;
  text: string;
}

const placeIn = ({ path, text }: SourceFile, index: number) =>
  `${path}:${text.slice(0, index).split('\n').length}`;

/** An architecture's own definition beats a generic one. One in a header is likely to be a stub. */
const rank = ({ path }: SourceFile) =>
  Number(path.startsWith('include/')) * 4 +
  Number(path.endsWith('.h')) * 2 +
  Number(!path.startsWith('arch/'));

/** Each name's `file:line`, where one of the files defines it. */
export function findDefinitions(names: string[], files: SourceFile[]): Record<string, string> {
  const asDefined = (name: string) => name.replace(/^__(x64|arm64|do|se)_sys_/, 'sys_');
  const wanted = new Set(names.map(asDefined));
  const found = new Map<string, string>();
  for (const file of files.toSorted((a, b) => rank(a) - rank(b)))
    for (const pattern of file.path.endsWith('.S') ? [IN_ASSEMBLY, A_LABEL] : [IN_C, A_CALL])
      for (const match of file.text.matchAll(pattern)) {
        const name = `${pattern === A_CALL ? 'sys_' : ''}${match[1]}`;
        if (wanted.has(name) && !found.has(name)) found.set(name, placeIn(file, match.index));
      }

  function macroOf(name: string) {
    const [, path, start = ''] = BY_MACRO.find(([pattern]) => pattern.test(name)) ?? [];
    const file = files.find((each) => each.path === path);
    return file?.text.includes(start) ? placeIn(file, file.text.indexOf(start)) : undefined;
  }
  return Object.fromEntries(
    names.flatMap((name) => {
      const place = found.get(asDefined(name)) ?? macroOf(name);
      return place ? [[name, place]] : [];
    })
  );
}
