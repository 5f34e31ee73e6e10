export const WORKERS = [
  'The vDSO, beforehand',
  'The instruction',
  'The kernel, afterwards'
] as const;

export const JOBS = [
  'Raise the privilege',
  'Find the entry point',
  'Keep the return address',
  'Keep the flags',
  'Switch stacks',
  'Save the registers'
];

/** For each job in turn: which of WORKERS does it, and how. */
type Division = [worker: 0 | 1 | 2, how: string][];

export const DOORS: { name: string; title: string; division: Division }[] = [
  {
    name: 'int 0x80',
    title: 'int 0x80 does nearly everything itself, through memory',
    division: [
      [1, 'ring 3 to 0'],
      [1, 'from a table in memory'],
      [1, 'pushed on the stack'],
      [1, 'pushed on the stack'],
      [1, 'from the task segment'],
      [2, 'one by one']
    ]
  },
  {
    name: 'SYSENTER',
    title: 'SYSENTER does not even remember where it came from',
    division: [
      [1, 'ring 3 to 0'],
      [1, 'from a register'],
      [0, 'always the same place'],
      [2, 'pushed by hand'],
      [1, 'from a register'],
      [2, 'one by one']
    ]
  },
  {
    name: 'SYSCALL',
    title: 'SYSCALL touches no memory, and leaves the stack to the kernel',
    division: [
      [1, 'ring 3 to 0'],
      [1, 'from a register'],
      [1, 'in rcx'],
      [1, 'in r11'],
      [2, 'by hand'],
      [2, 'one by one']
    ]
  },
  {
    name: 'svc (arm64)',
    title: 'svc finds a second stack pointer waiting for it',
    division: [
      [1, 'EL0 to EL1'],
      [1, 'the vector table'],
      [1, 'in ELR_EL1'],
      [1, 'in SPSR_EL1'],
      [1, 'to SP_EL1'],
      [2, 'two by two']
    ]
  }
];
