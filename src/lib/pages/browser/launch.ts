import type { ExperimentName, Order, Report } from './messages.ts';

/** Runs an experiment in a worker until it ends or `signal` stops it, pausing while the tab is hidden. */
export function launch(
  name: ExperimentName,
  signal: AbortSignal,
  onreport: (report: Report) => void
): Promise<void> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const order = (message: Order) => worker.postMessage(message);
  const followTab = () => order(document.hidden ? 'pause' : 'resume');

  document.addEventListener('visibilitychange', followTab);
  followTab();
  order(name);

  return new Promise<void>((resolve, reject) => {
    worker.onerror = reject;
    // Until it first reports, the worker holds no file, and may be waiting for its code for ever.
    let hasBegun = false;
    signal.addEventListener('abort', () => (hasBegun ? order('stop') : resolve()));
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      hasBegun = true;
      if ('ended' in data) resolve();
      else onreport(data);
    };
  }).finally(() => {
    document.removeEventListener('visibilitychange', followTab);
    worker.terminate();
  });
}
