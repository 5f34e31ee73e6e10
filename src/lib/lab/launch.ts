import type { ExperimentName, Order, Report } from './messages.ts';

/** Runs an experiment in a worker until it ends or `signal` stops it, pausing while the tab is hidden. */
export function launch(
  name: ExperimentName,
  signal: AbortSignal,
  onreport: (report: Report) => void
): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const order = (message: Order) => worker.postMessage(message);
  const followTab = () => order(document.hidden ? 'pause' : 'resume');

  document.addEventListener('visibilitychange', followTab);
  signal.addEventListener('abort', () => order('stop'));
  followTab();
  order(name);

  return new Promise<void>((resolve, reject) => {
    worker.onerror = reject;
    worker.onmessage = ({ data }: MessageEvent<Report>) =>
      'ended' in data ? resolve() : onreport(data);
  }).finally(() => {
    document.removeEventListener('visibilitychange', followTab);
    worker.terminate();
  });
}
