/** `npm run trace`: records one call on any kernel image. */
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { readInput, whyUnreadable, writeAtomically } from '../../src/lib/server/files.ts';
import { CALL_IDS, NULL_CALL } from '../../src/lib/domain/trace/calls.ts';
import type { Arch, Trace } from '../../src/lib/domain/trace/schema.ts';
import { REFERENCE_CPUS, type ReferenceCpu } from '../../src/lib/domain/trace/set.ts';
import { countedSteps } from '../../src/lib/domain/trace/steps.ts';
import { traceText } from '../../src/lib/domain/trace/write.ts';
import { Misuse, refuseIfMissing, runCommand, secondsIn, typedPath } from './command.ts';
import { missingTools } from './guest.ts';
import { recorder } from './recorder.ts';

const USAGE = `Usage: npm run -s trace -- --kernel FILE --cpu MODEL [--append FLAGS] [--call NAME] -o FILE

  --kernel FILE      an x86-64 bzImage or an uncompressed arm64 Image, such as /boot/vmlinuz-*
  --cpu MODEL        one of QEMU's, such as EPYC-Milan, or one of the reference set's:
                     ${REFERENCE_CPUS.map(({ id }) => id).join(', ')}
  --append FLAGS     more for the kernel's command line, such as mitigations=off
  --call NAME        ${CALL_IDS.join(', ')}
  --timeout SECONDS  stop a guest that takes longer (default 120)
  -o FILE            where to write the trace; - for standard output`;

/** Tells the kernel's architecture from the magic number of its boot protocol. */
function inspectKernel(file: string): { arch: Arch } | { problem: string } {
  try {
    const start = Buffer.from(readInput(file, 1024));
    if (start.toString('latin1', 0x202, 0x206) === 'HdrS') return { arch: 'x86_64' };
    if (start.toString('latin1', 0x38, 0x3c) === 'ARMd') return { arch: 'aarch64' };
    return {
      problem: `${file}: This is neither an x86-64 bzImage nor an uncompressed arm64 Image.`
    };
  } catch (error) {
    return { problem: `${file}: ${whyUnreadable(error)} Give a kernel image that you can read.` };
  }
}

function whyUnwritable(file: string): string[] {
  try {
    let folder = dirname(file);
    while (!existsSync(folder)) folder = dirname(folder);
    accessSync(`${folder}/.`, constants.W_OK);
    // The trace is renamed over this path, which would destroy a device or a pipe.
    if (statSync(file, { throwIfNoEntry: false })?.isFile() !== false) return [];
  } catch {
    // Any failure gets the same message, below.
  }
  return [`${file}: Cannot write a file there. Give -o another.`];
}

await runCommand(USAGE, async () => {
  const { values } = parseArgs({
    options: {
      kernel: { type: 'string' },
      cpu: { type: 'string' },
      append: { type: 'string', multiple: true, default: [] },
      call: { type: 'string', default: NULL_CALL },
      timeout: { type: 'string', default: '120' },
      output: { type: 'string', short: 'o' }
    }
  });
  if (!values.kernel || !values.cpu || !values.output)
    throw new Misuse('--kernel, --cpu and -o are all needed.');
  const call = CALL_IDS.find((id) => id === values.call);
  if (!call) throw new Misuse(`There is no call named “${values.call}”.`);
  const seconds = secondsIn(values.timeout);
  const kernel = typedPath(values.kernel);
  const output = values.output === '-' ? null : typedPath(values.output);
  if (output === kernel) throw new Misuse('-o names the kernel, which would be lost.');

  const image = inspectKernel(kernel);
  refuseIfMissing([
    ...('arch' in image ? missingTools(image.arch) : [image.problem]),
    ...(output ? whyUnwritable(output) : [])
  ]);
  const reference: ReferenceCpu | undefined = REFERENCE_CPUS.find(({ id }) => id === values.cpu);
  const [trace] = (await recorder()({
    ...(image as { arch: Arch }),
    kernel,
    cpu: reference?.model ?? values.cpu,
    smt: reference?.smt,
    capabilities: reference?.capabilities ?? null,
    switches: [reference?.forced?.on, ...values.append].join(' ').split(/\s+/).filter(Boolean),
    calls: [call],
    seconds
  })) as [Trace];
  if (output) writeAtomically(output, traceText(trace));
  else process.stdout.write(traceText(trace));
  console.error(
    `${call} on Linux ${trace.kernel.release}: ${countedSteps(trace).length} instructions`
  );
});
