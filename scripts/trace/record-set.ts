/** `npm run trace:set`: remakes the reference traces from Debian's packages. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { writeAtomically } from '../../src/lib/server/files.ts';
import { plannedBoots, referenceCpu, traceId } from '../../src/lib/domain/trace/set.ts';
import { countedSteps } from '../../src/lib/domain/trace/steps.ts';
import { traceText } from '../../src/lib/domain/trace/write.ts';
import { Misuse, refuseIfMissing, runCommand, secondsIn, typedPath } from './command.ts';
import { missingTools } from './guest.ts';
import { fetchKernel, kernelFile, missingToFetch } from './kernels.ts';
import { recorder } from './recorder.ts';
import { noteSources } from './sources.ts';

const USAGE = `Usage: npm run trace:set -- [--out DIR] [--kernels DIR] [--missing] [--timeout SECONDS] [PART…]

  PART               only the traces whose name holds this, such as 6.12_zen3 or getppid_off;
                     without one, the links to the kernels' source are remade too
  --out DIR          where to write them (default results/traced)
  --kernels DIR      where kernel images are kept (default .cache/kernels); Debian's newest
                     is fetched for each that is not there
  --missing          keep the traces that are there already
  --timeout SECONDS  stop a guest that takes longer (default 300)`;

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

await runCommand(USAGE, async () => {
  const { values, positionals: parts } = parseArgs({
    allowPositionals: true,
    options: {
      out: { type: 'string', default: inProject('results/traced') },
      kernels: { type: 'string', default: inProject('.cache/kernels') },
      missing: { type: 'boolean', default: false },
      timeout: { type: 'string', default: '300' }
    }
  });
  const [out, cache] = [typedPath(values.out), typedPath(values.kernels)];
  const seconds = secondsIn(values.timeout);
  const fileOf = (id: string) => join(out, `${id}.json`);
  const idsOf = (boot: ReturnType<typeof plannedBoots>[number]) =>
    boot.calls.map((call) => traceId({ ...boot, call }));
  const unknown = parts.find((part) => !plannedBoots().flatMap(idsOf).join().includes(part));
  if (unknown) throw new Misuse(`No trace of the set has “${unknown}” in its name.`);

  const wanted = (id: string) =>
    (parts.length === 0 || parts.some((part) => id.includes(part))) &&
    !(values.missing && existsSync(fileOf(id)));
  const boots = plannedBoots()
    .map((boot) => {
      const { arch, model, smt, capabilities = null } = referenceCpu(boot.cpu);
      const calls = boot.calls.filter((call) => wanted(traceId({ ...boot, call })));
      const kernel = kernelFile(cache, boot.kernel, arch);
      const { switches } = boot;
      return { boot, arch, kernel, cpu: model, smt, capabilities, switches, calls, seconds };
    })
    .filter(({ calls }) => calls.length > 0);
  refuseIfMissing(
    boots.flatMap(({ arch, kernel }, at) =>
      boots.findIndex((other) => other.kernel === kernel) < at
        ? []
        : [...missingTools(arch), ...(existsSync(kernel) ? [] : missingToFetch())]
    )
  );

  const record = recorder();
  for (const { boot, ...recording } of boots) {
    if (!existsSync(recording.kernel)) {
      console.error(`Fetching Linux ${boot.kernel} for ${recording.arch}…`);
      fetchKernel(cache, boot.kernel, recording.arch);
    }
    for (const trace of await record(recording)) {
      const id = traceId({ ...boot, call: trace.call });
      writeAtomically(fileOf(id), traceText(trace));
      console.log(`${id}: ${countedSteps(trace).length} instructions`);
    }
  }
  if (parts.length === 0) noteSources(out, cache);
});
