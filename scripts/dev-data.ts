import type { Plugin } from 'vite';

type PageData = typeof import('../src/lib/server/page-data.ts');

/** Makes `vite dev` answer the addresses under `data/`, from RESULTS_DIR. */
export const devData = (): Plugin => ({
  name: 'dev-data',
  configureServer(server) {
    const prefix = `${server.config.base.replace(/\/$/, '')}/data/`;
    server.middlewares.use(async (request, response, next) => {
      const [path = ''] = (request.originalUrl ?? '').split('?');
      if (!path.startsWith(prefix)) return next();
      try {
        const pageData = (await server.ssrLoadModule('/src/lib/server/page-data.ts')) as PageData;
        const answer = pageData.answerNow(path.slice(prefix.length));
        response.writeHead(answer ? 200 : 404, { 'content-type': answer?.type ?? 'text/plain' });
        response.end(answer?.body ?? 'Not found');
      } catch (error) {
        next(error);
      }
    });
  }
});
